//! Makes up well-formed compressed values.

use crate::random::Random;

const MAX_RUN: usize = 256;
const MAX_CODE_BITS: usize = 32;
const MAX_BLOCK_VALUES: usize = 1 << 16;

/// A subtable's share of each part of a file.
#[derive(Default)]
pub struct Shares {
    pub header: Vec<u8>,
    pub signposts: Vec<u8>,
    pub lengths: Vec<u8>,
    pub data: Vec<u8>,
}

/// `size` values below `bound`. The spans overlap at random, which keeps the largest table small.
pub fn values(random: &mut Random, size: u64, bound: usize) -> Shares {
    let block_bits = random.pick(&[5, 6, 6, 8, 10]);
    let size_bits = size.ilog2();
    let span_bits = size_bits.saturating_sub(16).max(size_bits / 2 + 2) + random.below(2) as u32;
    let span = 1 << span_bits;
    let code = Code::new(random, bound);

    let mut shares = Shares::default();
    let (mut block_starts, mut total) = (Vec::new(), 0);
    while total < span + 50_000 {
        let (block, length) = code.block(random, 1 << block_bits);
        shares.data.extend(block);
        shares.lengths.extend(((length - 1) as u16).to_le_bytes());
        block_starts.push(total);
        total += length;
    }
    for _ in 0..size.div_ceil(span as u64) {
        let middle = span / 2 + random.below(total - span);
        let block = block_starts.partition_point(|&start| start <= middle) - 1;
        shares.signposts.extend((block as u32).to_le_bytes());
        shares.signposts.extend(((middle - block_starts[block]) as u16).to_le_bytes());
    }
    let extra_lengths = random.below(3);
    shares.lengths.extend(vec![0; 2 * extra_lengths]);
    shares.header = vec![block_bits, span_bits as u8, extra_lengths as u8];
    shares.header.extend((block_starts.len() as u32).to_le_bytes());
    code.describe(&mut shares.header);
    shares
}

/// The symbols, from the longest code to the shortest.
struct Code(Vec<Symbol>);

#[derive(Clone, Copy, Default)]
struct Symbol {
    bits: usize,
    code: u64,
    parts: [usize; 2],
    run: usize,
}

impl Code {
    fn new(random: &mut Random, bound: usize) -> Code {
        let count = bound + 100 + random.below(300);
        let mut symbols = vec![Symbol::default(); count];

        let mut order: Vec<usize> = (0..count).collect();
        random.shuffle(&mut order);
        for (made, &symbol) in order.iter().enumerate() {
            (symbols[symbol].parts, symbols[symbol].run) = ([made, 0xfff], 1);
            if made >= bound {
                let first = random.pick(&order[made.saturating_sub(4)..made]);
                let first = if symbols[first].run < MAX_RUN { first } else { order[made % bound] };
                let fits = |&other: &usize| symbols[first].run + symbols[other].run <= MAX_RUN;
                let partners: Vec<usize> = order[..made].iter().copied().filter(fits).collect();
                let mut parts = [first, random.pick(&partners)];
                random.shuffle(&mut parts);
                symbols[symbol].run = parts.map(|part| symbols[part].run).iter().sum();
                symbols[symbol].parts = parts;
            }
        }

        // Splitting codes in two keeps the set complete.
        let mut lengths = vec![1, 1];
        while lengths.len() < count {
            let any = random.below(lengths.len());
            let split = random.pick(&[any, lengths.len() - 1]);
            if lengths[split] < MAX_CODE_BITS {
                lengths[split] += 1;
                lengths.push(lengths[split]);
            }
        }
        lengths.sort_unstable();
        let mut used = 0;
        for (symbol, bits) in symbols.iter_mut().zip(lengths.into_iter().rev()) {
            (symbol.bits, symbol.code) = (bits, used >> (MAX_CODE_BITS - bits));
            used += 1 << (MAX_CODE_BITS - bits);
        }
        Code(symbols)
    }

    fn describe(&self, header: &mut Vec<u8>) {
        let symbols = &self.0;
        let (longest, shortest) = (symbols[0].bits, symbols[symbols.len() - 1].bits);
        header.extend([longest as u8, shortest as u8]);
        for bits in shortest..=longest {
            let first = symbols.partition_point(|symbol| symbol.bits > bits);
            header.extend((first as u16).to_le_bytes());
        }
        header.extend((symbols.len() as u16).to_le_bytes());
        for Symbol { parts: [first, second], .. } in symbols {
            header.extend(&(first | second << 12).to_le_bytes()[..3]);
        }
        header.extend(vec![0; symbols.len() % 2]);
    }

    /// A block of random symbols, and the number of values in it.
    fn block(&self, random: &mut Random, bytes: usize) -> (Vec<u8>, usize) {
        let (mut block, mut position, mut values) = (vec![0; bytes], 0, 0);
        loop {
            let Symbol { bits, code, run, .. } = random.pick(&self.0);
            if position + bits > 8 * bytes || values + run > MAX_BLOCK_VALUES {
                return (block, values);
            }
            for bit in (0..bits).rev() {
                block[position / 8] |= ((code >> bit & 1) as u8) << (7 - position % 8);
                position += 1;
            }
            values += run;
        }
    }
}
