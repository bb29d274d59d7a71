//! The standard's export format.

pub(super) mod format;
pub(super) mod header;
mod strict;
pub(super) mod writer;
