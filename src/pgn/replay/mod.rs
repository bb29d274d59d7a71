//! From tokens to positions.

pub(super) mod fast;
pub(super) mod numbering;
pub(super) mod raw_game;
pub(super) mod sink;
mod spelling;
pub(super) mod start;
pub(super) mod visitor;
pub(super) mod walk;
mod warnings;
