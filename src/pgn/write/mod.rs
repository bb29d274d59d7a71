//! The standard's export format.

pub(super) mod format;
pub(super) mod header;
mod patch;
mod pieces;
mod strict;
pub(super) mod writer;
