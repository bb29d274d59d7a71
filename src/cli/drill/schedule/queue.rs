//! The order of the exercises in one sitting.

use std::{collections::VecDeque, time::SystemTime};

use super::{Deck, Exercise, Grade, Progress};

/// So many other exercises come before a missed one returns.
const GAP_AFTER_MISS: usize = 3;

/// The exercises of one sitting. A missed one comes back after three others, until it is solved.
#[derive(Clone, Debug)]
pub(crate) struct Queue(VecDeque<Exercise>);

impl Queue {
    /// The exercises that are due at `now`: first the least well known, and last the new ones.
    pub(crate) fn due(deck: &Deck, progress: &Progress, now: SystemTime) -> Queue {
        let mut queue = Queue::all(deck, progress);
        queue.0.retain(|exercise| progress.due(exercise).is_none_or(|due| due <= now));
        queue
    }

    /// Every exercise, due or not, in the same order.
    pub(crate) fn all(deck: &Deck, progress: &Progress) -> Queue {
        let mut exercises = deck.exercises().to_vec();
        exercises.sort_by_cached_key(|exercise| progress.level(exercise).unwrap_or(usize::MAX));
        Queue(exercises.into())
    }

    /// The exercise to set now.
    pub(crate) fn current(&self) -> Option<&Exercise> {
        self.0.front()
    }

    /// Goes on to the next exercise.
    pub(crate) fn advance(&mut self, grade: Grade) {
        if let Some(done) = self.0.pop_front().filter(|_| grade == Grade::Missed) {
            self.0.insert(GAP_AFTER_MISS.min(self.0.len()), done);
        }
    }

    /// Leaves the current exercise for another sitting.
    pub(crate) fn skip(&mut self) {
        self.0.pop_front();
    }

    /// How many exercises are left, the current one included.
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }
}
