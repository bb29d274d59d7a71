//! Moves as engines write them.

use std::{fmt, str::FromStr};

use nom::{Parser, combinator::opt};

use super::{
    CastlingStyle, MoveError,
    san::syntax::{role, square},
};
use crate::{IllegalMove, Move, Position, Role, Square, rules::coordinates};

/// A move in the coordinates of the Universal Chess Interface, such as `e7e8q`: syntax only.
///
/// The protocol's null move, `0000`, is no `UciMove`.
///
/// ```
/// use tabiya::{CastlingStyle, Position, UciMove};
///
/// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
/// let castling = "e1g1".parse::<UciMove>()?.to_move(&position)?;
/// assert_eq!(position.uci(castling, CastlingStyle::Chess960).to_string(), "e1h1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UciMove {
    /// The origin.
    pub from: Square,
    /// The target; for castling, the king's target or the rook's square.
    pub to: Square,
    /// What the pawn becomes.
    pub promotion: Option<Role>,
}

impl UciMove {
    /// The legal move that this names. Castling is understood in both styles.
    ///
    /// # Errors
    /// Says why there is no such move.
    pub fn to_move(&self, position: &Position) -> Result<Move, IllegalMove> {
        position.find_move(self.from, self.to, self.promotion)
    }
}

impl Position {
    /// The style that this position needs: Chess960 only if [`Position::needs_chess960`].
    #[must_use]
    pub fn castling_style(&self) -> CastlingStyle {
        if self.needs_chess960() { CastlingStyle::Chess960 } else { CastlingStyle::Standard }
    }

    /// The legal move `mv` in UCI coordinates.
    ///
    /// Even in the standard style, castling is written as king-takes-rook where the king goes
    /// fewer than two files, because that would read as another move.
    #[inline]
    #[must_use]
    pub fn uci(&self, mv: Move, style: CastlingStyle) -> UciMove {
        let rook = mv.castling_side().and_then(|side| self.castling_rook(self.turn(), side));
        let names_rook = style == CastlingStyle::Chess960 || !mv.goes_far();
        UciMove {
            from: mv.from(),
            to: rook.filter(|_| names_rook).unwrap_or(mv.to()),
            promotion: mv.promotion(),
        }
    }
}

impl FromStr for UciMove {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<UciMove, MoveError> {
        match (square, square, opt(role)).parse(text.as_bytes()) {
            Ok(([], (from, to, promotion))) => Ok(UciMove { from, to, promotion }),
            _ => Err(MoveError::syntax(text)),
        }
    }
}

impl fmt::Display for UciMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&coordinates(self.from, self.to, self.promotion).to_str())
    }
}
