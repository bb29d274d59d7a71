//! Atomic: a capture explodes both men, and every neighbour but pawns. Exploding the king wins.

use crate::{
    Bitboard, Board, Color, IllegalMove, Piece, Role, Square, attacks,
    variant::{
        Rules, VariantMove, VariantPosition,
        sink::{Sink, Tried},
    },
};

#[inline(never)]
pub(crate) fn explode(position: &mut VariantPosition, center: Square) {
    let board = *position.board();
    let blast = attacks::king(center) & board.occupied() & !board.by_role(Role::Pawn) | center;
    for square in blast {
        if let Some(Piece { color, role: Role::King }) = board.piece_at(square) {
            position.give_up_castling(color, square);
        }
        position.setup.board.set(square, None);
    }
    position.setup.castling_rooks &= !blast;
    position.promoted &= !blast;
}

/// Whether a king of `color` on `square` would touch the other, who would explode with it.
#[inline(always)]
pub(crate) fn shelters(position: &VariantPosition, color: Color, square: Square) -> bool {
    position.rules == Rules::Atomic
        && (attacks::king(square) & position.board().pieces(!color, Role::King)).any()
}

/// An explosion opens lines that no mask foresees, so each capture is tried.
#[inline(always)]
pub(crate) fn add_captures(position: &VariantPosition, sink: &mut impl Sink) {
    let (board, us) = (position.board(), position.turn());
    let men = board.by_color(us) & !board.by_role(Role::King);
    position.add_men(men, board.by_color(!us), &mut Tried(position, sink));
}

/// Refuses a capture that would cost the mover's king, even together with the other.
pub(crate) fn judge_capture(
    position: &VariantPosition,
    mv: VariantMove,
    next: &VariantPosition,
) -> Result<(), IllegalMove> {
    if mv.role() == Some(Role::King) {
        Err(IllegalMove::KingCannotCapture)
    } else if next.king(position.turn()) != position.king(position.turn()) {
        Err(IllegalMove::ExplodesOwnKing)
    } else {
        Ok(())
    }
}

#[inline(always)]
pub(crate) fn has_won(position: &VariantPosition, color: Color) -> bool {
    position.board().pieces(!color, Role::King).is_empty()
}

/// Whether the rules are these, and `color` alone is without a king.
pub(crate) fn has_lost(position: &VariantPosition, color: Color) -> bool {
    position.rules == Rules::Atomic && has_won(position, !color) && !has_won(position, color)
}

pub(crate) fn has_winning_material(board: &Board, color: Color) -> bool {
    let (kings, bishops) = (board.by_role(Role::King), board.by_role(Role::Bishop));
    let (ours, theirs) = (board.by_color(color) & !kings, board.by_color(!color) & !kings);
    if board.pieces(!color, Role::King).is_empty() {
        true
    } else if ours.is_empty() {
        false
    } else if theirs.any() {
        // Any man can be blown up beside his king, unless the two sides' bishops never meet.
        let never_meet = |shade: Bitboard| ours == bishops & shade && theirs == bishops & !shade;
        !never_meet(Bitboard::LIGHT) && !never_meet(Bitboard::DARK)
    } else {
        // A bare king must be mated, with no help from ours.
        let least = if ours == board.by_role(Role::Knight) { 3 } else { 2 };
        ours.count() >= least || (board.by_role(Role::Pawn) | board.by_role(Role::Queen)).any()
    }
}
