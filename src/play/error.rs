//! What a match refuses.

use std::{error::Error, fmt};

use crate::IllegalMove;

/// Why a [`Match`](super::Match) refused an action, or a recorded game cannot become one.
///
/// ```
/// use tabiya::{Position, pgn::GameTree, play::{Match, MatchError}};
///
/// let refusal = Match::new(Position::default()).accept_draw().unwrap_err();
/// assert_eq!(refusal, MatchError::NoOffer);
/// assert_eq!(refusal.to_string(), "no draw has been offered");
///
/// let lesson: GameTree = "1. e4 -- 2. d4 *".parse()?;
/// assert_eq!(Match::try_from(&lesson), Err(MatchError::NullMove));
/// # Ok::<(), tabiya::pgn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MatchError {
    /// The game has ended.
    GameOver,
    /// The move breaks the rules.
    Illegal(IllegalMove),
    /// No move has been made.
    NothingToUndo,
    /// No move has been taken back.
    NothingToRedo,
    /// Nobody has offered a draw.
    NoOffer,
    /// Neither threefold repetition nor the fifty-move rule applies.
    NothingToClaim,
    /// A side passes in the main line of a recorded game.
    NullMove,
    /// The tag of this name, in a save, has a value that makes no sense.
    Tag(&'static str),
    /// A save has a version of the format that is newer than this crate.
    LaterVersion,
}

impl fmt::Display for MatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Illegal(cause) => return cause.fmt(f),
            Self::Tag(name) => return write!(f, "the {name} tag cannot be read"),
            Self::GameOver => "the game is over",
            Self::NothingToUndo => "there is no move to take back",
            Self::NothingToRedo => "there is no move to play again",
            Self::NothingToClaim => "there is no draw to claim",
            Self::NoOffer => "no draw has been offered",
            Self::NullMove => "the game has a null move",
            Self::LaterVersion => "it was saved by a later version of tabiya",
        })
    }
}

impl Error for MatchError {}
