//! What is wrong with a game, and where.

use std::fmt;

use super::{
    Departure, GameResult, MAX_GAME_BYTES, MAX_NESTING, MAX_TAGS, MAX_TREE_ITEMS,
    input::location::Location,
};
use crate::{FenError, IllegalMove};

/// A fault in a game. `Display` gives `LINE:COLUMN: cause`.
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

/// The cause of an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The move is illegal or ambiguous.
    IllegalMove(IllegalMove),
    /// A null move while in check.
    NullMoveInCheck,
    /// This word has no meaning among the moves.
    NotAMove,
    /// The move starts with this, which is not an English piece letter.
    ForeignPieceLetter(char),
    /// A `{` has no `}`.
    UnclosedComment,
    /// A comment holds a move and then another `{`, so its `}` may be lost. Only ever a warning.
    MovesInComment,
    /// A `(` has no `)`.
    UnclosedVariation,
    /// This `)` or `}` closes nothing.
    Unopened(char),
    /// A variation stands where there is no move to replace.
    VariationBeforeMove,
    /// Moves go on after the result.
    MoveAfterResult,
    /// A list of moves without tags starts at this move number and not at 1.
    MissingStart(u32),
    /// The tag and the token after the moves name different results. Only ever a warning.
    ConflictingResults {
        /// The tag's, which counts.
        tag: GameResult,
        /// The one after the moves.
        marker: GameResult,
    },
    /// A line among the tags cannot be read.
    BrokenTag,
    /// The `FEN` tag is wrong.
    Fen(FenError),
    /// The `Variant` tag names other rules than those of chess and Chess960.
    UnsupportedVariant(String),
    /// The input failed in the middle of this game.
    CutOff,
    /// The text holds no game.
    NoGame,
    /// The game is beyond [`MAX_GAME_BYTES`].
    TooLong,
    /// The game is beyond [`MAX_TAGS`].
    TooManyTags,
    /// The game is beyond [`MAX_NESTING`].
    TooDeep,
    /// The game is beyond [`MAX_TREE_ITEMS`].
    TooLargeForTree,
    /// The game can be read, but is not in the export format.
    Departure(Departure),
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::IllegalMove(cause) => cause.fmt(f),
            Self::NullMoveInCheck => f.write_str("a player in check cannot pass"),
            Self::NotAMove => f.write_str("this is not a move"),
            Self::ForeignPieceLetter(letter) => {
                write!(f, "{letter:?} is not one of the English piece letters K, Q, R, B and N")
            }
            Self::UnclosedComment => f.write_str("this comment is never closed with }"),
            Self::MovesInComment => f.write_str(
                "this comment runs through a move to the next {, so its } may be missing",
            ),
            Self::UnclosedVariation => f.write_str("this variation is never closed with )"),
            Self::Unopened(bracket) => write!(f, "this {bracket} closes nothing"),
            Self::VariationBeforeMove => f.write_str("this variation follows no move"),
            Self::MoveAfterResult => f.write_str("the moves go on after the result"),
            Self::MissingStart(number) => {
                write!(f, "the moves start at number {number}, with no FEN tag for the position")
            }
            Self::ConflictingResults { tag, marker } => {
                write!(
                    f,
                    "the moves end with {marker}, but the Result tag, which counts, says {tag}"
                )
            }
            Self::BrokenTag => f.write_str("this tag is not of the form [Name \"value\"]"),
            Self::Fen(cause) => write!(f, "invalid FEN: {cause}"),
            Self::UnsupportedVariant(name) => write!(f, "the variant {name:?} is not supported"),
            Self::CutOff => f.write_str("the input is cut off in this game"),
            Self::NoGame => f.write_str("no game found: the text has neither tags nor moves"),
            Self::TooLong => {
                write!(f, "the game is longer than the limit of {} MiB", MAX_GAME_BYTES >> 20)
            }
            Self::TooManyTags => write!(f, "the game has more tags than the limit of {MAX_TAGS}"),
            Self::TooDeep => {
                write!(f, "variations are nested deeper than the limit of {MAX_NESTING}")
            }
            Self::TooLargeForTree => {
                write!(f, "the game has more moves and comments than the limit of {MAX_TREE_ITEMS}")
            }
            Self::Departure(departure) => departure.fmt(f),
        }
    }
}
