//! A board's value: a position, and the moves that led to it.
//!
//! It keeps no `Position` beside the general one. That would have to be hashed and stored at every
//! move, and its moves sorted into python-chess's order. Ordinary moves take a short way instead.

use std::{iter::successors, mem, rc::Rc};

use pyo3::prelude::*;
use tabiya::{
    Board, CastlingStyle, Game, Position, Role, Setup,
    variant::{Rules, VariantPosition},
};

use super::{
    Move,
    ending::Judge,
    fen, play,
    state::{AnyBoard, BaseBoard},
};
use crate::errors::FenError;

/// A position with its past. Clones share the past, so cloning takes no time.
pub struct Line {
    pub position: VariantPosition,
    last: Option<Rc<StackEntry>>,
    /// The memory of the steps taken back, since a search pushes again at once.
    spare: Option<Rc<StackEntry>>,
}

impl Clone for Line {
    fn clone(&self) -> Line {
        Line { position: self.position, last: self.last.clone(), spare: None }
    }
}

struct StackEntry {
    /// As it was when the move was played, edits included.
    before: VariantPosition,
    mv: Move,
    /// The moves up to and including this one.
    count: usize,
    previous: Option<Rc<StackEntry>>,
}

impl Drop for StackEntry {
    /// Without a loop, a long game would overflow the stack.
    fn drop(&mut self) {
        let mut previous = self.previous.take();
        while let Some(mut step) = previous.and_then(Rc::into_inner) {
            previous = step.previous.take();
        }
    }
}

impl Line {
    pub fn new(position: VariantPosition) -> Line {
        Line { position, last: None, spare: None }
    }

    pub fn standard(position: Position, castling_style: CastlingStyle) -> Line {
        let empty = fen::empty(Rules::Standard, castling_style);
        Line::new(VariantPosition { setup: position.into(), ..empty })
    }

    pub fn from_game(game: &Game, style: CastlingStyle) -> Line {
        let mut line = Line::standard(*game.root(), style);
        for (before, ply) in game.plies() {
            line.push(Move::of(ply, before, style)).expect("a game's moves are legal");
        }
        line
    }

    pub fn style(&self) -> CastlingStyle {
        self.position.castling_style
    }

    pub fn len(&self) -> usize {
        self.last.as_ref().map_or(0, |step| step.count)
    }

    pub fn is_empty(&self) -> bool {
        self.last.is_none()
    }

    /// Plays any move that has a piece to move.
    #[inline(always)]
    pub fn push(&mut self, mv: Move) -> PyResult<()> {
        let Some(meant) = play::ordinary(&self.position, mv).filter(|_| !self.is_empty()) else {
            return self.push_any(mv);
        };
        self.remember(mv);
        self.position.play_unchecked(meant);
        Ok(())
    }

    fn push_any(&mut self, mv: Move) -> PyResult<()> {
        let mut next = self.position;
        if self.is_empty() {
            next.setup.castling_rooks = next.castling_rooks();
        }
        play::play(&mut next, mv)?;
        self.record(play::respelled(&self.position, mv, self.style()), next);
        Ok(())
    }

    /// Goes on to `next`, whatever `mv` would lead to.
    pub(super) fn record(&mut self, mv: Move, next: VariantPosition) {
        self.remember(mv);
        self.position = next;
    }

    /// Adds a step from the position, which is still to be changed.
    #[inline(always)]
    fn remember(&mut self, mv: Move) {
        let (count, previous) = (self.len() + 1, self.last.take());
        self.last = self.spare.take();
        match self.last.as_mut().and_then(Rc::get_mut) {
            Some(step) => {
                self.spare = mem::replace(&mut step.previous, previous);
                (step.before, step.mv, step.count) = (self.position, mv, count);
            }
            None => {
                self.last = Some(Rc::new(StackEntry { before: self.position, mv, count, previous }))
            }
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Move> {
        let mut step = self.last.take()?;
        let (mv, style) = (step.mv, self.style());
        self.position = step.before;
        self.position.castling_style = style;
        match Rc::get_mut(&mut step) {
            Some(own) => {
                self.last = mem::replace(&mut own.previous, self.spare.take());
                self.spare = Some(step);
            }
            None => self.last = step.previous.clone(),
        }
        Some(mv)
    }

    pub fn last(&self) -> Option<Move> {
        self.last.as_ref().map(|step| step.mv)
    }

    /// Each move with the position before it, the newest first.
    pub fn steps(&self) -> impl Iterator<Item = (&VariantPosition, Move)> {
        let steps = successors(self.last.as_deref(), |step| step.previous.as_deref());
        steps.map(|step| (&step.before, step.mv))
    }

    /// The moves, the oldest first.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(self.len());
        moves.extend(self.steps().map(|(_, mv)| mv));
        moves.reverse();
        moves
    }

    pub fn root(&self) -> VariantPosition {
        let root = self.steps().last().map_or(&self.position, |(before, _)| before);
        VariantPosition { castling_style: self.style(), ..*root }
    }

    /// The same position, with no more than the last `count` moves.
    pub(super) fn shortened(&self, count: usize) -> Line {
        if count >= self.len() {
            return self.clone();
        }
        let steps: Vec<_> = self.steps().take(count).collect();
        let mut line = Line::new(self.position);
        for &(before, mv) in steps.iter().rev() {
            line.position = *before;
            line.record(mv, self.position);
        }
        line
    }

    /// How often `position` stood on the board before the current one.
    pub(super) fn times_before(&self, position: &VariantPosition) -> usize {
        // Only a drop brings a pawn or a captured man back.
        let lasting = |it: &Board| (it.by_role(Role::Pawn), it.occupied().count());
        let now = lasting(position.board());
        let may_recur = |earlier: &&VariantPosition| {
            position.rules == Rules::Crazyhouse || lasting(earlier.board()) == now
        };
        let earlier = self.steps().map(|(before, _)| before).take_while(may_recur);
        earlier.filter(|it| it.turn() == position.turn() && it.repeats(position)).count()
    }

    pub fn result(&self, claims_draw: bool) -> &'static str {
        Judge::of(self.clone()).result(claims_draw).expect("only a subclass can fail")
    }

    pub fn to_position(&self) -> PyResult<Position> {
        legal_position(&self.position)
    }

    /// The game since the last illegal move or edit.
    pub fn to_game(&self) -> PyResult<Game> {
        let (mut start, mut plies) = (self.to_position()?, Vec::new());
        for (before, mv) in self.steps() {
            let Some(before) = before.to_standard() else { break };
            let Ok(ply) = mv.resolve(&before) else { break };
            if ply.to_move().map(|mv| before.after(mv)).or(before.after_null_move()) != Some(start)
            {
                break;
            }
            plies.push(ply);
            start = before;
        }
        let mut game = Game::new(start);
        let is_played = plies.into_iter().rev().all(|ply| game.play_ply(ply));
        debug_assert!(is_played, "a resolved move is legal");
        Ok(game)
    }
}

/// The faster type, or a `FenError` that says why there is none.
pub(super) fn legal_position(position: &VariantPosition) -> PyResult<Position> {
    if position.rules != Rules::Standard {
        return Err(FenError::new_err(format!(
            "this needs standard chess, not {}",
            position.rules
        )));
    }
    let (castling_rooks, en_passant) =
        (position.castling_rooks(), position.pseudo_legal_en_passant());
    let legal = Position::try_from(Setup { castling_rooks, en_passant, ..position.setup });
    legal.map_err(|cause| FenError::new_err(cause.to_string()))
}

impl FromPyObject<'_, '_> for Line {
    type Error = PyErr;

    fn extract(board: Borrowed<'_, '_, PyAny>) -> PyResult<Line> {
        Ok(board.cast::<BaseBoard>()?.state().line.clone())
    }
}
