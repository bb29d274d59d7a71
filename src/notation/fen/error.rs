//! What can be wrong with a FEN.

use std::{error::Error, fmt};

use crate::{Rank, SetupError};

/// Why a text is not the FEN of a legal position.
///
/// ```
/// use tabiya::{FenError, Position, Rank};
///
/// let error = "4k3/8/8/8/8/7/8/4K3 w - - 0 1".parse::<Position>().unwrap_err();
/// assert_eq!(error, FenError::RankLength(Rank::Third, 7));
/// assert_eq!(error.to_string(), "rank 3 needs 8 files, but has 7");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenError {
    /// There is no text.
    Empty,
    /// The board has this many ranks instead of eight.
    RankCount(usize),
    /// This rank has that many squares instead of eight.
    RankLength(Rank, usize),
    /// This character on the board is neither a piece letter nor a digit from 1 to 8.
    BoardCharacter(char),
    /// Nothing follows the board.
    MissingTurn,
    /// The side to move is neither `w` nor `b`.
    Turn(String),
    /// This character is not a castling right.
    CastlingCharacter(char),
    /// The en passant field is neither a square nor `-`.
    EnPassant(String),
    /// A move counter is not a number that fits in 32 bits.
    Counter(String),
    /// This follows the position and is not an EPD operation.
    TrailingText(String),
    /// A `~` on the board does not follow a piece letter.
    PromotionMark,
    /// This follows the board, but is no list of pocketed pieces.
    Pockets(String),
    /// This character in the pockets is not the letter of a piece that can be dropped.
    PocketCharacter(char),
    /// This field is no count of checks.
    Checks(String),
    /// There are pieces in pockets, but the rules are not those of Crazyhouse.
    ForeignPockets,
    /// There is a count of checks, but the rules are not those of Three-check.
    ForeignChecks,
    /// The text is well formed, but the position cannot be played.
    Position(SetupError),
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the FEN is empty"),
            Self::RankCount(count) => write!(f, "the board needs 8 ranks, but has {count}"),
            Self::RankLength(rank, files) => {
                write!(f, "rank {rank} needs 8 files, but has {files}")
            }
            Self::BoardCharacter(found) => {
                write!(f, "{found:?} is neither a piece letter nor a digit from 1 to 8")
            }
            Self::MissingTurn => {
                f.write_str("the side to move is missing: add w or b after the board")
            }
            Self::Turn(found) => write!(f, "the side to move is {found:?}, not w or b"),
            Self::CastlingCharacter(found) => write!(f, "{found:?} is not a castling letter"),
            Self::EnPassant(found) => write!(f, "the en passant field {found:?} is not a square"),
            Self::Counter(found) => {
                write!(f, "the move counter {found:?} is not a number from 0 to {}", u32::MAX)
            }
            Self::TrailingText(found) => write!(f, "unexpected text after the position: {found:?}"),
            Self::PromotionMark => f.write_str("a ~ on the board must follow a piece letter"),
            Self::Pockets(found) => write!(
                f,
                "the pockets {found:?} need the form [Qpp] or /Qpp, with at most 255 of a piece"
            ),
            Self::PocketCharacter(found) => {
                write!(f, "{found:?} in the pockets is not a piece that can be dropped")
            }
            Self::Checks(found) => write!(
                f,
                "the checks {found:?} are neither those left, as in 3+3, nor those given, up to +3+3"
            ),
            Self::ForeignPockets => f.write_str("only Crazyhouse has pockets"),
            Self::ForeignChecks => f.write_str("only Three-check has a count of checks"),
            Self::Position(cause) => cause.fmt(f),
        }
    }
}

impl Error for FenError {}

impl From<SetupError> for FenError {
    fn from(cause: SetupError) -> FenError {
        FenError::Position(cause)
    }
}
