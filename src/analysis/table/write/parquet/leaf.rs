//! The pages of one leaf of the schema in a row group.

use std::{mem, ops::Range};

use bytes::Bytes;
use parquet::{
    basic::{Compression, Encoding, Type as Physical},
    column::{
        page::{CompressedPage, Page, PageWriter},
        writer::ColumnCloseResult,
    },
    errors::Result,
    file::{
        metadata::ColumnChunkMetaData,
        writer::{SerializedPageWriter, SerializedRowGroupWriter, TrackedWrite},
    },
    schema::types::ColumnDescPtr,
};

use super::{
    bounds::Bounds,
    hybrid,
    values::{Dictionary, Items},
};

/// A page of this size is compressed from the cache.
const PAGE_BYTES: usize = 48 << 10;
const PAGE_LEVELS: usize = 20_000;

pub(super) struct Leaf {
    descriptor: ColumnDescPtr,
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
    pub(super) fn new(descriptor: ColumnDescPtr) -> Leaf {
        let physical = descriptor.physical_type();
        let is_binary = physical == Physical::BYTE_ARRAY && descriptor.logical_type_ref().is_none();
        let is_plain = is_binary || physical == Physical::BOOLEAN;
        Leaf {
            encoding: if is_plain { Encoding::PLAIN } else { Encoding::RLE_DICTIONARY },
            definitions: Vec::new(),
            repetitions: Vec::new(),
            keys: Vec::new(),
            plain: Vec::new(),
            dictionary: Dictionary::default(),
            bounds: (!is_binary && descriptor.max_rep_level() == 0).then(Bounds::default),
            pages: Vec::new(),
            page_bytes: 0,
            encodings: vec![Encoding::PLAIN, Encoding::RLE],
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
        let is_keyed = self.encoding == Encoding::RLE_DICTIONARY;
        if is_keyed && !self.dictionary.takes(self.levels - self.nulls, range.len()) {
            self.end_page()?;
            self.encoding = Encoding::PLAIN;
        } else if self.plain.len() >= PAGE_BYTES || self.definitions.len() >= PAGE_LEVELS {
            self.end_page()?;
        }
        let (levels, keys, bytes) = (self.definitions.len(), self.keys.len(), self.plain.len());
        let (count, has_values) = (range.len().max(1), is_known && !range.is_empty());
        // Level 0 is a null, and level 1 an empty list.
        let level =
            if has_values { self.descriptor.max_def_level() as u16 } else { is_known.into() };
        self.definitions.resize(levels + count * times, level);
        self.levels += count * times;
        if self.descriptor.max_rep_level() > 0 {
            self.repetitions.resize(levels + count, 1);
            self.repetitions[levels] = 0;
            repeat(&mut self.repetitions, levels, times);
        }
        if !has_values {
            self.nulls += count * times;
        } else if self.encoding == Encoding::PLAIN {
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
            [(&self.repetitions, leaf.max_rep_level()), (&self.definitions, leaf.max_def_level())]
        {
            if highest > 0 {
                let mut encoded = Vec::new();
                hybrid::encode(levels, hybrid::width_for(highest as usize), &mut encoded);
                page.extend((encoded.len() as u32).to_le_bytes());
                page.extend(encoded);
            }
        }
        self.bounds.iter_mut().for_each(|it| it.widen(leaf.physical_type(), &self.plain));
        if self.encoding == Encoding::RLE_DICTIONARY {
            let width = hybrid::width_for(self.dictionary.len().saturating_sub(1));
            page.push(width as u8);
            hybrid::encode(&self.keys, width, &mut page);
        } else if leaf.physical_type() == Physical::BOOLEAN {
            let byte = |truths: &[u8]| truths.iter().rfold(0, |bits, truth| bits << 1 | truth);
            page.extend(self.plain.chunks(8).map(byte));
        } else {
            page.extend(&self.plain);
        }
        let (num_values, encoding) = (self.definitions.len() as u32, self.encoding);
        self.page_bytes += write_page(&page, &mut self.pages, &|buf| Page::DataPage {
            buf,
            num_values,
            encoding,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        })?;
        self.encodings.extend(Some(encoding).filter(|it| !self.encodings.contains(it)));
        self.definitions.clear();
        self.repetitions.clear();
        self.keys.clear();
        self.plain.clear();
        Ok(())
    }

    /// Gives the group its pages, and starts anew.
    pub(super) fn finish(
        &mut self,
        group: &mut SerializedRowGroupWriter<'_, Vec<u8>>,
        rows: usize,
    ) -> Result<()> {
        self.end_page()?;
        let Leaf {
            descriptor,
            dictionary,
            bounds,
            mut pages,
            mut page_bytes,
            encodings,
            levels,
            nulls,
            ..
        } = mem::replace(self, Leaf::new(self.descriptor.clone()));
        let mut metadata = ColumnChunkMetaData::builder(descriptor.clone());
        if encodings.contains(&Encoding::RLE_DICTIONARY) {
            let (mut first, num_values) = (Vec::new(), dictionary.len() as u32);
            page_bytes += write_page(&dictionary.plain, &mut first, &|buf| Page::DictionaryPage {
                buf,
                num_values,
                encoding: Encoding::PLAIN,
                is_sorted: false,
            })?;
            metadata = metadata
                .set_dictionary_page_offset(Some(0))
                .set_data_page_offset(first.len() as i64);
            pages.splice(..0, first);
        }
        if let Some(mut bounds) = bounds {
            bounds.widen(descriptor.physical_type(), &dictionary.plain);
            metadata = metadata.set_statistics(bounds.statistics(&descriptor, nulls as u64));
        }
        let metadata = metadata
            .set_compression(Compression::SNAPPY)
            .set_encodings(encodings)
            .set_num_values(levels as i64)
            .set_total_compressed_size(pages.len() as i64)
            .set_total_uncompressed_size(page_bytes as i64)
            .build()?;
        let chunk = ColumnCloseResult {
            bytes_written: pages.len() as u64,
            rows_written: rows as u64,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        let pages = Bytes::from(pages);
        group.append_column(&pages, chunk)?;
        // New memory for each group would cost page faults.
        self.pages = pages.into();
        self.pages.clear();
        Ok(())
    }
}

/// Adds a page with its header, and returns their size before compression.
fn write_page(content: &[u8], out: &mut Vec<u8>, page: &dyn Fn(Bytes) -> Page) -> Result<usize> {
    let compressed = snap::raw::Encoder::new().compress_vec(content)?;
    let mut out = TrackedWrite::new(out);
    let page = CompressedPage::new(page(compressed.into()), content.len());
    let written = SerializedPageWriter::new(&mut out).write_page(page)?;
    out.into_inner().map(|_| written.uncompressed_size)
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
