//! `Piece`: a piece type and a colour.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pyo3::{
    IntoPyObjectExt,
    exceptions::PyValueError,
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyTuple, PyType},
};
use tabiya::{Bitboard, Board, Color, Piece, Role};

use super::{
    text::{self, Quoted},
    values::{self, PieceType, Side},
};

/// A piece type from `PAWN` to `KING`, and its colour. It cannot be changed.
#[pyclass(frozen, subclass, name = "Piece", module = "tabiya.chess")]
pub struct PyPiece {
    /// Its hash. Only the `__init__` of a subclass changes it.
    code: AtomicUsize,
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
pub fn piece(py: Python<'_>, piece: Piece) -> PyResult<&Bound<'_, PyPiece>> {
    static PIECES: [[PyOnceLock<Py<PyPiece>>; 6]; 2] =
        [const { [const { PyOnceLock::new() }; 6] }; 2];
    let shared = PIECES[piece.color.index()][piece.role.index()]
        .get_or_try_init(py, || Py::new(py, PyPiece::holding(py, piece)?))?;
    Ok(shared.bind(py))
}

fn code(piece: Piece) -> usize {
    6 * piece.color.index() + piece.role.index()
}

/// The piece on each occupied square of `mask`, from h8 to a1.
pub fn map<'py>(py: Python<'py>, board: &Board, mask: Bitboard) -> PyResult<Bound<'py, PyDict>> {
    // Borrowed keys and values spare four calls into the interpreter for each piece.
    static NUMBERS: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
    let numbers =
        NUMBERS.get_or_try_init(py, || (0..64).map(|it: u8| it.into_py_any(py)).collect())?;
    let map = PyDict::new(py);
    for square in (board.occupied() & mask).into_iter().rev() {
        if let Some(found) = board.piece_at(square) {
            map.set_item(&numbers[square.index()], piece(py, found)?)?;
        }
    }
    Ok(map)
}

impl PyPiece {
    #[inline]
    pub fn value(&self) -> Piece {
        let code = self.code.load(Relaxed);
        Piece::new(values::color(code < 6), Role::ALL[code % 6])
    }

    fn holding(py: Python<'_>, value: Piece) -> PyResult<PyPiece> {
        let piece_type = values::piece_type(value.role).into_py_any(py)?;
        Ok(PyPiece {
            code: code(value).into(),
            piece_type,
            color: (value.color == Color::White).into_py_any(py)?,
        })
    }

    fn arguments(&self) -> (usize, bool) {
        (values::piece_type(self.value().role), self.value().color == Color::White)
    }
}

#[pymethods]
impl PyPiece {
    /// A subclass may have other arguments, so it is `__init__` that refuses wrong ones.
    #[new]
    #[pyo3(signature = (*args, **kwargs), text_signature = "(piece_type, color)")]
    fn new(args: &Bound<'_, PyTuple>, kwargs: Option<&Bound<'_, PyDict>>) -> PyResult<PyPiece> {
        let argument = |index, name| match index < args.len() {
            true => args.get_item(index).ok(),
            false => kwargs?.get_item(name).ok()?,
        };
        let role = argument(0, "piece_type").and_then(|it| it.extract::<PieceType>().ok());
        let color = argument(1, "color").and_then(|it| it.extract::<Side>().ok());
        let value =
            Piece::new(color.map_or(Color::White, |it| it.0), role.map_or(Role::Pawn, |it| it.0));
        PyPiece::holding(args.py(), value)
    }

    fn __init__(this: &Bound<'_, Self>, piece_type: i64, color: Side) -> PyResult<()> {
        let value = Piece::new(color.0, values::role(piece_type)?);
        if !this.is_exact_instance_of::<PyPiece>() {
            this.get().code.store(code(value), Relaxed);
        }
        Ok(())
    }

    /// The fields are fixed before `__init__` runs, so a subclass gets getters in their place.
    #[classmethod]
    #[pyo3(signature = (**kwargs))]
    fn __init_subclass__(
        cls: &Bound<'_, PyType>,
        kwargs: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<()> {
        let base = cls.py().get_type::<PyPiece>();
        for (field, getter) in [("piece_type", "_piece_type"), ("color", "_color")] {
            if cls.getattr(field)?.is(base.getattr(field)?) {
                cls.setattr(field, base.getattr(getter)?)?;
            }
        }
        let next = cls.py().import("builtins")?.call_method1("super", (base, cls))?;
        next.call_method("__init_subclass__", (), kwargs).map(drop)
    }

    #[getter(_piece_type)]
    fn later_piece_type(&self) -> usize {
        self.arguments().0
    }

    #[getter(_color)]
    fn later_color(&self) -> bool {
        self.arguments().1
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
            Ok(shared.clone().into_any())
        } else {
            cls.call1(shared.get().arguments())
        }
    }

    /// The letter that FEN has for it.
    fn symbol(&self) -> char {
        self.value().char()
    }

    /// Its symbol in Unicode, or with `invert_color` that of the other side's.
    #[pyo3(signature = (*, invert_color = false))]
    fn unicode_symbol(&self, #[pyo3(from_py_with = values::flag)] invert_color: bool) -> char {
        text::symbol(self.value(), invert_color)
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("tabiya.chess.svg")?.call_method1("piece", (this, 45))
    }

    fn __eq__(&self, other: &PyPiece) -> bool {
        self.value() == other.value()
    }

    fn __hash__(&self) -> usize {
        self.code.load(Relaxed)
    }

    fn __str__(&self) -> char {
        self.symbol()
    }

    fn __repr__(&self) -> String {
        format!("Piece.from_symbol('{}')", self.symbol())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let attributes = this.getattr_opt("__dict__")?;
        let make = this.py().import("copyreg")?.getattr("__newobj__")?;
        let (piece_type, color) = this.get().arguments();
        (make, (this.get_type(), piece_type, color), attributes).into_pyobject(this.py())
    }
}

pub(super) fn not_in_list(symbol: &str) -> PyErr {
    PyValueError::new_err(format!("{} is not in list", Quoted(symbol)))
}
