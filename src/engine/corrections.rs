//! What all threads have learned about the errors of the static evaluation.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use super::{
    history::{Earlier, MERIT_LIMIT, nudged},
    huge_pages::HugeSlice,
    parameters as param,
    value::{Depth, Value},
};
use crate::{Color, Position, Role, cpu};

const SLOTS_PER_ASPECT: usize = 1 << 15;
const ASPECTS: usize = 6;

/// Search value minus static evaluation, by an aspect of the position and the side to move.
/// A race between threads loses one update, which does no harm.
pub(super) struct Corrections(HugeSlice<[AtomicI16; SLOTS_PER_ASPECT]>);

/// Where a position counts: by its pawns, each side's other men, the last two moves, and the
/// minor and the major pieces.
#[derive(Clone, Copy)]
pub(super) struct Slots([u16; ASPECTS]);

impl Slots {
    #[inline(always)]
    pub(super) fn new(position: &Position, earlier: &Earlier) -> Slots {
        let men = |color, role| position.board().pieces(color, role).0;
        let pair = |color, one, other| mix(men(color, one), men(color, other));
        let kings = [men(Color::White, Role::King), men(Color::Black, Role::King)];
        let minor = |color: Color| pair(color, Role::Knight, Role::Bishop) ^ kings[color.index()];
        let minor = [minor(Color::White), minor(Color::Black)];
        let major = [
            pair(Color::White, Role::Rook, Role::Queen),
            pair(Color::Black, Role::Rook, Role::Queen),
        ];
        let slot = |one, other| (mix(one, other) as u16) << 1 | position.turn().index() as u16;
        Slots([
            slot(men(Color::White, Role::Pawn), men(Color::Black, Role::Pawn)),
            slot(minor[0], major[0]),
            slot(minor[1], major[1]),
            slot(earlier[0].index() as u64, earlier[1].index() as u64),
            slot(minor[0], minor[1]),
            slot(major[0] ^ kings[0], major[1] ^ kings[1]),
        ])
    }
}

impl Corrections {
    pub(super) fn new() -> Corrections {
        Corrections(HugeSlice::new(ASPECTS, |_| [const { AtomicI16::new(0) }; _]))
    }

    pub(super) fn clear(&mut self) {
        self.0.as_flattened_mut().fill_with(AtomicI16::default);
    }

    #[inline(always)]
    fn cells(&self, slots: Slots) -> impl Iterator<Item = &AtomicI16> {
        let cells = self.0[..ASPECTS].iter().zip(slots.0);
        cells.map(|(table, slot)| &table[usize::from(slot) % SLOTS_PER_ASPECT])
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, slots: Slots) {
        for cell in self.cells(slots) {
            cpu::prefetch(cell);
        }
    }

    /// What to add to the static evaluation, judging by positions like this one.
    #[inline(always)]
    pub(super) fn get(&self, slots: Slots) -> Value {
        let mut sum = 0;
        for cell in self.cells(slots) {
            sum += Value::from(cell.load(Relaxed));
        }
        sum / param::correction_divisor()
    }

    #[inline(always)]
    pub(super) fn learn(&self, slots: Slots, error: Value, depth: Depth) {
        let bonus = (error * depth * param::correction_rate_percent() / 100)
            .clamp(-MERIT_LIMIT / 4, MERIT_LIMIT / 4);
        for cell in self.cells(slots) {
            cell.store(nudged(cell.load(Relaxed), bonus), Relaxed);
        }
    }
}

/// A hash of two words, each bit of which depends on all of theirs.
#[inline(always)]
fn mix(one: u64, other: u64) -> u64 {
    let product =
        u128::from(one ^ 0x9e37_79b9_7f4a_7c15) * u128::from(other ^ 0xd6e8_feb8_6659_fd93);
    (product >> 64) as u64 ^ product as u64
}

#[cfg(test)]
mod tests {
    use super::{super::history::Arrival, *};

    #[test]
    fn slots_tell_every_kind_of_piece_from_the_others() {
        let slots = ['N', 'B', 'R', 'Q'].map(|piece| {
            let position = format!("7k/8/8/8/8/8/2{piece}5/K7 w - -").parse().unwrap();
            Slots::new(&position, &[Arrival::NONE; _]).0[1]
        });
        assert_eq!(std::collections::BTreeSet::from(slots).len(), 4);
    }
}
