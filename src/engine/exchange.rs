//! Static exchange evaluation, with the search's values for the men.

use super::value::Value;
use crate::{Move, PieceValues, Position, Role};

const VALUES: &PieceValues = &PieceValues::new(100, 330, 340, 540, 1000);

#[inline(always)]
pub(super) fn worth(role: Role) -> Value {
    VALUES.of(role)
}

/// The material that `mv` wins before any reply.
#[inline(always)]
pub(super) fn gain(position: &Position, mv: Move) -> Value {
    position.immediate_gain(mv, VALUES)
}

/// Whether `mv` wins at least `threshold` when both sides take back for as long as it pays.
#[inline(always)]
pub(super) fn wins_at_least(position: &Position, mv: Move, threshold: Value) -> bool {
    position.exchange_at_least(mv, threshold, VALUES)
}
