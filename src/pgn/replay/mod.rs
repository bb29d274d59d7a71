//! From tokens to positions.

pub(super) mod raw_game;
mod spelling;
pub(super) mod start;
pub(super) mod strict;
pub(super) mod walk;
