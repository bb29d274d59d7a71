//! The native half of `tabiya.chess.polyglot`: keys, and the moves of records.

#[pyo3::pymodule(submodule)]
pub mod polyglot {
    use pyo3::prelude::*;
    use tabiya::book::{self, KEYS};

    use crate::chess::{Line, Move, play};

    #[pyfunction]
    fn keys() -> Vec<u64> {
        KEYS.into()
    }

    #[pyfunction]
    fn key_indices(board: Line) -> Vec<usize> {
        book::key_indices(&board.position).collect()
    }

    /// The key under which Polyglot books file the board's position.
    #[pyfunction]
    fn zobrist_hash(board: Line) -> u64 {
        book::key_indices(&board.position).fold(0, |key, index| key ^ KEYS[index])
    }

    /// A record's move as it is stored. Books of Crazyhouse give a drop its square twice.
    #[pyfunction]
    fn stored_move(bits: u16) -> Move {
        match book::unpack_move(bits & 0x7fff).map_or(Move::NULL, Move::from) {
            Move { from, to, promotion: Some(role), .. } if from == to => Move::dropping(role, to),
            mv => mv,
        }
    }

    /// A record's move as the board writes it, if it is legal there.
    #[pyfunction]
    fn legal_move(board: Line, bits: u16) -> Option<Move> {
        let mv = play::respelled(&board.position, stored_move(bits), board.style());
        play::legal(&board.position, mv).map(|_| mv)
    }
}
