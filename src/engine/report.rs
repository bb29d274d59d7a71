//! What a search has found.

use std::{cmp::Ordering, fmt, ops::Neg, time::Duration};

use super::value::{MATE, Value, is_mate};
use crate::{Move, pgn::Eval};

/// The state of a search, after a finished depth or at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The depth of the lines, in plies.
    pub depth: u32,
    /// The length of the longest line looked at.
    pub selective_depth: u32,
    /// The positions visited, by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// How much of the hash table this search has filled, in thousandths.
    pub hash_permille: u32,
    /// The positions found in tablebases.
    pub tablebase_hits: u64,
    /// The best lines, best first.
    pub lines: Vec<Line>,
}

impl Report {
    /// The move to play, unless there is no legal one.
    #[must_use]
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The reply that the engine expects.
    #[must_use]
    pub fn ponder_move(&self) -> Option<Move> {
        self.lines.first()?.moves.get(1).copied()
    }

    /// The speed of the search.
    #[must_use]
    pub fn nodes_per_second(&self) -> u64 {
        per_second(self.nodes, self.elapsed)
    }
}

pub(super) fn per_second(nodes: u64, elapsed: Duration) -> u64 {
    (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64
}

/// The best play after one first move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// How good the line is for the side to move.
    pub score: Score,
    /// Legal moves in sequence, which stop where the game ends.
    pub moves: Vec<Move>,
}

/// How good a position is for the side to move. A better score is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An advantage in hundredths of a pawn.
    Centipawns(i32),
    /// Mates in this many moves; if negative, is mated in that many; if 0, is checkmated.
    Mate(i32),
}

/// A logistic curve from an advantage to the chance of winning, both constants in centipawns.
#[derive(Clone, Copy)]
pub(crate) struct WdlModel {
    /// The advantage at which half of the games are won.
    pub(crate) even_odds: f64,
    pub(crate) spread: f64,
}

impl WdlModel {
    /// From `tabiya train wdl`.
    const FITTED: WdlModel = WdlModel { even_odds: 105.0, spread: 78.0 };

    pub(crate) fn win_chance(self, advantage: f64) -> f64 {
        1.0 / (1.0 + ((self.even_odds - advantage) / self.spread).exp())
    }
}

impl Score {
    pub(super) fn from_value(value: Value) -> Score {
        match value {
            _ if !is_mate(value) => Score::Centipawns(value),
            0.. => Score::Mate((MATE - value + 1) / 2),
            _ => Score::Mate(-(MATE + value) / 2),
        }
    }

    /// How the engine's games against itself end from such a score.
    #[must_use]
    pub fn chances(self) -> Chances {
        let permille = |advantage| (1000.0 * WdlModel::FITTED.win_chance(advantage)).round() as u16;
        let (win, loss) = match self {
            Score::Centipawns(advantage) => {
                (permille(advantage.into()), permille(-f64::from(advantage)))
            }
            Score::Mate(1..) => (1000, 0),
            Score::Mate(_) => (0, 1000),
        };
        Chances { win, draw: 1000_u16.saturating_sub(win + loss), loss }
    }

    fn rank(self) -> (i8, i64) {
        match self {
            Score::Centipawns(advantage) => (0, advantage.into()),
            Score::Mate(moves) => (if moves > 0 { 1 } else { -1 }, -i64::from(moves)),
        }
    }
}

/// The same score from the other side. Being checkmated has no opposite, and stays as it is.
impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        match self {
            Score::Centipawns(advantage) => Score::Centipawns(advantage.saturating_neg()),
            Score::Mate(moves) => Score::Mate(moves.saturating_neg()),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// In pawns, such as `+0.35`, or as a mate, such as `#-2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let eval = match *self {
            Score::Centipawns(advantage) => Eval::Centipawns(advantage),
            Score::Mate(moves) => Eval::Mate(moves),
        };
        f.pad(&format!("{eval:+}"))
    }
}

/// The chances of the side to move, in thousandths that add up to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Chances {
    pub win: u16,
    pub draw: u16,
    pub loss: u16,
}
