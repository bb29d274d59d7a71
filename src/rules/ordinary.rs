//! Resolves the ordinary moves that fill recorded games, faster than `legality` resolves any.

use super::{Move, MoveKind, Position, legality::pawn_steps};
use crate::board::{Bitboard, Role, Square, attacks};

impl Position {
    /// What [`Position::resolve`] gives, if just one `role` on `origins` can get to `to`.
    ///
    /// Declines promotion, en passant, a move that only a pin makes unique, and one that does not
    /// capture as `captures` says. Nearly all branches fold away if `role` and that are constants.
    #[inline(always)]
    pub(crate) fn resolve_ordinary(
        &self,
        role: Role,
        origins: Bitboard,
        to: Square,
        captures: bool,
    ) -> Option<Move> {
        let (us, board) = (self.turn(), self.board());
        let occupied = board.occupied();
        if occupied.contains(to) != captures || captures && board.by_color(us).contains(to) {
            return None;
        }
        let candidates = origins & board.pieces(us, role);
        let movers = match role {
            Role::Pawn if Bitboard::BACK_RANKS.contains(to) => return None,
            Role::Pawn if captures => candidates & attacks::pawn(!us, to),
            Role::Pawn => candidates & pawn_steps(us, to, occupied),
            Role::Knight => candidates & attacks::knight(to),
            Role::Bishop => candidates & attacks::diagonals(to),
            Role::Rook => unblocked(candidates & attacks::straights(to), to, occupied),
            Role::Queen => candidates & (attacks::diagonals(to) | attacks::straights(to)),
            Role::King => candidates & attacks::king(to),
        };
        let from = movers.first().filter(|_| !movers.has_several())?;
        let is_blocked = matches!(role, Role::Bishop | Role::Queen)
            && (attacks::between(to, from) & occupied).any();
        let king = if role == Role::King { to } else { self.king(us) };
        let enemies = board.by_color(!us) & !Bitboard::from(to);
        let mut leapers = attacks::pawn(us, king) & board.by_role(Role::Pawn)
            | attacks::knight(king) & board.by_role(Role::Knight);
        if role == Role::King {
            leapers |= attacks::king(king) & board.by_role(Role::King);
        }
        let sliders = attacks::diagonals(king) & board.diagonal_sliders()
            | attacks::straights(king) & board.straight_sliders();
        let checkers = leapers & enemies | unblocked(sliders & enemies, king, occupied ^ from | to);
        let is_double_step =
            role == Role::Pawn && !captures && from.index().abs_diff(to.index()) == 16;
        let kind = if is_double_step { MoveKind::DoubleStep } else { MoveKind::plain(role) };
        (!is_blocked && checkers.is_empty()).then_some(Move::new(kind, from, to))
    }
}

/// Those of `pieces` with nothing between them and `square`.
///
/// There are seldom more than two, and the table is far smaller than those of magic lookup.
#[inline(always)]
fn unblocked(pieces: Bitboard, square: Square, occupied: Bitboard) -> Bitboard {
    let if_clear = |from: Square| {
        u64::from((attacks::between(square, from) & occupied).is_empty()) << from.index()
    };
    let (mut clear, mut rest) = (0, pieces.0);
    loop {
        for _ in 0..2 {
            clear |= if_clear(Bitboard(rest).first_or_a1());
            rest &= rest.wrapping_sub(1);
        }
        if rest == 0 {
            return pieces & Bitboard(clear);
        }
    }
}
