//! A game of any variant: positions in sequence, and the rules that need their history.

use std::collections::HashMap;

use super::{VariantMove, VariantPosition};
use crate::{DrawReason, IllegalMove, Outcome, Setup};

/// The moves played from a [`VariantPosition`].
///
/// Like a [`Game`](crate::Game), it takes any legal move, even after a draw. The outcome then
/// stays that draw.
///
/// ```
/// use tabiya::{DrawReason, variant::{Rules, VariantGame}};
///
/// let mut game = VariantGame::new(Rules::Crazyhouse.start());
/// for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// assert_eq!(game.claimable_draw(), Some(DrawReason::ThreefoldRepetition));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct VariantGame {
    /// One more than `moves`.
    positions: Vec<VariantPosition>,
    moves: Vec<VariantMove>,
    /// The moves that can be redone, the next one last.
    undone: Vec<VariantMove>,
    /// How often each position has stood. In Crazyhouse no move bounds a search back for it.
    stood: HashMap<VariantPosition, usize>,
    /// The first draw by rule that was played past, after so many moves.
    passed_draw: Option<(usize, DrawReason)>,
}

impl VariantGame {
    /// A game without moves.
    #[must_use]
    pub fn new(start: VariantPosition) -> VariantGame {
        let stood = HashMap::from([(without_counters(&start), 1)]);
        let (moves, undone) = (Vec::new(), Vec::new());
        VariantGame { positions: vec![start], moves, undone, stood, passed_draw: None }
    }

    /// The current position.
    #[must_use]
    pub fn position(&self) -> &VariantPosition {
        &self.positions[self.moves.len()]
    }

    /// Every position from the start to the current one. The one at `n` comes before move `n`.
    #[must_use]
    pub fn positions(&self) -> &[VariantPosition] {
        &self.positions
    }

    /// The moves played.
    #[must_use]
    pub fn moves(&self) -> &[VariantMove] {
        &self.moves
    }

    /// Whether a side has passed.
    #[must_use]
    pub fn has_null_move(&self) -> bool {
        self.moves.contains(&VariantMove::Null)
    }

    /// Plays `mv`, and forgets what could be redone.
    ///
    /// # Errors
    /// Says why the move is illegal, and leaves the game as it was.
    pub fn play(&mut self, mv: VariantMove) -> Result<(), IllegalMove> {
        self.position().judge(mv).map(|()| self.play_unchecked(mv))
    }

    /// Plays what [`VariantPosition::play_unchecked`] takes, such as the null move.
    pub fn play_unchecked(&mut self, mv: VariantMove) {
        self.undone.clear();
        self.push(mv);
    }

    fn push(&mut self, mv: VariantMove) {
        if self.passed_draw.is_none() {
            let draw = self.position().automatic_draw(self.repetitions());
            self.passed_draw = draw.map(|reason| (self.moves.len(), reason));
        }
        let next = self.position().after(mv);
        *self.stood.entry(without_counters(&next)).or_default() += 1;
        self.positions.push(next);
        self.moves.push(mv);
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<VariantMove> {
        let mv = self.moves.pop()?;
        let left = without_counters(&self.positions.pop()?);
        if let Some(times @ 2..) = self.stood.remove(&left) {
            self.stood.insert(left, times - 1);
        }
        self.passed_draw = self.passed_draw.filter(|&(moves, _)| moves < self.moves.len());
        self.undone.push(mv);
        Some(mv)
    }

    /// Plays the last undone move again, and returns it.
    pub fn redo(&mut self) -> Option<VariantMove> {
        self.undone.pop().inspect(|&mv| self.push(mv))
    }

    /// How often the current position has stood on the board, this time included.
    #[must_use]
    pub fn repetitions(&self) -> usize {
        self.times_stood(self.position())
    }

    fn times_stood(&self, position: &VariantPosition) -> usize {
        self.stood.get(&without_counters(position)).copied().unwrap_or(0)
    }

    /// How the game has ended by itself, with no claim needed.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        let passed = self.passed_draw.map(|(_, reason)| Outcome::Draw(reason));
        passed.or_else(|| self.position().outcome(self.repetitions()))
    }

    /// The draw that a player may claim in the current position, if the game has not ended.
    #[must_use]
    pub fn claimable_draw(&self) -> Option<DrawReason> {
        self.position().claimable_draw(self.repetitions()).filter(|_| self.passed_draw.is_none())
    }

    /// The draw that the side to move may claim by announcing `mv`, without playing it.
    ///
    /// There is none if the move is illegal, or the game ends by itself before or with it.
    #[must_use]
    pub fn claimable_draw_after(&self, mv: VariantMove) -> Option<DrawReason> {
        let mut next = *self.position();
        next.play(mv).ok().filter(|()| self.outcome().is_none())?;
        next.claimable_draw(1 + self.times_stood(&next))
    }
}

/// What could be redone does not count.
impl PartialEq for VariantGame {
    fn eq(&self, other: &VariantGame) -> bool {
        self.positions[0] == other.positions[0] && self.moves == other.moves
    }
}

fn without_counters(position: &VariantPosition) -> VariantPosition {
    let setup = Setup { halfmove_clock: 0, fullmove_number: 1, ..position.setup };
    VariantPosition { setup, ..*position }
}
