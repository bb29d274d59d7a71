//! The hash table of searched positions, which threads share without locks.

use std::{
    hint::select_unpredictable,
    sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed},
};

use super::{
    huge_pages::HugeSlice,
    parameters as param,
    value::{Depth, Ply, Value, is_decisive},
};
use crate::{Move, ZobristHash, cpu};

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// Only the static evaluation is known.
    None,
    Lower,
    Upper,
    Exact,
}

impl Bound {
    /// Whether a `value` with this bound proves on which side of `threshold` the truth lies.
    #[inline(always)]
    pub(super) fn settles(self, value: Value, threshold: Value) -> bool {
        let needed = if value >= threshold { Bound::Lower } else { Bound::Upper };
        self as u8 & needed as u8 != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// Possibly from another position with a similar hash, so not known to be legal.
    pub(super) mv: Option<Move>,
    pub(super) value: Value,
    /// The static evaluation before correction; meaningless in check.
    pub(super) eval: Value,
    pub(super) depth: Depth,
    pub(super) bound: Bound,
    /// Whether the position has been on a principal variation.
    pub(super) was_pv: bool,
}

const AGES: u8 = 32;

impl Entry {
    /// Mates are stored by their distance from this position, not from the root.
    #[inline(always)]
    fn pack(self, ply: Ply, age: u8) -> u64 {
        let value = self.value
            + if is_decisive(self.value) { self.value.signum() * ply as Value } else { 0 };
        u64::from(self.mv.map_or(0, Move::bits))
            | u64::from(value as u16) << 16
            | u64::from(self.eval as u16) << 32
            | ((self.depth.clamp(0, 254) + 1) as u64) << 48
            | (self.bound as u64) << 56
            | u64::from(self.was_pv) << 58
            | u64::from(age) << 59
    }

    #[inline(always)]
    fn unpack(bits: u64, ply: Ply) -> Entry {
        let value = Value::from((bits >> 16) as i16);
        Entry {
            mv: Move::from_bits(bits as u16),
            value: value - if is_decisive(value) { value.signum() * ply as Value } else { 0 },
            eval: Value::from((bits >> 32) as i16),
            depth: Depth::from((bits >> 48) as u8) - 1,
            bound: match bits >> 56 & 3 {
                0 => Bound::None,
                1 => Bound::Lower,
                2 => Bound::Upper,
                _ => Bound::Exact,
            },
            was_pv: bits >> 58 & 1 != 0,
        }
    }
}

/// Each check mixes the position's hash with its entry, so a torn write reads as a miss.
#[derive(Default)]
#[repr(align(32))]
struct Bucket {
    entries: [AtomicU64; 3],
    checks: [AtomicU16; 3],
}

impl Bucket {
    /// The first slot that holds `hash`, and its bits. No branch could predict which it is.
    #[inline(always)]
    fn find(&self, hash: ZobristHash) -> Option<(usize, u64)> {
        let (mut found, mut found_bits) = (0, 0);
        for slot in (0..3).rev() {
            let bits = self.entries[slot].load(Relaxed);
            let is_hit = (self.checks[slot].load(Relaxed) == check(hash, bits)) & (bits != 0);
            found = select_unpredictable(is_hit, slot, found);
            found_bits = select_unpredictable(is_hit, bits, found_bits);
        }
        (found_bits != 0).then_some((found, found_bits))
    }
}

#[inline(always)]
fn check(hash: ZobristHash, bits: u64) -> u16 {
    let half = bits ^ bits >> 32;
    (hash.0 ^ half ^ half >> 16) as u16
}

pub(super) struct Table {
    buckets: HugeSlice<Bucket>,
    age: u8,
}

const BUCKETS_PER_MEGABYTE: usize = (1 << 20) / size_of::<Bucket>();

impl Table {
    pub(super) fn new(megabytes: usize) -> Table {
        Table {
            buckets: HugeSlice::new(megabytes * BUCKETS_PER_MEGABYTE, |_| Bucket::default()),
            age: 0,
        }
    }

    pub(super) fn try_new(megabytes: usize) -> Option<Table> {
        let len = megabytes.max(1).saturating_mul(BUCKETS_PER_MEGABYTE);
        Some(Table { buckets: HugeSlice::try_new(len, |_| Bucket::default())?, age: 0 })
    }

    pub(super) fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    pub(super) fn next_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, hash: ZobristHash) -> &Bucket {
        &self.buckets[((u128::from(hash.0) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: ZobristHash) {
        cpu::prefetch(self.bucket(hash));
    }

    #[inline(always)]
    pub(super) fn probe(&self, hash: ZobristHash, ply: Ply) -> Option<Entry> {
        self.bucket(hash).find(hash).map(|(_, bits)| Entry::unpack(bits, ply))
    }

    #[inline(always)]
    pub(super) fn store(&self, hash: ZobristHash, ply: Ply, mut entry: Entry) {
        let bucket = self.bucket(hash);
        let slot = match bucket.find(hash) {
            Some((slot, bits)) => {
                let old = Entry::unpack(bits, ply);
                let is_much_shallower = entry.depth
                    + param::hash_replacement_depth()
                    + param::hash_replacement_pv_depth() * Depth::from(entry.was_pv)
                    <= old.depth;
                if is_much_shallower
                    && entry.bound != Bound::Exact
                    && self.searches_since(bits) == 0
                {
                    return;
                }
                entry.mv = entry.mv.or(old.mv);
                slot
            }
            None => self.least_valuable(bucket),
        };
        let bits = entry.pack(ply, self.age);
        bucket.entries[slot].store(bits, Relaxed);
        bucket.checks[slot].store(check(hash, bits), Relaxed);
    }

    #[inline(always)]
    fn least_valuable(&self, bucket: &Bucket) -> usize {
        let mut least = (Depth::MAX, 0);
        for slot in 0..3 {
            let bits = bucket.entries[slot].load(Relaxed);
            let worth = Entry::unpack(bits, 0).depth
                - param::hash_age_depth() * Depth::from(self.searches_since(bits));
            least = if worth < least.0 { (worth, slot) } else { least };
        }
        least.1
    }

    #[inline(always)]
    fn searches_since(&self, bits: u64) -> u8 {
        self.age.wrapping_sub((bits >> 59) as u8) % AGES
    }

    /// The share of a sample of slots that this search has written.
    pub(super) fn permille_used(&self) -> u32 {
        let sample = self.buckets.iter().flat_map(|bucket| &bucket.entries).take(1000);
        sample
            .map(|entry| entry.load(Relaxed))
            .filter(|&bits| bits != 0 && self.searches_since(bits) == 0)
            .count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::{super::value::mated_at, *};

    #[test]
    fn a_mate_keeps_its_distance_when_found_at_another_ply() {
        let (table, hash) = (Table::new(1), ZobristHash(0x1234_5678_9abc_def0));
        let entry = Entry {
            mv: None,
            value: mated_at(9),
            eval: -70,
            depth: 5,
            bound: Bound::Upper,
            was_pv: true,
        };
        assert_eq!(table.probe(hash, 4), None);
        table.store(hash, 4, entry);
        assert_eq!(table.probe(hash, 4), Some(entry));
        assert_eq!(table.probe(hash, 2), Some(Entry { value: mated_at(7), ..entry }));
    }

    #[test]
    fn an_impossible_size_is_an_error() {
        assert!(Table::try_new(usize::MAX).is_none());
    }
}
