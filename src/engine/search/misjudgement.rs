//! How a limited level misjudges the moves at the root.

use super::{Expect, Window, Worker, corrected};
use crate::{
    Move,
    engine::{
        picker::is_noisy,
        value::{INFINITE, MAX_EVAL, Value, is_decisive},
    },
};

impl Worker<'_> {
    /// How much the level overrates `mv`.
    pub(super) fn bias(&mut self, mv: Move) -> Value {
        let Some(handicap) = self.task.handicap else { return 0 };
        let position = self.task.position;
        let oversight = match is_noisy(position, mv) {
            true if handicap.is_blind => -MAX_EVAL / 2,
            false if handicap.is_careless => self.cost_of_reply(mv),
            _ => 0,
        };
        handicap.misjudgement(position, mv) + oversight
    }

    /// What the opponent's captures would take away from the position after `mv` as it looks.
    fn cost_of_reply(&mut self, mv: Move) -> Value {
        let position = self.task.position;
        let mut next = *position;
        self.enter(position, &mut next, mv, false);
        let looks = corrected(&next, self.evaluator.evaluate(self.cpu, &next), 0);
        let truth = self.quiesce(&next, Window { alpha: -INFINITE, beta: INFINITE }, Expect::Pv);
        self.leave();
        if is_decisive(truth) { 0 } else { (truth - looks).max(0) }
    }
}
