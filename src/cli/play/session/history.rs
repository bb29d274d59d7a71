//! Earlier moves: looking back at them, taking them back, and playing them again.

use tabiya::{
    pgn::GameResult,
    play::MatchError,
    variant::{VariantMove, VariantPosition},
};

use super::{Reply, Session};
use crate::cli::play::{archive, record, sides, wording};

impl Session {
    /// The position on the board, and the move that led to it.
    pub(crate) fn shown(&self) -> (VariantPosition, Option<VariantMove>) {
        let (game, plies) = (self.game.game(), self.looks_back_to.unwrap_or(self.game.plies()));
        (game.positions()[plies], game.moves()[..plies].last().copied())
    }

    /// Shows the position after so many plies, or the present one. The game stays as it is.
    pub(crate) fn look_at(&mut self, plies: usize) {
        self.looks_back_to = (plies < self.game.plies()).then_some(plies);
        self.promotion = None;
        self.replies.push(Reply::Board);
    }

    /// Shows the position that many plies later, or earlier if negative.
    pub(crate) fn step(&mut self, plies: isize) {
        let shown = self.looks_back_to.unwrap_or(self.game.plies());
        self.look_at(shown.saturating_add_signed(plies));
    }

    /// Against the computer this goes back to the person's turn.
    pub(super) fn undo(&mut self) -> Result<(), MatchError> {
        let (outcome, offerer) = (self.game.outcome(), self.game.draw_offer());
        let (before, mut undone) = (record::write(&self.game), Vec::new());
        while let Some(mv) = self.game.undo()? {
            undone.insert(0, wording::numbered(self.game.position(), mv, self.language));
            if !sides::is_computers_turn(&self.game) || self.game.plies() == 0 {
                break;
            }
        }
        let what = if undone.is_empty() { "the result".to_owned() } else { undone.join(" and ") };
        self.note(format!("Took back {what}."));
        if let Some(result) = outcome.map(GameResult::from) {
            archive::mark_as_reopened(&mut self.game, &before);
            self.note(format!(
                "The game that ended {result} stays in the archive until it ends another way."
            ));
        }
        self.note_lapsed_offer(offerer);
        self.commit();
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<(), MatchError> {
        let offerer = self.game.draw_offer();
        if let Ok(outcome) = self.game.redo_outcome() {
            self.note(format!("Restored the result, {}.", GameResult::from(outcome)));
        } else {
            self.game.redo()?;
            let first = self.game.plies();
            // The game may have ended while the computer was to move.
            if sides::is_computers_turn(&self.game) && self.game.redo_outcome().is_err() {
                self.game.redo().ok();
            }
            let name = |plies| wording::move_before(&self.game, plies, self.language);
            let redone: Vec<_> = (first..=self.game.plies()).filter_map(name).collect();
            self.note(format!("Played {} again.", redone.join(" and ")));
            self.note_lapsed_offer(offerer);
        }
        archive::unmark_if_restored(&mut self.game);
        self.commit();
        Ok(())
    }
}
