//! Colours, squares, pieces and outcomes in python-chess's forms.

use pyo3::{prelude::*, sync::PyOnceLock};
use tabiya::{Bitboard, Color, DrawReason, Outcome, Piece, Position, Role, Square};

use crate::errors;

/// White is `True`.
pub fn color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

/// `a1` is 0, `b1` is 1 and `h8` is 63.
pub fn square(number: i64) -> PyResult<Square> {
    Ok(Square::ALL[errors::within::<usize>("square", number, 0..=63)?])
}

pub fn squares(set: Bitboard) -> Vec<usize> {
    set.into_iter().map(Square::index).collect()
}

/// A pawn is 1 and a king is 6.
pub fn role(piece_type: i64) -> PyResult<Role> {
    Ok(Role::ALL[errors::within::<usize>("piece type", piece_type, 1..=6)? - 1])
}

pub fn piece_type(role: Role) -> usize {
    role.index() + 1
}

/// The plies since the start of the game, by the move number.
pub fn ply(position: &Position) -> u64 {
    let is_black = position.turn() == Color::Black;
    2 * u64::from(position.fullmove_number().saturating_sub(1)) + u64::from(is_black)
}

fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("tabiya._values")?.getattr(name)
}

pub fn piece(py: Python<'_>, piece: Piece) -> PyResult<&Py<PyAny>> {
    static PIECES: [[PyOnceLock<Py<PyAny>>; 6]; 2] =
        [const { [const { PyOnceLock::new() }; 6] }; 2];
    PIECES[piece.color.index()][piece.role.index()].get_or_try_init(py, || {
        let arguments = (piece_type(piece.role), piece.color == Color::White);
        Ok(class(py, "Piece")?.call1(arguments)?.unbind())
    })
}

/// One that a board can show, so neither an agreement nor a resignation.
pub fn outcome(py: Python<'_>, outcome: Outcome) -> PyResult<Bound<'_, PyAny>> {
    let name = match outcome {
        Outcome::Win(..) => "CHECKMATE",
        Outcome::Draw(DrawReason::Stalemate) => "STALEMATE",
        Outcome::Draw(DrawReason::SeventyFiveMoves) => "SEVENTYFIVE_MOVES",
        Outcome::Draw(DrawReason::FivefoldRepetition) => "FIVEFOLD_REPETITION",
        Outcome::Draw(DrawReason::FiftyMoves) => "FIFTY_MOVES",
        Outcome::Draw(DrawReason::ThreefoldRepetition) => "THREEFOLD_REPETITION",
        Outcome::Draw(_) => "INSUFFICIENT_MATERIAL",
    };
    let winner = outcome.winner().map(|winner| winner == Color::White);
    class(py, "Outcome")?.call1((class(py, "Termination")?.getattr(name)?, winner))
}

/// An evaluation in centipawns, or else as a mate.
pub struct Score(Option<i32>, Option<i32>);

impl From<tabiya::Score> for Score {
    fn from(score: tabiya::Score) -> Score {
        match score {
            tabiya::Score::Centipawns(lead) => Score(Some(lead), None),
            tabiya::Score::Mate(moves) => Score(None, Some(moves)),
        }
    }
}

impl<'py> IntoPyObject<'py> for Score {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        CLASS.import(py, "tabiya._values", "Score")?.call1((self.0, self.1))
    }
}

/// The inverse of the conversion above.
pub fn eval(score: &Bound<'_, PyAny>) -> PyResult<tabiya::Score> {
    Ok(match score.getattr("mate")?.extract()? {
        Some(moves) => tabiya::Score::Mate(moves),
        None => tabiya::Score::Centipawns(score.getattr("centipawns")?.extract()?),
    })
}
