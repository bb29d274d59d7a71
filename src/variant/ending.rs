//! When a game of any variant is over.

use super::{
    Rules, VariantPosition,
    exceptions::{
        antichess, atomic, crazyhouse, horde, king_of_the_hill, racing_kings, three_check,
    },
};
use crate::{Color, DrawReason, Outcome, WinReason};

impl VariantPosition {
    /// How a game ends here by itself, once this position has stood `repetitions` times.
    #[must_use]
    pub fn outcome(&self, repetitions: usize) -> Option<Outcome> {
        if self.has_legal_moves() {
            return self.automatic_draw(repetitions).map(Outcome::Draw);
        }
        self.variant_outcome().or(Some(if self.is_check() {
            Outcome::Win(!self.turn(), WinReason::Checkmate)
        } else {
            Outcome::Draw(DrawReason::Stalemate)
        }))
    }

    /// The draw that needs no claim, in a position that has a legal move.
    pub(super) fn automatic_draw(&self, repetitions: usize) -> Option<DrawReason> {
        if self.is_insufficient_material() {
            Some(DrawReason::InsufficientMaterial)
        } else if repetitions >= 5 {
            Some(DrawReason::FivefoldRepetition)
        } else {
            self.has_made_no_progress(75).then_some(DrawReason::SeventyFiveMoves)
        }
    }

    /// The draw that a player may claim here, if the game has not ended.
    pub(super) fn claimable_draw(&self, repetitions: usize) -> Option<DrawReason> {
        let fifty = self.has_made_no_progress(50).then_some(DrawReason::FiftyMoves);
        let reason = if repetitions >= 3 { Some(DrawReason::ThreefoldRepetition) } else { fifty };
        reason.filter(|_| self.outcome(repetitions).is_none())
    }

    /// How the game has ended by a rule that standard chess lacks.
    #[must_use]
    pub fn variant_outcome(&self) -> Option<Outcome> {
        let is_stuck = || self.rules.is_antichess() && !self.has_legal_moves();
        self.goal_outcome().or_else(|| is_stuck().then(|| antichess::stalemate(self)))
    }

    /// The outcome if the variant's own goal is reached, after which no move is legal.
    #[inline(always)]
    pub(super) fn goal_outcome(&self) -> Option<Outcome> {
        match self.rules {
            Rules::Standard | Rules::Crazyhouse => None,
            Rules::Atomic => self.won_by(WinReason::Explosion, atomic::has_won),
            Rules::Antichess | Rules::Giveaway | Rules::Suicide => {
                self.won_by(WinReason::NoMenLeft, antichess::has_won)
            }
            Rules::ThreeCheck => self.won_by(WinReason::ThirdCheck, three_check::has_won),
            Rules::KingOfTheHill => self.won_by(WinReason::Hill, king_of_the_hill::has_won),
            Rules::Horde => self.won_by(WinReason::AllCaptured, horde::has_won),
            Rules::RacingKings => racing_kings::outcome(self),
        }
    }

    /// If a placement lets both sides claim the goal, it goes to the one that has just moved.
    #[inline(always)]
    fn won_by(
        &self,
        reason: WinReason,
        has_won: impl Fn(&VariantPosition, Color) -> bool,
    ) -> Option<Outcome> {
        let last = !self.turn();
        let winner = if has_won(self, last) { last } else { !last };
        has_won(self, winner).then_some(Outcome::Win(winner, reason))
    }

    /// Whether the side to move is in check and has no legal move.
    #[must_use]
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_moves()
    }

    /// Whether the side to move has no legal move, is not in check, and no variant's goal is reached.
    #[must_use]
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.goal_outcome().is_none() && !self.has_legal_moves()
    }

    /// Whether neither side has the pieces to win, however badly the other plays.
    #[must_use]
    pub fn is_insufficient_material(&self) -> bool {
        !self.has_winning_material(Color::Black) && !self.has_winning_material(Color::White)
    }

    /// Whether `color` could win with the opponent's help, judging by material alone.
    ///
    /// This decides whether the opponent's fallen flag loses or draws.
    #[must_use]
    pub fn has_winning_material(&self, color: Color) -> bool {
        let board = self.board();
        match self.rules {
            Rules::Standard => board.has_mating_material(color),
            Rules::Crazyhouse => crazyhouse::has_winning_material(self),
            Rules::Atomic => atomic::has_winning_material(board, color),
            Rules::Antichess | Rules::Giveaway | Rules::Suicide => {
                antichess::has_winning_material(self, color)
            }
            Rules::ThreeCheck => three_check::has_winning_material(board, color),
            Rules::Horde => horde::has_winning_material(board, color),
            Rules::KingOfTheHill | Rules::RacingKings => true,
        }
    }

    /// Crazyhouse has no such rule, since a capture or a pawn's move can be undone there.
    pub(crate) fn has_made_no_progress(&self, moves: u32) -> bool {
        self.rules != Rules::Crazyhouse && self.setup.halfmove_clock >= 2 * moves
    }
}
