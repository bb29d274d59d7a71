//! Castling, by the Chess960 rules that include the standard ones.

use std::fmt;

use super::{IllegalMove, Move, MoveKind, Position, explain::exposure_to};
use crate::board::{Bitboard, Color, File, Square};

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
        Square::new(self.target_files().0, color.back_rank())
    }

    /// Where the rook lands.
    #[inline(always)]
    #[must_use]
    pub fn rook_target(self, color: Color) -> Square {
        Square::new(self.target_files().1, color.back_rank())
    }

    /// Where the king and the rook land.
    #[inline(always)]
    pub(crate) const fn target_files(self) -> (File, File) {
        match self {
            CastlingSide::King => (File::G, File::F),
            CastlingSide::Queen => (File::C, File::D),
        }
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

/// The files that one castling move concerns, each as a bit.
#[derive(Clone, Copy)]
struct CastlingPath {
    /// What the king and the rook cross or land on, but for their own squares.
    vacant: u8,
    /// What the king crosses or lands on.
    crossed: u8,
}

impl CastlingPath {
    #[inline(always)]
    fn of(king: Square, rook: Square) -> CastlingPath {
        static PATHS: [CastlingPath; 64] = {
            let (mut paths, mut index) = ([CastlingPath { vacant: 0, crossed: 0 }; 64], 0);
            while index < 64 {
                paths[index] = CastlingPath::new(File::ALL[index / 8], File::ALL[index % 8]);
                index += 1;
            }
            paths
        };
        PATHS[8 * king.file().index() + rook.file().index()]
    }

    const fn new(king: File, rook: File) -> CastlingPath {
        const fn way(from: File, to: File) -> u8 {
            let (from, to) = (1_u8 << from.index(), 1_u8 << to.index());
            from.abs_diff(to) & !from | to
        }
        let side =
            if rook.index() > king.index() { CastlingSide::King } else { CastlingSide::Queen };
        let (king_to, rook_to) = side.target_files();
        let crossed = way(king, king_to);
        let vacant = (crossed | way(rook, rook_to)) & !(1 << king.index() | 1 << rook.index());
        CastlingPath { vacant, crossed }
    }
}

#[inline(always)]
fn on_back_rank(color: Color, files: u8) -> Bitboard {
    Bitboard(u64::from(files) << (8 * color.back_rank().index()))
}

#[inline(always)]
fn castling_move(color: Color, side: CastlingSide, king: Square) -> Move {
    Move::new(MoveKind::castling(side), king, side.king_target(color))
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
    let files = |squares: Bitboard| (squares.0 >> (8 * us.back_rank().index())) as u8;
    // In Chess960 the rook itself may be all that shields the king.
    for rook in position.castling_rooks() & us.back_rank() & !pinned {
        let path = CastlingPath::of(king, rook);
        if path.vacant & files(occupied) | path.crossed & files(threats) == 0 {
            report(castling_move(us, CastlingSide::of_rook(king, rook), king));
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
        let (path, mv) = (CastlingPath::of(king, rook), castling_move(us, side, king));
        if let Some(square) = nearest(king, on_back_rank(us, path.vacant) & board.occupied()) {
            return Err(IllegalMove::Blocked { square });
        }
        let enemies = board.by_color(!us);
        if self.is_attacked(king, enemies, board.occupied()) {
            return Err(IllegalMove::CastlingOutOfCheck);
        }
        // In Chess960 the rook itself may be all that shields the king's target.
        let occupied = board.occupied() ^ king ^ rook;
        let attacked = on_back_rank(us, path.crossed)
            .into_iter()
            .filter(|&at| self.is_attacked(at, enemies, occupied));
        match nearest(king, attacked.collect()) {
            None => Ok(mv),
            Some(square) if square != mv.to() => Err(IllegalMove::CastlingThroughCheck { square }),
            Some(square) => Err(exposure_to(board, board.attackers(square, !us, occupied))),
        }
    }
}

/// Of `squares`, the closest to `origin`.
pub(crate) fn nearest(origin: Square, squares: Bitboard) -> Option<Square> {
    squares.into_iter().min_by_key(|&square| origin.distance(square))
}
