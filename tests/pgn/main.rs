//! Reading, writing and processing PGN.

mod faults;
mod format;
mod properties;
mod random;
mod real_games;
mod support;
mod tolerance;
mod tree;

#[cfg(feature = "toolkit")]
mod archives;
#[cfg(feature = "toolkit")]
mod cases;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "toolkit")]
mod encodings;
#[cfg(feature = "toolkit")]
mod pipeline;
