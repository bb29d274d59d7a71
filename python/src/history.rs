//! The moves on a board, among which may be null moves.

use std::mem;

use tabiya::{DrawReason, Game, Outcome, Position, pgn::Ply};

/// A [`Game`] holds no null move, so each one starts a new game. No repetition reaches across it.
#[derive(Clone)]
pub struct History {
    earlier: Vec<Game>,
    current: Game,
}

impl History {
    pub fn new(start: Position) -> History {
        History { earlier: Vec::new(), current: Game::new(start) }
    }

    pub fn start(&self) -> &Position {
        self.earlier.first().unwrap_or(&self.current).start()
    }

    pub fn position(&self) -> &Position {
        self.current.position()
    }

    /// The moves since the last null move.
    pub fn game(&self) -> &Game {
        &self.current
    }

    /// Plays a ply that is known to be legal.
    pub fn push(&mut self, ply: Ply) {
        match ply {
            Ply::Move(mv) => self.current.play(mv).expect("the move is legal"),
            Ply::Null => {
                let next = self.position().after_null_move().expect("there is no check");
                self.earlier.push(mem::replace(&mut self.current, Game::new(next)));
            }
        }
    }

    pub fn pop(&mut self) -> Option<Ply> {
        if let Some(mv) = self.current.undo() {
            return Some(mv.into());
        }
        self.current = self.earlier.pop()?;
        Some(Ply::Null)
    }

    /// Each ply, with the position before it.
    pub fn plies(&self) -> impl DoubleEndedIterator<Item = (&Position, Ply)> {
        fn moves(game: &Game) -> impl DoubleEndedIterator<Item = (&Position, Ply)> {
            game.positions().iter().zip(game.moves().iter().map(|&mv| mv.into()))
        }
        let earlier = self.earlier.iter();
        let earlier = earlier.flat_map(|game| moves(game).chain([(game.position(), Ply::Null)]));
        earlier.chain(moves(&self.current))
    }

    pub fn holds(&self, reason: DrawReason) -> bool {
        reason.holds(self.position(), self.current.repetitions())
    }

    /// Whether `reason` holds now, or would after a move that the player announces.
    pub fn can_claim(&self, reason: DrawReason) -> bool {
        let mut ahead = self.current.clone();
        self.holds(reason)
            || self.position().legal_moves().into_iter().any(|mv| {
                let is_played = ahead.play(mv).is_ok();
                let holds = is_played && reason.holds(ahead.position(), ahead.repetitions());
                ahead.undo();
                holds
            })
    }

    pub fn claim(&self) -> Option<DrawReason> {
        let reasons = [DrawReason::FiftyMoves, DrawReason::ThreefoldRepetition];
        reasons.into_iter().find(|&reason| self.can_claim(reason))
    }

    pub fn outcome(&self, claims_draw: bool) -> Option<Outcome> {
        self.current.outcome().or_else(|| claims_draw.then(|| self.claim())?.map(Outcome::Draw))
    }
}
