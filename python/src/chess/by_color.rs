//! `ByColor`: a part of a board for each side, as a list that reads and changes the board.

use pyo3::{
    IntoPyObjectExt, PyTraverseError, PyVisit,
    prelude::*,
    types::{PyIterator, PyList, PySlice},
};
use tabiya::Color;

use super::{
    layers::Layer,
    pocket::CrazyhousePocket,
    state::{AnyBoard, BaseBoard},
    values::{Mask, Side},
};
use crate::errors;

#[derive(Clone, Copy)]
pub enum Part {
    Occupied,
    ChecksLeft,
    Pockets,
}

/// A part of a board for each side, to index by colour. Setting one changes the board.
#[pyclass(frozen, generic, sequence, module = "tabiya.chess")]
pub struct ByColor {
    pub board: Py<BaseBoard>,
    pub part: Part,
}

impl ByColor {
    #[inline]
    fn get<'py>(&self, py: Python<'py>, color: Color) -> PyResult<Bound<'py, PyAny>> {
        let board = self.board.bind(py);
        match self.part {
            Part::Occupied => board.state().layer(Layer::Color(color)).into_bound_py_any(py),
            Part::ChecksLeft => board.position().checks_left[color].into_bound_py_any(py),
            Part::Pockets => {
                CrazyhousePocket::of(self.board.clone_ref(py), color).into_bound_py_any(py)
            }
        }
    }
}

#[pymethods]
impl ByColor {
    /// A plain list, with Black's part first.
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
        self.get(py, color.extract::<Side>()?.0)
    }

    fn __setitem__(&self, color: Side, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let py = value.py();
        match self.part {
            Part::Occupied => {
                let squares = value.extract::<Mask>()?;
                self.board.bind(py).state_mut()?.set_layer(Layer::Color(color.0), squares)
            }
            Part::ChecksLeft => {
                let count = errors::within("checks", value.extract::<i64>()?.max(0), 0..=255)?;
                self.board.bind(py).edit(|it| it.checks_left[color.0] = count)
            }
            Part::Pockets => {
                let counts = value.cast::<CrazyhousePocket>()?.try_borrow()?.get(py)?;
                CrazyhousePocket::of(self.board.clone_ref(py), color.0).set(py, counts)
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
