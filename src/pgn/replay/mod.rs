//! From tokens to positions.

mod fast;
#[cfg(feature = "scan")]
pub(crate) mod memo;
pub(super) mod numbering;
pub(super) mod position;
pub(super) mod raw_game;
pub(super) mod sink;
mod spelling;
pub(super) mod start;
#[cfg(feature = "variants")]
pub(super) mod variants;
pub(super) mod visitor;
pub(super) mod walk;
mod warnings;
