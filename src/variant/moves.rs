//! The moves of the general position.

use crate::{CastlingSide, Role, Square};

/// A move, as handed out by a [`VariantPosition`](super::VariantPosition).
///
/// For notation, see [`san`](super::VariantPosition::san) and [`uci`](super::VariantPosition::uci).
///
/// ```
/// use tabiya::{Role, Square, variant::{VariantMove, VariantPosition}};
///
/// let position: VariantPosition = "k7/8/8/8/8/8/8/K7[N] w".parse()?;
/// assert_eq!(position.parse_move("N@f3")?, VariantMove::Drop { role: Role::Knight, to: Square::F3 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum VariantMove {
    /// A move or a capture on the board.
    Normal { role: Role, from: Square, to: Square, promotion: Option<Role> },
    /// A pawn's capture en passant.
    EnPassant { from: Square, to: Square },
    /// Castling, by the squares where the king and the rook start.
    Castle { king: Square, rook: Square },
    /// A piece from the pocket.
    Drop { role: Role, to: Square },
    /// Only hands over the turn. It is never legal, but analysis has it.
    Null,
}

impl VariantMove {
    /// The kind of piece that moves: the pawn in a promotion, the king in castling.
    #[inline(always)]
    #[must_use]
    pub fn role(self) -> Option<Role> {
        match self {
            Self::Normal { role, .. } | Self::Drop { role, .. } => Some(role),
            Self::EnPassant { .. } => Some(Role::Pawn),
            Self::Castle { .. } => Some(Role::King),
            Self::Null => None,
        }
    }

    /// Where the piece starts, if on the board.
    #[inline(always)]
    #[must_use]
    pub fn from(self) -> Option<Square> {
        match self {
            Self::Normal { from, .. } | Self::EnPassant { from, .. } => Some(from),
            Self::Castle { king, .. } => Some(king),
            Self::Drop { .. } | Self::Null => None,
        }
    }

    /// Where the piece lands: in castling, the king.
    #[inline(always)]
    #[must_use]
    pub fn to(self) -> Option<Square> {
        match self {
            Self::Normal { to, .. } | Self::EnPassant { to, .. } | Self::Drop { to, .. } => {
                Some(to)
            }
            Self::Castle { king, rook } => {
                let file = CastlingSide::of_rook(king, rook).target_files().0;
                Some(Square::new(file, king.rank()))
            }
            Self::Null => None,
        }
    }

    /// What the pawn becomes.
    #[inline(always)]
    #[must_use]
    pub fn promotion(self) -> Option<Role> {
        if let Self::Normal { promotion, .. } = self { promotion } else { None }
    }

    /// The side on which the king castles.
    #[inline(always)]
    #[must_use]
    pub fn castling_side(self) -> Option<CastlingSide> {
        let Self::Castle { king, rook } = self else { return None };
        Some(CastlingSide::of_rook(king, rook))
    }
}
