//! Playing moves and taking them back, and copies with those moves.

use pyo3::{
    IntoPyObjectExt,
    exceptions::PyIndexError,
    prelude::*,
    types::{PyBool, PyList},
};

use super::{Board, This};
use crate::{
    chess::{BoardClass, Line, Move, checked, moves::PyMove, play, state::AnyBoard, values},
    errors,
};

/// The argument `stack`: a count, or a boolean for all or none.
fn moves_to_keep(stack: &Bound<'_, PyAny>) -> PyResult<isize> {
    match stack.is_truthy()? {
        true if stack.is_instance_of::<PyBool>() => Ok(isize::MAX),
        true => stack.extract(),
        false => Ok(0),
    }
}

#[pymethods]
impl Board {
    /// The list of the moves played, which `push` and `pop` keep up. `tabiya.Board` gives a copy.
    #[getter]
    fn move_stack<'py>(this: &This<'py>) -> PyResult<Bound<'py, PyList>> {
        let (py, state) = (this.py(), this.state());
        let is_checked = state.traits.is_checked;
        let list = if let Some(list) = &state.move_stack {
            list.bind(py).clone()
        } else {
            let moves = state.line.moves();
            drop(state);
            let list =
                if is_checked { Move::shared_list(py, moves) } else { PyList::new(py, moves) }?
                    .unbind();
            this.state_mut()?.move_stack.get_or_insert(list).bind(py).clone()
        };
        Ok(if is_checked { list.get_slice(0, usize::MAX) } else { list })
    }

    #[setter]
    fn set_move_stack(this: &This<'_>, moves: Py<PyList>) -> PyResult<()> {
        let mut state = this.state_mut()?;
        if state.traits.is_checked {
            return Err(errors::input("move_stack: change it with push and pop"));
        }
        let replaced = state.move_stack.replace(moves);
        drop((state, replaced));
        Ok(())
    }

    /// Forgets the moves, and keeps the position.
    fn clear_stack(this: &This<'_>) -> PyResult<()> {
        let now = this.position();
        this.replace_line(Line::new(now))
    }

    /// A new board in the position before the first move.
    fn root<'py>(this: &This<'py>) -> PyResult<Bound<'py, PyAny>> {
        let root = this.state().line.root();
        BoardClass::of(this)?.make(this.py(), Line::new(root))
    }

    /// A board of its own, with the moves played: all, none, or the last `stack`.
    #[pyo3(signature = (*, stack = isize::MAX), text_signature = "($self, *, stack=True)")]
    fn copy<'py>(
        this: &This<'py>,
        #[pyo3(from_py_with = moves_to_keep)] stack: isize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, state) = (this.py(), this.state());
        // As in a slice, a negative count leaves out so many of the first.
        let kept = |all: usize| usize::try_from(stack).unwrap_or(all.saturating_add_signed(stack));
        let line = state.line.shortened(kept(state.line.len()));
        let edited = state.edited_moves(py).filter(|_| stack != 0);
        drop(state);
        let copy = BoardClass::of(this)?.make(py, line)?;
        if let Some(list) = edited {
            let list = list.get_slice(list.len().saturating_sub(kept(list.len())), usize::MAX);
            let duplicate = py.import("copy")?.getattr("copy")?;
            let moves =
                list.iter().map(|mv| duplicate.call1((mv,))).collect::<PyResult<Vec<_>>>()?;
            copy.setattr("move_stack", moves)?;
        }
        Ok(copy)
    }

    /// The plies since the start of the game, by the move number.
    fn ply(this: &This<'_>) -> u64 {
        play::ply(&this.position())
    }

    /// Plays a move, or the null move. Only `tabiya.Board` checks that it is legal.
    pub(super) fn push(this: &This<'_>, r#move: Move) -> PyResult<()> {
        let mut state = this.state_mut()?;
        if state.traits.is_checked {
            checked::require_legal(&state.line.position, r#move)?;
        }
        state.line.push(r#move)?;
        state.layers = None;
        let Some((list, mv)) = state.move_stack.as_ref().zip(state.line.last()) else {
            return Ok(());
        };
        match state.traits.is_checked {
            true => list.bind(this.py()).append(PyMove::shared(mv)),
            false => list.bind(this.py()).append(mv),
        }
    }

    /// Takes back the last move and returns it, or raises `IndexError`.
    fn pop<'py>(this: &This<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (py, mut state) = (this.py(), this.state_mut()?);
        let empty = || PyIndexError::new_err("pop from empty list");
        let mut listed = None;
        if let Some(list) = state.move_stack.as_ref().map(|list| list.bind(py)) {
            let last = list.len().checked_sub(1).ok_or_else(empty)?;
            listed = Some(list.get_item(last)?).filter(|_| !state.traits.is_checked);
            list.del_item(last)?;
        }
        state.layers = None;
        let mv = state.line.pop();
        drop(state);
        let mv = mv.ok_or_else(empty)?;
        listed.map_or_else(|| mv.into_bound_py_any(py), Ok)
    }

    /// The last move. Without one, it raises `IndexError`.
    fn peek<'py>(this: &This<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (py, state) = (this.py(), this.state());
        match state.move_stack.as_ref().filter(|_| !state.traits.is_checked) {
            Some(list) => list.bind(py).iter().next_back(),
            None => state.line.last().map(|it| it.into_bound_py_any(py)).transpose()?,
        }
        .ok_or_else(values::out_of_range)
    }
}
