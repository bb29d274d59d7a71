//! Moves as people type them.

use std::{error::Error, fmt};

use super::{San, SanMove};
use crate::{
    IllegalMove, Move, Piece, Position,
    text::{excerpt, is_dash},
};

impl Position {
    /// The legal move that a person or a program means by `text`.
    ///
    /// This takes SAN, long algebraic and UCI, in either case and with any spacing: `Nf3`, `nf3`,
    /// `e2-e4`, `E2 E4`, `0-0`, `e1g1`, `e8=Q`, `e7e8q`, `♘f3!?`. A small `b` is the pawn's file
    /// where that move is legal, and otherwise a bishop.
    ///
    /// # Errors
    /// Says that the text is no move, or why the move is illegal.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let attempts = readings(&tidied(text)).into_iter().flatten().map(|san| san.to_move(self));
        let best = attempts.min_by_key(|attempt| match attempt {
            Ok(_) | Err(IllegalMove::PromotionNeeded { .. } | IllegalMove::Ambiguous { .. }) => 0,
            // A reading for which no piece even comes into question explains the least.
            Err(IllegalMove::NoneCanReach { .. } | IllegalMove::CannotMoveSo { .. }) => 2,
            Err(_) => 1,
        });
        Ok(best.ok_or_else(|| ParseMoveError::new(text.trim()))??)
    }
}

fn tidied(text: &str) -> String {
    let plain = |character| match character {
        _ if let Some(piece) = Piece::from_symbol(character) => piece.role.char(),
        '×' => 'x',
        _ if is_dash(character) => '-',
        _ => character,
    };
    let text: String =
        text.chars().filter(|character| !character.is_whitespace()).map(plain).collect();
    text.trim_end_matches(['!', '?']).replace("e.p.", "")
}

/// What the text may mean, the likelier first. Only a leading `b` or `B` has two meanings.
fn readings(text: &str) -> [Option<San>; 2] {
    let small = text.to_ascii_lowercase();
    let plain = small.parse::<San>().ok();
    let Some(rest) = small.strip_prefix('b') else { return [plain, None] };
    let Ok(bishop) = format!("B{rest}").parse::<San>() else { return [plain, None] };
    match plain.map(|san| san.body) {
        // `B2b4` is a bishop's move, but `B2B4` and `b2b4` are coordinates first.
        _ if text.starts_with('B') && text.contains(|letter: char| letter.is_ascii_lowercase()) => {
            let is_coordinates = rest.starts_with(|rank: char| rank.is_ascii_digit());
            [Some(bishop), plain.filter(|_| is_coordinates)]
        }
        Some(SanMove::Normal { rank: Some(_), .. }) => [plain, None],
        // No pawn move is written `bb5`.
        Some(SanMove::Normal { file: Some(file), to, .. }) if file == to.file() => {
            [Some(bishop), None]
        }
        _ if text.starts_with('B') => [Some(bishop), plain],
        _ => [plain, Some(bishop)],
    }
}

/// A text does not have the form of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseMoveError {
    text: String,
}

impl ParseMoveError {
    #[cold]
    pub(crate) fn new(text: &str) -> ParseMoveError {
        ParseMoveError { text: excerpt(text) }
    }
}

impl fmt::Display for ParseMoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not a move", self.text)
    }
}

impl Error for ParseMoveError {}

/// Why a text does not name a legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not a move at all.
    Syntax(ParseMoveError),
    /// The move cannot be played.
    Illegal(IllegalMove),
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(cause) => cause.fmt(f),
            Self::Illegal(cause) => cause.fmt(f),
        }
    }
}

impl Error for MoveError {}

impl From<ParseMoveError> for MoveError {
    fn from(cause: ParseMoveError) -> MoveError {
        MoveError::Syntax(cause)
    }
}

impl From<IllegalMove> for MoveError {
    fn from(cause: IllegalMove) -> MoveError {
        MoveError::Illegal(cause)
    }
}
