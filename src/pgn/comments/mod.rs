//! Comments, and the clocks and scores that programs put into them.

pub(crate) mod commands;
pub(super) mod comment;
pub(super) mod eval;
