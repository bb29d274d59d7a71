//! The moment of a game that is to be drawn.

use tabiya::{
    Color,
    pgn::{Annotations, Comment, Error, Flow, RawGame, Tags, Visitor},
    text::printable,
    variant::{VariantMove, VariantPosition},
};

#[derive(Default)]
pub(super) struct Scene {
    pub(super) position: VariantPosition,
    /// A lesson's diagram is no game in progress, and so has no outcome.
    pub(super) is_diagram: bool,
    /// The last ply, with the position before it.
    pub(super) last: Option<(VariantPosition, VariantMove)>,
    /// Which game this is, and where in it.
    pub(super) caption: Option<String>,
    /// The comments after the last ply.
    pub(super) notes: Annotations,
    /// Of the whole game.
    pub(super) plies: usize,
}

impl Scene {
    pub(super) fn of_position(position: impl Into<VariantPosition>) -> Scene {
        Scene { position: position.into(), ..Scene::default() }
    }

    /// The scene after `wanted` plies, or at the end.
    pub(super) fn of_game(game: &RawGame<'_>, wanted: Option<usize>) -> Result<Scene, Error> {
        let scene =
            Scene { is_diagram: game.is_diagram(), plies: game.plies()?, ..Scene::default() };
        let mut seeker = Seeker { plies_left: wanted.unwrap_or(usize::MAX), scene };
        let _ = game.variant_visit(&mut seeker)?;
        let [white, black] =
            Color::ALL.map(|side| game.known_tag(Tags::PLAYERS[side]).unwrap_or("?".into()));
        let moment = seeker.scene.last.map_or("at the start".to_owned(), |(before, mv)| {
            let dots = if before.turn() == Color::White { "." } else { "..." };
            format!("after {}{dots} {}", before.setup.fullmove_number, before.san(mv))
        });
        let caption = format!("{white} - {black} ({}), {moment}", game.result());
        Ok(Scene { caption: Some(printable(&caption).into_owned()), ..seeker.scene })
    }
}

struct Seeker {
    plies_left: usize,
    scene: Scene,
}

impl Visitor<VariantPosition> for Seeker {
    fn start(&mut self, position: &VariantPosition) -> Flow {
        self.scene.position = *position;
        Flow::Continue
    }

    fn ply(&mut self, before: &VariantPosition, mv: VariantMove) -> Flow {
        let Some(left) = self.plies_left.checked_sub(1) else { return Flow::SkipGame };
        (self.plies_left, self.scene.position) = (left, before.after(mv));
        self.scene.last = Some((*before, mv));
        self.scene.notes.comments.clear();
        Flow::Continue
    }

    fn comment(&mut self, comment: Comment<'_>) -> Flow {
        self.scene.notes.comments.push(comment.text().to_string());
        Flow::Continue
    }

    fn begin_variation(&mut self) -> Flow {
        Flow::SkipVariation
    }
}
