//! What can be wrong with a game.

use std::fmt;

use super::{Departure, GameResult, MAX_GAME_BYTES, MAX_NESTING, MAX_TAGS, MAX_TREE_ITEMS};
use crate::{FenError, IllegalMove, Language};

/// The cause of an [`Error`](super::Error).
///
/// ```
/// use tabiya::pgn::{ErrorKind, GameTree};
///
/// let error = "1. e4 (1. d4".parse::<GameTree>().unwrap_err();
/// assert_eq!(*error.kind(), ErrorKind::UnclosedVariation);
/// assert_eq!(error.kind().name(), "unclosed-variation");
/// ```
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
    /// The `Variant` tag names rules that the crate lacks, or that a `Position` does not play.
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
    /// The move has a piece letter that the chosen language lacks.
    WrongLanguage {
        /// The letter in the move.
        letter: char,
        /// The chosen language.
        language: Language,
    },
    /// This move number is ahead of the moves, and so are those after it. Only ever a warning.
    MissingMove(u32),
    /// The text stops before the game's result. Only ever a warning.
    Unfinished,
    /// The game is a diagram, of which a visitor of `Position`s is given only the text.
    Diagram,
    /// This date has two readings, of which a filter accepts one. Only ever a warning.
    AmbiguousDate(String),
    /// The game has ended on the board, and not as its result says. Only ever a warning.
    WrongResult {
        /// The result that is written.
        stated: GameResult,
        /// That of the last position.
        due: GameResult,
    },
}

impl ErrorKind {
    /// The kind without its details, such as `illegal-move`, to count faults by.
    #[must_use]
    pub fn name(&self) -> &'static str {
        match self {
            Self::IllegalMove(_) => "illegal-move",
            Self::NullMoveInCheck => "null-move-in-check",
            Self::NotAMove => "not-a-move",
            Self::ForeignPieceLetter(_) => "foreign-piece-letter",
            Self::UnclosedComment => "unclosed-comment",
            Self::MovesInComment => "moves-in-comment",
            Self::UnclosedVariation => "unclosed-variation",
            Self::Unopened(_) => "unopened",
            Self::VariationBeforeMove => "variation-before-move",
            Self::MoveAfterResult => "move-after-result",
            Self::MissingStart(_) => "missing-start",
            Self::ConflictingResults { .. } => "conflicting-results",
            Self::BrokenTag => "broken-tag",
            Self::Fen(_) => "fen",
            Self::UnsupportedVariant(_) => "unsupported-variant",
            Self::CutOff => "cut-off",
            Self::NoGame => "no-game",
            Self::TooLong => "too-long",
            Self::TooManyTags => "too-many-tags",
            Self::TooDeep => "too-deep",
            Self::TooLargeForTree => "too-large-for-tree",
            Self::Departure(_) => "departure",
            Self::WrongLanguage { .. } => "wrong-language",
            Self::MissingMove(_) => "missing-move",
            Self::Unfinished => "unfinished",
            Self::Diagram => "diagram",
            Self::AmbiguousDate(_) => "ambiguous-date",
            Self::WrongResult { .. } => "wrong-result",
        }
    }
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
            #[cfg(feature = "variants")]
            Self::UnsupportedVariant(name)
                if let Ok(rules) = name.parse::<crate::variant::Rules>() =>
            {
                write!(f, "the game is {rules}, and this takes only standard chess and Chess960")
            }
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
            Self::WrongLanguage { letter, language } => {
                let [king, queen, rook, bishop, knight] = language.letters();
                write!(f, "{letter:?} is not one of the {language:?} piece letters ")?;
                write!(f, "{king}, {queen}, {rook}, {bishop} and {knight}")
            }
            Self::MissingMove(number) => {
                write!(f, "move number {number} comes too early, so a move before it is missing")
            }
            Self::WrongResult { stated, due } => {
                write!(f, "the result is {stated}, but the last position ends the game as {due}")
            }
            Self::Unfinished => f.write_str("the game stops before its result, as if cut off"),
            Self::Diagram => {
                f.write_str("the FEN lacks a king, so this is a diagram and has no moves to play")
            }
            Self::AmbiguousDate(date) => write!(
                f,
                "the date {date:?} can be read day first or month first, and only one reading is \
                 in the range"
            ),
        }
    }
}
