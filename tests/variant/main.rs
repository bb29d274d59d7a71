//! The general position and the variants, through the public API.

#![cfg(feature = "variants")]

mod diagrams;
mod endings;
mod faults;
mod notation;
mod oracles;
mod perft;
mod pgn;
mod properties;
mod random;
mod refusals;

use tabiya::variant::{Rules, VariantGame, VariantPosition};

fn position(rules: Rules, fen: &str) -> VariantPosition {
    VariantPosition::from_fen(fen, rules, None).unwrap_or_else(|cause| panic!("{fen}: {cause}"))
}

fn played(rules: Rules, fen: &str, moves: &str) -> VariantGame {
    let mut game = VariantGame::new(position(rules, fen));
    for text in moves.split_whitespace() {
        let mv = game.position().parse_move(text).unwrap_or_else(|cause| panic!("{text}: {cause}"));
        game.play(mv).unwrap();
    }
    game
}
