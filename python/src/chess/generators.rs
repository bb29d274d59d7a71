//! `legal_moves` and `pseudo_legal_moves`: views that follow their board.

use pyo3::{
    PyTraverseError, PyVisit, intern,
    prelude::*,
    types::{PyIterator, PyTuple},
};
use tabiya::variant::VariantPosition;

use super::{
    Line, Move,
    generate::{Between, Moves},
    play, san,
    state::{AnyBoard, BaseBoard},
};

/// What `read` finds in the position, unless the board is of a user's class, which must be asked.
#[inline]
fn own<T>(
    board: &Bound<'_, PyAny>,
    read: impl FnOnce(&VariantPosition) -> T,
) -> PyResult<Option<T>> {
    let Ok(board) = board.cast::<BaseBoard>() else { return Ok(None) };
    let state = board.state();
    Ok((!state.traits.is_subclass).then(|| read(&state.line.position)))
}

fn count(mut moves: Bound<'_, PyIterator>) -> PyResult<usize> {
    moves.try_fold(0, |count, mv| mv.map(|_| count + 1))
}

pub(super) fn any(mut moves: Bound<'_, PyIterator>) -> PyResult<bool> {
    Ok(moves.next().transpose()?.is_some())
}

/// Names each legal move in SAN, and any other in UCI.
fn repr(name: &str, view: &Bound<'_, PyAny>, board: &Bound<'_, PyAny>) -> PyResult<String> {
    let position = board.extract::<Line>()?.position;
    let written = |mv: PyResult<Bound<'_, PyAny>>| match mv?.extract::<Move>()? {
        mv if play::legal(&position, mv).is_some() => san::write(&position, mv),
        mv => Ok(mv.to_string()),
    };
    let moves = view.try_iter()?.map(written).collect::<PyResult<Vec<_>>>()?;
    Ok(format!("<{name} at {:#x} ({})>", view.as_ptr().addr(), moves.join(", ")))
}

/// The legal moves that a board has at each moment, to loop over, count or test with `in`.
#[pyclass(frozen, subclass, module = "tabiya.chess")]
pub struct LegalMoveGenerator {
    /// The board.
    #[pyo3(get)]
    pub board: Py<PyAny>,
}

#[pymethods]
impl LegalMoveGenerator {
    #[new]
    fn new(board: Py<PyAny>) -> Self {
        Self { board }
    }

    /// How many there are.
    fn count(&self, py: Python<'_>) -> PyResult<usize> {
        let own = own(self.board.bind(py), VariantPosition::count_legal_moves)?;
        own.map_or_else(|| count(self.__iter__(py)?), Ok)
    }

    fn __bool__(&self, py: Python<'_>) -> PyResult<bool> {
        let own = own(self.board.bind(py), VariantPosition::has_legal_moves)?;
        own.map_or_else(|| any(self.__iter__(py)?), Ok)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let board = self.board.bind(py);
        match own(board, |position| Moves::legal(position).all(Between::ANY))? {
            Some(moves) => PyTuple::new(py, moves)?.try_iter(),
            None => board.call_method0(intern!(py, "generate_legal_moves"))?.try_iter(),
        }
    }

    fn __contains__(&self, mv: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (board, value) = (self.board.bind(mv.py()), mv.extract::<Option<Move>>()?);
        let own = own(board, |position| value.and_then(|mv| play::legal(position, mv)).is_some())?;
        own.map_or_else(|| board.call_method1(intern!(mv.py(), "is_legal"), (mv,))?.is_truthy(), Ok)
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        repr("LegalMoveGenerator", this, this.get().board.bind(this.py()))
    }

    fn __getnewargs__(&self) -> (&Py<PyAny>,) {
        (&self.board,)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.board)
    }
}

/// As `LegalMoveGenerator`, with the moves that would leave the king in check.
#[pyclass(frozen, subclass, module = "tabiya.chess")]
pub struct PseudoLegalMoveGenerator {
    /// The board.
    #[pyo3(get)]
    pub board: Py<PyAny>,
}

#[pymethods]
impl PseudoLegalMoveGenerator {
    #[new]
    fn new(board: Py<PyAny>) -> Self {
        Self { board }
    }

    /// How many there are.
    fn count(&self, py: Python<'_>) -> PyResult<usize> {
        count(self.__iter__(py)?)
    }

    fn __bool__(&self, py: Python<'_>) -> PyResult<bool> {
        any(self.__iter__(py)?)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.board.bind(py).call_method0(intern!(py, "generate_pseudo_legal_moves"))?.try_iter()
    }

    fn __contains__(&self, mv: &Bound<'_, PyAny>) -> PyResult<bool> {
        let py = mv.py();
        self.board.bind(py).call_method1(intern!(py, "is_pseudo_legal"), (mv,))?.is_truthy()
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        repr("PseudoLegalMoveGenerator", this, this.get().board.bind(this.py()))
    }

    fn __getnewargs__(&self) -> (&Py<PyAny>,) {
        (&self.board,)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.board)
    }
}
