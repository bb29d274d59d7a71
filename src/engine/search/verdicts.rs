//! What the tablebases say of the moves at the root.

use crate::{
    Game, Move,
    engine::value::{DRAW, TABLEBASE_WIN, Value, is_mate},
    syzygy::{RankedMove, Tablebases, Wdl},
};

/// The candidates as the tables rank them; none if the root is not in the tables.
#[derive(Default)]
pub(super) struct Verdicts(Vec<RankedMove>);

impl Verdicts {
    pub(super) fn new(tablebases: &Tablebases, game: &Game, candidates: &[Move]) -> Verdicts {
        let mut moves = tablebases.ranked_moves_in(game).unwrap_or_default();
        moves.retain(|ranked| candidates.contains(&ranked.mv));
        Verdicts(moves)
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    /// Whether the search must find the way itself: outside the tables, or in a win without a
    /// known distance. Otherwise probes would only hide the quickest mate.
    pub(super) fn need_probes(&self) -> bool {
        self.0.first().is_none_or(|best| best.result > Wdl::Draw && best.plies_to_zeroing.is_none())
    }

    pub(super) fn leave_one_move(&self) -> bool {
        matches!(&self.0[..], [best, second, ..] if best.rank < second.rank)
    }

    pub(super) fn rank(&self, mv: Move) -> usize {
        self.of(mv).map_or(0, |ranked| ranked.rank)
    }

    /// The tables' value for `mv`, unless the search's `value` is a mate that agrees with them.
    pub(super) fn shown_value(&self, mv: Move, value: Value) -> Value {
        let known = match self.of(mv).map(|ranked| ranked.result) {
            None => return value,
            Some(Wdl::Win) => TABLEBASE_WIN,
            Some(Wdl::Loss) => -TABLEBASE_WIN,
            Some(_) => DRAW,
        };
        if is_mate(value) && value.signum() == known.signum() { value } else { known }
    }

    fn of(&self, mv: Move) -> Option<&RankedMove> {
        self.0.iter().find(|ranked| ranked.mv == mv)
    }
}
