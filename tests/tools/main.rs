//! Diagrams, opening names and the commands that analyse PGN files.

#[cfg(feature = "analysis")]
mod analysis;
#[cfg(feature = "cli")]
mod commands;
mod diagram;
#[cfg(feature = "openings")]
mod openings;
