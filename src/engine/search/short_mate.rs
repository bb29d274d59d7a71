//! Looks for a short mate without any pruning, which can hide a quiet move or a zugzwang for good.

use super::task::Task;
use crate::{
    Move, Position,
    engine::{Line, Score},
};

/// Each move more takes about seventy times as long.
const LONGEST: u32 = 4;

impl Task<'_> {
    /// The shortest mate in at most `moves`, if it is within [`LONGEST`].
    pub(super) fn short_mate(&self, moves: u32) -> Option<Line> {
        (1..=moves.min(LONGEST)).find_map(|moves| {
            let mut line =
                self.candidates.iter().find_map(|&mv| self.mate_by(self.position, mv, moves))?;
            line.reverse();
            Some(Line { score: Score::Mate(moves as i32), moves: line })
        })
    }

    /// The play against the longest defence, last move first, if `mv` mates within `moves`.
    fn mate_by(&self, position: &Position, mv: Move, moves: u32) -> Option<Vec<Move>> {
        if moves == 1 && !position.gives_check(mv) {
            return None;
        }
        let next = position.after(mv);
        if next.is_checkmate() {
            return Some(vec![mv]);
        } else if moves == 1 || next.is_drawn(1) || moves > 2 && self.must_stop() {
            return None;
        }
        let mut longest = Vec::new();
        for reply in next.legal_moves() {
            let after = Some(next.after(reply)).filter(|after| !after.is_drawn(1))?;
            let answers = after.legal_moves();
            let mut line = (1..moves)
                .find_map(|moves| answers.iter().find_map(|&it| self.mate_by(&after, it, moves)))?;
            if line.len() + 2 > longest.len() {
                line.extend([reply, mv]);
                longest = line;
            }
        }
        // There is none after a stalemate.
        Some(longest).filter(|line| !line.is_empty())
    }
}
