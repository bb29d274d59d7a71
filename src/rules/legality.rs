//! Judges single moves, working back from the target instead of generating every move.

use super::{CastlingSide, IllegalMove, Move, MoveKind, Position};
use crate::board::{Bitboard, Color, Piece, Rank, Role, Square, attacks};

impl Position {
    /// Whether `mv` is among the legal moves, wherever it came from.
    #[inline]
    #[must_use]
    pub fn is_legal(&self, mv: Move) -> bool {
        if let Some(side) = mv.castling_side() {
            return self.find_castling(side) == Ok(mv);
        }
        self.reaching(mv.role(), mv.to()).contains(mv.from())
            && self.compose(mv.role(), mv.from(), mv.to(), mv.promotion()) == Some(mv)
            && self.checkers_after(mv.role(), mv.from(), mv.to()).is_empty()
    }

    /// The legal move between two squares.
    ///
    /// Castling is the king's move onto its own rook, or to its target two or more files away.
    ///
    /// # Errors
    /// Says why there is no such move.
    pub fn find_move(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, IllegalMove> {
        let piece = self.board().piece_at(from).ok_or(IllegalMove::NoPiece { square: from })?;
        if piece.color != self.turn() {
            return Err(IllegalMove::OpponentsPiece { role: piece.role, square: from });
        }
        let side = CastlingSide::of_rook(from, to);
        let castles = piece.role == Role::King
            && promotion.is_none()
            && from.rank() == piece.color.back_rank()
            && (self.castling_rook(piece.color, side) == Some(to)
                || to == side.king_target(piece.color) && from.distance(to) > 1);
        if castles {
            self.find_castling(side)
        } else {
            self.resolve(piece.role, from.into(), to, promotion)
        }
    }

    /// The one legal move, castling aside, by a `role` on one of `origins` to `to`.
    #[inline(always)]
    pub(crate) fn resolve(
        &self,
        role: Role,
        origins: Bitboard,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, IllegalMove> {
        let movers = self.legal_origins(role, origins, to);
        if movers.any()
            && !movers.has_several()
            && let Some(mv) = self.compose(role, movers.first_or_a1(), to, promotion)
        {
            return Ok(mv);
        }
        Err(self.explain(role, origins, to, promotion))
    }

    /// Those of `origins` from which a `role` can legally go to `to`.
    #[inline(always)]
    pub(crate) fn legal_origins(&self, role: Role, origins: Bitboard, to: Square) -> Bitboard {
        let mut movers = self.reaching(role, to) & origins;
        for from in movers {
            if self.checkers_after(role, from, to).any() {
                movers ^= from;
            }
        }
        movers
    }

    /// Our pieces of `role` that could go to `to` if the king did not matter.
    #[inline(always)]
    pub(super) fn reaching(&self, role: Role, to: Square) -> Bitboard {
        let (us, board) = (self.turn(), self.board());
        let origins = if board.by_color(us).contains(to) {
            Bitboard::EMPTY
        } else if role != Role::Pawn
            || board.occupied().contains(to)
            || self.en_passant() == Some(to)
        {
            attacks::of(Piece::new(!us, role), to, board.occupied())
        } else {
            pawn_steps(us, to, board.occupied())
        };
        origins & board.pieces(us, role)
    }

    /// Encodes a move that reaches its target, unless the promotion is missing or out of place.
    #[inline(always)]
    fn compose(
        &self,
        role: Role,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Option<Move> {
        let promotes = role == Role::Pawn && Bitboard::BACK_RANKS.contains(to);
        let kind = match promotion {
            Some(promotion) if promotes => MoveKind::promotion(promotion)?,
            Some(_) => return None,
            None if promotes => return None,
            None if role != Role::Pawn => MoveKind::plain(role),
            None if from.index().abs_diff(to.index()) == 16 => MoveKind::DoubleStep,
            None if self.en_passant() == Some(to) => MoveKind::EnPassant,
            None => MoveKind::Pawn,
        };
        Some(Move::new(kind, from, to))
    }

    /// The enemy pieces that would attack our king after a move that reaches its target.
    #[inline(always)]
    pub(super) fn checkers_after(&self, role: Role, from: Square, to: Square) -> Bitboard {
        let is_en_passant = self.en_passant() == Some(to) && role == Role::Pawn;
        let taken = if is_en_passant { Square::new(to.file(), from.rank()) } else { to };
        let king = if role == Role::King { to } else { self.king(self.turn()) };
        self.checkers_after_taking(king, from, to, taken)
    }

    #[inline(always)]
    pub(super) fn checkers_after_taking(
        &self,
        king: Square,
        from: Square,
        to: Square,
        taken: Square,
    ) -> Bitboard {
        let survivors = !Bitboard::from(taken);
        let occupied = (self.board().occupied() ^ from) & survivors | to;
        self.board().attackers(king, !self.turn(), occupied) & survivors
    }

    /// The pawns that can legally take the one that has just passed `to`.
    #[inline(always)]
    pub(super) fn en_passant_capturers(&self, to: Square) -> Bitboard {
        let us = self.turn();
        let mut pawns = attacks::pawn(!us, to) & self.board().pieces(us, Role::Pawn);
        for from in pawns {
            let taken = Square::new(to.file(), from.rank());
            if self.checkers_after_taking(self.king(us), from, to, taken).any() {
                pawns ^= from;
            }
        }
        pawns
    }
}

/// Where a pawn that steps to `to` may stand, and perhaps a back rank, where none does.
#[inline(always)]
fn pawn_steps(us: Color, to: Square, occupied: Bitboard) -> Bitboard {
    let rotation = 56 - 48 * us.index() as u32;
    let back = |squares: Bitboard| Bitboard(squares.0.rotate_left(rotation));
    let behind = back(to.into());
    behind | back(behind & !occupied & Rank::Third.relative_to(us))
}
