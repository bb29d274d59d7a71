//! A game: positions in sequence, and the rules that need their history.

mod random;
#[cfg(feature = "serde")]
mod serde;

use crate::{DrawReason, IllegalMove, Move, Outcome, Position};

/// The moves played from a starting position, with undo and redo.
///
/// A game takes any legal move, even after [`Game::outcome`] reports a draw, because recorded
/// games and front ends do play on. Ask for the outcome after each move to stop there.
///
/// ```
/// use tabiya::{Color, Game};
///
/// let mut game = Game::default();
/// for text in ["f3", "e5", "g4", "Qh4#"] {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// assert_eq!(game.outcome().and_then(|outcome| outcome.winner()), Some(Color::Black));
/// game.undo();
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Game {
    /// One more than `moves`. Both go on beyond `plies` while there is something to redo.
    positions: Vec<Position>,
    moves: Vec<Move>,
    plies: usize,
}

impl Game {
    /// A game without moves.
    #[must_use]
    pub fn new(start: Position) -> Game {
        Game { positions: vec![start], moves: Vec::new(), plies: 0 }
    }

    /// The position before the first move.
    #[must_use]
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The current position.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.positions[self.plies]
    }

    /// Every position from the start to the current one. The one at `n` comes before move `n`.
    #[must_use]
    pub fn positions(&self) -> &[Position] {
        &self.positions[..=self.plies]
    }

    /// The moves played, without those undone.
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.plies]
    }

    /// Plays `mv`, and forgets what could be redone.
    ///
    /// # Errors
    /// Says why the move is illegal, and leaves the game as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let mut next = *self.position();
        next.play(mv)?;
        self.push(mv, next);
        Ok(())
    }

    fn push(&mut self, mv: Move, next: Position) {
        self.moves.truncate(self.plies);
        self.plies += 1;
        self.positions.truncate(self.plies);
        self.moves.push(mv);
        self.positions.push(next);
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        self.plies = self.plies.checked_sub(1)?;
        Some(self.moves[self.plies])
    }

    /// Plays the last undone move again, and returns it.
    pub fn redo(&mut self) -> Option<Move> {
        let mv = *self.moves.get(self.plies)?;
        self.plies += 1;
        Some(mv)
    }

    /// How often the current position has stood on the board, this time included.
    #[must_use]
    pub fn repetitions(&self) -> usize {
        self.position().repetitions_after(&self.positions[..self.plies])
    }

    /// How the game has ended by itself, with no claim needed. Mate outranks the move counters.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.position().outcome(self.repetitions())
    }

    /// The draw that a player may claim in the current position, if the game has not ended.
    #[must_use]
    pub fn claimable_draw(&self) -> Option<DrawReason> {
        self.position().claimable_draw(self.repetitions())
    }

    /// The draw that the side to move may claim by announcing `mv`, without playing it.
    ///
    /// There is none if the move is illegal, or the game ends by itself before or with it.
    ///
    /// ```
    /// use tabiya::{DrawReason, Game};
    ///
    /// let mut game = Game::default();
    /// for text in ["Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1"] {
    ///     game.play(game.position().parse_move(text)?)?;
    /// }
    /// let back = game.position().parse_move("Ng8")?;
    /// assert_eq!(game.claimable_draw(), None);
    /// assert_eq!(game.claimable_draw_after(back), Some(DrawReason::ThreefoldRepetition));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn claimable_draw_after(&self, mv: Move) -> Option<DrawReason> {
        let mut next = *self.position();
        next.play(mv).ok()?;
        let reason = next.claimable_draw(next.repetitions_after(self.positions()));
        reason.filter(|_| self.outcome().is_none())
    }
}

/// What could be redone does not count.
impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        (self.start(), self.moves()) == (other.start(), other.moves())
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::new(Position::default())
    }
}

impl From<Position> for Game {
    fn from(start: Position) -> Game {
        Game::new(start)
    }
}
