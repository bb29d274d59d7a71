//! Finds a value among compressed blocks.
//!
//! Blocks have one size in bytes, but hold different numbers of values. A list gives those
//! lengths, and evenly spaced signposts say where in that list to start counting.

use std::ops::Range;

use super::{code::Code, cursor::Cursor, storage::Storage};

const MAX_BLOCK_BYTES: usize = 1024;
/// The decoder looks at eight bytes at a time.
const SPARE_BYTES: usize = 7;
const SIGNPOST_BYTES: usize = 6;
const LENGTH_BYTES: usize = 2;
const LENGTHS_PER_READ: usize = 64;
/// Far more blocks than lie between two signposts, but few enough to pass in a moment.
const MAX_STEPS: usize = 1 << 16;

/// The three parts of a file that hold values. Each has a share for every subtable in turn.
#[derive(Clone, Copy)]
pub(super) enum Section {
    Signposts,
    Lengths,
    Data,
}

pub(super) struct Blocks {
    code: Code,
    block_bytes: usize,
    blocks: u64,
    /// The last signpost can point past the last block, so there may be more lengths than blocks.
    lengths: u64,
    signposts: u64,
    /// A signpost stands in the middle of each span of this many values.
    span: u64,
    section_starts: [u64; 3],
}

impl Blocks {
    pub(super) fn read(header: &mut Cursor, values: u64) -> Option<Blocks> {
        let [block_bits, span_bits, extra_lengths] = header.array()?;
        let block_bytes = 1usize.checked_shl(block_bits.into())?;
        let span = u64::from(1u32.checked_shl(span_bits.into())?);
        let blocks = u64::from(u32::from_le_bytes(header.array()?));
        (block_bytes <= MAX_BLOCK_BYTES).then_some(Blocks {
            code: Code::read(header)?,
            block_bytes,
            blocks,
            lengths: blocks + u64::from(extra_lengths),
            signposts: values.div_ceil(span),
            span,
            section_starts: [0; 3],
        })
    }

    /// Notes that the share of a section comes next after `offset`, and returns where it ends.
    pub(super) fn place(&mut self, section: Section, offset: u64) -> u64 {
        let (start, bytes) = match section {
            Section::Signposts => (offset, self.signposts * SIGNPOST_BYTES as u64),
            Section::Lengths => (offset, self.lengths * LENGTH_BYTES as u64),
            Section::Data => (offset.next_multiple_of(64), self.blocks * self.block_bytes as u64),
        };
        self.section_starts[section as usize] = start;
        start + bytes
    }

    pub(super) fn value(&self, storage: &Storage, index: u64) -> Option<u16> {
        let (block, place) = self.locate(storage, index)?;
        let mut buffer = [0; MAX_BLOCK_BYTES + SPARE_BYTES];
        let offset = self.offset(Section::Data, block, self.block_bytes);
        storage.read(offset, &mut buffer[..self.block_bytes])?;
        self.code.value(&buffer[..self.block_bytes + SPARE_BYTES], place)
    }

    /// The block that holds a value, and the value's place in it.
    fn locate(&self, storage: &Storage, index: u64) -> Option<(u64, u16)> {
        let mut signpost = [0; SIGNPOST_BYTES];
        let offset = self.offset(Section::Signposts, index / self.span, SIGNPOST_BYTES);
        storage.read(offset, &mut signpost)?;
        let mut signpost = Cursor::new(&signpost);
        let mut block = u64::from(u32::from_le_bytes(signpost.array()?));
        let from_middle = (index % self.span) as i64 - (self.span / 2) as i64;
        let mut place = i64::from(signpost.word()?) + from_middle;

        let mut lengths = Lengths::new(self, storage);
        for _ in 0..MAX_STEPS {
            if place < 0 {
                block = block.checked_sub(1)?;
                place += lengths.of(block)?;
                continue;
            }
            let length = lengths.of(block)?;
            if place < length {
                return (block < self.blocks).then_some((block, place as u16));
            }
            place -= length;
            block += 1;
        }
        None
    }

    fn offset(&self, section: Section, item: u64, item_bytes: usize) -> u64 {
        self.section_starts[section as usize] + item * item_bytes as u64
    }
}

/// A window on the list of lengths, so that most probes read the list once.
struct Lengths<'a> {
    blocks: &'a Blocks,
    storage: &'a Storage,
    loaded: Range<u64>,
    window: [[u8; LENGTH_BYTES]; LENGTHS_PER_READ],
}

impl<'a> Lengths<'a> {
    fn new(blocks: &'a Blocks, storage: &'a Storage) -> Lengths<'a> {
        Lengths { blocks, storage, loaded: 0..0, window: [[0; LENGTH_BYTES]; LENGTHS_PER_READ] }
    }

    /// How many values a block holds.
    fn of(&mut self, block: u64) -> Option<i64> {
        if !self.loaded.contains(&block) {
            self.load_around(block)?;
        }
        let stored = u16::from_le_bytes(self.window[(block - self.loaded.start) as usize]);
        Some(i64::from(stored) + 1)
    }

    fn load_around(&mut self, block: u64) -> Option<()> {
        let first = block.saturating_sub(LENGTHS_PER_READ as u64 / 2);
        let end = self.blocks.lengths.min(first + LENGTHS_PER_READ as u64);
        if block >= end {
            return None;
        }
        self.loaded = first..end;
        let window = self.window[..(end - first) as usize].as_flattened_mut();
        self.storage.read(self.blocks.offset(Section::Lengths, first, LENGTH_BYTES), window)
    }
}
