//! The moment of a game that is to be drawn.

use tabiya::{
    Board, Color, Position, Setup,
    pgn::{Annotations, Comment, Error, Flow, GameResult, Ply, RawGame, Tags, Visitor},
    text::printable,
    variant::VariantPosition,
};

#[derive(Default)]
pub(super) struct Scene {
    pub(super) board: Board,
    /// A lesson's diagram without kings has none.
    pub(super) position: Option<Position>,
    /// In place of `position`, under `--variant`.
    pub(super) general: Option<VariantPosition>,
    /// The last ply, with the position before it.
    pub(super) last: Option<(Position, Ply)>,
    /// Which game this is, and where in it.
    pub(super) caption: Option<String>,
    /// The comments after the last ply.
    pub(super) notes: Annotations,
    /// Of the whole game.
    pub(super) plies: usize,
}

impl Scene {
    pub(super) fn of_position(position: Position) -> Scene {
        Scene { board: *position.board(), position: Some(position), ..Scene::default() }
    }

    pub(super) fn of_general(position: VariantPosition) -> Scene {
        Scene { general: Some(position), ..Scene::default() }
    }

    /// The scene after `wanted` plies, or at the end.
    pub(super) fn of_game(game: &RawGame<'_>, wanted: Option<usize>) -> Result<Scene, Error> {
        let mut seeker = Seeker { wanted: wanted.unwrap_or(usize::MAX), scene: Scene::default() };
        let _ = game.visit(&mut seeker as &mut dyn Visitor)?;
        let mut scene = seeker.scene;
        let setup = || game.tag("FEN")?.parse::<Setup>().ok();
        scene.board = match (scene.position, setup()) {
            (Some(position), _) => *position.board(),
            (None, Some(setup)) => setup.board,
            (None, None) => *game.start()?.board(),
        };
        let [white, black] =
            Color::ALL.map(|side| game.known_tag(Tags::PLAYERS[side]).unwrap_or("?".into()));
        let moment = scene.last.map_or("at the start".to_owned(), |(before, ply)| {
            format!("after {} {}", before.move_number(), ply.san(&before))
        });
        let caption = format!("{white} - {black} ({}), {moment}", game.result());
        Ok(Scene { caption: Some(printable(&caption).into_owned()), ..scene })
    }
}

struct Seeker {
    wanted: usize,
    scene: Scene,
}

impl Visitor for Seeker {
    fn ply(&mut self, before: &Position, ply: Ply) -> Flow {
        if self.scene.plies < self.wanted {
            self.scene.last = Some((*before, ply));
            self.scene.notes.comments.clear();
        } else {
            self.scene.position.get_or_insert(*before);
        }
        self.scene.plies += 1;
        Flow::Continue
    }

    fn comment(&mut self, comment: Comment<'_>) -> Flow {
        if self.scene.plies <= self.wanted {
            self.scene.notes.comments.push(comment.text().to_string());
        }
        Flow::Continue
    }

    fn begin_variation(&mut self) -> Flow {
        Flow::SkipVariation
    }

    fn end_game(&mut self, end: Option<&Position>, _: GameResult) -> Flow {
        self.scene.position = self.scene.position.or(end.copied());
        Flow::Continue
    }
}
