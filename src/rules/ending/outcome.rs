//! The ways in which a game can end.

use std::fmt;

use crate::Color;

/// How a game ended. `Display` gives a phrase such as `white wins by checkmate`.
///
/// ```
/// use tabiya::{Color, Game, Outcome, Position, WinReason};
///
/// let game = Game::new("R3k3/8/4K3/8/8/8/8/8 b - -".parse::<Position>()?);
/// assert_eq!(game.outcome(), Some(Outcome::Win(Color::White, WinReason::Checkmate)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Outcome {
    /// This side won.
    Win(Color, WinReason),
    /// Neither side won.
    Draw(DrawReason),
}

impl Outcome {
    /// The side that won, unless it is a draw.
    #[must_use]
    pub fn winner(self) -> Option<Color> {
        match self {
            Outcome::Win(winner, _) => Some(winner),
            Outcome::Draw(_) => None,
        }
    }
}

/// Why a game was won.
///
/// ```
/// use tabiya::{Color, Outcome, WinReason};
///
/// let outcome = Outcome::Win(Color::Black, WinReason::Resignation);
/// assert_eq!(outcome.to_string(), "black wins by resignation");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum WinReason {
    /// The loser was mated.
    Checkmate,
    /// The loser gave up.
    Resignation,
    /// The loser's flag fell.
    Timeout,
    /// Atomic: the loser's king exploded.
    Explosion,
    /// Antichess: the winner lost every man.
    NoMenLeft,
    /// Antichess: a side had no move.
    Stalemate,
    /// Three-check: the winner gave the third check.
    ThirdCheck,
    /// King of the Hill: the winner's king reached the centre.
    Hill,
    /// Horde: the loser lost every man.
    AllCaptured,
    /// Racing Kings: only the winner's king reached the eighth rank.
    Race,
}

/// Why a game was drawn.
///
/// ```
/// use tabiya::{DrawReason, Game, Outcome, Position};
///
/// let game = Game::new("k7/2Q5/8/8/8/8/8/K7 b - -".parse::<Position>()?);
/// assert_eq!(game.outcome(), Some(Outcome::Draw(DrawReason::Stalemate)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum DrawReason {
    /// The side to move had no move and was not in check.
    Stalemate,
    /// Neither side could mate.
    InsufficientMaterial,
    /// A position stood five times.
    FivefoldRepetition,
    /// Each side made 75 moves without a capture or a pawn move.
    SeventyFiveMoves,
    /// Claimed when a position stood three times.
    ThreefoldRepetition,
    /// Claimed after each side made 50 moves without a capture or a pawn move.
    FiftyMoves,
    /// The players agreed.
    Agreement,
    /// A flag fell, but the other side could not have mated.
    TimeoutWithoutMatingMaterial,
    /// Racing Kings: both kings reached the eighth rank.
    TiedRace,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Win(winner, reason) => write!(f, "{winner} wins by {reason}"),
            Outcome::Draw(reason) => write!(f, "draw by {reason}"),
        }
    }
}

impl fmt::Display for WinReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            WinReason::Checkmate => "checkmate",
            WinReason::Resignation => "resignation",
            WinReason::Timeout => "timeout",
            WinReason::Explosion => "exploding the king",
            WinReason::NoMenLeft => "losing every man",
            WinReason::Stalemate => "stalemate",
            WinReason::ThirdCheck => "the third check",
            WinReason::Hill => "reaching the hill",
            WinReason::AllCaptured => "capturing every man",
            WinReason::Race => "finishing the race first",
        })
    }
}

impl fmt::Display for DrawReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            DrawReason::Stalemate => "stalemate",
            DrawReason::InsufficientMaterial => "insufficient material",
            DrawReason::FivefoldRepetition => "fivefold repetition",
            DrawReason::SeventyFiveMoves => "the 75-move rule",
            DrawReason::ThreefoldRepetition => "threefold repetition",
            DrawReason::FiftyMoves => "the fifty-move rule",
            DrawReason::Agreement => "agreement",
            DrawReason::TimeoutWithoutMatingMaterial => "timeout against insufficient material",
            DrawReason::TiedRace => "a tied race",
        })
    }
}
