//! Diagrams, opening names and the commands that analyse PGN files.

mod diagram;
#[cfg(feature = "openings")]
mod openings;
