//! What a search has found.

use std::time::Duration;

use super::value::{MATE, Value, is_mate};
use crate::Move;
pub use crate::Score;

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

/// A logistic curve from an advantage to the chance of winning, both constants in centipawns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WdlModel {
    /// The advantage at which half of the games are won.
    pub even_odds: f64,
    /// The further advantage that multiplies the odds by e.
    pub spread: f64,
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

    /// How many of 1000 games of the engine against itself are won, drawn and lost from such a score.
    #[must_use]
    pub fn chances(self) -> [u16; 3] {
        let permille = |advantage| (1000.0 * WdlModel::FITTED.win_chance(advantage)).round() as u16;
        let (win, loss) = match self {
            Score::Centipawns(advantage) => {
                (permille(advantage.into()), permille(-f64::from(advantage)))
            }
            Score::Mate(1..) => (1000, 0),
            Score::Mate(_) => (0, 1000),
        };
        [win, 1000_u16.saturating_sub(win + loss), loss]
    }
}
