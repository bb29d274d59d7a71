//! Counts move sequences, to test and time the general generator.

use super::{VariantMove, VariantPosition};
use crate::cpu::Cpu;

/// The number of legal move sequences of exactly `depth` plies.
///
/// Every inner move is played in full; the last ply is counted in bulk.
///
/// ```
/// use tabiya::variant::{Rules, perft};
///
/// assert_eq!(perft(&Rules::Antichess.start(), 3), 8067);
/// ```
#[must_use]
pub fn perft(position: &VariantPosition, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_legal_moves() as u64,
        _ => descend(position, depth, &mut Vec::new()),
    }
}

/// The moves of all levels share one `stack`.
fn descend(position: &VariantPosition, depth: u8, stack: &mut Vec<VariantMove>) -> u64 {
    let first = stack.len();
    position.add_legal_moves(stack);
    Cpu::detect().run(
        #[inline(always)]
        || {
            let mut leaves = 0;
            for index in first..stack.len() {
                let mut next = *position;
                next.play_unchecked(stack[index]);
                leaves += match depth {
                    2 => next.count_legal_moves() as u64,
                    _ => descend(&next, depth - 1, stack),
                };
            }
            stack.truncate(first);
            leaves
        },
    )
}
