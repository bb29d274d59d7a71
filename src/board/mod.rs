//! Squares, pieces, sets of squares and attack tables: geometry without rules.

pub mod attacks;
mod bitboard;
mod color;
mod direction;
mod magics;
mod material;
mod pawns;
mod piece;
mod placement;
mod square;
mod tables;

pub use bitboard::{Bitboard, Squares};
pub use color::{ByColor, Color};
pub use direction::Direction;
pub use material::Material;
pub use piece::{Piece, Role};
pub use placement::Board;
pub use square::{File, Rank, Square};
