//! Repetitions along the game and the line being searched.

use super::Worker;
use crate::{Move, Piece, Position, attacks, rules::MoveKind};

impl Worker<'_> {
    /// How many plies back an equal position can lie.
    #[inline(always)]
    fn reach(&self, position: &Position) -> usize {
        self.frames[self.ply].plies_since_null.min(position.halfmove_clock() as usize)
    }

    /// Whether one move would bring back a position of this search, and so secures a draw.
    #[inline(always)]
    pub(super) fn can_repeat(&self, position: &Position) -> bool {
        let (board, reach) = (position.board(), self.reach(position).min(self.ply - 1));
        let mut distance = 3;
        while distance <= reach {
            let changed = board.occupied() ^ self.before(distance).occupied;
            if changed.count() == 2
                && let Some(from) = (changed & board.by_color(position.turn())).first()
            {
                let (role, to) = (board.role_or_pawn_at(from), (changed ^ from).first_or_a1());
                let mv = Move::new(MoveKind::plain(role), from, to);
                if position.likely_zobrist_after(mv) == self.trail[self.trail.len() - distance]
                    && attacks::of(Piece::new(position.turn(), role), from, board.occupied())
                        .contains(to)
                {
                    return true;
                }
            }
            distance += 2;
        }
        false
    }

    /// One repetition counts inside the search, where it could be forced again; two before it.
    #[inline(always)]
    pub(super) fn is_repetition(&self, position: &Position) -> bool {
        let (reach, mut distance, mut seen_before) = (self.reach(position), 4, false);
        while distance <= reach {
            if self.trail[self.trail.len() - distance] == position.zobrist() {
                if distance < self.ply || seen_before {
                    return true;
                }
                seen_before = true;
            }
            distance += 2;
        }
        false
    }
}
