//! Repetitions along the game and the line being searched.

use super::Worker;
use crate::Position;

impl Worker<'_> {
    /// How many plies back an equal position can lie.
    #[inline(always)]
    fn reach(&self, position: &Position) -> usize {
        self.frames[self.ply].plies_since_null.min(position.halfmove_clock() as usize)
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
