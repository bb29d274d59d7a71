//! Reading, writing and processing PGN.

mod faults;
mod format;
mod languages;
mod properties;
mod random;
mod real_games;
mod spellings;
mod support;
mod tolerance;
mod tree;
mod values;
mod visitor;
mod warnings;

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
#[cfg(feature = "serde")]
mod stored;
