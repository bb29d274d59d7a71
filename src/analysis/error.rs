//! What can be wrong with a question.

use crate::FenError;

/// A value for a filter or a statistic cannot be read. `Display` says what was expected.
///
/// ```
/// use tabiya::analysis::{Span, ValueError};
///
/// assert_eq!("2200..1800".parse::<Span<u32>>(), Err(ValueError::BackwardRange));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ValueError {
    /// The text is not of the form that this sentence describes.
    #[error("{0}")]
    Malformed(&'static str),
    /// The text is none of these names.
    #[error("expected one of {}", .0.join(", "))]
    UnknownName(Vec<&'static str>),
    /// An end of a range cannot be read, for this cause.
    #[error("{0}; a range is A..B, A.. or ..B")]
    RangeEnd(String),
    /// A range has no end at all.
    #[error("the range needs at least one end")]
    EndlessRange,
    /// A range ends before it starts.
    #[error("the range ends before it starts")]
    BackwardRange,
    /// A line of a table is wrong, for this cause.
    #[error("line {0}: {1}")]
    Line(usize, String),
    /// A position is wrong.
    #[error("{0}")]
    Fen(FenError),
    /// A line of moves is wrong.
    #[error("{}", .0.message())]
    Moves(crate::pgn::Error),
    /// A position or a line may be a variant's, and is wrong in standard chess for this cause.
    #[error("it takes only standard chess, also for a variant's games, and there it is wrong: {0}")]
    NotStandard(String),
    /// A pattern is wrong, for this cause.
    #[error("{0}")]
    Pattern(String),
    /// A regular expression is wrong, for this cause.
    #[error("{0}")]
    Regex(String),
}
