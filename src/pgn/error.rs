//! A fault in a game, and its place.

use std::fmt;

use super::{ErrorKind, input::location::Location};

/// A fault in a game, as an error or as a warning. `Display` gives `LINE:COLUMN: cause`.
///
/// ```
/// use tabiya::pgn::{ErrorKind, GameTree};
///
/// let error = "[Round \"1\"]\n\n1. e4 e5 2. Sf3 *".parse::<GameTree>().unwrap_err();
/// assert_eq!(*error.kind(), ErrorKind::ForeignPieceLetter('S'));
/// assert_eq!((error.line(), error.column()), (3, 13));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    location: Location,
    /// The move with its number, such as `3... Bb6`.
    written: Option<String>,
    kind: ErrorKind,
}

impl Error {
    pub(super) fn new(location: Location, written: Option<String>, kind: ErrorKind) -> Error {
        Error(Box::new(Details { location, written, kind }))
    }

    /// The line in the input, from 1.
    #[must_use]
    pub fn line(&self) -> u64 {
        self.0.location.line
    }

    /// The column in characters, from 1.
    #[must_use]
    pub fn column(&self) -> u64 {
        self.0.location.column
    }

    /// How many bytes come before the fault, counted as [`RawGame::offset`](super::RawGame::offset) counts.
    #[must_use]
    pub fn offset(&self) -> u64 {
        self.0.location.offset
    }

    /// The cause.
    #[must_use]
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// The move concerned and the cause, without the line and column.
    #[must_use]
    pub fn message(&self) -> String {
        match &self.0.written {
            Some(written) => format!("move {written}: {}", self.0.kind),
            None => self.0.kind.to_string(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line(), self.column(), self.message())
    }
}

impl std::error::Error for Error {}
