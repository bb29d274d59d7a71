//! The standard's export format.

pub(super) mod format;
pub(super) mod header;
mod patch;
mod pieces;
pub(super) mod retag;
mod strict;
pub(super) mod writer;
