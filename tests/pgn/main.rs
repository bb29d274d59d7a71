//! Reading, writing and processing PGN.

mod edits;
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

#[cfg(feature = "serde")]
mod stored;
