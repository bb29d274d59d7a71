//! The laws of movement: legal positions, the moves in them, and why other moves are refused.

mod castling;
mod chess960;
mod ending;
mod exchange;
mod explain;
mod illegal;
mod legality;
mod mirror;
pub(crate) mod movegen;
mod moves;
mod ordinary;
mod packed;
mod position;
mod reachable;
mod setup;
mod tactics;
#[cfg(test)]
mod tests;
mod zobrist;

pub use castling::CastlingSide;
#[cfg(feature = "variants")]
pub(crate) use castling::nearest;
pub use ending::{DrawReason, Outcome, WinReason};
pub use exchange::PieceValues;
#[cfg(feature = "variants")]
pub(crate) use explain::{explain_exposure, explain_reach, exposure_to};
pub use illegal::IllegalMove;
pub(crate) use illegal::origin_hint;
pub use movegen::{MoveList, Moves, perft};
pub use moves::Move;
pub(crate) use moves::{MoveKind, coordinates};
pub(crate) use ordinary::Mover;
#[cfg(feature = "scan")]
pub(crate) use packed::Packer;
pub use packed::UnpackError;
pub use position::Position;
pub use reachable::Unreachable;
#[cfg(feature = "variants")]
pub(crate) use reachable::is_between_two;
pub use setup::{Setup, SetupError};
pub use zobrist::ZobristHash;
pub(crate) use zobrist::split_mix;
