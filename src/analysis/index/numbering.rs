//! Gives numbers to the values of one tag, so that a value which recurs is stored once.

use xxhash_rust::xxh3::xxh3_64;

use super::bytes::{Cursor, Put};

/// After so many slots a search gives up, so no choice of values makes it slow. A value that is
/// then stored twice only costs its bytes.
const MOST_PROBES: usize = 16;
const FEWEST_SLOTS: usize = 64;
const MOST_SLOTS: usize = 1 << u16::BITS;

/// Up to 65,535 values, in the order of their numbers.
///
/// A `HashMap` of boxed values costs a cache miss more for each, which shows in the time to index.
#[derive(Default)]
pub(super) struct Numbering {
    /// Each value after its length.
    pub(super) bytes: Vec<u8>,
    count: u16,
    slots: Vec<Slot>,
    /// Neighbouring games share many values, which then need no search.
    last: Slot,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    start: u32,
    hash: u16,
    /// From 1, or 0 in a free slot.
    number: u16,
}

impl Numbering {
    pub(super) fn number_of(&mut self, value: &[u8]) -> u16 {
        if self.last.number == 0 || !self.has(self.last, value) {
            let hash = xxh3_64(value) as u16;
            self.last = self.find(hash, value).unwrap_or_else(|| self.add(hash, value));
        }
        self.last.number
    }

    fn has(&self, slot: Slot, value: &[u8]) -> bool {
        Cursor(&self.bytes[slot.start as usize..]).string().is_ok_and(|it| it == value)
    }

    fn probes(&self, hash: u16) -> impl Iterator<Item = usize> + use<> {
        let count = self.slots.len();
        (usize::from(hash)..).take(MOST_PROBES.min(count)).map(move |it| it & (count - 1))
    }

    fn find(&self, hash: u16, value: &[u8]) -> Option<Slot> {
        let mut taken = self.probes(hash).map(|it| self.slots[it]).take_while(|it| it.number != 0);
        taken.find(|&slot| slot.hash == hash && self.has(slot, value))
    }

    fn add(&mut self, hash: u16, value: &[u8]) -> Slot {
        self.count += 1;
        let wanted = (2 * usize::from(self.count)).next_power_of_two();
        let wanted = wanted.clamp(FEWEST_SLOTS, MOST_SLOTS);
        if wanted > self.slots.len() {
            let old = std::mem::replace(&mut self.slots, vec![Slot::default(); wanted]);
            old.into_iter().filter(|it| it.number != 0).for_each(|slot| self.remember(slot));
        }
        let slot = Slot { start: self.bytes.len() as u32, hash, number: self.count };
        self.bytes.string(value);
        self.remember(slot);
        slot
    }

    fn remember(&mut self, slot: Slot) {
        let free = self.probes(slot.hash).find(|&it| self.slots[it].number == 0);
        let place = free.unwrap_or(usize::from(slot.hash) % self.slots.len());
        self.slots[place] = slot;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_number_stands_for_its_value_and_few_are_stored_twice() {
        for (distinct, most_stored) in [(3, 3), (10_000, 10_010), (65_535, 65_535)] {
            let value = |game: usize| (game % distinct).to_string().into_bytes();
            let mut numbering = Numbering::default();
            let numbers: Vec<_> = (0..65_535).map(|it| numbering.number_of(&value(it))).collect();
            let mut bytes = Cursor(&numbering.bytes);
            let stored: Vec<_> = std::iter::from_fn(|| bytes.string().ok()).collect();
            assert!((distinct..=most_stored).contains(&stored.len()), "{}", stored.len());
            for (game, number) in numbers.into_iter().enumerate() {
                assert_eq!(stored[usize::from(number) - 1], value(game));
            }
        }
    }
}
