//! The order of the exercises in one sitting.

use std::{collections::VecDeque, time::SystemTime};

use super::{Deck, Exercise, Grade, Progress};

/// So many other exercises come before a missed one returns.
const GAP_AFTER_MISS: usize = 3;

/// The exercises of one sitting. A missed one comes back after three others, until it is solved.
///
/// ```
/// use std::time::SystemTime;
/// use tabiya::analysis::review::drill::{Deck, Grade, Progress, Queue};
///
/// let mut deck = Deck::default();
/// deck.add("1. e4 e5 (1... c5 2. Nf3) 2. Nf3 *".parse()?, None)?;
/// let mut queue = Queue::due(&deck, &Progress::default(), SystemTime::now());
/// queue.advance(Grade::Missed);
/// assert_eq!(queue.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Queue(VecDeque<Exercise>);

impl Queue {
    /// The exercises that are due at `now`: first the least well known, and last the new ones.
    #[must_use]
    pub fn due(deck: &Deck, progress: &Progress, now: SystemTime) -> Queue {
        let mut queue = Queue::all(deck, progress);
        queue.0.retain(|exercise| progress.due(exercise).is_none_or(|due| due <= now));
        queue
    }

    /// Every exercise, due or not, in the same order.
    #[must_use]
    pub fn all(deck: &Deck, progress: &Progress) -> Queue {
        let mut exercises = deck.exercises().to_vec();
        exercises.sort_by_cached_key(|exercise| progress.level(exercise).unwrap_or(usize::MAX));
        Queue(exercises.into())
    }

    /// The exercise to set now.
    #[must_use]
    pub fn current(&self) -> Option<&Exercise> {
        self.0.front()
    }

    /// Goes on to the next exercise.
    pub fn advance(&mut self, grade: Grade) {
        if let Some(done) = self.0.pop_front().filter(|_| grade == Grade::Missed) {
            self.0.insert(GAP_AFTER_MISS.min(self.0.len()), done);
        }
    }

    /// Leaves the current exercise for another sitting.
    pub fn skip(&mut self) {
        self.0.pop_front();
    }

    /// How many exercises are left, the current one included.
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the sitting is over.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
