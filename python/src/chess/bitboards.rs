//! Functions of squares and bitboards.

use pyo3::{
    prelude::*,
    types::{PyBytes, PyIterator},
};
use tabiya::{Bitboard, Board, Color, Piece, Square, attacks};

use super::values::{At, Mask, PieceType, Side};

/// An iterator of the squares' numbers. That of `bytes` is the interpreter's fastest.
pub fn iterator(
    py: Python<'_>,
    squares: impl Iterator<Item = Square>,
) -> PyResult<Bound<'_, PyIterator>> {
    let mut numbers = [0; 64];
    let count = numbers.iter_mut().zip(squares).map(|(number, it)| *number = it as u8).count();
    PyBytes::new(py, &numbers[..count]).try_iter()
}

/// The rank, file or diagonal through two squares, from edge to edge.
pub fn line(a: Square, b: Square) -> Bitboard {
    let along = |slider: fn(Square, Bitboard) -> Bitboard| {
        let [from_a, from_b] = [a, b].map(|square| slider(square, Bitboard::EMPTY));
        from_a.contains(b).then(|| from_a & from_b | a | b)
    };
    along(attacks::rook).or_else(|| along(attacks::bishop)).unwrap_or_default()
}

/// The line on which a man on `square` would alone shield the `king` of `color`.
pub fn pin(board: &Board, color: Color, king: Square, square: Square) -> Option<Bitboard> {
    let through = line(king, square);
    if through.is_empty() {
        return None;
    }
    let attackers = |occupied| board.attackers(king, !color, occupied) & through;
    let uncovered = attackers(board.occupied() & !Bitboard::from(square))
        & !attackers(board.occupied() | square);
    uncovered.any().then_some(through)
}

/// The squares of a bitboard, from a1 to h8.
#[pyfunction]
pub fn scan_forward(py: Python<'_>, bb: Mask) -> PyResult<Bound<'_, PyIterator>> {
    iterator(py, bb.0.into_iter())
}

/// The squares of a bitboard, from h8 to a1.
#[pyfunction]
pub fn scan_reversed(py: Python<'_>, bb: Mask) -> PyResult<Bound<'_, PyIterator>> {
    iterator(py, bb.0.into_iter().rev())
}

/// Swaps the first rank with the eighth, and so on.
#[pyfunction]
pub fn flip_vertical(bb: Mask) -> u64 {
    bb.0.flip_vertical().0
}

/// Swaps file a with file h, and so on.
#[pyfunction]
pub fn flip_horizontal(bb: Mask) -> u64 {
    bb.0.flip_horizontal().0
}

/// Reflects a bitboard in the diagonal from a1 to h8.
#[pyfunction]
pub fn flip_diagonal(bb: Mask) -> u64 {
    bb.0.into_iter().map(|it| 1 << (8 * it.file().index() + it.rank().index())).sum()
}

/// Reflects a bitboard in the diagonal from a8 to h1.
#[pyfunction]
pub fn flip_anti_diagonal(bb: Mask) -> u64 {
    flip_diagonal(bb).reverse_bits()
}

/// The rank, file or diagonal through two squares, or 0 if they share none.
#[pyfunction]
pub fn ray(a: At, b: At) -> u64 {
    line(a.0, b.0).0
}

/// The squares strictly between two that share a rank, file or diagonal, or else 0.
#[pyfunction]
pub fn between(a: At, b: At) -> u64 {
    attacks::between(a.0, b.0).0
}

/// What a piece on `square` attacks, with only `occupied` in its way.
#[pyfunction]
pub fn piece_attacks(piece_type: PieceType, color: Side, square: At, occupied: Mask) -> u64 {
    attacks::of(Piece::new(color.0, piece_type.0), square.0, occupied.0).0
}

/// How many steps a king needs between two squares.
#[pyfunction]
pub fn square_distance(a: At, b: At) -> usize {
    a.0.distance(b.0)
}

/// How many files and ranks in all lie between two squares.
#[pyfunction]
pub fn square_manhattan_distance(a: At, b: At) -> usize {
    let (At(a), At(b)) = (a, b);
    a.file().index().abs_diff(b.file().index()) + a.rank().index().abs_diff(b.rank().index())
}

/// How many moves a knight needs between two squares.
#[pyfunction]
pub fn square_knight_distance(a: At, b: At) -> usize {
    let leap = |reached: &Bitboard| {
        Some(reached.into_iter().fold(Bitboard::EMPTY, |all, from| all | attacks::knight(from)))
    };
    std::iter::successors(Some(a.0.into()), leap).take_while(|it| !it.contains(b.0)).count()
}
