//! `tabiya.chess`: boards, moves and sets of squares that behave as python-chess's.
//!
//! The rules are those of [`tabiya::variant`]. The modules from `chess960` to `text` add only what is
//! peculiar to python-chess, such as its order of moves and its messages. The others are classes.

mod chess960;
mod ending;
mod epd;
pub mod fen;
mod generate;
mod layers;
mod line;
mod overrides;
mod packed;
mod packed_moves;
pub mod play;
pub mod san;
mod status;
mod text;

mod base_board;
mod bitboards;
mod board;
mod by_color;
mod checked;
mod class;
mod generators;
mod moves;
mod pickling;
mod piece;
mod pocket;
mod pool;
mod square_set;
mod state;
pub mod values;

pub use class::BoardClass;
pub use line::Line;
pub use moves::{Move, PyMove};

#[pyo3::pymodule(submodule, module = "tabiya._native")]
pub mod chess {
    #[pymodule_export]
    use super::{
        PyMove,
        bitboards::{
            between, flip_anti_diagonal, flip_diagonal, flip_horizontal, flip_vertical,
            piece_attacks, ray, scan_forward, scan_reversed, square_distance,
            square_knight_distance, square_manhattan_distance,
        },
        board::Board,
        by_color::ByColor,
        generators::{LegalMoveGenerator, PseudoLegalMoveGenerator},
        packed::packed_variant,
        piece::PyPiece,
        pocket::CrazyhousePocket,
        square_set::SquareSet,
        state::BaseBoard,
    };
}

#[pyo3::pymodule(submodule, module = "tabiya._native")]
pub mod checked_board {
    #[pymodule_export]
    use super::checked::{CheckedBoard, LegalMoves};
}
