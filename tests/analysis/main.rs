//! The module `analysis`. The index and the patterns are also held to the command's answers.

#![cfg(feature = "scan")]

mod book;
mod duplicates;
mod facts;
#[cfg(feature = "cli")]
mod index;
#[cfg(feature = "cli")]
mod pattern;
#[cfg(feature = "analysis")]
mod review;
mod scan;
#[cfg(feature = "cli")]
mod support;
mod table;

use tabiya::pgn::{RawGame, Reader};

/// Asks something of the first game of a text.
fn ask<T>(text: &str, question: impl FnOnce(&RawGame<'_>) -> T) -> T {
    question(&Reader::new(text.as_bytes()).next_game().unwrap().unwrap())
}
