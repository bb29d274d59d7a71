//! The rules for draws, which games, the search and the analysis of endings all ask.

use super::{DrawReason, Outcome, WinReason};
use crate::Position;

impl DrawReason {
    /// Whether this rule holds in `position`, which has stood `repetitions` times, this included.
    ///
    /// Several may hold at once. Mate outranks the move counters, and no position shows an
    /// agreement or a fallen flag.
    ///
    /// ```
    /// use tabiya::{DrawReason, Position};
    ///
    /// let position: Position = "k7/8/1K6/8/8/8/8/7R w - - 99 90".parse()?;
    /// let after = |text| position.parse_move(text).map(|mv| position.after(mv));
    /// assert!(DrawReason::FiftyMoves.holds(&after("Rh2")?, 1));
    /// assert!(!DrawReason::FiftyMoves.holds(&after("Rh8#")?, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn holds(self, position: &Position, repetitions: usize) -> bool {
        match self {
            DrawReason::Stalemate => position.is_stalemate(),
            DrawReason::InsufficientMaterial => position.is_insufficient_material(),
            DrawReason::ThreefoldRepetition => repetitions >= 3,
            DrawReason::FivefoldRepetition => repetitions >= 5,
            DrawReason::FiftyMoves => position.has_made_no_progress(50),
            DrawReason::SeventyFiveMoves => position.has_made_no_progress(75),
            DrawReason::Agreement
            | DrawReason::TimeoutWithoutMatingMaterial
            | DrawReason::TiedRace => false,
        }
    }
}

impl Position {
    #[inline(always)]
    fn has_made_no_progress(&self, moves: u32) -> bool {
        self.halfmove_clock() >= 2 * moves && !self.is_checkmate()
    }

    /// How often this position has stood, this time included, after the `earlier` ones of its game.
    pub(crate) fn repetitions_after(&self, earlier: &[Position]) -> usize {
        let reversible = earlier.iter().rev().take(self.halfmove_clock() as usize);
        1 + reversible.filter(|earlier| earlier.repeats(self)).count()
    }

    /// Whether it is a draw for players who always claim one. Stalemate is left to the caller, who
    /// finds it among the moves anyway.
    #[cfg(feature = "engine")]
    #[inline(always)]
    pub(crate) fn is_drawn(&self, repetitions: usize) -> bool {
        DrawReason::ThreefoldRepetition.holds(self, repetitions)
            || DrawReason::FiftyMoves.holds(self, repetitions)
            || DrawReason::InsufficientMaterial.holds(self, repetitions)
    }

    /// How a game ends here by itself, once this position has stood `repetitions` times.
    #[must_use]
    pub fn outcome(&self, repetitions: usize) -> Option<Outcome> {
        if self.has_legal_moves() {
            self.automatic_draw(repetitions).map(Outcome::Draw)
        } else if self.is_check() {
            Some(Outcome::Win(!self.turn(), WinReason::Checkmate))
        } else {
            Some(Outcome::Draw(DrawReason::Stalemate))
        }
    }

    /// The draw that needs no claim, in a position that has a legal move.
    pub(crate) fn automatic_draw(&self, repetitions: usize) -> Option<DrawReason> {
        use DrawReason::*;
        let rules = [InsufficientMaterial, FivefoldRepetition, SeventyFiveMoves];
        rules.into_iter().find(|reason| reason.holds(self, repetitions))
    }

    /// The draw that a player may claim here, if the game has not ended.
    pub(crate) fn claimable_draw(&self, repetitions: usize) -> Option<DrawReason> {
        [DrawReason::ThreefoldRepetition, DrawReason::FiftyMoves]
            .into_iter()
            .find(|reason| reason.holds(self, repetitions))
            .filter(|_| self.outcome(repetitions).is_none())
    }
}
