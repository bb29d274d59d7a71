//! How natural a move looks to a learner, before any calculation.

use crate::{
    Bitboard, Move, Position, Rank, Role, Square,
    engine::value::{Value, when},
};

/// With at least this many men on the board, the rules of the opening apply.
const OPENING_MEN: usize = 26;

/// In centipawns: above zero for the moves that people look at first.
pub(super) fn appeal(position: &Position, mv: Move) -> Value {
    let (us, is_capture) = (position.turn(), position.is_capture(mv));
    let retreats = mv.to().relative_to(us).rank() < mv.from().relative_to(us).rank();
    let is_opening = position.board().occupied().count() >= OPENING_MEN;
    when(is_capture, 50)
        + when(position.gives_check(mv), 35)
        + when(mv.castling_side().is_some(), 110)
        + when(mv.role() == Role::Pawn && position.halfmove_clock() >= 20, 60)
        - when(retreats && !is_capture, 25)
        - when(mv.promotion().is_some_and(|role| role != Role::Queen), 400)
        + when(is_opening && !is_capture && mv.castling_side().is_none(), development(position, mv))
}

/// A pawn in the centre, then knights and bishops; king and rooks wait for castling.
fn development(position: &Position, mv: Move) -> Value {
    let us = position.turn();
    let (from, to) = (mv.from().relative_to(us), mv.to().relative_to(us));
    let files_from_edge = to.file().index().min(7 - to.file().index());
    let centre: Bitboard = [Square::D4, Square::E4, Square::D5, Square::E5].into_iter().collect();
    let has_centre_pawn = (position.board().pieces(us, Role::Pawn) & centre).any();
    match mv.role() {
        Role::Pawn if centre.contains(to) && !has_centre_pawn => 110,
        Role::Pawn => [-30, -45, -10, 20][files_from_edge],
        Role::Knight if files_from_edge == 0 => -50,
        Role::Knight | Role::Bishop if from.rank() == Rank::ALL[0] => 45,
        Role::Knight | Role::Bishop | Role::Queen => -10,
        Role::Rook if (position.castling_rooks()).contains(mv.from()) => -80,
        Role::Rook => 0,
        Role::King => -130,
    }
}
