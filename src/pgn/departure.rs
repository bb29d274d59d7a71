//! The ways in which a game can differ from the standard's export format.

use std::fmt;

use crate::San;

/// A way in which a game differs from the export format. `Display` gives a sentence.
///
/// ```
/// use tabiya::pgn::{Departure, ErrorKind, Reader};
///
/// let mut reader = Reader::new("1. e4! *".as_bytes());
/// let found = reader.next_game()?.unwrap().departures()?;
/// assert!(found.iter().any(|it| *it.kind() == ErrorKind::Departure(Departure::Symbol)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Departure {
    /// One of the seven required tags is missing.
    MissingTag(&'static str),
    /// The tags are not the seven required ones in order, and then the others in ASCII order.
    TagOrder,
    /// A tag is not `[Name "value"]` on a line of its own.
    TagForm,
    /// The `Date` tag is not `YYYY.MM.DD`, with `?` for what is unknown.
    DateForm,
    /// There is a `FEN` tag without `[SetUp "1"]`.
    MissingSetUp,
    /// Tags, moves and the next game are not one blank line apart.
    BlankLines,
    /// Tokens are not one space or one line end apart.
    Spacing,
    /// A line of moves has 80 characters or more.
    LongLine,
    /// A move number is missing, needless or wrong.
    MoveNumber,
    /// A move should be written so.
    MoveSpelling(San),
    /// A null move, for which the standard has no notation.
    NullMove,
    /// An annotation is a symbol, and not `$` with a number.
    Symbol,
    /// Marks or words that are no part of the format.
    Filler,
    /// The moves do not end with the `Result` tag's value, in its standard spelling.
    Result,
}

impl fmt::Display for Departure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MissingTag(name) => return write!(f, "the {name} tag is missing"),
            Self::MoveSpelling(san) => return write!(f, "this move should be written {san}"),
            Self::TagOrder => "the seven standard tags should come first, then the rest by name",
            Self::TagForm => "a tag should be [Name \"value\"] on a line of its own",
            Self::DateForm => "the date should be YYYY.MM.DD",
            Self::MissingSetUp => "a FEN tag should go with [SetUp \"1\"]",
            Self::BlankLines => "one blank line should follow the tags, and one the moves",
            Self::Spacing => "tokens should be one plain space or one line end apart",
            Self::LongLine => "a line of moves should have fewer than 80 characters",
            Self::MoveNumber => "the move number is missing, needless or wrong",
            Self::NullMove => "the standard has no null move",
            Self::Symbol => "an annotation should be a numeric glyph, such as $1",
            Self::Filler => "this is no part of the export format",
            Self::Result => "the moves should end with the Result tag's 1-0, 0-1, 1/2-1/2 or *",
        })
    }
}
