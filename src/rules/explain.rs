//! Works out why a move was refused. Never on a hot path.

use super::{IllegalMove, Move, Position, castling::nearest};
use crate::board::{Bitboard, Piece, Rank, Role, Square, attacks};

impl Position {
    #[cold]
    pub(super) fn explain_move(&self, mv: Move) -> IllegalMove {
        let (role, from, to) = (mv.role(), mv.from(), mv.to());
        let found = match mv.castling_side() {
            Some(side) => self.find_castling(side),
            None => self.resolve(role, from.into(), to, mv.promotion()),
        };
        found.err().unwrap_or(IllegalMove::CannotMoveSo { role, from, to })
    }

    /// Why [`Position::resolve`] found no single move: the reason of the piece that came closest.
    #[cold]
    #[inline(never)]
    pub(super) fn explain(
        &self,
        role: Role,
        origins: Bitboard,
        to: Square,
        promotion: Option<Role>,
    ) -> IllegalMove {
        let movers = self.legal_origins(role, origins, to);
        if movers.has_several() {
            let capture = self.board().occupied().contains(to) || role == Role::Pawn;
            return IllegalMove::Ambiguous { role, origins: movers, to, capture };
        }
        if let Some(from) = movers.first() {
            return match promotion {
                None => IllegalMove::PromotionNeeded { from, to },
                Some(role) if Role::PROMOTIONS.contains(&role) => IllegalMove::NotAPromotion,
                Some(role) => IllegalMove::CannotPromoteTo { role },
            };
        }
        if let Some(from) = (self.reaching(role, to) & origins).first() {
            return self.explain_exposure(role, from, to);
        }
        let candidates = self.board().pieces(self.turn(), role) & origins;
        let aimed = candidates.into_iter().filter(|&from| self.moves_so(role, from, to)).collect();
        if let Some(from) = nearest(to, aimed) {
            return self.explain_obstacle(role, from, to);
        }
        match (candidates.first(), origins.first()) {
            (Some(from), _) if !candidates.has_several() => {
                IllegalMove::CannotMoveSo { role, from, to }
            }
            (None, Some(square)) if !origins.has_several() => match self.board().piece_at(square) {
                None => IllegalMove::NoPiece { square },
                Some(Piece { color, role }) if color != self.turn() => {
                    IllegalMove::OpponentsPiece { role, square }
                }
                Some(found) => {
                    IllegalMove::OtherPiece { expected: role, found: found.role, square }
                }
            },
            _ => IllegalMove::NoneCanReach { role, to },
        }
    }

    /// Whether the move has the right shape on an empty board.
    fn moves_so(&self, role: Role, from: Square, to: Square) -> bool {
        let us = self.turn();
        let mut reach = attacks::of(Piece::new(us, role), from, Bitboard::EMPTY);
        if role == Role::Pawn {
            let step = Bitboard::from(from).shift(us.forward());
            reach |= step | (step & Rank::Third.relative_to(us)).shift(us.forward());
        }
        reach.contains(to)
    }

    fn explain_obstacle(&self, role: Role, from: Square, to: Square) -> IllegalMove {
        let board = self.board();
        if let Some(square) = nearest(from, attacks::between(from, to) & board.occupied()) {
            return IllegalMove::Blocked { square };
        }
        match board.piece_at(to) {
            Some(_) if role == Role::Pawn && from.file() == to.file() => {
                IllegalMove::Blocked { square: to }
            }
            Some(piece) => IllegalMove::OwnPieceOnTarget { role: piece.role, square: to },
            None => self.explain_empty_capture(from, to),
        }
    }

    /// A FEN need not name an en passant square that the king's safety forbids, so look for that.
    fn explain_empty_capture(&self, from: Square, to: Square) -> IllegalMove {
        let (us, beside) = (self.turn(), Square::new(to.file(), from.rank()));
        let checkers = self.checkers_after_taking(self.king(us), from, to, beside);
        let looks_en_passant = from.rank() == Rank::Fifth.relative_to(us)
            && self.board().pieces(!us, Role::Pawn).contains(beside);
        if looks_en_passant && checkers.any() {
            self.exposure_to(checkers)
        } else {
            IllegalMove::NothingToCapture { square: to }
        }
    }

    fn explain_exposure(&self, role: Role, from: Square, to: Square) -> IllegalMove {
        let checkers = self.checkers_after(role, from, to);
        let king = self.king(self.turn());
        let pins =
            |by: &Square| attacks::between(king, *by) & self.board().occupied() == from.into();
        match checkers.into_iter().find(pins) {
            Some(by) => IllegalMove::Pinned {
                role,
                square: from,
                pinner: self.board().role_or_pawn_at(by),
                pinner_square: by,
            },
            None => self.exposure_to(checkers),
        }
    }

    pub(super) fn exposure_to(&self, checkers: Bitboard) -> IllegalMove {
        let square = checkers.first_or_a1();
        IllegalMove::KingInCheck { attacker: self.board().role_or_pawn_at(square), square }
    }
}
