//! Puzzles and the lines of a repertoire, set again at growing intervals.
//!
//! A [`Deck`] holds the [`Exercise`]s of some games, and a [`Queue`] picks those that are due by
//! the [`Progress`] so far. A fuzz target includes this folder, so it uses nothing else of the command.

mod deck;
mod progress;
mod queue;

use std::{io, path::PathBuf};

pub(crate) use deck::{Deck, Exercise};
pub(crate) use progress::Progress;
pub(crate) use queue::Queue;

/// How an exercise went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Grade {
    /// Without a wrong move or help.
    Solved,
    /// With a wrong move, or with an answer shown.
    Missed,
}

/// Why a drill cannot be set up, or its progress not be kept.
#[derive(Debug, thiserror::Error)]
pub(crate) enum DrillError {
    #[error("a drill holds {} moves at most; choose fewer games", Deck::MAX_MOVES)]
    TooManyMoves,
    #[error("{path:?}: {cause}")]
    Io { path: PathBuf, cause: io::Error },
    #[error("{path:?} is damaged or is no progress file, and is left as it is: {cause}")]
    Damaged { path: PathBuf, cause: String },
    #[error(
        "{path:?} was written by a newer tabiya (version {version} of the format), and is left as it is"
    )]
    Newer { path: PathBuf, version: u64 },
}
