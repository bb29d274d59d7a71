//! Why another engine gave no answer.

use std::{error::Error, fmt, io, ops::RangeInclusive, process::ExitStatus};

use super::{
    process::MAX_LINE_BYTES,
    watch::{MAX_BYTES_A_MINUTE, MAX_LINES_A_MINUTE},
};
use crate::MoveError;

/// Why an engine gave no answer, to a search or to a review.
#[derive(Debug)]
#[non_exhaustive]
pub enum ClientError {
    /// The program could not be started.
    Start(io::Error),
    /// The program ended or kept silent instead of answering `uci`.
    NotAnEngine,
    /// The engine is gone, with this status if it exited by itself.
    Ended(Option<ExitStatus>),
    /// The engine did not answer this command in time, and was ended.
    Timeout(&'static str),
    /// The engine has no option of this name.
    NoSuchOption(String),
    /// The option of this name follows from each search, and cannot be set.
    Managed(String),
    /// An option cannot take a value.
    BadValue {
        /// The option's name.
        option: String,
        /// What it was to be set to.
        value: String,
        /// What it takes, in words.
        wanted: String,
    },
    /// An option's value or a request holds a line break or another control character.
    ControlCharacter,
    /// The limits would let the search go on for ever.
    NoLimit,
    /// The engine's best move cannot be played.
    BadMove(MoveError),
    /// The engine gave a move without any score.
    NoScore,
    /// The engine wrote a line of over 64 KiB, and was ended.
    LineTooLong,
    /// The engine wrote over 200,000 lines or 32 MiB in a minute without answering, and was ended.
    Flood,
    /// The engine can only play at these ratings.
    RatingOutside(RangeInclusive<u16>),
    /// The engine cannot be held to certain moves, so no move can be compared with the others.
    IgnoresSearchMoves,
    /// The `Control` of a review was stopped.
    Cancelled,
}

impl fmt::Display for ClientError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(cause) => write!(f, "the engine cannot be started: {cause}"),
            Self::NotAnEngine => f.write_str("the program is no UCI engine: it never said uciok"),
            Self::Ended(Some(status)) => write!(f, "the engine ended unexpectedly ({status})"),
            Self::Ended(None) => f.write_str("the engine ended unexpectedly"),
            Self::Timeout(command) => write!(f, "the engine did not answer {command:?} in time"),
            Self::NoSuchOption(name) => write!(f, "the engine has no option {name:?}"),
            Self::Managed(name) => {
                write!(f, "the option {name:?} cannot be set: each search sets it as it needs")
            }
            Self::BadValue { option, value, wanted } => {
                write!(f, "the option {option:?} must be {wanted}, not {value:?}")
            }
            Self::ControlCharacter => f.write_str("a command cannot hold a control character"),
            Self::NoLimit => f.write_str("the search needs a limit on its depth, nodes or time"),
            Self::BadMove(cause) => write!(f, "the engine's best move is wrong: {cause}"),
            Self::NoScore => f.write_str("the engine gave a move but no score"),
            Self::LineTooLong => {
                write!(f, "the engine wrote a line of over {} KiB", MAX_LINE_BYTES >> 10)
            }
            Self::Flood => write!(
                f,
                "the engine floods its output: over {MAX_LINES_A_MINUTE} lines or {} MiB in a \
                 minute, and no answer",
                MAX_BYTES_A_MINUTE >> 20
            ),
            Self::RatingOutside(range) => {
                let (least, most) = (range.start(), range.end());
                write!(f, "the engine only plays at ratings from {least} to {most}")
            }
            Self::IgnoresSearchMoves => f.write_str(
                "the engine ignores \"searchmoves\", so it cannot compare one move with the others",
            ),
            Self::Cancelled => f.write_str("the review was cancelled"),
        }
    }
}

impl Error for ClientError {}
