//! Ranks moves by the tables, with regard for the halfmove clock and for repetitions.

use super::{
    Wdl,
    probe::{self, CLOCK_LIMIT},
    tables::Tables,
};
use crate::{Game, Move, Position, sort};

/// A legal move, and where it leads with perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub mv: Move,
    /// The result for its player. Without a distance, a win may yet fall to the fifty-move rule.
    pub result: Wdl,
    /// The plies to the next capture, pawn move or mate, this move included: zero in a draw, and
    /// `None` if a `.rtbz` file is missing. Some tables round it down by a ply.
    pub plies_to_zeroing: Option<u32>,
    /// Zero for the best moves, and one more for each step down. Equally good moves share a rank.
    pub rank: usize,
}

impl RankedMove {
    fn merit(&self, clock: u32) -> (Wdl, i64) {
        let within_result = match (self.result, self.plies_to_zeroing) {
            (Wdl::Win | Wdl::CursedWin, plies) => -i64::from(plies.unwrap_or(u32::MAX)),
            // Distances can be a ply off, so only the longest defence is sure to hold.
            (Wdl::BlessedLoss, plies) => plies.map_or(0, i64::from),
            // For the same reason, a loss on the very last ply may be none.
            (Wdl::Loss, Some(plies)) => (plies > 1 && clock + plies == CLOCK_LIMIT).into(),
            (Wdl::Loss | Wdl::Draw, _) => 0,
        };
        (self.result, within_result)
    }
}

/// The legal moves of `position`, best first. To reach any of `repeated` is a draw.
pub(super) fn rank(
    tables: &Tables,
    position: &Position,
    repeated: &[Position],
) -> Option<Vec<RankedMove>> {
    let rate = |mv| rate(tables, position, mv, repeated);
    let mut moves: Vec<_> = position.legal_moves().into_iter().map(rate).collect::<Option<_>>()?;
    let clock = position.halfmove_clock().min(CLOCK_LIMIT);
    sort::by_key(&mut moves, |ranked| std::cmp::Reverse(ranked.merit(clock)));
    for index in 1..moves.len() {
        let is_worse = moves[index].merit(clock) < moves[index - 1].merit(clock);
        moves[index].rank = moves[index - 1].rank + usize::from(is_worse);
    }
    Some(moves)
}

/// The positions that the game has had twice or more, and could have again.
pub(super) fn repeated_positions(game: &Game) -> Vec<Position> {
    let positions = &game.positions()[..=game.moves().len()];
    let reversible = game.position().halfmove_clock().min(2 * CLOCK_LIMIT) as usize + 1;
    let recent = &positions[positions.len().saturating_sub(reversible)..];
    let comes_again =
        |&(index, position): &(usize, &Position)| is_among(position, &recent[index + 1..]);
    recent.iter().enumerate().filter(comes_again).map(|(_, position)| *position).collect()
}

fn rate(
    tables: &Tables,
    position: &Position,
    mv: Move,
    repeated: &[Position],
) -> Option<RankedMove> {
    let next = position.after(mv);
    let (result, plies_to_zeroing) = match probe::move_prospect(tables, position, mv) {
        Some(prospect) => (prospect.result_at(position.halfmove_clock()), Some(prospect.plies)),
        None => {
            (probe::soonest_prospect(tables, &next)?.result_at(position.halfmove_clock()), None)
        }
    };
    let is_drawn = !repeated.is_empty()
        && (is_among(&next, repeated)
            || result > Wdl::Draw && defender_can_repeat(tables, &next, repeated, true));
    Some(if is_drawn {
        RankedMove { mv, result: Wdl::Draw, plies_to_zeroing: Some(0), rank: 0 }
    } else {
        RankedMove { mv, result, plies_to_zeroing, rank: 0 }
    })
}

/// Whether the losing side, to move, has a third repetition: now, or with `looks_on` against each
/// winning reply.
fn defender_can_repeat(
    tables: &Tables,
    position: &Position,
    repeated: &[Position],
    looks_on: bool,
) -> bool {
    let keeps_win = |next: &Position| {
        !is_among(next, repeated)
            && !defender_can_repeat(tables, next, repeated, false)
            && probe::result(tables, next).is_none_or(|result| result < Wdl::Draw)
    };
    position.legal_moves().into_iter().map(|mv| position.after(mv)).any(|next| {
        is_among(&next, repeated)
            || looks_on
                && !next.legal_moves().into_iter().any(|reply| keeps_win(&next.after(reply)))
    })
}

fn is_among(position: &Position, others: &[Position]) -> bool {
    others.iter().any(|other| other.repeats(position))
}
