//! Drives a bare king to its mate.
//!
//! All such positions are won, so game results teach nothing about which is nearer the end.

use crate::{
    Bitboard, Position, Role, Square,
    engine::{
        exchange::worth,
        value::{DRAW, Value},
    },
};

const SURE_WIN: Value = 4000;

/// The value of a position where one side has only its king, and the other can force mate.
#[inline(always)]
pub(super) fn evaluate(position: &Position) -> Option<Value> {
    let has_men = |color| position.board().by_color(color).has_several();
    if has_men(position.turn()) && has_men(!position.turn()) { None } else { hunt(position) }
}

#[cold]
fn hunt(position: &Position) -> Option<Value> {
    let board = position.board();
    let is_hunting = board.by_color(position.turn()).has_several();
    let hunter = if is_hunting { position.turn() } else { !position.turn() };
    let bishops = board.by_role(Role::Bishop);
    let mates_anywhere = board.straight_sliders().any() || bishops.has_both_shades();
    if !mates_anywhere && (bishops.is_empty() || board.by_role(Role::Knight).is_empty()) {
        return None;
    }
    if !is_hunting && position.is_stalemate() {
        return Some(DRAW);
    }
    let prey = position.king(!hunter);
    let (file, rank) = (prey.file().index() as Value, prey.rank().index() as Value);
    let cornered = match (mates_anywhere, (bishops & Bitboard::LIGHT).any()) {
        (true, _) => 10 * ((2 * file - 7).abs() + (2 * rank - 7).abs()),
        // Bishop and knight mate only in a corner of the bishop's colour.
        (false, true) => 60 * (file - rank).abs(),
        (false, false) => 60 * (file + rank - 7).abs(),
    };
    let material: Value =
        Role::ALL.into_iter().map(|role| worth(role) * board.by_role(role).count() as Value).sum();
    let value = SURE_WIN + material + cornered
        - 20 * Square::distance(position.king(hunter), prey) as Value;
    Some(if is_hunting { value } else { -value })
}
