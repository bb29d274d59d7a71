//! Tools for PGN files of any size.

pub mod analysis;
