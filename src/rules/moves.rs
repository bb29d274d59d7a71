//! A move in sixteen bits.

use std::{fmt, num::NonZeroU16};

use super::CastlingSide;
use crate::board::{Role, Square};
use crate::text::ShortText;

/// What moves, and how. Knowing the role spares every later step a look at the board.
///
/// [`Move::pack`] promises these numbers for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    Pawn = 1,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    DoubleStep,
    EnPassant,
    CastleKingside,
    CastleQueenside,
    PromoteKnight,
    PromoteBishop,
    PromoteRook,
    PromoteQueen,
}

impl MoveKind {
    /// An ordinary move or capture by `role`.
    #[inline(always)]
    pub(crate) const fn plain(role: Role) -> MoveKind {
        use MoveKind::*;
        match role {
            Role::Pawn => Pawn,
            Role::Knight => Knight,
            Role::Bishop => Bishop,
            Role::Rook => Rook,
            Role::Queen => Queen,
            Role::King => King,
        }
    }

    #[inline(always)]
    pub(crate) const fn promotion(role: Role) -> Option<MoveKind> {
        match role {
            Role::Knight => Some(MoveKind::PromoteKnight),
            Role::Bishop => Some(MoveKind::PromoteBishop),
            Role::Rook => Some(MoveKind::PromoteRook),
            Role::Queen => Some(MoveKind::PromoteQueen),
            Role::Pawn | Role::King => None,
        }
    }

    #[inline(always)]
    pub(crate) const fn castling(side: CastlingSide) -> MoveKind {
        match side {
            CastlingSide::King => MoveKind::CastleKingside,
            CastlingSide::Queen => MoveKind::CastleQueenside,
        }
    }
}

/// A move, as handed out by a [`Position`](crate::Position).
///
/// Castling is a move of the king to the `c` or `g` file, in Chess960 too, where the king may even
/// stay on its square. `Display` shows coordinates, such as `e7e8q`, but `O-O` or `O-O-O` where the
/// king goes fewer than two files. For notation, see [`Position::san`](crate::Position::san) and
/// [`Position::uci`](crate::Position::uci). Moves can be sorted, but their order has no meaning.
///
/// ```
/// use tabiya::{Position, Role, Square};
///
/// let mv = Position::default().find_move(Square::G1, Square::F3, None)?;
/// assert_eq!((mv.role(), mv.from(), mv.to()), (Role::Knight, Square::G1, Square::F3));
/// assert_eq!(mv.to_string(), "g1f3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Move(NonZeroU16);

impl Move {
    #[inline(always)]
    pub(crate) const fn new(kind: MoveKind, from: Square, to: Square) -> Move {
        // No kind is 0, which the compiler sees, so the fallback costs nothing.
        match NonZeroU16::new((kind as u16) << 12 | (from as u16) << 6 | to as u16) {
            Some(bits) => Move(bits),
            None => Move(NonZeroU16::MAX),
        }
    }

    /// The move to `to` of a pawn that adds `stride` to the number of its square.
    #[inline(always)]
    pub(super) fn of_pawn(kind: MoveKind, stride: i8, to: Square) -> Move {
        // The target counts once as itself, and 64 times as the origin, less the stride.
        let first = ((kind as u16) << 12).wrapping_add_signed(-64 * i16::from(stride));
        Move(NonZeroU16::new(first + 65 * to as u16).unwrap_or(NonZeroU16::MAX))
    }

    /// The inverse of [`Move::bits`]. Whether the move is legal anywhere is for `is_legal` to say.
    #[inline(always)]
    pub(crate) fn from_bits(bits: u16) -> Option<Move> {
        NonZeroU16::new(bits).filter(|_| (1..15).contains(&(bits >> 12))).map(Move)
    }

    /// A move of the same kind between other squares.
    #[inline]
    pub(super) fn with_squares(self, from: Square, to: Square) -> Move {
        let bits = self.bits() & 0xf000 | (from as u16) << 6 | to as u16;
        Move::from_bits(bits).unwrap_or(self)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        self.0.get()
    }

    #[inline(always)]
    pub(crate) const fn is(self, kind: MoveKind) -> bool {
        self.bits() >> 12 == kind as u16
    }

    /// Whether it is castling, en passant or a promotion.
    #[inline(always)]
    pub(crate) const fn is_special(self) -> bool {
        self.bits() >> 12 > MoveKind::DoubleStep as u16
    }

    /// Where the piece starts.
    #[inline(always)]
    #[must_use]
    pub const fn from(self) -> Square {
        Square::from_low_bits((self.bits() >> 6) as u8)
    }

    /// Where the piece lands.
    #[inline(always)]
    #[must_use]
    pub const fn to(self) -> Square {
        Square::from_low_bits(self.bits() as u8)
    }

    /// The kind of piece that moves: the pawn in a promotion, the king in castling.
    #[inline(always)]
    #[must_use]
    pub const fn role(self) -> Role {
        use Role::{Bishop as B, King as K, Knight as N, Pawn as P, Queen as Q, Rook as R};
        // Behind a reference, or it would be built on the stack at each call.
        const ROLES: &[Role; 16] = &[P, P, N, B, R, Q, K, P, P, K, K, P, P, P, P, P];
        ROLES[(self.bits() >> 12) as usize]
    }

    /// What the pawn becomes.
    #[inline(always)]
    #[must_use]
    pub const fn promotion(self) -> Option<Role> {
        match self.bits() >> 12 {
            ..11 => None,
            11 => Some(Role::Knight),
            12 => Some(Role::Bishop),
            13 => Some(Role::Rook),
            _ => Some(Role::Queen),
        }
    }

    /// The side on which the king castles.
    #[inline(always)]
    #[must_use]
    pub const fn castling_side(self) -> Option<CastlingSide> {
        if self.is(MoveKind::CastleKingside) {
            Some(CastlingSide::King)
        } else if self.is(MoveKind::CastleQueenside) {
            Some(CastlingSide::Queen)
        } else {
            None
        }
    }

    /// Whether it spans two squares or more. Castling that does not would read as a king's step.
    #[inline]
    pub(crate) fn goes_far(self) -> bool {
        self.from().distance(self.to()) > 1
    }

    /// Whether a pawn captures en passant.
    #[inline(always)]
    #[must_use]
    pub const fn is_en_passant(self) -> bool {
        self.is(MoveKind::EnPassant)
    }

    /// The square that a double step crosses.
    #[inline(always)]
    pub(super) const fn passed_square(self) -> Square {
        Square::from_low_bits(self.to() as u8 ^ 8)
    }

    /// The square of the pawn that an en passant capture takes.
    #[inline(always)]
    pub(crate) const fn en_passant_victim(self) -> Square {
        Square::new(self.to().file(), self.from().rank())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.castling_side().filter(|_| !self.goes_far()) {
            Some(side) => f.pad(side.notation()),
            None => f.pad(&coordinates(self.from(), self.to(), self.promotion()).to_str()),
        }
    }
}

/// Such as `e7e8q`, without the cost of a formatter.
#[inline]
pub(crate) fn coordinates(from: Square, to: Square, promotion: Option<Role>) -> ShortText {
    let letter = promotion.unwrap_or(Role::Pawn).char().to_ascii_lowercase();
    from.before(to.before(ShortText::default().after_if(promotion.is_some(), letter)))
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let castles = if self.castling_side().is_some() { ", castling" } else { "" };
        write!(f, "Move({} {self}{castles})", self.role())
    }
}
