//! Finds true results and distances from stored ones.
//!
//! To compress better, a table stores whatever suits it wherever a short search finds the answer.
//! It also knows nothing of en passant, and has distances for only one side to move.

use super::{
    Wdl,
    tables::{StoredDistance, Tables},
};
use crate::{Move, Position, Role};

/// The fifty-move rule, in plies.
pub(super) const CLOCK_LIMIT: u32 = 100;

/// Where perfect play leads if the halfmove clock stands at zero.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub(super) result: Wdl,
    /// To the next capture, pawn move or mate, that move included. Zero in a draw.
    pub(super) plies: u32,
}

impl Prospect {
    /// With the clock reset by the very next move. If the rule spoils the result, it does so later.
    fn immediate(result: Wdl) -> Prospect {
        let plies = match result {
            Wdl::Win | Wdl::Loss => 1,
            Wdl::CursedWin | Wdl::BlessedLoss => CLOCK_LIMIT + 1,
            Wdl::Draw => 0,
        };
        Prospect { result, plies }
    }

    /// For the other side, before the move that led here.
    fn one_ply_earlier(self) -> Prospect {
        Prospect { result: -self.result, plies: self.plies + u32::from(self.result != Wdl::Draw) }
    }

    /// The result if the halfmove clock stands at `clock`.
    pub(super) fn result_at(self, clock: u32) -> Wdl {
        // While play goes on, a mate or a capture on the very next move still counts.
        let is_too_late = clock.min(CLOCK_LIMIT - 1) + self.plies > CLOCK_LIMIT;
        match self.result {
            Wdl::Win if is_too_late => Wdl::CursedWin,
            Wdl::Loss if is_too_late => Wdl::BlessedLoss,
            result => result,
        }
    }
}

pub(super) fn result(tables: &Tables, position: &Position) -> Option<Wdl> {
    result_between(tables, position, Wdl::Loss, Wdl::Win)
}

/// The prospect of the side that plays `mv`.
pub(super) fn move_prospect(tables: &Tables, position: &Position, mv: Move) -> Option<Prospect> {
    let next = position.after(mv);
    if next.is_checkmate() {
        Some(Prospect::immediate(Wdl::Win))
    } else if position.is_zeroing(mv) {
        Some(Prospect::immediate(-result(tables, &next)?))
    } else {
        Some(prospect_without_en_passant(tables, &next)?.one_ply_earlier())
    }
}

/// The nearest that the prospect of the side that has just moved can be, by results alone.
pub(super) fn soonest_prospect(tables: &Tables, position: &Position) -> Option<Prospect> {
    Some(Prospect::immediate(result(tables, position)?).one_ply_earlier())
}

/// The prospect of the side to move.
pub(super) fn prospect(tables: &Tables, position: &Position) -> Option<Prospect> {
    if position.en_passant().is_none() && !position.is_checkmate() {
        return prospect_without_en_passant(tables, position);
    }
    let of_move = |mv| move_prospect(tables, position, mv);
    let all: Vec<_> = position.legal_moves().into_iter().map(of_move).collect::<Option<_>>()?;
    let best = all.into_iter().max_by_key(|&Prospect { result, plies }| {
        (result, if result > Wdl::Draw { -i64::from(plies) } else { plies.into() })
    });
    Some(best.unwrap_or(Prospect { result: Wdl::Loss, plies: 0 }))
}

fn prospect_without_en_passant(tables: &Tables, position: &Position) -> Option<Prospect> {
    match look_up(tables, position)? {
        Lookup::Found(prospect) => Some(prospect),
        Lookup::OtherSide(result) => look_one_ply_ahead(tables, position, result),
    }
}

/// The result, clamped to the bounds. Each level of the search has one man fewer.
fn result_between(tables: &Tables, position: &Position, mut low: Wdl, high: Wdl) -> Option<Wdl> {
    let (board, us) = (position.board(), position.turn());
    let is_attacked = |man| board.attackers(man, us, board.occupied()).any();
    // Asking the few men is much quicker than listing no captures.
    let mut prey = (board.by_color(!us) & !board.by_role(Role::King)).into_iter();
    if position.en_passant().is_none() && !prey.any(is_attacked) {
        return Some(tables.stored_result(position)?.clamp(low, high));
    }
    let mut knows_all = true;
    for &mv in position.legal_captures().iter() {
        match result_between(tables, &position.after(mv), -high, -low) {
            Some(reply) if -reply == high => return Some(high),
            Some(reply) => low = -reply,
            None => knows_all = false,
        }
    }
    if !knows_all {
        return None;
    } else if must_take_en_passant(position) {
        return Some(low);
    }
    Some(tables.stored_result(position)?.clamp(low, high))
}

/// To the table, such a position is a stalemate or a mate.
fn must_take_en_passant(position: &Position) -> bool {
    position.en_passant().is_some() && position.legal_moves().iter().all(|mv| mv.is_en_passant())
}

enum Lookup {
    Found(Prospect),
    /// The result is this, but distances are stored only for the other side to move.
    OtherSide(Wdl),
}

/// For a position without en passant.
fn look_up(tables: &Tables, position: &Position) -> Option<Lookup> {
    let result = result(tables, position)?;
    let immediate = Prospect::immediate(result);
    if result == Wdl::Draw || result > Wdl::Draw && can_reset_clock(tables, position, result)? {
        return Some(Lookup::Found(immediate));
    }
    Some(match tables.stored_distance(position, result)? {
        StoredDistance::ExtraPlies(extra) => {
            Lookup::Found(Prospect { result, plies: immediate.plies + extra })
        }
        StoredDistance::OtherSide => Lookup::OtherSide(result),
    })
}

/// Whether a capture or a pawn move keeps the result.
fn can_reset_clock(tables: &Tables, position: &Position, kept: Wdl) -> Option<bool> {
    let mut knows_all = true;
    for &mv in position.legal_moves().iter().filter(|&&mv| position.is_zeroing(mv)) {
        match result(tables, &position.after(mv)) {
            Some(reply) if -reply == kept => return Some(true),
            Some(_) => {}
            None => knows_all = false,
        }
    }
    knows_all.then_some(false)
}

/// The winner takes the shortest way and the loser the longest. Resetting the clock is no option
/// for the one, or `look_up` had found it, and is the shortest way for the other.
fn look_one_ply_ahead(tables: &Tables, position: &Position, result: Wdl) -> Option<Prospect> {
    let is_winning = result > Wdl::Draw;
    let mut best = (!is_winning).then_some(Prospect::immediate(result).plies);
    for &mv in position.legal_moves().iter().filter(|&&mv| !position.is_zeroing(mv)) {
        let next = position.after(mv);
        if is_winning && next.is_checkmate() {
            return Some(Prospect::immediate(Wdl::Win));
        }
        let Lookup::Found(reply) = look_up(tables, &next)? else { return None };
        let Prospect { result: reached, plies } = reply.one_ply_earlier();
        if is_winning && reached > Wdl::Draw {
            best = Some(best.map_or(plies, |best| best.min(plies)));
        } else if !is_winning && reached < Wdl::Draw {
            best = best.max(Some(plies));
        }
    }
    Some(Prospect { result, plies: best? })
}
