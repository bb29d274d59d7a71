//! Chess as text: FEN, EPD, SAN, long algebraic, UCI, scores and time controls.

mod epd;
pub(crate) mod fen;
mod ply;
pub(crate) mod san;
pub(crate) mod score;
#[cfg(feature = "serde")]
pub(crate) mod serde;
pub(crate) mod time_control;
mod uci_move;
mod variant;

pub use epd::{Epd, EpdError, EpdLine, EpdReader};
pub use fen::{CastlingStyle, FenError, Operation};
pub use ply::Ply;
pub use san::{Language, MoveError, San, SanMove, Separator, Suffix};
pub use score::Score;
pub use time_control::TimeControl;
pub use uci_move::UciMove;
pub use variant::Variant;
