//! The pages of one leaf of the schema in a row group.

use std::{
    io::{Result, Write},
    mem,
    ops::Range,
};

use super::{
    bounds::Bounds,
    hybrid,
    schema::{Descriptor, Physical},
    thrift::Thrift::{self, Absent, Bool, I32, I64, List, Struct},
    values::{Dictionary, Items},
};

/// A page of this size is compressed from the cache.
const PAGE_BYTES: usize = 48 << 10;
const PAGE_LEVELS: usize = 20_000;
const SNAPPY: usize = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Plain = 0,
    Rle = 3,
    Dictionary = 8,
}

impl From<Encoding> for Thrift {
    fn from(encoding: Encoding) -> Thrift {
        I32(encoding as usize)
    }
}

/// A `PageType`, and the field of the header that describes such a page.
type PageKind = (usize, u8);
const DATA_PAGE: PageKind = (0, 5);
const DICTIONARY_PAGE: PageKind = (2, 7);

/// A leaf's share of a row group, once that is written.
pub(super) struct Chunk {
    /// Its `ColumnChunk`.
    pub(super) metadata: Thrift,
    pub(super) bytes: usize,
    pub(super) unpacked_bytes: usize,
}

pub(super) struct Leaf {
    pub(super) descriptor: Descriptor,
    /// How the page that is being filled has its values.
    encoding: Encoding,
    /// For each of its values, nulls and empty lists: which of those it is, and whether it continues a list.
    definitions: Vec<u16>,
    repetitions: Vec<u16>,
    keys: Vec<u16>,
    plain: Vec<u8>,
    dictionary: Dictionary,
    /// No reader filters by the items of a list, or by packed positions.
    bounds: Option<Bounds>,
    /// The finished pages, and their size before compression.
    pages: Vec<u8>,
    page_bytes: usize,
    /// Those that the finished pages use.
    encodings: Vec<Encoding>,
    levels: usize,
    nulls: usize,
}

impl Leaf {
    pub(super) fn new(descriptor: Descriptor) -> Leaf {
        let is_plain = descriptor.is_binary || descriptor.physical == Physical::Boolean;
        Leaf {
            encoding: if is_plain { Encoding::Plain } else { Encoding::Dictionary },
            definitions: Vec::new(),
            repetitions: Vec::new(),
            keys: Vec::new(),
            plain: Vec::new(),
            dictionary: Dictionary::default(),
            bounds: (!descriptor.is_binary && descriptor.repetition == 0).then(Bounds::default),
            pages: Vec::new(),
            page_bytes: 0,
            encodings: vec![Encoding::Plain, Encoding::Rle],
            levels: 0,
            nulls: 0,
            descriptor,
        }
    }

    /// Adds one list, or else cells that are all known or all null, so many `times` over.
    pub(super) fn add(
        &mut self,
        items: Items<'_>,
        range: Range<usize>,
        is_known: bool,
        times: usize,
    ) -> Result<()> {
        let is_keyed = self.encoding == Encoding::Dictionary;
        if is_keyed && !self.dictionary.takes(self.levels - self.nulls, range.len()) {
            self.end_page()?;
            self.encoding = Encoding::Plain;
        } else if self.plain.len() >= PAGE_BYTES || self.definitions.len() >= PAGE_LEVELS {
            self.end_page()?;
        }
        let (levels, keys, bytes) = (self.definitions.len(), self.keys.len(), self.plain.len());
        let (count, has_values) = (range.len().max(1), is_known && !range.is_empty());
        // Level 0 is a null, and level 1 an empty list.
        let level = if has_values { self.descriptor.definition } else { is_known.into() };
        self.definitions.resize(levels + count * times, level);
        self.levels += count * times;
        if self.descriptor.repetition > 0 {
            self.repetitions.resize(levels + count, 1);
            self.repetitions[levels] = 0;
            repeat(&mut self.repetitions, levels, times);
        }
        if !has_values {
            self.nulls += count * times;
        } else if self.encoding == Encoding::Plain {
            items.write_plain(range, &mut self.plain);
            repeat(&mut self.plain, bytes, times);
        } else {
            self.dictionary.write_keys(items, range, &mut self.keys);
            repeat(&mut self.keys, keys, times);
        }
        Ok(())
    }

    fn end_page(&mut self) -> Result<()> {
        if self.definitions.is_empty() {
            return Ok(());
        }
        let (leaf, mut page) = (&self.descriptor, Vec::with_capacity(self.plain.len() + 1024));
        for (levels, highest) in
            [(&self.repetitions, leaf.repetition), (&self.definitions, leaf.definition)]
        {
            if highest > 0 {
                let mut encoded = Vec::new();
                hybrid::encode(levels, hybrid::width_for(highest as usize), &mut encoded);
                page.extend((encoded.len() as u32).to_le_bytes());
                page.extend(encoded);
            }
        }
        self.bounds.iter_mut().for_each(|it| it.widen(leaf.physical, &self.plain));
        if self.encoding == Encoding::Dictionary {
            let width = hybrid::width_for(self.dictionary.len().saturating_sub(1));
            page.push(width as u8);
            hybrid::encode(&self.keys, width, &mut page);
        } else if leaf.physical == Physical::Boolean {
            let byte = |truths: &[u8]| truths.iter().rfold(0, |bits, truth| bits << 1 | truth);
            page.extend(self.plain.chunks(8).map(byte));
        } else {
            page.extend(&self.plain);
        }
        let (levels, encoding) = (I32(self.definitions.len()), self.encoding);
        // The last two say how the levels are stored.
        let header = vec![
            (1, levels),
            (2, encoding.into()),
            (3, Encoding::Rle.into()),
            (4, Encoding::Rle.into()),
        ];
        self.page_bytes += write_page(&page, DATA_PAGE, header, &mut self.pages)?;
        self.encodings.extend(Some(encoding).filter(|it| !self.encodings.contains(it)));
        self.definitions.clear();
        self.repetitions.clear();
        self.keys.clear();
        self.plain.clear();
        Ok(())
    }

    /// Writes the pages, at `offset` in the file, and starts anew.
    pub(super) fn finish(&mut self, offset: usize, out: &mut dyn Write) -> Result<Chunk> {
        self.end_page()?;
        let mut old = mem::replace(self, Leaf::new(self.descriptor.clone()));
        let (physical, mut first) = (old.descriptor.physical, Vec::new());
        if old.encodings.contains(&Encoding::Dictionary) {
            let header =
                vec![(1, I32(old.dictionary.len())), (2, Encoding::Plain.into()), (3, Bool(false))];
            old.page_bytes +=
                write_page(&old.dictionary.plain, DICTIONARY_PAGE, header, &mut first)?;
        }
        out.write_all(&first)?;
        out.write_all(&old.pages)?;
        old.bounds.iter_mut().for_each(|it| it.widen(physical, &old.dictionary.plain));
        let (bytes, unpacked_bytes) = (first.len() + old.pages.len(), old.page_bytes);
        let column = Struct(vec![
            (1, I32(physical as usize)),
            (2, List(old.encodings.into_iter().map(Thrift::from).collect())),
            (3, List(old.descriptor.path)),
            (4, I32(SNAPPY)),
            (5, I64(old.levels)),
            (6, I64(unpacked_bytes)),
            (7, I64(bytes)),
            (9, I64(offset + first.len())),
            (11, if first.is_empty() { Absent } else { I64(offset) }),
            (12, old.bounds.map_or(Absent, |it| it.statistics(physical, old.nulls))),
        ]);
        // New memory for each group would cost page faults.
        self.pages = old.pages;
        self.pages.clear();
        // The first field is required, but no longer means anything.
        Ok(Chunk { metadata: Struct(vec![(2, I64(0)), (3, column)]), bytes, unpacked_bytes })
    }
}

/// Adds a page with its `PageHeader`, and returns their size before compression.
fn write_page(
    content: &[u8],
    (kind, field): PageKind,
    details: Vec<(u8, Thrift)>,
    out: &mut Vec<u8>,
) -> Result<usize> {
    let (compressed, start) = (snap::raw::Encoder::new().compress_vec(content)?, out.len());
    let (size, packed_size) = (I32(content.len()), I32(compressed.len()));
    Struct(vec![(1, I32(kind)), (2, size), (3, packed_size), (field, Struct(details))]).write(out);
    let header_bytes = out.len() - start;
    out.extend(compressed);
    Ok(header_bytes + content.len())
}

/// Has the list's items from `start` on so many times.
fn repeat<T: Copy>(list: &mut Vec<T>, start: usize, times: usize) {
    match list[start..] {
        _ if times == 1 => {}
        [item] => list.resize(start + times, item),
        _ => {
            let items = start..list.len();
            (1..times).for_each(|_| list.extend_from_within(items.clone()));
        }
    }
}
