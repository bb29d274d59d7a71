//! Unpacks a block: a canonical Huffman code gives symbols, and each stands for a run of values.

use std::{
    hint::{cold_path, select_unpredictable},
    num::NonZeroU8,
};

use super::cursor::Cursor;
use crate::cpu::Cpu;

/// What is left of eight bytes when a code starts at the last bit of the first, less the next
/// code's prefix. Real tables have at most 32.
const MAX_CODE_BITS: u8 = 57 - PREFIX_BITS;
/// Symbols are numbered in twelve bits.
const MAX_SYMBOLS: usize = 1 << 12;
/// In place of a pair's second symbol, marks a symbol that is one value.
const NO_SYMBOL: u16 = 0xfff;

/// Codes that start with so many equal bits nearly always have one length.
const PREFIX_BITS: u8 = 9;

pub(super) struct Code {
    /// From short codes to long ones, which is from high numbers to low ones.
    classes: Vec<Class>,
    /// The class of each prefix, unless its codes are of several.
    prefixes: [Option<Length>; 1 << PREFIX_BITS],
    symbols: Vec<Symbol>,
    /// How many values each symbol stands for.
    run_lengths: Vec<u16>,
}

/// The codes of one length, which stand for consecutive symbols.
struct Class {
    bits: u8,
    /// Shifted to the top of the word.
    lowest_code: u64,
    first_symbol: u16,
}

/// What it takes to read a code whose class is known.
#[derive(Clone, Copy)]
struct Length {
    bits: NonZeroU8,
    /// A symbol less its code, modulo 2^16.
    shift: u16,
}

#[derive(Clone, Copy)]
enum Symbol {
    Value(u16),
    Pair(u16, u16),
}

impl Code {
    pub(super) fn read(header: &mut Cursor) -> Option<Code> {
        let classes = read_classes(header)?;
        let prefixes = std::array::from_fn(|prefix| {
            let lowest = (prefix as u64) << (64 - PREFIX_BITS);
            let class = class_of(&classes, lowest | u64::MAX >> PREFIX_BITS)?;
            class.length().filter(|_| class.lowest_code <= lowest)
        });
        let count = Some(usize::from(header.word()?)).filter(|&count| count <= MAX_SYMBOLS)?;
        let symbols: Vec<Symbol> =
            (0..count).map(|_| header.array().map(Symbol::new)).collect::<Option<_>>()?;
        header.align_to_word();
        Some(Code { classes, prefixes, run_lengths: run_lengths(&symbols)?, symbols })
    }

    /// The value at `place` in a block, which must be followed by seven spare bytes.
    pub(super) fn value(&self, block: &[u8], place: u16) -> Option<u16> {
        Cpu::detect().run(
            #[inline(always)]
            || self.symbol(block, place).map(|(symbol, place)| self.value_in_run(symbol, place)),
        )
    }

    /// The symbol whose run has the value at `place`, and the place in that run.
    #[inline(always)]
    fn symbol(&self, block: &[u8], mut place: u16) -> Option<(u16, u16)> {
        let window_at = |bit: usize| {
            Some(u64::from_be_bytes(*block.get(bit / 8..)?.first_chunk()?) << (bit % 8))
        };
        let (mut bit, mut window) = (0, window_at(0)?);
        let mut start = window;
        loop {
            let Length { bits, shift } = match self.prefixes[(start >> (64 - PREFIX_BITS)) as usize]
            {
                Some(length) => length,
                None => {
                    cold_path();
                    class_of(&self.classes, window)?.length()?
                }
            };
            let bits = bits.get();
            let symbol = ((window >> (64 - bits)) as u16).wrapping_add(shift);
            match place.checked_sub(*self.run_lengths.get(usize::from(symbol))?) {
                Some(rest) => place = rest,
                None => return Some((symbol, place)),
            }
            // The next look need not wait for the next window, since this one has its prefix.
            start = window << bits;
            bit += usize::from(bits);
            window = window_at(bit)?;
        }
    }

    /// Ends, and stays in bounds, because every symbol has been found to have a run length.
    #[inline(always)]
    fn value_in_run(&self, mut symbol: u16, mut place: u16) -> u16 {
        loop {
            (symbol, place) = match self.symbols[usize::from(symbol)] {
                Symbol::Value(value) => return value,
                Symbol::Pair(first, second) => {
                    let (rest, is_in_first) =
                        place.overflowing_sub(self.run_lengths[usize::from(first)]);
                    select_unpredictable(is_in_first, (first, place), (second, rest))
                }
            };
        }
    }
}

impl Class {
    fn length(&self) -> Option<Length> {
        let first_code = (self.lowest_code >> (64 - self.bits)) as u16;
        let shift = self.first_symbol.wrapping_sub(first_code);
        Some(Length { bits: NonZeroU8::new(self.bits)?, shift })
    }
}

/// The class of the code at the top of `window`.
fn class_of(classes: &[Class], window: u64) -> Option<&Class> {
    classes.iter().find(|class| class.lowest_code <= window)
}

impl Symbol {
    fn new([low, middle, high]: [u8; 3]) -> Symbol {
        let first = u16::from_le_bytes([low, middle]) & 0xfff;
        match u16::from_le_bytes([middle, high]) >> 4 {
            NO_SYMBOL => Symbol::Value(first),
            second => Symbol::Pair(first, second),
        }
    }
}

fn read_classes(header: &mut Cursor) -> Option<Vec<Class>> {
    let [longest, shortest] = header.array()?;
    if shortest == 0 || shortest > longest || longest > MAX_CODE_BITS {
        return None;
    }
    let mut classes: Vec<Class> = (shortest..=longest)
        .map(|bits| Some(Class { bits, lowest_code: 0, first_symbol: header.word()? }))
        .collect::<Option<_>>()?;
    // The longest codes start at zero, and each shorter class where the one before it ends.
    let mut lowest_code = 0;
    for index in (1..classes.len()).rev() {
        let longer_symbol = classes[index].first_symbol;
        let class = &mut classes[index - 1];
        lowest_code = (lowest_code + u64::from(class.first_symbol.checked_sub(longer_symbol)?)) / 2;
        class.lowest_code = lowest_code.checked_mul(1 << (64 - class.bits))?;
    }
    Some(classes)
}

/// `None` if a symbol contains itself or an unknown one, or is longer than a block can be.
fn run_lengths(symbols: &[Symbol]) -> Option<Vec<u16>> {
    const UNKNOWN: u16 = 0;
    let mut lengths = vec![UNKNOWN; symbols.len()];
    let mut pending = Vec::new();
    for outermost in 0..symbols.len() {
        pending.push(outermost);
        while let Some(&symbol) = pending.last() {
            // Only a circle makes a chain of more symbols than there are.
            if pending.len() > symbols.len() {
                return None;
            }
            lengths[symbol] = match symbols[symbol] {
                Symbol::Value(_) => 1,
                Symbol::Pair(first, second) => {
                    let [first, second] = [first, second].map(usize::from);
                    match (*lengths.get(first)?, *lengths.get(second)?) {
                        (UNKNOWN, _) => {
                            pending.push(first);
                            continue;
                        }
                        (_, UNKNOWN) => {
                            pending.push(second);
                            continue;
                        }
                        (first, second) => first.checked_add(second)?,
                    }
                }
            };
            pending.pop();
        }
    }
    Some(lengths)
}
