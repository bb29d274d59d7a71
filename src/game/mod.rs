//! A game: positions in sequence, and the rules that need their history.

mod random;
#[cfg(feature = "serde")]
mod serde;

use std::mem;

use crate::{DrawReason, IllegalMove, Move, Outcome, Position, notation::Ply};

/// The moves played from a starting position, with undo and redo.
///
/// A game takes any legal move, even after [`Game::outcome`] reports a draw, because recorded
/// games and front ends do play on. The outcome then stays that draw.
///
/// It may also hold null moves. No rule reaches across one, so the calls that deal in [`Move`]s
/// describe the game since the last, and those that deal in [`Ply`]s the whole of it.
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
    /// One more than `moves`. Both go on beyond `played` while there is something to redo.
    positions: Vec<Position>,
    moves: Vec<Move>,
    played: usize,
    /// The first draw by rule that was played past, after so many moves.
    passed_draw: Option<(usize, DrawReason)>,
    /// The moves before each null move.
    earlier: Vec<Game>,
}

impl Game {
    /// A game without moves.
    #[must_use]
    pub fn new(start: Position) -> Game {
        Game {
            positions: vec![start],
            moves: Vec::new(),
            played: 0,
            passed_draw: None,
            earlier: Vec::new(),
        }
    }

    /// The position before the first move.
    #[must_use]
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The current position.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.positions[self.played]
    }

    /// Every position from the start to the current one. The one at `n` comes before move `n`.
    #[must_use]
    pub fn positions(&self) -> &[Position] {
        &self.positions[..=self.played]
    }

    /// The moves played, without those undone.
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.played]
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
        if self.passed_draw().is_none() {
            self.passed_draw =
                self.position().automatic_draw(self.repetitions()).map(|it| (self.played, it));
        }
        self.moves.truncate(self.played);
        self.played += 1;
        self.positions.truncate(self.played);
        self.moves.push(mv);
        self.positions.push(next);
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        self.played = self.played.checked_sub(1)?;
        Some(self.moves[self.played])
    }

    /// Plays the last undone move again, and returns it.
    pub fn redo(&mut self) -> Option<Move> {
        let mv = *self.moves.get(self.played)?;
        self.played += 1;
        Some(mv)
    }

    /// Plays a move or a null move, and says whether it was legal.
    #[must_use]
    pub fn play_ply(&mut self, ply: Ply) -> bool {
        if let Ply::Move(mv) = ply {
            return self.play(mv).is_ok();
        }
        let Some(next) = self.position().after_null_move() else { return false };
        let mut before = mem::replace(self, Game::new(next));
        self.earlier = mem::take(&mut before.earlier);
        self.earlier.push(before);
        true
    }

    /// Takes back the last move or null move, and returns it. A null move cannot be redone.
    pub fn undo_ply(&mut self) -> Option<Ply> {
        if let Some(mv) = self.undo() {
            return Some(mv.into());
        }
        let before = self.earlier.pop()?;
        *self = Game { earlier: mem::take(&mut self.earlier), ..before };
        Some(Ply::Null)
    }

    /// Every move and null move, with the position before it.
    pub fn plies(&self) -> impl DoubleEndedIterator<Item = (&Position, Ply)> {
        fn moves(game: &Game) -> impl DoubleEndedIterator<Item = (&Position, Ply)> {
            game.positions().iter().zip(game.moves().iter().map(|&mv| mv.into()))
        }
        let earlier =
            self.earlier.iter().flat_map(|it| moves(it).chain([(it.position(), Ply::Null)]));
        earlier.chain(moves(self))
    }

    /// The position before the first of [`Game::plies`].
    #[must_use]
    pub fn root(&self) -> &Position {
        self.earlier.first().unwrap_or(self).start()
    }

    /// Whether a side has passed.
    #[must_use]
    pub fn has_null_move(&self) -> bool {
        !self.earlier.is_empty()
    }

    fn passed_draw(&self) -> Option<DrawReason> {
        self.passed_draw.filter(|&(moves, _)| moves < self.played).map(|(_, reason)| reason)
    }

    /// How often the current position has stood on the board, this time included.
    #[must_use]
    pub fn repetitions(&self) -> usize {
        self.position().repetitions_after(&self.positions[..self.played])
    }

    /// How the game has ended by itself, with no claim needed. Mate outranks the move counters.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.passed_draw()
            .map(Outcome::Draw)
            .or_else(|| self.position().outcome(self.repetitions()))
    }

    /// The draw that a player may claim in the current position, if the game has not ended.
    #[must_use]
    pub fn claimable_draw(&self) -> Option<DrawReason> {
        // Only past an automatic draw can there be more than 150 positions to compare.
        self.passed_draw().is_none().then(|| self.position().claimable_draw(self.repetitions()))?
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
        let mut next = self.outcome().is_none().then_some(*self.position())?;
        next.play(mv).ok()?;
        next.claimable_draw(next.repetitions_after(self.positions()))
    }
}

/// What could be redone does not count.
impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        self.position() == other.position() && self.plies().eq(other.plies())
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
