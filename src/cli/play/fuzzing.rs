//! The save format, opened to the fuzz target. Only `cargo fuzz` builds this.

use super::record;
use crate::play::Match;

/// The match in a save, unless the save is refused or empty.
pub fn read_save(bytes: &[u8]) -> Option<Match> {
    Some(record::read_save("game.pgn".as_ref(), bytes).ok()??.game)
}
