//! Castling, by the Chess960 rules that include the standard ones.

use std::fmt;

use super::{IllegalMove, Move, MoveKind, Position};
use crate::board::{Bitboard, Color, File, Square, attacks};

/// The side of the king on which it castles.
///
/// ```
/// use tabiya::{CastlingSide, Color, Position, Square};
///
/// let position: Position = "r3k3/8/8/8/8/8/8/4K2R w Kq -".parse()?;
/// assert_eq!(position.castling_rook(Color::Black, CastlingSide::Queen), Some(Square::A8));
/// assert_eq!(position.find_castling(CastlingSide::King)?.to(), Square::G1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingSide {
    /// Toward the `h` file: `O-O`.
    King,
    /// Toward the `a` file: `O-O-O`.
    Queen,
}

impl CastlingSide {
    /// Kingside, then queenside.
    pub const ALL: [CastlingSide; 2] = [CastlingSide::King, CastlingSide::Queen];

    /// Where the king lands.
    #[inline(always)]
    #[must_use]
    pub fn king_target(self, color: Color) -> Square {
        Square::new(if self == CastlingSide::King { File::G } else { File::C }, color.back_rank())
    }

    /// Where the rook lands.
    #[inline(always)]
    #[must_use]
    pub fn rook_target(self, color: Color) -> Square {
        Square::new(if self == CastlingSide::King { File::F } else { File::D }, color.back_rank())
    }

    #[inline(always)]
    pub(crate) fn notation(self) -> &'static str {
        if self == CastlingSide::King { "O-O" } else { "O-O-O" }
    }

    /// Where the rook starts in standard chess.
    pub(crate) fn corner(self, color: Color) -> Square {
        Square::new(if self == CastlingSide::King { File::H } else { File::A }, color.back_rank())
    }

    #[inline(always)]
    pub(crate) fn of_rook(king: Square, rook: Square) -> CastlingSide {
        if rook > king { CastlingSide::King } else { CastlingSide::Queen }
    }

    /// The squares numbered on this side of `king`; meaningful within its rank.
    #[inline(always)]
    pub(crate) fn beyond(self, king: Square) -> Bitboard {
        match self {
            CastlingSide::King => Bitboard(!1 << king.index()),
            CastlingSide::Queen => Bitboard((1 << king.index()) - 1),
        }
    }

    /// Of `rooks`, the one on the king's rank that is farthest out on this side.
    pub(crate) fn outermost(self, king: Square, rooks: Bitboard) -> Option<Square> {
        let rooks = rooks & king.rank() & self.beyond(king);
        if self == CastlingSide::King { rooks.last() } else { rooks.first() }
    }
}

/// `kingside` or `queenside`.
impl fmt::Display for CastlingSide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == CastlingSide::King { "kingside" } else { "queenside" })
    }
}

/// The squares that one castling move concerns.
struct CastlingPath {
    mv: Move,
    /// Must hold nothing but the king and the rook themselves.
    vacant: Bitboard,
    /// What the king crosses or lands on.
    crossed: Bitboard,
}

impl CastlingPath {
    #[inline(always)]
    fn new(color: Color, side: CastlingSide, king: Square, rook: Square) -> CastlingPath {
        let (king_to, rook_to) = (side.king_target(color), side.rook_target(color));
        let crossed = attacks::between(king, king_to) | king_to;
        let vacant =
            (crossed | attacks::between(rook, rook_to) | rook_to) & !(Bitboard::from(king) | rook);
        CastlingPath { mv: Move::new(MoveKind::castling(side), king, king_to), vacant, crossed }
    }
}

/// Reports the castling moves of `us`, who is to move and not in check.
#[inline(always)]
pub(super) fn legal_castlings(
    position: &Position,
    us: Color,
    threats: Bitboard,
    pinned: Bitboard,
    mut report: impl FnMut(Move),
) {
    let (king, occupied) = (position.king(us), position.board().occupied());
    // In Chess960 the rook itself may be all that shields the king.
    for rook in position.castling_rooks() & us.back_rank() & !pinned {
        if (attacks::between(king, rook) & occupied).is_empty() {
            let path = CastlingPath::new(us, CastlingSide::of_rook(king, rook), king, rook);
            if (path.vacant & occupied | path.crossed & threats).is_empty() {
                report(path.mv);
            }
        }
    }
}

impl Position {
    /// The rook with which `color` keeps the right to castle on `side`.
    #[inline(always)]
    #[must_use]
    pub fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        (self.castling_rooks() & color.back_rank() & side.beyond(self.king(color))).first()
    }

    /// Whether a castling right belongs to a king or rook off its standard square.
    #[must_use]
    pub fn needs_chess960(&self) -> bool {
        Color::ALL.into_iter().any(|color| {
            CastlingSide::ALL.into_iter().any(|side| {
                self.castling_rook(color, side).is_some_and(|rook| {
                    rook != side.corner(color) || self.king(color).file() != File::E
                })
            })
        })
    }

    /// The move that castles on `side`.
    ///
    /// # Errors
    /// Says why the side to move cannot.
    #[inline]
    pub fn find_castling(&self, side: CastlingSide) -> Result<Move, IllegalMove> {
        let (us, board) = (self.turn(), self.board());
        let rook = self.castling_rook(us, side).ok_or(IllegalMove::CastlingRightLost { side })?;
        let king = self.king(us);
        let path = CastlingPath::new(us, side, king, rook);
        if let Some(square) = nearest(king, path.vacant & board.occupied()) {
            return Err(IllegalMove::Blocked { square });
        }
        if self.is_check() {
            return Err(IllegalMove::CastlingOutOfCheck);
        }
        // In Chess960 the rook itself may be all that shields the king's target.
        let occupied = board.occupied() ^ king ^ rook;
        let attacked =
            path.crossed.into_iter().filter(|&at| board.attackers(at, !us, occupied).any());
        match nearest(king, attacked.collect()) {
            None => Ok(path.mv),
            Some(square) if square != path.mv.to() => {
                Err(IllegalMove::CastlingThroughCheck { square })
            }
            Some(square) => Err(self.exposure_to(board.attackers(square, !us, occupied))),
        }
    }
}

/// Of `squares`, the closest to `origin`.
pub(super) fn nearest(origin: Square, squares: Bitboard) -> Option<Square> {
    squares.into_iter().min_by_key(|&square| origin.distance(square))
}
