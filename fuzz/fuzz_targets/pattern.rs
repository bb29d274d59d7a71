//! Any text is refused as a pattern, or matches at the same ply however the game is held.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tabiya::{
    Game, Position,
    analysis::Pattern,
    pgn::{GameTree, Reader},
};

fuzz_target!(|text: &str| {
    let pattern = match text.parse::<Pattern>() {
        Ok(pattern) => pattern,
        Err(mistake) => {
            assert!((1..=text.chars().count() + 1).contains(&mistake.column()));
            assert_eq!(mistake.to_string().lines().count(), 3);
            return;
        }
    };
    let game = Game::random(Position::default(), 140, text.len() as u64);
    let found = pattern.find_in_game(&game);
    assert!(found.is_none_or(|ply| ply <= game.moves().len()));
    let written = GameTree::from(&game).to_string();
    let mut reader = Reader::new(written.as_bytes());
    assert_eq!(pattern.find(&reader.next_game().unwrap().unwrap()), Ok(found));
    assert_eq!(pattern.clone().or(pattern).find_in_game(&game), found);
});
