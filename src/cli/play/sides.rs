//! Who is at the keyboard, and what of a match is worth keeping.

use crate::{Color, Position, play::Match};

impl Match {
    /// The side that a person plays against the computer.
    pub(super) fn lone_human(&self) -> Option<Color> {
        self.computer.as_ref().map(|computer| !computer.color)
    }

    /// The side whose player is at the keyboard.
    pub(super) fn acting_side(&self) -> Color {
        self.lone_human().unwrap_or(self.turn())
    }

    pub(super) fn is_computers_turn(&self) -> bool {
        self.lone_human() == Some(!self.turn()) && self.outcome().is_none()
    }

    /// Holds the clocks of a game that is taken up again, as the players may not have sat down yet.
    pub(super) fn wait_for_players(&mut self) {
        self.set_paused(self.time_control().is_some() && !self.is_computers_turn());
    }

    /// Whether dropping the match would lose no move and no position.
    pub(super) fn is_blank(&self) -> bool {
        self.plies() == 0 && self.outcome().is_none() && *self.position() == Position::default()
    }

    /// Whether names, a clock, the computer or Chess960 have been chosen.
    pub(super) fn has_terms(&self) -> bool {
        self.restart(Position::default()) != Match::new(Position::default())
    }
}
