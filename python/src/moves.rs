//! Moves, which in Python belong to no position.

use std::fmt;

use pyo3::{
    exceptions::PyIndexError,
    prelude::*,
    sync::PyOnceLock,
    types::{PyIterator, PyList},
};
use tabiya::{CastlingStyle, Position, Role, UciMove, pgn::Ply};

use crate::{
    errors::{self, IllegalMoveError, InvalidMoveError},
    values,
};

/// A move from one square to another, or the null move.
///
/// Castling is the king's move: `e1g1` or, on a Chess960 board, onto the rook.
#[pyclass(frozen, eq, hash, str, module = "tabiya")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(pub Option<UciMove>);

impl Move {
    pub const NULL: Move = Move(None);

    pub fn of(ply: Ply, before: &Position, style: CastlingStyle) -> Move {
        Move(ply.to_move().map(|mv| before.uci(mv, style)))
    }

    /// Legal moves in sequence.
    pub fn line(start: &Position, moves: &[tabiya::Move], style: CastlingStyle) -> Vec<Move> {
        let mut position = *start;
        let step = |&mv| {
            let written = Move(Some(position.uci(mv, style)));
            position.play_unchecked(mv);
            written
        };
        moves.iter().map(step).collect()
    }

    /// The one Python object for this move. Making a new one costs more than generating the move.
    #[inline]
    pub fn shared(self, py: Python<'_>) -> PyResult<&Bound<'_, Move>> {
        const KINDS: usize = Role::ALL.len() + 1;
        static ALL: [PyOnceLock<Py<Move>>; 64 * 64 * KINDS + 1] =
            [const { PyOnceLock::new() }; 64 * 64 * KINDS + 1];
        let place = self.0.map_or(0, |UciMove { from, to, promotion }| {
            1 + (promotion.map_or(0, values::piece_type) * 64 + from.index()) * 64 + to.index()
        });
        Ok(ALL[place].get_or_try_init(py, || Py::new(py, self))?.bind(py))
    }

    pub fn list(
        py: Python<'_>,
        moves: impl IntoIterator<Item = Move>,
    ) -> PyResult<Bound<'_, PyList>> {
        let moves = moves.into_iter();
        let mut objects = Vec::with_capacity(moves.size_hint().0);
        for mv in moves {
            objects.push(mv.shared(py)?);
        }
        PyList::new(py, objects)
    }

    /// What this means in `position`, if it is legal there.
    #[inline]
    pub fn resolve(self, position: &Position) -> PyResult<Ply> {
        match self.0.map(|uci| uci.to_move(position)) {
            Some(Ok(mv)) => Ok(Ply::Move(mv)),
            Some(Err(cause)) => Err(errors::of_move(self, position, cause.into())),
            None if position.is_check() => {
                Err(IllegalMoveError::new_err(format!("no null move in check, in {position}")))
            }
            None => Ok(Ply::Null),
        }
    }

    /// As [`Move::resolve`], where a null move makes no sense.
    pub fn resolve_real(self, position: &Position) -> PyResult<tabiya::Move> {
        let refusal = || IllegalMoveError::new_err("a null move is not possible here");
        self.resolve(position)?.to_move().ok_or_else(refusal)
    }

    pub fn is_legal(self, position: &Position) -> bool {
        self.0.is_some_and(|uci| uci.to_move(position).is_ok())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(uci) => uci.fmt(f),
            None => f.write_str("0000"),
        }
    }
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion = None))]
    pub fn new(from_square: i64, to_square: i64, promotion: Option<i64>) -> PyResult<Move> {
        let (from, to) = (values::square(from_square)?, values::square(to_square)?);
        Ok(Move(Some(UciMove { from, to, promotion: promotion.map(values::role).transpose()? })))
    }

    /// Reads a move such as `e2e4`, `e7e8q` or `0000`.
    #[staticmethod]
    pub fn from_uci(uci: &str) -> PyResult<Move> {
        if uci == "0000" {
            return Ok(Move::NULL);
        }
        let read = uci.parse::<UciMove>();
        Ok(Move(Some(read.map_err(|cause| InvalidMoveError::new_err(cause.to_string()))?)))
    }

    /// The move that passes the turn. It alone is false.
    #[staticmethod]
    fn null() -> Move {
        Move::NULL
    }

    /// The origin, from 0 for a1 to 63 for h8.
    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.0.map_or(0, |uci| uci.from.index())
    }

    /// The target, from 0 for a1 to 63 for h8.
    #[getter(to_square)]
    fn target(&self) -> usize {
        self.0.map_or(0, |uci| uci.to.index())
    }

    /// The piece type that the pawn becomes, if any.
    #[getter]
    fn promotion(&self) -> Option<usize> {
        self.0?.promotion.map(values::piece_type)
    }

    /// The move in UCI coordinates.
    fn uci(&self) -> String {
        self.to_string()
    }

    fn __bool__(&self) -> bool {
        self.0.is_some()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{self}')")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Move>().getattr("from_uci")?, (self.uci(),)))
    }
}

/// The legal moves of a position, as a sequence. Later moves on the board do not change it.
#[pyclass(frozen, sequence, module = "tabiya")]
pub struct LegalMoves {
    pub position: Position,
    pub style: CastlingStyle,
}

impl LegalMoves {
    fn written(&self, mv: tabiya::Move) -> Move {
        Move::of(mv.into(), &self.position, self.style)
    }
}

#[pymethods]
impl LegalMoves {
    /// How many there are.
    fn count(&self) -> usize {
        self.position.count_legal_moves()
    }

    fn __len__(&self) -> usize {
        self.count()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        Move::list(py, self.position.legal_moves().iter().map(|&mv| self.written(mv)))?.try_iter()
    }

    fn __getitem__(&self, index: isize) -> PyResult<Move> {
        let moves = self.position.legal_moves();
        let place =
            if index < 0 { moves.len().checked_add_signed(index) } else { Some(index as usize) };
        let found = place.and_then(|place| moves.get(place));
        Ok(self.written(*found.ok_or_else(|| PyIndexError::new_err("no such legal move"))?))
    }

    fn __contains__(&self, mv: &Move) -> bool {
        mv.is_legal(&self.position)
    }

    fn __repr__(&self) -> String {
        let moves = self.position.legal_moves();
        let names: Vec<_> = moves.iter().map(|&mv| self.position.san(mv).to_string()).collect();
        format!("<LegalMoves ({})>", names.join(", "))
    }
}
