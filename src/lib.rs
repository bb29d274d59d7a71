//! A fast chess library: legal moves, notation, games and PGN, for standard chess and Chess960.
//!
//! ```
//! use tabiya::Position;
//!
//! let mut position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse()?;
//! for mv in position.legal_moves() {
//!     println!("{}", position.san(mv));
//! }
//! position.play(position.parse_move("Ra8")?)?;
//! assert!(position.is_checkmate());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
pub mod cpu;
pub mod diagram;
mod game;
mod notation;
pub mod pgn;
mod rules;

#[cfg(feature = "book")]
pub mod book;
#[cfg(feature = "engine")]
pub mod engine;
#[cfg(feature = "openings")]
pub mod openings;
#[cfg(feature = "play")]
pub mod play;
#[cfg(feature = "syzygy")]
pub mod syzygy;
#[cfg(feature = "toolkit")]
pub mod toolkit;
#[cfg(feature = "train")]
mod train;
#[cfg(feature = "engine")]
pub mod uci;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use board::{
    Bitboard, Board, ByColor, Color, Direction, File, ParseSquareError, Piece, Rank, Role, Square,
    Squares, attacks,
};
pub use game::{DrawReason, Game, Outcome, WinReason};
pub use notation::{
    CastlingStyle, Epd, EpdError, FenError, MoveError, Operation, ParseMoveError, San, SanMove,
    Separator, Suffix, UciMove,
};
pub use rules::{
    CastlingSide, IllegalMove, Move, MoveList, Moves, Position, Setup, SetupError, ZobristHash,
    perft,
};
