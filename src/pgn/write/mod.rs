//! The standard's export format.

pub(super) mod format;
pub(super) mod header;
pub(super) mod writer;
