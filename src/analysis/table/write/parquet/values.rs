//! The values of one leaf in a row group: as keys of a dictionary while that pays, and then plain.

use std::{hash::BuildHasher, ops::Range};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::analysis::table::write::cell::append;

const MOST_ENTRIES: usize = 1 << u16::BITS;
const MOST_DICTIONARY_BYTES: usize = 1 << 20;
/// After so many values it shows whether they ever repeat.
const TRIAL_VALUES: usize = 2048;
const RECENT_BITS: u32 = 14;
/// Stands for any string that is too long for a number.
const LONG: u64 = 1 << 63;

/// Everything that a column holds for one leaf.
#[derive(Clone, Copy)]
pub(super) enum Items<'a> {
    Integer(&'a [i64]),
    Float(&'a [f64]),
    Boolean(&'a [bool]),
    Date(&'a [i32]),
    Strings(&'a [u8], &'a [usize]),
}

impl Items<'_> {
    /// About how many bytes a reader needs for some, or for an empty list.
    pub(super) fn size(self, range: Range<usize>) -> usize {
        let Items::Strings(_, offsets) = self else { return 8 * range.len() };
        8 * range.len().max(1) + offsets[range.end] - offsets[range.start]
    }

    /// Adds some to a page in the plain encoding, but with a byte for a truth value.
    pub(super) fn write_plain(self, range: Range<usize>, out: &mut Vec<u8>) {
        match self {
            Items::Integer(all) => out.extend(all[range].iter().flat_map(|it| it.to_le_bytes())),
            Items::Float(all) => out.extend(all[range].iter().flat_map(|it| it.to_le_bytes())),
            Items::Date(all) => out.extend(all[range].iter().flat_map(|it| it.to_le_bytes())),
            Items::Boolean(all) => out.extend(all[range].iter().map(|&it| u8::from(it))),
            Items::Strings(bytes, offsets) => {
                for &[start, end] in offsets[range.start..=range.end].array_windows() {
                    out.extend(((end - start) as u32).to_le_bytes());
                    append::<32>(out, &bytes[start..], end - start);
                }
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Dictionary {
    /// The entries, in the order of their keys.
    pub(super) plain: Vec<u8>,
    /// The same as numbers, in which strings such as moves fit too.
    numbers: Vec<u64>,
    by_hash: HashTable<Entry>,
    hasher: DefaultHashBuilder,
    /// The last key at each hash of a number. Asking here first is twice as fast.
    recent: Vec<u16>,
}

struct Entry {
    hash: u32,
    key: u16,
    /// Its place among the plain entries.
    start: usize,
}

impl Dictionary {
    pub(super) fn len(&self) -> usize {
        self.numbers.len()
    }

    /// Whether it should take `more` values, after `taken`.
    pub(super) fn takes(&self, taken: usize, more: usize) -> bool {
        self.len() + more <= MOST_ENTRIES
            && self.plain.len() < MOST_DICTIONARY_BYTES
            && (taken < TRIAL_VALUES || self.len() < taken - taken / 64)
    }

    pub(super) fn write_keys(&mut self, items: Items<'_>, range: Range<usize>, out: &mut Vec<u16>) {
        let (start, first) = (out.len(), range.start);
        out.resize(start + range.len(), 0);
        self.recent.resize(1 << RECENT_BITS, 0);
        let keys = &mut out[start..];
        match items {
            Items::Integer(all) => {
                self.find(keys, items, first, all[range].iter().map(|&it| it as u64))
            }
            Items::Float(all) => {
                self.find(keys, items, first, all[range].iter().map(|it| it.to_bits()))
            }
            Items::Date(all) => {
                self.find(keys, items, first, all[range].iter().map(|&it| it as u64))
            }
            Items::Boolean(_) => unreachable!("the format has no dictionary of truth values"),
            Items::Strings(bytes, offsets) => {
                let spans = offsets[first..=range.end].array_windows();
                let numbers = spans.map(|&[from, to]| as_number(&bytes[from..], to - from));
                self.find(keys, items, first, numbers);
            }
        }
    }

    /// Finds the keys of the items from `first` on, which are these `numbers`.
    #[inline(never)]
    fn find(
        &mut self,
        keys: &mut [u16],
        items: Items<'_>,
        first: usize,
        numbers: impl Iterator<Item = u64>,
    ) {
        for (place, (key, number)) in keys.iter_mut().zip(numbers).enumerate() {
            let hash = (number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT_BITS)) as usize;
            *key = self.recent[hash];
            if number == LONG || self.numbers.get(usize::from(*key)) != Some(&number) {
                *key = self.find_or_add(&items, first + place, number);
                self.recent[hash] = *key;
            }
        }
    }

    #[inline(never)]
    fn find_or_add(&mut self, items: &Items<'_>, at: usize, number: u64) -> u16 {
        let Dictionary { plain, numbers, by_hash, hasher, .. } = self;
        // It is written as if it were new, and taken back if it is not.
        let start = plain.len();
        items.write_plain(at..at + 1, plain);
        let (old, new) = plain.split_at(start);
        let hash = hasher.hash_one(new) as u32;
        // The table reads both ends of a hash.
        let wide = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_same = |it: &Entry| it.hash == hash && old[it.start..].starts_with(new);
        if let Some(entry) = by_hash.find(wide(hash), is_same) {
            plain.truncate(start);
            return entry.key;
        }
        let key = numbers.len() as u16;
        numbers.push(number);
        by_hash.insert_unique(wide(hash), Entry { hash, key, start }, |it| wide(it.hash));
        key
    }
}

/// The first `length` bytes and a bit to end them, unless they are too many.
#[inline(always)]
fn as_number(bytes: &[u8], length: usize) -> u64 {
    let word = match bytes.first_chunk() {
        _ if length >= 8 => return LONG,
        Some(&chunk) => u64::from_le_bytes(chunk),
        None => bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let end = 1 << (8 * length);
    word & (end - 1) | end
}
