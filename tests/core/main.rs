//! The board, the rules and the notations, through the public API.

mod board;
mod diagram;
mod game;
mod notation;
#[cfg(feature = "openings")]
mod openings;
mod random;
mod rules;
mod stored;
mod traits;

use tabiya::Position;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn position(fen: &str) -> Position {
    fen.parse().unwrap_or_else(|cause| panic!("{fen}: {cause}"))
}
