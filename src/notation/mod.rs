//! Positions and moves as text: FEN, EPD, SAN, long algebraic and UCI.

mod epd;
mod fen;
mod fen_board;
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
