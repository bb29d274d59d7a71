//! The standard's export format.

pub(super) mod format;
pub(super) mod header;
pub(super) mod retag;
mod strict;
pub(super) mod writer;
