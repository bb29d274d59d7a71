//! What is wrong with a pattern, and where.

use std::{borrow::Cow, fmt};

use nom::error::{ErrorKind, ParseError};

use crate::text::steers;

/// So many characters are shown on each side of a mistake.
const SHOWN: usize = 36;

/// A mistake in a [`Pattern`](super::Pattern). `Display` says what was expected, and then takes two
/// more lines to point at the place.
///
/// ```
/// use tabiya::analysis::Pattern;
///
/// let mistake = "move B h7".parse::<Pattern>().unwrap_err();
/// assert_eq!((mistake.column(), mistake.message()), (8, "expected `to`"));
/// assert_eq!(mistake.to_string(), "column 8: expected `to`\n  move B h7\n         ^");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct PatternError {
    column: usize,
    message: Cow<'static, str>,
    before: String,
    after: String,
}

impl PatternError {
    pub(super) fn new(pattern: &str, Fault { rest, message }: Fault<'_>) -> PatternError {
        let before = &pattern[..pattern.len() - rest.len()];
        let passed = before.chars().count();
        let shown = |it: char| if it.is_whitespace() || steers(it) { ' ' } else { it };
        PatternError {
            column: passed + 1,
            message,
            before: before.chars().skip(passed.saturating_sub(SHOWN)).map(shown).collect(),
            after: rest.chars().take(SHOWN).map(shown).collect(),
        }
    }

    /// The place of the mistake, in characters from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.column
    }

    /// What was expected there.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PatternError { column, message, before, after } = self;
        let indent = before.chars().count();
        write!(f, "column {column}: {message}\n  {before}{after}\n  {:indent$}^", "")
    }
}

/// A parser's error.
#[derive(Debug)]
pub(super) struct Fault<'a> {
    /// The pattern from the mistake on.
    pub(super) rest: &'a str,
    pub(super) message: Cow<'static, str>,
}

pub(super) type Parsed<'a, T> = nom::IResult<&'a str, T, Fault<'a>>;

/// An error after which nothing else is tried.
pub(super) fn fault(rest: &str, message: impl Into<Cow<'static, str>>) -> nom::Err<Fault<'_>> {
    nom::Err::Failure(Fault { rest: rest.trim_start(), message: message.into() })
}

impl<'a> ParseError<&'a str> for Fault<'a> {
    fn from_error_kind(rest: &'a str, _: ErrorKind) -> Self {
        Fault { rest, message: "this cannot be read".into() }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}
