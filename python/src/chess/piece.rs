//! `Piece`: a piece type and a colour.

use pyo3::{
    IntoPyObjectExt,
    exceptions::PyValueError,
    prelude::*,
    sync::PyOnceLock,
    types::{PyTuple, PyType},
};
use tabiya::{Color, Piece};

use super::{
    text::{self, Quoted},
    values::{self, Side},
};

/// A piece type from `PAWN` to `KING`, and its colour. It cannot be changed.
#[pyclass(frozen, subclass, name = "Piece", module = "tabiya.chess")]
pub struct PyPiece {
    pub value: Piece,
    // The interpreter reads such fields itself, several times as fast as it calls a getter.
    /// From `PAWN` to `KING`.
    #[pyo3(get)]
    piece_type: Py<PyAny>,
    /// `WHITE` or `BLACK`.
    #[pyo3(get)]
    color: Py<PyAny>,
}

/// The one object for this piece that boards hand out.
#[inline]
pub fn piece(py: Python<'_>, piece: Piece) -> PyResult<Bound<'_, PyPiece>> {
    static PIECES: [[PyOnceLock<Py<PyPiece>>; 6]; 2] =
        [const { [const { PyOnceLock::new() }; 6] }; 2];
    let shared = PIECES[piece.color.index()][piece.role.index()]
        .get_or_try_init(py, || Py::new(py, PyPiece::holding(py, piece)?))?;
    Ok(shared.bind(py).clone())
}

impl PyPiece {
    fn holding(py: Python<'_>, value: Piece) -> PyResult<PyPiece> {
        let piece_type = values::piece_type(value.role).into_py_any(py)?;
        Ok(PyPiece { value, piece_type, color: (value.color == Color::White).into_py_any(py)? })
    }

    fn arguments(&self) -> (usize, bool) {
        (values::piece_type(self.value.role), self.value.color == Color::White)
    }
}

#[pymethods]
impl PyPiece {
    #[new]
    fn new(py: Python<'_>, piece_type: i64, color: Side) -> PyResult<PyPiece> {
        PyPiece::holding(py, Piece::new(color.0, values::role(piece_type)?))
    }

    #[classattr]
    fn __match_args__() -> (&'static str, &'static str) {
        ("piece_type", "color")
    }

    /// The piece that FEN writes so, such as `N` or `p`.
    #[classmethod]
    fn from_symbol<'py>(cls: &Bound<'py, PyType>, symbol: &str) -> PyResult<Bound<'py, PyAny>> {
        let read = symbol.parse().ok().and_then(Piece::from_char);
        let shared = piece(cls.py(), read.ok_or_else(|| not_in_list(&symbol.to_lowercase()))?)?;
        if cls.is(shared.get_type()) {
            Ok(shared.into_any())
        } else {
            cls.call1(shared.get().arguments())
        }
    }

    /// The letter that FEN has for it.
    fn symbol(&self) -> char {
        self.value.char()
    }

    /// Its symbol in Unicode, or with `invert_color` that of the other side's.
    #[pyo3(signature = (*, invert_color = false))]
    fn unicode_symbol(&self, #[pyo3(from_py_with = values::flag)] invert_color: bool) -> char {
        text::symbol(self.value, invert_color)
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("tabiya.chess.svg")?.call_method1("piece", (this, 45))
    }

    fn __eq__(&self, other: &PyPiece) -> bool {
        self.value == other.value
    }

    fn __hash__(&self) -> usize {
        6 * self.value.color.index() + self.value.role.index()
    }

    fn __str__(&self) -> char {
        self.symbol()
    }

    fn __repr__(&self) -> String {
        format!("Piece.from_symbol('{}')", self.symbol())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let attributes = this.getattr_opt("__dict__")?;
        (this.get_type(), this.get().arguments(), attributes).into_pyobject(this.py())
    }
}

pub(super) fn not_in_list(symbol: &str) -> PyErr {
    PyValueError::new_err(format!("{} is not in list", Quoted(symbol)))
}
