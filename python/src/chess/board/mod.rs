//! `Board`: a position with its moves. Its methods only convert, and call the modules above.

mod arrays;
mod attributes;
mod generation;
mod notation;
mod packing;
mod positions;
mod questions;
mod stack;
mod verdicts;

use pyo3::{
    IntoPyObjectExt, intern,
    prelude::*,
    types::{PyDict, PyString, PyTuple, PyType},
};
use tabiya::{
    CastlingStyle, Square,
    variant::{Rules, VariantPosition},
};

use crate::chess::{
    BoardClass, Line, Move, checked,
    class::Traits,
    fen,
    overrides::is_overridden,
    play,
    state::{AnyBoard, BaseBoard, blank_position},
    text,
    values::{self, flag},
};

const STARTING_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// A position, legal or not, and the moves that led to it.
///
/// `Board()` is the usual start, and `Board(None)` is empty. With `chess960`, any king and rook may
/// castle, and that is written as the king's move onto the rook. Boards are equal if their
/// positions and counters are.
#[pyclass(frozen, extends = BaseBoard, subclass, module = "tabiya.chess")]
pub struct Board;

type This<'py> = Bound<'py, Board>;

/// A new board of the class `cls`, whose position is still to be set.
fn blank<'py>(cls: &Bound<'py, PyType>, chess960: bool) -> PyResult<Bound<'py, PyAny>> {
    let mut line = Line::new(blank_position(Traits::of(cls)?));
    line.position.castling_style = values::style(chess960);
    BoardClass::of(cls)?.make(cls.py(), line)
}

/// The position, to ask about `mv`. Only `tabiya.Board` insists that the move be legal.
#[inline(always)]
fn before(this: &This<'_>, mv: Move) -> PyResult<VariantPosition> {
    let position = this.position();
    if this.traits().is_checked {
        checked::require_legal(&position, mv)?;
    }
    Ok(position)
}

/// Starts afresh from `start`. A subclass's `method` then places the pieces.
fn start_from(
    this: &This<'_>,
    start: VariantPosition,
    method: &Bound<'_, PyString>,
) -> PyResult<()> {
    let change = |it: &mut VariantPosition| {
        *it = VariantPosition { castling_style: it.castling_style, ..start }
    };
    let is_usual = || {
        start.board().occupied().is_empty() || start.board() == VariantPosition::default().board()
    };
    if this.traits().is_subclass && is_usual() && is_overridden(this, method)? {
        this.edit(change)?;
        return this.call_method0(method).map(drop);
    }
    this.set_up(change)
}

#[pymethods]
impl Board {
    #[new]
    #[classmethod]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(fen='rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1', *, chess960=False)")]
    fn new(
        cls: &Bound<'_, PyType>,
        _args: &Bound<'_, PyTuple>,
        _kwargs: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<PyClassInitializer<Board>> {
        Ok(PyClassInitializer::from(BaseBoard::blank(cls)?).add_subclass(Board))
    }

    #[pyo3(signature = (fen = Some(STARTING_FEN), *, chess960 = false))]
    fn __init__(
        this: &This<'_>,
        fen: Option<&str>,
        #[pyo3(from_py_with = flag)] chess960: bool,
    ) -> PyResult<()> {
        let (py, traits) = (this.py(), this.traits());
        if Board::chess960(this) != chess960 {
            this.edit(|position| position.castling_style = values::style(chess960))?;
        }
        let is_start = |fen| match traits.rules {
            Rules::Standard if !traits.is_subclass => Ok(fen == STARTING_FEN),
            _ => this.get_type().getattr(intern!(py, "starting_fen"))?.eq(fen),
        };
        match (fen, traits.is_subclass) {
            (None, false) => Board::clear(this),
            (None, true) => this.call_method0(intern!(py, "clear")).map(drop),
            (Some(fen), false) if is_start(fen)? => Board::reset(this),
            (Some(fen), true) if is_start(fen)? => {
                this.call_method0(intern!(py, "reset")).map(drop)
            }
            (Some(fen), false) => Board::set_fen(this, fen),
            (Some(fen), true) => this.call_method1(intern!(py, "set_fen"), (fen,)).map(drop),
        }
    }

    /// A board without pieces.
    #[classmethod]
    #[pyo3(signature = (*, chess960 = false))]
    fn empty<'py>(
        cls: &Bound<'py, PyType>,
        #[pyo3(from_py_with = flag)] chess960: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let board = blank(cls, chess960)?;
        Board::clear(board.cast()?).map(|()| board)
    }

    /// Starts afresh from the starting position.
    fn reset(this: &This<'_>) -> PyResult<()> {
        let start = play::start(this.traits().rules);
        start_from(this, start, intern!(this.py(), "reset_board"))
    }

    /// Starts afresh from an empty board, with White to move.
    fn clear(this: &This<'_>) -> PyResult<()> {
        let empty = fen::empty(this.position().rules, CastlingStyle::Standard);
        start_from(this, empty, intern!(this.py(), "clear_board"))
    }

    /// Equal for positions that repeat each other. It is private, but many engines hash with it.
    fn _transposition_key<'py>(this: &This<'py>) -> PyResult<Bound<'py, PyTuple>> {
        play::transposition_key(this.py(), &this.position())
    }

    fn _repr_svg_<'py>(this: &This<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (py, line) = (this.py(), this.extract::<Line>()?);
        let king = line.position.king(line.position.turn()).filter(|_| line.position.is_check());
        let board = ("board", this.clone().into_any());
        let check = ("check", king.map(Square::index).into_bound_py_any(py)?);
        text::svg(py, [board, ("lastmove", line.last().into_bound_py_any(py)?), check])
    }

    fn __repr__(this: &This<'_>) -> PyResult<String> {
        let fen = Board::fen(this, false, "legal", None);
        let option = if Board::chess960(this) { ", chess960=True" } else { "" };
        Ok(format!("{}('{fen}'{option})", this.get_type().name()?))
    }
}
