//! A repertoire, and where games leave it.

mod holes;

use std::mem;

use hashbrown::HashMap;
pub use holes::{Hole, Holes, Visits};
use smallvec::SmallVec;

use crate::{
    ByColor, Color, Position, ZobristHash,
    pgn::{Error, GameResult, GameTree, Ply, RawGame, Tags},
};

/// The positions of some games and of all their variations, however they are reached. Threads can
/// share it.
///
/// ```
/// use tabiya::{Color, analysis::{RepertoireBuilder, Verdict}, pgn::Reader};
///
/// let mut builder = RepertoireBuilder::default();
/// builder.add(&"1. e4 c5 (1... e5 2. Nf3) 2. Nf3 d6 3. d4 *".parse()?)?;
/// let mut games = Reader::new(&b"1. Nf3 c5 2. e4 Nc6 3. d4 *"[..]);
/// let deviation = builder.build(None).deviation(&games.next_game()?.unwrap())?;
/// assert_eq!(deviation.verdict, Verdict::LeftBy(Color::Black));
/// assert_eq!((deviation.played, deviation.expected), (Some("Nc6".into()), vec!["d6".into()]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Repertoire {
    nodes: Vec<Node>,
    places: HashMap<ZobristHash, usize>,
    side: Option<Color>,
}

#[derive(Clone, Debug)]
struct Node {
    position: Position,
    /// The node and the move by which it was first reached.
    origin: Option<(usize, Ply)>,
    choices: Choices,
}

/// Most positions have one.
type Choices = SmallVec<[Choice; 1]>;

#[derive(Clone, Copy, Debug)]
struct Choice {
    ply: Ply,
    target: usize,
    /// Whether it is marked `?!`, `?` or `??` anywhere.
    is_bad: bool,
}

/// Collects the chapters of a [`Repertoire`].
#[derive(Clone, Debug, Default)]
pub struct RepertoireBuilder {
    drafts: Vec<Draft>,
    places: HashMap<ZobristHash, usize>,
    /// Where chapters start, each place once.
    roots: Vec<(usize, Position)>,
}

/// A [`Node`] without its position, which follows from the moves that are kept.
#[derive(Clone, Debug)]
struct Draft {
    turn: Color,
    is_root: bool,
    choices: Choices,
}

/// A repertoire has more positions than are held in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the repertoire has more positions than the limit of {}", Repertoire::MAX_POSITIONS)]
#[non_exhaustive]
pub struct RepertoireTooLarge;

/// How a game and a [`Repertoire`] parted for the last time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// This side played another move than the repertoire's.
    LeftBy(Color),
    /// The repertoire's line ended first.
    LineEnded,
    /// The game ended within the repertoire.
    GameEnded,
    /// The game has no position of the repertoire.
    Unrelated,
}

/// Where a game left a [`Repertoire`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deviation {
    /// The players' names.
    pub players: ByColor<Option<String>>,
    /// The game's result.
    pub result: GameResult,
    /// Who left it, if anyone did.
    pub verdict: Verdict,
    /// The game's last position in the repertoire, and the plies that had been played by then.
    pub place: Option<(Position, usize)>,
    /// The move that the game has there, in SAN.
    pub played: Option<String>,
    /// The repertoire's moves there, in SAN.
    pub expected: Vec<String>,
}

impl Verdict {
    /// `white`, `black`, `line-ended`, `game-ended` or `unrelated`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Verdict::LeftBy(Color::White) => "white",
            Verdict::LeftBy(Color::Black) => "black",
            Verdict::LineEnded => "line-ended",
            Verdict::GameEnded => "game-ended",
            Verdict::Unrelated => "unrelated",
        }
    }
}

impl RepertoireBuilder {
    /// Adds a chapter. A line ends at a null move.
    ///
    /// # Errors
    /// There are more than [`Repertoire::MAX_POSITIONS`].
    pub fn add(&mut self, chapter: &GameTree) -> Result<(), RepertoireTooLarge> {
        let root = self.place_for(chapter.start());
        if !mem::replace(&mut self.drafts[root].is_root, true) {
            self.roots.push((root, *chapter.start()));
        }
        let mut waiting = vec![(GameTree::ROOT, root)];
        while let Some((parent, place)) = waiting.pop() {
            let first = waiting.len();
            for &id in chapter[parent].children() {
                let Some(ply @ Ply::Move(_)) = chapter[id].ply() else { continue };
                let target = self.place_for(chapter[id].position());
                let is_bad = chapter[id].annotations().has_bad_mark();
                let choices = &mut self.drafts[place].choices;
                match choices.iter_mut().find(|choice| choice.ply == ply) {
                    Some(known) => known.is_bad |= is_bad,
                    None => choices.push(Choice { ply, target, is_bad }),
                }
                waiting.push((id, target));
            }
            waiting[first..].reverse();
        }
        if self.drafts.len() > Repertoire::MAX_POSITIONS { Err(RepertoireTooLarge) } else { Ok(()) }
    }

    fn place_for(&mut self, position: &Position) -> usize {
        *self.places.entry(position.zobrist()).or_insert_with(|| {
            self.drafts.push(Draft {
                turn: position.turn(),
                is_root: false,
                choices: Choices::new(),
            });
            self.drafts.len() - 1
        })
    }

    /// The repertoire of `side`, or else of the side that has fewer alternatives, if one has. It is
    /// without that side's moves that are marked `?!`, `?` or `??`.
    #[must_use]
    pub fn build(self, side: Option<Color>) -> Repertoire {
        let RepertoireBuilder { mut drafts, mut places, roots } = self;
        let mut alternatives = ByColor::new(0, 0);
        for Draft { turn, choices, .. } in &drafts {
            let good = choices.iter().filter(|choice| !choice.is_bad).count();
            alternatives[*turn] += good.saturating_sub(1);
        }
        let side = side.or(Color::ALL.into_iter().find(|&it| alternatives[it] < alternatives[!it]));
        let (mut nodes, mut done) = (Vec::with_capacity(drafts.len()), 0);
        // Breadth first, so that each node's origin is on a shortest line to it.
        let mut renumbered: Vec<Option<u32>> = vec![None; drafts.len()];
        let mut reach = |nodes: &mut Vec<Node>, draft: usize, position: Position, origin| {
            *renumbered[draft].get_or_insert_with(|| {
                let mut choices = mem::take(&mut drafts[draft].choices);
                choices.retain(|it| !it.is_bad || side != Some(position.turn()));
                nodes.push(Node { position, origin, choices });
                nodes.len() as u32 - 1
            }) as usize
        };
        for (root, start) in roots {
            reach(&mut nodes, root, start, None);
            while let Some(&Node { position, .. }) = nodes.get(done) {
                for index in 0..nodes[done].choices.len() {
                    let Choice { ply, target, .. } = nodes[done].choices[index];
                    let target = reach(&mut nodes, target, ply.after(&position), Some((done, ply)));
                    nodes[done].choices[index].target = target;
                }
                done += 1;
            }
        }
        places.retain(|_, place| renumbered[*place].map(|new| *place = new as usize).is_some());
        Repertoire { nodes, places, side }
    }
}

impl Repertoire {
    /// The most positions that a repertoire may have.
    pub const MAX_POSITIONS: usize = 1_000_000;

    fn place_of(&self, position: &Position) -> Option<usize> {
        self.places.get(&position.zobrist()).copied()
    }

    /// Whose it is, if that is known.
    #[must_use]
    pub const fn side(&self) -> Option<Color> {
        self.side
    }

    /// Whether it has no move.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.nodes.iter().all(|node| node.choices.is_empty())
    }

    /// Where the main line left the repertoire, not to come back.
    ///
    /// # Errors
    /// The game is invalid.
    pub fn deviation(&self, game: &RawGame<'_>) -> Result<Deviation, Error> {
        let (mut last, mut plies) = (None, 0);
        let end = game.replay_shared(&mut |position, ply| {
            if let Some(place) = self.place_of(position) {
                last = Some((place, *position, plies, Some(ply)));
            }
            plies += 1;
        })?;
        let last = self.place_of(&end).map(|place| (place, end, plies, None)).or(last);
        let unrelated = Deviation {
            players: Tags::PLAYERS.map(|tag| game.known_tag(tag).map(Into::into)),
            result: game.result(),
            verdict: Verdict::Unrelated,
            place: None,
            played: None,
            expected: Vec::new(),
        };
        let Some((place, position, plies, ply)) = last else { return Ok(unrelated) };
        let (choices, san) =
            (&self.nodes[place].choices, |ply: Ply| ply.san(&position).to_string());
        Ok(Deviation {
            verdict: match ply {
                None => Verdict::GameEnded,
                Some(_) if choices.is_empty() => Verdict::LineEnded,
                Some(_) => Verdict::LeftBy(position.turn()),
            },
            place: Some((position, plies)),
            played: ply.map(san),
            expected: choices.iter().map(|choice| san(choice.ply)).collect(),
            ..unrelated
        })
    }
}
