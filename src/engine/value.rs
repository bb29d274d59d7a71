//! The search's units: values, depths and plies.

/// Centipawns for the side to move, with tablebase wins and then mates at the far ends.
pub(super) type Value = i32;
/// Plies still to search. Reductions can take it below zero.
pub(super) type Depth = i32;
/// Plies from the root.
pub(super) type Ply = usize;

pub(super) const MAX_PLY: Ply = 128;
pub(super) const DRAW: Value = 0;
/// Mate on the board; each ply until then takes one off.
pub(super) const MATE: Value = 32_000;
pub(super) const INFINITE: Value = MATE + 1;
pub(super) const TABLEBASE_WIN: Value = 20_000;
/// No evaluation goes beyond this, so that larger values are proven results.
pub(super) const MAX_EVAL: Value = 15_000;

/// A term of a sum that counts only under a condition.
#[inline(always)]
pub(super) fn when(condition: bool, amount: i32) -> i32 {
    i32::from(condition) * amount
}

#[inline(always)]
pub(super) fn mated_at(ply: Ply) -> Value {
    ply as Value - MATE
}

#[inline(always)]
pub(super) fn is_mate(value: Value) -> bool {
    value.abs() >= MATE - 2 * MAX_PLY as Value
}

#[inline(always)]
pub(super) fn is_decisive(value: Value) -> bool {
    value.abs() > MAX_EVAL
}

#[inline(always)]
pub(super) fn is_loss(value: Value) -> bool {
    value < -MAX_EVAL
}
