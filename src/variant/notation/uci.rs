//! Moves as engines write them, with drops and the null move.

use std::{fmt, str::FromStr};

use crate::{
    CastlingStyle, IllegalMove, MoveError, Role, Square, UciMove,
    notation::san::syntax::drop,
    variant::{VariantMove, VariantPosition},
};

/// A move of any variant in UCI coordinates: syntax only.
///
/// ```
/// use tabiya::variant::{VariantPosition, VariantUci};
///
/// let position: VariantPosition = "k7/8/8/8/8/8/8/K7[P] w".parse()?;
/// let mv = "P@e4".parse::<VariantUci>()?.to_move(&position)?;
/// assert_eq!(position.san(mv).to_string(), "@e4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum VariantUci {
    /// A move on the board, such as `e7e8k`.
    Move(UciMove),
    /// Such as `N@f3`.
    Drop { role: Role, to: Square },
    /// `0000`
    Null,
}

impl VariantUci {
    /// The legal move, or the null move, that this names. Castling is understood in both styles.
    ///
    /// # Errors
    /// Says why there is no such move.
    pub fn to_move(&self, position: &VariantPosition) -> Result<VariantMove, IllegalMove> {
        match *self {
            Self::Move(UciMove { from, to, promotion }) => position.find_move(from, to, promotion),
            Self::Drop { role, to } => position.find_drop(role, to),
            Self::Null => Ok(VariantMove::Null),
        }
    }
}

impl VariantPosition {
    /// `mv` in UCI coordinates, with castling in this position's style.
    ///
    /// Even in the standard style, castling is written as king-takes-rook where the king goes
    /// fewer than two files, because that would read as another move.
    #[must_use]
    pub fn uci(&self, mv: VariantMove) -> VariantUci {
        let (from, to) = match mv {
            VariantMove::Normal { from, to, .. } | VariantMove::EnPassant { from, to } => {
                (from, to)
            }
            VariantMove::Castle { king, rook } => {
                let is_standard = self.castling_style == CastlingStyle::Standard;
                (king, mv.to().filter(|&to| is_standard && king.distance(to) > 1).unwrap_or(rook))
            }
            VariantMove::Drop { role, to } => return VariantUci::Drop { role, to },
            VariantMove::Null => return VariantUci::Null,
        };
        VariantUci::Move(UciMove { from, to, promotion: mv.promotion() })
    }
}

impl FromStr for VariantUci {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<VariantUci, MoveError> {
        match drop(text.as_bytes()) {
            Ok(([], (Some(role), to))) => Ok(VariantUci::Drop { role, to }),
            _ if text == "0000" => Ok(VariantUci::Null),
            _ => text.parse().map(VariantUci::Move),
        }
    }
}

impl fmt::Display for VariantUci {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(mv) => mv.fmt(f),
            Self::Drop { role, to } => f.pad(&format!("{}@{to}", role.char())),
            Self::Null => f.pad("0000"),
        }
    }
}
