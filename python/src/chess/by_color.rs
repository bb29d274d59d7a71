//! `ByColor`: two numbers of a board, as a list that reads and changes the board.

use pyo3::{
    PyTraverseError, PyVisit,
    prelude::*,
    types::{PyIterator, PyList, PySlice},
};
use tabiya::{Color, Piece, Role};

use super::{
    base_board::{BaseBoard, Layer},
    values::{Mask, Side},
};
use crate::errors;

#[derive(Clone, Copy)]
pub enum Part {
    Occupied,
    ChecksLeft,
    Pocket(Role),
}

/// A number of a board's for each side, to index by colour. Setting one changes the board.
#[pyclass(frozen, sequence, module = "tabiya.chess")]
pub struct ByColor {
    pub board: Py<BaseBoard>,
    pub part: Part,
}

impl ByColor {
    #[inline]
    fn get(&self, py: Python<'_>, color: Color) -> PyResult<u64> {
        let board = self.board.try_borrow(py)?;
        Ok(match self.part {
            Part::Occupied => board.layer(Layer::Color(color)),
            Part::ChecksLeft => board.position().checks_left[color].into(),
            Part::Pocket(role) => board.position().pockets[Piece::new(color, role)].into(),
        })
    }
}

#[pymethods]
impl ByColor {
    /// A plain list, with Black's number first.
    fn copy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, [self.get(py, Color::Black)?, self.get(py, Color::White)?])
    }

    fn __len__(&self) -> usize {
        2
    }

    fn __getitem__<'py>(&self, color: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = color.py();
        if color.is_instance_of::<PySlice>() {
            return self.copy(py)?.as_any().get_item(color);
        }
        Ok(self.get(py, color.extract::<Side>()?.0)?.into_pyobject(py)?.into_any())
    }

    pub fn __setitem__(&self, color: Side, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let board = || self.board.try_borrow_mut(value.py());
        let count = || errors::within::<u8>("count", value.extract::<i64>()?.max(0), 0..=255);
        match self.part {
            Part::Occupied => {
                let squares = value.extract::<Mask>()?;
                board()?.set_layer(Layer::Color(color.0), squares)
            }
            Part::ChecksLeft => {
                let count = count()?;
                board()?.edit(|it| it.checks_left[color.0] = count)
            }
            Part::Pocket(role) => {
                let count = count()?;
                board()?.edit(|it| it.pockets[Piece::new(color.0, role)] = count)
            }
        }
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.copy(py)?.try_iter()
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.copy(other.py())?.eq(other)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.copy(py)?.to_string())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok((py.get_type::<PyList>(), (self.copy(py)?,)).into_pyobject(py)?.into_any())
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.board)
    }
}
