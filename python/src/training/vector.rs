//! Many games that take one move each in one call, for self-play.

use std::mem;

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::{exceptions::PyIndexError, prelude::*, types::PyDict};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use tabiya::{Color, DrawReason, Game, Move, Outcome, Position};

use super::{
    layout::{MOVES, PLANES, View},
    move_at,
    spare::Spare,
};
use crate::{
    chess::{BoardClass, Line},
    errors::{self, IllegalMoveError},
    positions::Positions,
};

/// A board's arrays take about 3 kB at each step.
const MOST_BOARDS: i64 = 1 << 17;

/// The arguments of `tabiya.BoardVector`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Terms {
    flip: bool,
    claim_draw: bool,
    max_plies: Option<i64>,
    seed: Option<u64>,
}

struct Slot {
    game: Game,
    /// The game before that one.
    finished: Option<Game>,
}

/// How a move left its game.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Open,
    Decided(Outcome),
    CutShort,
}

#[pyclass(module = "tabiya._native")]
pub struct BoardVector {
    slots: Vec<Slot>,
    starts: Vec<Position>,
    rng: Xoshiro256PlusPlus,
    flip: bool,
    claim_draw: bool,
    max_plies: usize,
    planes: Spare<u8>,
    legal: Spare<bool>,
}

#[pymethods]
impl BoardVector {
    #[new]
    fn new(count: i64, starts: &Positions, terms: Terms) -> PyResult<BoardVector> {
        let count = errors::within("count", count, 1..=MOST_BOARDS)?;
        let max_plies = terms.max_plies.unwrap_or(isize::MAX as i64);
        let mut vector = BoardVector {
            slots: Vec::new(),
            starts: starts.all()?,
            rng: terms.seed.map_or_else(rand::make_rng, Xoshiro256PlusPlus::seed_from_u64),
            flip: terms.flip,
            claim_draw: terms.claim_draw,
            max_plies: errors::within("max_plies", max_plies, 1..=i64::MAX)?,
            planes: Spare::default(),
            legal: Spare::default(),
        };
        if vector.starts.is_empty() {
            return Err(errors::argument("start", "there is no position"));
        }
        if let Some(over) = vector.starts.iter().find(|it| vector.outcome(it, 1).is_some()) {
            return Err(errors::argument("start", format_args!("the game is over in {over}")));
        }
        vector.slots =
            (0..count).map(|_| Slot { game: vector.new_game(), finished: None }).collect();
        Ok(vector)
    }

    fn __len__(&self) -> usize {
        self.slots.len()
    }

    fn reset<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        for place in 0..self.slots.len() {
            self.slots[place] = Slot { game: self.new_game(), finished: None };
        }
        self.observe(py)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        indices: PyReadonlyArray1<'_, i64>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let indices = indices.as_array().to_vec();
        let endings = py.detach(|| self.find(&indices).map(|moves| self.play(&moves)))?;
        let (state, each) = (self.observe(py)?, || endings.iter().copied());
        let outcomes =
            || each().map(|it| if let Ending::Decided(it) = it { Some(it) } else { None });
        let winners = || outcomes().map(|it| it.map(Outcome::winner));
        // A move cannot lose the game, so any winner has just moved.
        let rewards = winners().map(|it| f32::from(it.flatten().is_some()));
        let points = |winner: Option<Color>| winner.map_or(0.5, |it| f32::from(it == Color::White));
        state.set_item("reward", PyArray1::from_iter(py, rewards))?;
        state.set_item(
            "result",
            PyArray1::from_iter(py, winners().map(|it| it.map_or(f32::NAN, points))),
        )?;
        state.set_item("terminated", PyArray1::from_iter(py, outcomes().map(|it| it.is_some())))?;
        state.set_item(
            "truncated",
            PyArray1::from_iter(py, each().map(|it| it == Ending::CutShort)),
        )?;
        Ok(state)
    }

    fn board<'py>(
        &self,
        py: Python<'py>,
        index: isize,
        finished: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let place = if index < 0 {
            self.slots.len().checked_add_signed(index)
        } else {
            Some(index as usize)
        };
        let slot = place.and_then(|place| self.slots.get(place));
        let slot =
            slot.ok_or_else(|| PyIndexError::new_err(format!("there is no board {index}")))?;
        let game = if finished { slot.finished.as_ref() } else { Some(&slot.game) };
        let board = |game: &Game| {
            BoardClass::checked(py).make(py, Line::from_game(game, game.start().castling_style()))
        };
        game.map(board).transpose()
    }
}

impl BoardVector {
    fn new_game(&mut self) -> Game {
        Game::new(self.starts.choose(&mut self.rng).copied().unwrap_or_default())
    }

    fn outcome(&self, position: &Position, repetitions: usize) -> Option<Outcome> {
        let claims = [DrawReason::ThreefoldRepetition, DrawReason::FiftyMoves];
        let claim =
            || claims.into_iter().find(|it| self.claim_draw && it.holds(position, repetitions));
        position.outcome(repetitions).or_else(|| claim().map(Outcome::Draw))
    }

    /// All the moves, so that no board is changed if one is illegal.
    fn find(&self, indices: &[i64]) -> PyResult<Vec<Move>> {
        if indices.len() != self.slots.len() {
            let cause = format_args!("there are {} for {} boards", indices.len(), self.slots.len());
            return Err(errors::argument("moves", cause));
        }
        let each = self.slots.iter().zip(indices).enumerate().map(|(place, (slot, &index))| {
            let found = move_at(slot.game.position(), index, self.flip);
            found.map_err(|cause| IllegalMoveError::new_err(format!("board {place}: {cause}")))
        });
        each.collect()
    }

    fn play(&mut self, moves: &[Move]) -> Vec<Ending> {
        let step = |(place, &mv): (usize, &Move)| {
            self.slots[place].game.play(mv).expect("it is one of the legal moves");
            let game = &self.slots[place].game;
            let ending = match self.outcome(game.position(), game.repetitions()) {
                Some(outcome) => Ending::Decided(outcome),
                None if game.moves().len() >= self.max_plies => Ending::CutShort,
                None => return Ending::Open,
            };
            let (next, slot) = (self.new_game(), &mut self.slots[place]);
            slot.finished = Some(mem::replace(&mut slot.game, next));
            ending
        };
        moves.iter().enumerate().map(step).collect()
    }

    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (count, flip) = (self.slots.len(), self.flip);
        let each = || self.slots.iter().map(|it| it.game.position());
        let planes = self.planes.take(py, count * PLANES * 64)?;
        let legal = self.legal.take(py, count * MOVES)?;
        let (mut all_planes, mut all_legal) = (planes.try_readwrite()?, legal.try_readwrite()?);
        let rows = all_planes.as_slice_mut()?.chunks_mut(PLANES * 64);
        let rows = each().zip(rows.zip(all_legal.as_slice_mut()?.chunks_mut(MOVES)));
        py.detach(|| {
            for (position, (planes, legal)) in rows {
                planes.fill(0);
                legal.fill(false);
                let view = View::new(position, flip);
                view.write_planes(planes);
                view.write_legal(legal);
            }
        });
        let state = PyDict::new(py);
        state.set_item("planes", planes.reshape([count, PLANES, 8, 8])?)?;
        state.set_item("legal", legal.reshape([count, MOVES])?)?;
        state.set_item(
            "turn",
            PyArray1::from_iter(py, each().map(|it| it.turn() == Color::White)),
        )?;
        let clocks = each().map(|it| i64::from(it.halfmove_clock()));
        state.set_item("halfmove_clock", PyArray1::from_iter(py, clocks))?;
        Ok(state)
    }
}
