//! Finds a value among compressed blocks.
//!
//! Blocks have one size in bytes, but hold different numbers of values. A list gives those
//! lengths, and evenly spaced signposts say where in that list to start counting.

use std::ops::ControlFlow;

use super::{
    code::Code,
    cursor::Cursor,
    storage::{MAX_READ_BYTES, Storage},
};

/// The decoder looks at eight bytes at a time.
const SPARE_BYTES: usize = 7;
const SIGNPOST_BYTES: usize = 6;
const LENGTH_BYTES: usize = 2;
/// How many lengths are read on either side of a block's, so that most probes read the list once.
const LENGTHS_AROUND: u64 = 128;
/// These pass far more blocks than lie between two signposts, but few enough to pass in a moment.
const MAX_READS_OF_LENGTHS: usize = 512;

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
    /// A signpost stands in the middle of each span of two to this power values.
    span_bits: u8,
    section_starts: [u64; 3],
}

impl Blocks {
    pub(super) fn read(header: &mut Cursor, values: u64) -> Option<Blocks> {
        let [block_bits, span_bits, extra_lengths] = header.array()?;
        let block_bytes = 1usize.checked_shl(block_bits.into())?;
        let span = u64::from(1u32.checked_shl(span_bits.into())?);
        let blocks = u64::from(u32::from_le_bytes(header.array()?));
        (block_bytes <= MAX_READ_BYTES - SPARE_BYTES).then_some(Blocks {
            code: Code::read(header)?,
            block_bytes,
            blocks,
            lengths: blocks + u64::from(extra_lengths),
            signposts: values.div_ceil(span),
            span_bits,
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
        let offset = self.offset(Section::Data, block, self.block_bytes);
        storage.read(offset, self.block_bytes + SPARE_BYTES, |bytes| self.code.value(bytes, place))
    }

    /// The block that holds a value, and the value's place in it.
    fn locate(&self, storage: &Storage, index: u64) -> Option<(u64, u16)> {
        let offset = self.offset(Section::Signposts, index >> self.span_bits, SIGNPOST_BYTES);
        let (mut block, mut place) = storage.read(offset, SIGNPOST_BYTES, |signpost| {
            let mut signpost = Cursor::new(signpost);
            Some((u64::from(u32::from_le_bytes(signpost.array()?)), i64::from(signpost.word()?)))
        })?;
        let span = 1 << self.span_bits;
        place += (index % span) as i64 - (span / 2) as i64;

        for _ in 0..MAX_READS_OF_LENGTHS {
            let first = block.saturating_sub(LENGTHS_AROUND);
            let count = self.lengths.min(block + LENGTHS_AROUND).checked_sub(first)? as usize;
            let offset = self.offset(Section::Lengths, first, LENGTH_BYTES);
            let mut at = (block - first) as usize;
            let flow = storage.read(offset, count * LENGTH_BYTES, |lengths| {
                Some(walk(lengths.as_chunks().0, &mut at, &mut place))
            })?;
            block = first + at as u64;
            if flow.is_break() {
                return (block < self.blocks).then_some((block, place as u16));
            }
        }
        None
    }

    fn offset(&self, section: Section, item: u64, item_bytes: usize) -> u64 {
        self.section_starts[section as usize] + item * item_bytes as u64
    }
}

/// Goes from block to block until `place` lies in the one `at`, or else to an end of `lengths`.
#[inline(always)]
fn walk(lengths: &[[u8; LENGTH_BYTES]], at: &mut usize, place: &mut i64) -> ControlFlow<()> {
    let length = |at: usize| Some(i64::from(u16::from_le_bytes(*lengths.get(at)?)) + 1);
    while *place < 0 {
        let Some(earlier) = at.checked_sub(1).and_then(length) else {
            return ControlFlow::Continue(());
        };
        (*at, *place) = (*at - 1, *place + earlier);
    }
    while let Some(length) = length(*at) {
        if *place < length {
            return ControlFlow::Break(());
        }
        (*at, *place) = (*at + 1, *place - length);
    }
    ControlFlow::Continue(())
}
