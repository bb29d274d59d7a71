//! `CrazyhousePocket`: the pieces that one side may drop.

use pyo3::{
    PyTraverseError, PyVisit,
    exceptions::{PyAssertionError, PyValueError},
    prelude::*,
    types::{PyDict, PyTuple},
};
use tabiya::{Color, Material, Piece, Role};

use super::{
    fen, pickling,
    piece::not_in_list,
    state::{AnyBoard, BaseBoard},
    values::PieceType,
};

/// How many of each role.
pub type Counts = [u8; 6];

pub fn counts(pockets: &Material, color: Color) -> Counts {
    Role::ALL.map(|role| pockets[Piece::new(color, role)])
}

pub fn fill(pockets: &mut Material, color: Color, counts: Counts) {
    for (role, count) in Role::ALL.into_iter().zip(counts) {
        pockets[Piece::new(color, role)] = count;
    }
}

fn repr(counts: Counts) -> String {
    format!("CrazyhousePocket('{}')", fen::pocket(counts, Color::Black))
}

pub fn require(counts: Counts, role: Role) -> PyResult<()> {
    let letter = Piece::new(Color::Black, role).char();
    let refusal = || format!("cannot remove {letter} from {}", repr(counts));
    (counts[role.index()] > 0).then_some(()).ok_or_else(|| PyAssertionError::new_err(refusal()))
}

fn with_one_more(mut counts: Counts, role: Role) -> PyResult<Counts> {
    let more = counts[role.index()].checked_add(1);
    counts[role.index()] = more.ok_or_else(|| PyValueError::new_err("the pocket is full"))?;
    Ok(counts)
}

enum Place {
    Own(Counts),
    InBoard(Py<BaseBoard>, Color),
}

/// The pieces that one side may drop, from their lower-case letters.
///
/// Changing a board's pocket changes the board.
#[pyclass(subclass, module = "tabiya.chess.variant")]
pub struct CrazyhousePocket(Place);

impl CrazyhousePocket {
    pub fn of(board: Py<BaseBoard>, color: Color) -> CrazyhousePocket {
        CrazyhousePocket(Place::InBoard(board, color))
    }

    pub fn get(&self, py: Python<'_>) -> PyResult<Counts> {
        Ok(match &self.0 {
            Place::Own(counts) => *counts,
            Place::InBoard(board, color) => counts(&board.bind(py).position().pockets, *color),
        })
    }

    pub fn set(&mut self, py: Python<'_>, counts: Counts) -> PyResult<()> {
        match &mut self.0 {
            Place::Own(own) => *own = counts,
            Place::InBoard(board, color) => {
                board.bind(py).edit(|it| fill(&mut it.pockets, *color, counts))?;
            }
        }
        Ok(())
    }
}

#[pymethods]
impl CrazyhousePocket {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(symbols='')")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> CrazyhousePocket {
        CrazyhousePocket(Place::Own([0; 6]))
    }

    #[pyo3(signature = (symbols = None))]
    fn __init__(this: &Bound<'_, Self>, symbols: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let mut counts = [0; 6];
        for symbol in symbols.map(|it| it.try_iter()).transpose()?.into_iter().flatten() {
            let symbol: String = symbol?.extract()?;
            let piece = symbol.parse().ok().and_then(Piece::from_char);
            let piece = piece.filter(|it| it.color == Color::Black);
            counts = with_one_more(counts, piece.ok_or_else(|| not_in_list(&symbol))?.role)?;
        }
        this.try_borrow_mut()?.set(this.py(), counts)
    }

    /// Takes every piece out.
    fn reset(&mut self, py: Python<'_>) -> PyResult<()> {
        self.set(py, [0; 6])
    }

    /// Puts a piece in.
    fn add(&mut self, py: Python<'_>, piece_type: PieceType) -> PyResult<()> {
        self.set(py, with_one_more(self.get(py)?, piece_type.0)?)
    }

    /// Takes a piece out, which must be there.
    fn remove(&mut self, py: Python<'_>, piece_type: PieceType) -> PyResult<()> {
        let mut counts = self.get(py)?;
        require(counts, piece_type.0)?;
        counts[piece_type.0.index()] -= 1;
        self.set(py, counts)
    }

    /// How many pieces of this type it holds.
    fn count(&self, py: Python<'_>, piece_type: PieceType) -> PyResult<u8> {
        Ok(self.get(py)?[piece_type.0.index()])
    }

    /// A pocket of its own, which belongs to no board.
    fn copy<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, Self>> {
        let copy = this.get_type().call0()?.cast_into::<Self>()?;
        let counts = this.try_borrow()?.get(this.py())?;
        copy.try_borrow_mut()?.set(this.py(), counts)?;
        Ok(copy)
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(self.get(py)?.into_iter().map(usize::from).sum())
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(fen::pocket(self.get(py)?, Color::Black))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.get(py).map(repr)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let counts = this.try_borrow()?.get(this.py())?;
        pickling::reduce(this, (counts, pickling::attributes(this, &[])?))
    }

    fn __setstate__(this: &Bound<'_, Self>, state: (Counts, Bound<'_, PyDict>)) -> PyResult<()> {
        this.try_borrow_mut()?.set(this.py(), state.0)?;
        pickling::set_attributes(this, &state.1)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        match &self.0 {
            Place::Own(_) => Ok(()),
            Place::InBoard(board, _) => visit.call(board),
        }
    }
}
