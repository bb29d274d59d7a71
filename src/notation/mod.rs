//! Positions and moves as text: FEN, EPD, SAN, long algebraic and UCI.

mod epd;
mod fen;
mod fen_castling;
mod fen_error;
mod line;
mod san;
pub(crate) mod san_syntax;
#[cfg(feature = "serde")]
mod serde;
mod typed;
mod uci_move;

pub use epd::{Epd, EpdError, Operation};
pub use fen_castling::CastlingStyle;
pub use fen_error::FenError;
pub use san::{San, SanMove, Separator, Suffix};
pub use typed::{MoveError, ParseMoveError};
pub use uci_move::UciMove;

/// Whether a word processor may have made this character out of a hyphen.
pub(crate) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// The start of a user's text for an error message, to be printed with `{:?}` so that it stays text.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let cut = text.chars().nth(LONGEST).map(|_| '…');
    text.chars().take(LONGEST).chain(cut).collect()
}
