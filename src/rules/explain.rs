//! Works out why a move was refused. Never on a hot path.

use super::{IllegalMove, Move, Position, castling::nearest};
use crate::board::{Bitboard, Board, Color, Piece, Rank, Role, Square, attacks};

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
            let (king, checkers) = (self.king(self.turn()), self.checkers_after(role, from, to));
            return explain_exposure(self.board(), king, checkers, role, from);
        }
        let no_victim = |from| self.explain_empty_capture(from, to);
        explain_reach(self.board(), self.turn(), role, origins, to, no_victim)
    }

    /// A FEN need not name an en passant square that the king's safety forbids, so look for that.
    fn explain_empty_capture(&self, from: Square, to: Square) -> IllegalMove {
        let (us, beside) = (self.turn(), Square::new(to.file(), from.rank()));
        let checkers = self.checkers_after_taking(self.king(us), from, to, beside);
        let looks_en_passant = from.rank() == Rank::Fifth.relative_to(us)
            && self.board().pieces(!us, Role::Pawn).contains(beside);
        if looks_en_passant && checkers.any() {
            exposure_to(self.board(), checkers)
        } else {
            IllegalMove::NothingToCapture { square: to }
        }
    }
}

/// Why no `role` of `us` on `origins` gets to `to`, whatever becomes of the king. `no_victim` speaks
/// for a pawn that would capture on an empty square.
pub(crate) fn explain_reach(
    board: &Board,
    us: Color,
    role: Role,
    origins: Bitboard,
    to: Square,
    no_victim: impl FnOnce(Square) -> IllegalMove,
) -> IllegalMove {
    let candidates = board.pieces(us, role) & origins;
    let aimed = candidates.into_iter().filter(|&from| moves_so(us, role, from, to)).collect();
    if let Some(from) = nearest(to, aimed) {
        return obstacle(board, role, from, to).unwrap_or_else(|| no_victim(from));
    }
    match (candidates.first(), origins.first()) {
        (Some(from), _) if !candidates.has_several() => {
            IllegalMove::CannotMoveSo { role, from, to }
        }
        (None, Some(square)) if !origins.has_several() => match board.piece_at(square) {
            None => IllegalMove::NoPiece { square },
            Some(Piece { color, role }) if color != us => {
                IllegalMove::OpponentsPiece { role, square }
            }
            Some(found) => IllegalMove::OtherPiece { expected: role, found: found.role, square },
        },
        _ => IllegalMove::NoneCanReach { role, to },
    }
}

/// Whether the move has the right shape on an empty board.
fn moves_so(us: Color, role: Role, from: Square, to: Square) -> bool {
    let mut reach = attacks::of(Piece::new(us, role), from, Bitboard::EMPTY);
    if role == Role::Pawn {
        let step = Bitboard::from(from).shift(us.forward());
        let near_home = Bitboard::from(Rank::Second.relative_to(us)) | Rank::Third.relative_to(us);
        reach |= step | (step & near_home).shift(us.forward());
    }
    reach.contains(to)
}

fn obstacle(board: &Board, role: Role, from: Square, to: Square) -> Option<IllegalMove> {
    if let Some(square) = nearest(from, attacks::between(from, to) & board.occupied()) {
        return Some(IllegalMove::Blocked { square });
    }
    let piece = board.piece_at(to)?;
    Some(if role == Role::Pawn && from.file() == to.file() {
        IllegalMove::Blocked { square: to }
    } else {
        IllegalMove::OwnPieceOnTarget { role: piece.role, square: to }
    })
}

/// Why the `role` on `from` may not make a move that leaves `checkers` attacking its `king`.
pub(crate) fn explain_exposure(
    board: &Board,
    king: Square,
    checkers: Bitboard,
    role: Role,
    from: Square,
) -> IllegalMove {
    let pins = |by: &Square| attacks::between(king, *by) & board.occupied() == from.into();
    match checkers.into_iter().find(pins) {
        Some(by) => IllegalMove::Pinned {
            role,
            square: from,
            pinner: board.role_or_pawn_at(by),
            pinner_square: by,
        },
        None => exposure_to(board, checkers),
    }
}

pub(crate) fn exposure_to(board: &Board, checkers: Bitboard) -> IllegalMove {
    let square = checkers.first_or_a1();
    IllegalMove::KingInCheck { attacker: board.role_or_pawn_at(square), square }
}
