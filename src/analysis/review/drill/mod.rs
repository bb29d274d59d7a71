//! Puzzles and the lines of a repertoire, set again at growing intervals.
//!
//! A [`Deck`] holds the [`Exercise`]s of some games. A [`Queue`] picks those that are due by the
//! [`Progress`] so far, and an [`Attempt`] judges the moves played in one.
//!
//! ```
//! use std::time::SystemTime;
//! use tabiya::analysis::review::drill::{Answer, Attempt, Deck, Progress, Queue};
//!
//! let mut deck = Deck::default();
//! deck.add("[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra8# *".parse()?, None)?;
//! let (mut progress, now) = (Progress::default(), SystemTime::now());
//! let mut queue = Queue::due(&deck, &progress, now);
//! while let Some(exercise) = queue.current() {
//!     let mut attempt = Attempt::new(exercise.clone());
//!     let mv = attempt.position().parse_move("Ra8")?;
//!     assert_eq!(attempt.play(mv, None)?, Answer::Right);
//!     progress.record(attempt.exercise(), attempt.grade(), now);
//!     queue.advance(attempt.grade());
//! }
//! assert!(Queue::due(&deck, &progress, now).is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod deck;
mod progress;
mod queue;

use std::{io, path::PathBuf};

pub use attempt::{Answer, Attempt, Grade};
pub use deck::{Deck, Exercise};
pub use progress::Progress;
pub use queue::Queue;

/// Why a drill cannot be set up, or its progress not be kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say all")]
pub enum DrillError {
    /// The games have more than [`Deck::MAX_MOVES`].
    #[error("a drill holds {} moves at most; choose fewer games", Deck::MAX_MOVES)]
    TooManyMoves,
    /// The progress file cannot be read or written.
    #[error("{path:?}: {cause}")]
    Io { path: PathBuf, cause: io::Error },
    /// The progress file is something else, or is damaged.
    #[error("{path:?} is damaged or is no progress file, and is left as it is: {cause}")]
    Damaged { path: PathBuf, cause: String },
    /// The progress file has a later version than this crate knows.
    #[error(
        "{path:?} was written by a newer tabiya (version {version} of the format), and is left as it is"
    )]
    Newer { path: PathBuf, version: u64 },
}
