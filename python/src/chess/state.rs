//! What a board of any class holds, and the ways to change that.
//!
//! No Python code may run while the state is borrowed to be changed, since it may use the board.

use std::cell::{Ref, RefMut};

use pyo3::{
    PyTraverseError, PyVisit, intern,
    prelude::*,
    types::{PyList, PyType},
};
use tabiya::{Bitboard, CastlingStyle, Square, attacks, variant::VariantPosition};

use super::{
    Line, PyMove, bitboards,
    board::Board,
    checked::{self, CheckedBoard},
    class::Traits,
    fen,
    layers::{Layer, Layers},
    play,
    square_set::Squares,
    values::{At, Mask, Side},
};
use crate::guarded::Guarded;

/// Any pieces on any squares, from the first field of a FEN. `None` gives an empty board.
#[pyclass(frozen, subclass, dict, weakref, module = "tabiya.chess")]
pub struct BaseBoard(Guarded<State>);

impl BaseBoard {
    pub fn holding(line: Line, traits: Traits) -> BaseBoard {
        BaseBoard(Guarded::new(State { line, traits, move_stack: None, layers: None }))
    }

    /// What `__new__` gives.
    pub fn blank(class: &Bound<'_, PyType>) -> PyResult<BaseBoard> {
        let traits = Traits::of(class)?;
        Ok(BaseBoard::holding(Line::new(blank_position(traits)), traits))
    }
}

#[pymethods]
impl BaseBoard {
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.0.for_collector(&visit).map_or(Ok(()), |state| visit.call(&state.move_stack))
    }

    fn __clear__(this: &Bound<'_, Self>) -> PyResult<()> {
        let list = this.state_mut()?.move_stack.take();
        drop(list);
        Ok(())
    }
}

/// An empty board, or the start where the position must be legal.
pub fn blank_position(traits: Traits) -> VariantPosition {
    match traits.is_checked {
        true => play::start(traits.rules),
        false => fen::empty(traits.rules, CastlingStyle::Standard),
    }
}

pub struct State {
    pub line: Line,
    pub traits: Traits,
    /// The list `move_stack`, once somebody has asked for it.
    pub move_stack: Option<Py<PyList>>,
    /// The bitboards while they are set one by one, and so contradict each other.
    pub layers: Option<Box<Layers>>,
}

impl State {
    #[inline(always)]
    pub fn pieces(&self) -> &tabiya::Board {
        self.line.position.board()
    }

    fn edited(&self, change: impl FnOnce(&mut VariantPosition)) -> PyResult<VariantPosition> {
        let mut position = self.line.position;
        change(&mut position);
        if self.traits.is_checked { checked::legalized(&position) } else { Ok(position) }
    }

    /// The list `move_stack`, if it holds anything but the moves that were pushed.
    pub fn edited_moves<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyList>> {
        let list = self.move_stack.as_ref().filter(|_| !self.traits.is_checked)?.bind(py);
        let value = |it: Bound<'_, PyAny>| Some(it.cast_exact::<PyMove>().ok()?.get().value());
        let pushed = self.line.steps().map(|(_, mv)| Some(mv));
        (!list.iter().rev().map(value).eq(pushed)).then(|| list.clone())
    }

    #[inline]
    pub fn layer(&self, layer: Layer) -> u64 {
        match (&self.layers, layer) {
            (Some(layers), _) => *{ **layers }.get(layer),
            (None, Layer::Role(role)) => self.pieces().by_role(role),
            (None, Layer::Color(color)) => self.pieces().by_color(color),
            (None, Layer::Occupied) => self.pieces().occupied(),
        }
        .0
    }

    pub fn set_layer(&mut self, layer: Layer, squares: Mask) -> PyResult<()> {
        let mut layers = self.layers.as_deref().copied().unwrap_or(Layers::of(self.pieces()));
        *layers.get(layer) = squares.0;
        self.line.position = self.edited(|position| position.setup.board = layers.board())?;
        self.layers = Some(Box::new(layers));
        Ok(())
    }

    pub fn attacks_from(&self, square: Square) -> Bitboard {
        let board = self.pieces();
        let piece = board.piece_at(square);
        piece.map_or(Bitboard::EMPTY, |piece| attacks::of(piece, square, board.occupied()))
    }

    #[inline]
    pub fn attackers_of(&self, color: Side, square: At, occupied: Option<Squares>) -> Bitboard {
        let board = self.pieces();
        board.attackers(square.0, color.0, occupied.map_or(board.occupied(), |it| it.0))
    }

    pub fn pin_line(&self, color: Side, square: At) -> Bitboard {
        let king =
            play::king(&self.line.position, color.0).filter(|_| !self.traits.rules.is_antichess());
        let line = king.and_then(|king| bitboards::pin(self.pieces(), color.0, king, square.0));
        line.unwrap_or(Bitboard::FULL)
    }
}

/// A Python object of any class of boards.
pub trait AnyBoard {
    fn base(&self) -> &Bound<'_, BaseBoard>;

    #[inline(always)]
    fn state(&self) -> Ref<'_, State> {
        self.base().get().0.borrow(self.base().py())
    }

    #[inline(always)]
    fn state_mut(&self) -> PyResult<RefMut<'_, State>> {
        self.base().get().0.try_borrow_mut(self.base().py())
    }

    #[inline(always)]
    fn position(&self) -> VariantPosition {
        self.state().line.position
    }

    #[inline(always)]
    fn traits(&self) -> Traits {
        self.state().traits
    }

    /// Changes the position, and keeps the moves that led to it.
    fn edit(&self, change: impl FnOnce(&mut VariantPosition)) -> PyResult<()> {
        let mut state = self.state_mut()?;
        state.edited(change).map(|position| state.line.position = position)
    }

    /// Changes the position, and forgets the moves.
    fn set_up(&self, change: impl FnOnce(&mut VariantPosition)) -> PyResult<()> {
        let position = self.state().edited(change)?;
        self.start_over(position)
    }

    /// Sets the position, and forgets the moves through the `clear_stack` of a subclass.
    fn start_over(&self, position: VariantPosition) -> PyResult<()> {
        let board = self.base();
        if !(self.traits().is_subclass && board.is_instance_of::<Board>()) {
            return self.replace_line(Line::new(position));
        }
        let mut state = self.state_mut()?;
        (state.line.position, state.layers) = (position, None);
        drop(state);
        board.call_method0(intern!(board.py(), "clear_stack")).map(drop)
    }

    fn replace_line(&self, line: Line) -> PyResult<()> {
        let (py, mut state) = (self.base().py(), self.state_mut()?);
        (state.line, state.layers) = (line, None);
        if state.traits.is_checked {
            state.move_stack = None;
        }
        let Some(list) = &state.move_stack else { return Ok(()) };
        let (list, moves) = (list.bind(py).clone(), state.line.moves());
        drop(state);
        list.set_slice(0, usize::MAX, &*PyList::new(py, moves)?)
    }
}

impl AnyBoard for Bound<'_, BaseBoard> {
    #[inline(always)]
    fn base(&self) -> &Bound<'_, BaseBoard> {
        self
    }
}

impl AnyBoard for Bound<'_, Board> {
    #[inline(always)]
    fn base(&self) -> &Bound<'_, BaseBoard> {
        self.as_super()
    }
}

impl AnyBoard for Bound<'_, CheckedBoard> {
    #[inline(always)]
    fn base(&self) -> &Bound<'_, BaseBoard> {
        self.as_super().as_super()
    }
}
