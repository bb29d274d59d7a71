//! The laws of movement: legal positions, the moves in them, and why other moves are refused.

mod castling;
mod chess960;
#[cfg(target_arch = "x86_64")]
mod count_avx2;
mod explain;
mod illegal;
mod legality;
mod material;
mod move_list;
pub(crate) mod movegen;
mod moves;
mod perft;
mod position;
mod setup;
#[cfg(test)]
mod tests;
mod zobrist;

pub use castling::CastlingSide;
pub use illegal::IllegalMove;
pub(crate) use illegal::origin_hint;
pub use move_list::{MoveList, Moves};
pub use moves::Move;
pub(crate) use moves::{MoveKind, coordinates};
pub use perft::perft;
pub use position::Position;
pub use setup::{Setup, SetupError};
pub use zobrist::ZobristHash;
