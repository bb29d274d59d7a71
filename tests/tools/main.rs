//! Opening names and the commands that analyse PGN files.

#[cfg(feature = "analysis")]
mod analysis;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "openings")]
mod openings;
