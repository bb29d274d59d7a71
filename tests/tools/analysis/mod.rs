//! The library's analysis, called as a program would call it.

#[cfg(feature = "arrow")]
mod arrow;
mod dates;
mod endings;
mod table;
mod time_controls;

use tabiya::pgn::{RawGame, Reader};

/// Asks something of the first game of a text.
fn ask<T>(text: &str, question: impl FnOnce(&RawGame<'_>) -> T) -> T {
    question(&Reader::new(text.as_bytes()).next_game().unwrap().unwrap())
}

#[cfg(feature = "serde")]
#[test]
fn facts_survive_json() {
    use tabiya::analysis::Facts;

    let game = "[WhiteElo \"1900\"] [Date \"03.04.2024\"] [TimeControl \"180+2\"] 1. e4 1-0";
    let facts = ask(game, Facts::of).unwrap();
    let json = serde_json::to_value(&facts).unwrap();
    assert_eq!((&json["white_rating"], &json["speed"]), (&1900.into(), &"blitz".into()));
    assert_eq!(serde_json::from_value::<Facts>(json).unwrap(), facts);
}
