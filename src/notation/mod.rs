//! Positions and moves as text: FEN, EPD, SAN, long algebraic and UCI.

mod epd;
mod fen;
pub(crate) mod san;
#[cfg(feature = "serde")]
mod serde;
mod uci_move;

pub use epd::{Epd, EpdError, EpdLine, EpdReader, Operation};
pub use fen::{CastlingStyle, FenError};
pub use san::{Language, MoveError, ParseMoveError, San, SanMove, Separator, Suffix};
pub use uci_move::UciMove;
