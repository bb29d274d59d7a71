//! Crazyhouse: a captured piece goes to the captor's pocket, and may be dropped in place of a move.

use crate::{
    Bitboard, Color, IllegalMove, Piece, Role, Square,
    variant::{Rules, VariantMove, VariantPosition, sink::Sink},
};

const DROPPED: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// Gives the side to move the `role` that it takes on `square`, or the pawn that this once was.
#[inline(always)]
pub(crate) fn pocket(position: &mut VariantPosition, role: Role, square: Square) {
    let role = if position.promoted.contains(square) { Role::Pawn } else { role };
    let held = &mut position.pockets[Piece::new(position.setup.turn, role)];
    *held = held.saturating_add(1);
}

#[inline(always)]
pub(crate) fn drop(position: &mut VariantPosition, role: Role, to: Square) {
    let piece = Piece::new(position.turn(), role);
    position.pockets[piece] = position.pockets[piece].saturating_sub(1);
    position.setup.board.toggle(piece, to.into());
    position.setup.castling_rooks &= !Bitboard::from(to);
    position.promoted &= !Bitboard::from(to);
    if role == Role::Pawn {
        position.setup.halfmove_clock = 0;
    }
}

#[inline(always)]
pub(crate) fn add_drops(position: &VariantPosition, targets: Bitboard, sink: &mut impl Sink) {
    if position.rules != Rules::Crazyhouse {
        return;
    }
    let empty = targets & !position.board().occupied();
    for role in DROPPED {
        if position.pockets[Piece::new(position.turn(), role)] > 0 {
            let targets = if role == Role::Pawn { empty & !Bitboard::BACK_RANKS } else { empty };
            sink.add(targets, |to| VariantMove::Drop { role, to });
        }
    }
}

/// Whether a drop is pseudo-legal.
pub(crate) fn judge_drop(
    position: &VariantPosition,
    role: Role,
    to: Square,
) -> Result<(), IllegalMove> {
    if position.rules != Rules::Crazyhouse {
        Err(IllegalMove::NoDrops)
    } else if role == Role::King || position.pockets[Piece::new(position.turn(), role)] == 0 {
        Err(IllegalMove::NotInPocket { role })
    } else if position.board().occupied().contains(to) {
        Err(IllegalMove::DropOnPiece { square: to })
    } else if role == Role::Pawn && Bitboard::BACK_RANKS.contains(to) {
        Err(IllegalMove::PawnDropOnBackRank)
    } else {
        Ok(())
    }
}

/// Men change sides, so either side can win unless the game has but one knight or bishop.
pub(crate) fn has_winning_material(position: &VariantPosition) -> bool {
    let strong = [Role::Pawn, Role::Rook, Role::Queen];
    men_in_play(position) > 3
        || (position.promoted & position.board().occupied()).any()
        || strong.into_iter().any(|role| in_play(position, role) > 0)
}

/// Whether drops explain a side with more than sixteen men.
pub(crate) fn explains_men(position: &VariantPosition) -> bool {
    position.rules == Rules::Crazyhouse && men_in_play(position) <= 32
}

/// Whether drops explain a side with more than eight pawns.
pub(crate) fn explains_pawns(position: &VariantPosition) -> bool {
    position.rules == Rules::Crazyhouse && in_play(position, Role::Pawn) <= 16
}

fn men_in_play(position: &VariantPosition) -> usize {
    let kings = position.board().by_role(Role::King).count();
    kings + DROPPED.into_iter().map(|role| in_play(position, role)).sum::<usize>()
}

/// How many of `role` are on the board or in a pocket.
fn in_play(position: &VariantPosition, role: Role) -> usize {
    let held = |color| position.pockets.count(Piece::new(color, role));
    position.board().by_role(role).count() + held(Color::White) + held(Color::Black)
}
