//! A position and its moves as a network takes them.

use pyo3::prelude::*;

use super::{Board, This};
use crate::{
    chess::{Move, state::AnyBoard},
    errors, training,
};

#[pymethods]
impl Board {
    /// The position as `batches` gives it: a NumPy array of 18 by 8 by 8 bytes.
    #[pyo3(signature = (*, flip = false))]
    fn planes<'py>(this: &This<'py>, flip: bool) -> PyResult<Bound<'py, PyAny>> {
        let (py, position) = (this.py(), this.state().line.to_position()?);
        training::planes(py, &position, flip).map(Bound::into_any)
    }

    /// The number that `batches` gives a legal move in this position.
    #[pyo3(signature = (r#move, *, flip = false))]
    fn move_index(this: &This<'_>, r#move: Move, flip: bool) -> PyResult<usize> {
        let position = this.state().line.to_position()?;
        Ok(training::move_index(&position, r#move.resolve_real(&position)?, flip))
    }

    /// The legal move that has this number in `batches`.
    #[pyo3(signature = (index, *, flip = false))]
    fn move_from_index(this: &This<'_>, index: i64, flip: bool) -> PyResult<Move> {
        let (position, style) = (this.state().line.to_position()?, this.state().line.style());
        let found = training::move_at(&position, index, flip);
        Ok(Move::of(found.map_err(errors::IllegalMoveError::new_err)?.into(), &position, style))
    }

    /// For each number of a move, whether it is legal, as `legal` in `batches`.
    #[pyo3(signature = (*, flip = false))]
    fn legal_mask<'py>(
        this: &This<'py>,
        flip: bool,
    ) -> PyResult<Bound<'py, numpy::PyArray1<bool>>> {
        let position = this.state().line.to_position()?;
        training::legal_mask(this.py(), &position, flip)
    }
}
