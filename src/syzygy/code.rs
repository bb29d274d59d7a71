//! Unpacks a block: a canonical Huffman code gives symbols, and each stands for a run of values.

use super::cursor::Cursor;

/// What is left of eight bytes when a code starts at the last bit of the first.
const MAX_CODE_BITS: u8 = 57;
/// Symbols are numbered in twelve bits.
const MAX_SYMBOLS: usize = 1 << 12;
/// In place of a pair's second symbol, marks a symbol that is one value.
const NO_SYMBOL: u16 = 0xfff;

pub(super) struct Code {
    /// From short codes to long ones, which is from high numbers to low ones.
    classes: Vec<Class>,
    /// For each first byte, the first class that has a code as low.
    first_class: [u8; 256],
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

#[derive(Clone, Copy)]
enum Symbol {
    Value(u16),
    Pair(u16, u16),
}

impl Code {
    pub(super) fn read(header: &mut Cursor) -> Option<Code> {
        let classes = read_classes(header)?;
        let first_class = std::array::from_fn(|byte| {
            let highest = (byte as u64) << 56 | u64::MAX >> 8;
            classes.iter().take_while(|class| class.lowest_code > highest).count() as u8
        });
        let count = Some(usize::from(header.word()?)).filter(|&count| count <= MAX_SYMBOLS)?;
        let symbols: Vec<Symbol> =
            (0..count).map(|_| header.array().map(Symbol::new)).collect::<Option<_>>()?;
        header.align_to_word();
        Some(Code { classes, first_class, run_lengths: run_lengths(&symbols)?, symbols })
    }

    /// The value at `place` in a block, which must be followed by seven spare bytes.
    pub(super) fn value(&self, block: &[u8], mut place: u16) -> Option<u16> {
        let mut bit = 0;
        loop {
            let window = u64::from_be_bytes(*block.get(bit / 8..)?.first_chunk()?) << (bit % 8);
            let skipped = usize::from(self.first_class[(window >> 56) as usize]);
            let class =
                self.classes.get(skipped..)?.iter().find(|class| class.lowest_code <= window)?;
            let rank = (window - class.lowest_code) >> (64 - class.bits);
            let symbol = u16::try_from(u64::from(class.first_symbol) + rank).ok()?;
            match place.checked_sub(*self.run_lengths.get(usize::from(symbol))?) {
                Some(rest) => place = rest,
                None => return Some(self.value_in_run(symbol, place)),
            }
            bit += usize::from(class.bits);
        }
    }

    /// Ends, and stays in bounds, because every symbol has been found to have a run length.
    fn value_in_run(&self, mut symbol: u16, mut place: u16) -> u16 {
        loop {
            (symbol, place) = match self.symbols[usize::from(symbol)] {
                Symbol::Value(value) => return value,
                Symbol::Pair(first, second) => place
                    .checked_sub(self.run_lengths[usize::from(first)])
                    .map_or((first, place), |rest| (second, rest)),
            };
        }
    }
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
