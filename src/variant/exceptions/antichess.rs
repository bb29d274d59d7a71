//! Antichess, Giveaway and Suicide: captures are compulsory, and losing every man wins.

use std::cmp::Ordering;

use crate::{
    Bitboard, Color, DrawReason, IllegalMove, Outcome, Role, WinReason,
    variant::{Rules, VariantMove, VariantPosition, sink::Tally},
};

#[inline(always)]
pub(crate) fn add_moves(position: &VariantPosition, sink: &mut impl Tally) {
    let (board, us, before) = (position.board(), position.turn(), sink.total());
    position.add_men(board.by_color(us), board.by_color(!us), sink);
    position.add_en_passant(sink);
    if sink.total() == before {
        position.add_men(board.by_color(us), !board.occupied(), sink);
        position.add_castlings(sink);
    }
}

/// Refuses a quiet move while a capture is due.
pub(crate) fn judge(position: &VariantPosition, mv: VariantMove) -> Result<(), IllegalMove> {
    if position.is_capture(mv) {
        return Ok(());
    }
    let board = position.board();
    let mut capturers = position.reaching(Bitboard::FULL, board.by_color(!position.turn()));
    if let Some(passed) = position.pseudo_legal_en_passant() {
        capturers |= position.reaching(board.by_role(Role::Pawn), passed.into());
    }
    capturers.first().map_or(Ok(()), |square| {
        Err(IllegalMove::CaptureRequired { role: board.role_or_pawn_at(square), square })
    })
}

#[inline(always)]
pub(crate) fn has_won(position: &VariantPosition, color: Color) -> bool {
    position.board().by_color(color).is_empty()
}

/// The outcome when the side to move has men but no move.
pub(crate) fn stalemate(position: &VariantPosition) -> Outcome {
    let (us, men) = (position.turn(), |color| position.board().by_color(color).count());
    match men(us).cmp(&men(!us)) {
        Ordering::Equal if position.rules == Rules::Suicide => Outcome::Draw(DrawReason::Stalemate),
        Ordering::Greater if position.rules == Rules::Suicide => {
            Outcome::Win(!us, WinReason::Stalemate)
        }
        _ => Outcome::Win(us, WinReason::Stalemate),
    }
}

pub(crate) fn has_winning_material(position: &VariantPosition, color: Color) -> bool {
    let board = position.board();
    let (ours, theirs) = (board.by_color(color), board.by_color(!color));
    if ours.is_empty() || theirs.is_empty() {
        ours.is_empty()
    } else if board.occupied() == board.by_role(Role::Bishop) {
        // A bishop is only lost to one of its own shade.
        let can_lose = |shade: Bitboard| (ours & shade).is_empty() || (theirs & shade).any();
        can_lose(Bitboard::LIGHT) && can_lose(Bitboard::DARK)
    } else if board.occupied() == board.by_role(Role::Knight) && board.occupied().count() == 2 {
        // Each move changes a knight's shade, so only one of the two can ever capture.
        board.occupied().has_both_shades() != (color == position.turn())
    } else {
        true
    }
}
