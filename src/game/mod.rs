//! A game: positions in sequence, and the rules that need their history.

use crate::{DrawReason, IllegalMove, Move, Outcome, Position, WinReason};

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
        self.moves.truncate(self.plies);
        self.plies += 1;
        self.positions.truncate(self.plies);
        self.moves.push(mv);
        self.positions.push(next);
        Ok(())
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
        let current = self.position();
        let reversible = self
            .positions()
            .iter()
            .rev()
            .take((current.halfmove_clock() as usize).saturating_add(1));
        reversible.filter(|earlier| earlier.repeats(current)).count()
    }

    /// How the game has ended by itself, with no claim needed. Mate outranks the move counters.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        let reason = if !position.has_legal_moves() {
            if position.is_check() {
                return Some(Outcome::Win(!position.turn(), WinReason::Checkmate));
            }
            DrawReason::Stalemate
        } else if position.is_insufficient_material() {
            DrawReason::InsufficientMaterial
        } else if self.repetitions() >= 5 {
            DrawReason::FivefoldRepetition
        } else if position.halfmove_clock() >= 150 {
            DrawReason::SeventyFiveMoves
        } else {
            return None;
        };
        Some(Outcome::Draw(reason))
    }

    /// The draw that a player may claim in the current position, if the game has not ended.
    #[must_use]
    pub fn claimable_draw(&self) -> Option<DrawReason> {
        let reason = if self.repetitions() >= 3 {
            DrawReason::ThreefoldRepetition
        } else if self.position().halfmove_clock() >= 100 {
            DrawReason::FiftyMoves
        } else {
            return None;
        };
        self.outcome().is_none().then_some(reason)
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
