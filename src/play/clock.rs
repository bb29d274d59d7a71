//! The chess clock.

use std::time::Duration;

use crate::{ByColor, Color, TimeControl, notation::time_control::LONGEST};

/// Both players' times, now and at the start of every turn so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Clock {
    pub(super) controls: ByColor<TimeControl>,
    pub(super) left: ByColor<Duration>,
    /// Indexed by ply. It goes on beyond the current one while there is something to redo.
    turns: Vec<ByColor<Duration>>,
}

impl Clock {
    /// A full clock for a game in which `plies` moves have been made without one.
    pub(super) fn new(controls: ByColor<TimeControl>, plies: usize) -> Clock {
        // A clock keeps one stage, and with `0+1` it starts from the increment.
        let controls = controls.map(|control| {
            let increment = control.increment();
            let first_stage = TimeControl::new(control.base(), increment);
            first_stage.or(TimeControl::new(increment, increment)).unwrap_or(control)
        });
        let left = controls.map(TimeControl::base);
        Clock { controls, left, turns: vec![left; plies + 1] }
    }

    pub(super) fn run(&mut self, color: Color, elapsed: Duration) {
        self.left[color] = self.left[color].saturating_sub(elapsed);
    }

    /// Ends the turn in which `color` made the move with index `ply`.
    pub(super) fn press(&mut self, color: Color, ply: usize) {
        self.left[color] += self.controls[color].increment();
        self.record(ply);
    }

    /// Notes the present times as those after the move with index `ply`.
    pub(super) fn record(&mut self, ply: usize) {
        self.left = self.left.map(|left| left.min(LONGEST));
        self.turns.truncate(ply + 1);
        self.turns.push(self.left);
    }

    /// Sets the times back or forth to when `plies` moves had just been made.
    pub(super) fn return_to(&mut self, plies: usize) {
        // A move that was taken back before there was a clock has no time of its own.
        self.turns.resize(self.turns.len().max(plies + 1), self.left);
        self.left = self.after(plies);
    }

    /// The times when `plies` moves had just been made.
    pub(super) fn after(&self, plies: usize) -> ByColor<Duration> {
        self.turns[plies]
    }
}
