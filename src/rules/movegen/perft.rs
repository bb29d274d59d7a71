//! Counts move sequences, to test and time the generator.

use super::Position;
use crate::cpu::Cpu;

/// The number of legal move sequences of exactly `depth` plies.
///
/// Every inner move is played in full; the last ply is counted in bulk.
///
/// ```
/// assert_eq!(tabiya::perft(&tabiya::Position::default(), 3), 8902);
/// ```
#[must_use]
pub fn perft(position: &Position, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_legal_moves() as u64,
        2 => sum_after_each_move(
            position,
            #[inline(always)]
            |next| next.count_legal_moves() as u64,
        ),
        _ => sum_after_each_move(position, |next| perft(next, depth - 1)),
    }
}

#[inline(always)]
fn sum_after_each_move(position: &Position, count: impl Fn(&Position) -> u64) -> u64 {
    Cpu::detect().run(
        #[inline(always)]
        || {
            let mut leaves = 0;
            for &mv in &position.legal_moves() {
                let mut next = *position;
                next.play_unchecked(mv);
                leaves += count(&next);
            }
            leaves
        },
    )
}
