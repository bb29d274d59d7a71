//! Rows as Parquet, one row group at a time.
//!
//! The `parquet` crate's column writer wants each string as a counted reference of its own, and that
//! alone takes as long as replaying the move. So the pages are filled here, and `snap` compresses
//! them. The numbered fields and the constants are those of the format's `parquet.thrift`.

mod bounds;
mod hybrid;
mod leaf;
mod schema;
mod thrift;
mod values;

use std::{
    io::{self, Write},
    mem,
    ops::Range,
};

use self::{
    hybrid::run_length,
    leaf::Leaf,
    schema::{Physical, Schema},
    thrift::Thrift::{self, Binary, I32, I64, List, Struct},
    values::Items,
};
use crate::analysis::table::{
    Batch, Column,
    column::{Strings, Values},
};

/// A row group is written once its values would take about this much of a reader's memory.
const GROUP_BYTES: usize = 32 << 20;
const MAGIC: &[u8] = b"PAR1";

#[derive(Default)]
pub(super) struct Encoder {
    schema: Vec<Thrift>,
    /// Each `RowGroup` so far, and the rows and bytes of the file.
    groups: Vec<Thrift>,
    written_rows: usize,
    written_bytes: usize,
    leaves: Vec<Leaf>,
    /// Of the group that is being filled.
    rows: usize,
    bytes: usize,
}

impl Encoder {
    pub(super) fn new(shape: &Batch) -> Encoder {
        let Schema { elements, leaves } = Schema::of(&shape.columns);
        let leaves = leaves.into_iter().map(Leaf::new).collect();
        Encoder { schema: elements, leaves, ..Encoder::default() }
    }

    pub(super) fn write(
        &mut self,
        batch: &Batch,
        rows: Range<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for run in batch.short_runs(rows, GROUP_BYTES / 8) {
            self.add(&batch.columns, run)?;
            if self.bytes >= GROUP_BYTES {
                self.write_group(out)?;
            }
        }
        Ok(())
    }

    /// The rows are of one game, if any column is kept once for each.
    fn add(&mut self, columns: &[Column], rows: Range<usize>) -> io::Result<()> {
        let mut leaves = self.leaves.iter_mut();
        self.rows += rows.len();
        for column in columns {
            let (first, is_of_game) = (column.place_of(rows.start), column.run_ends.is_some());
            let (count, times) = if is_of_game { (1, rows.len()) } else { (rows.len(), 1) };
            let (items, second, lists) = parts(column);
            for (items, leaf) in [items].into_iter().chain(second).zip(&mut leaves) {
                let (mut place, end) = (first, first + count);
                while place < end {
                    let cells =
                        if lists.is_some() { 1 } else { run_length(&column.known[place..end]) };
                    let range = lists.map_or(place..place + cells, |at| at[place]..at[place + 1]);
                    self.bytes += items.size(range.clone()) * times;
                    leaf.add(items, range, column.known[place], times)?;
                    place += cells;
                }
            }
        }
        Ok(())
    }

    fn begin(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.written_bytes == 0 {
            out.write_all(MAGIC)?;
            self.written_bytes = MAGIC.len();
        }
        Ok(())
    }

    fn write_group(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.begin(out)?;
        let (start, mut chunks, mut unpacked_bytes) = (self.written_bytes, Vec::new(), 0);
        for leaf in &mut self.leaves {
            let chunk = leaf.finish(self.written_bytes, out)?;
            self.written_bytes += chunk.bytes;
            unpacked_bytes += chunk.unpacked_bytes;
            chunks.push(chunk.metadata);
        }
        self.groups.push(Struct(vec![
            (1, List(chunks)),
            (2, I64(unpacked_bytes)),
            (3, I64(self.rows)),
            (5, I64(start)),
            (6, I64(self.written_bytes - start)),
        ]));
        self.written_rows += mem::take(&mut self.rows);
        self.bytes = 0;
        Ok(())
    }

    /// Ends the file with its `FileMetaData`.
    pub(super) fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        self.begin(out)?;
        if self.rows > 0 {
            self.write_group(out)?;
        }
        // The bounds of floats are in IEEE 754's total order, and others in that of their type.
        let order = |leaf: &Leaf| {
            Thrift::choice(if leaf.descriptor.physical == Physical::Double { 2 } else { 1 })
        };
        let mut footer = Vec::new();
        let metadata = Struct(vec![
            (1, I32(1)), // The version of the format.
            (2, List(self.schema)),
            (3, I64(self.written_rows)),
            (4, List(self.groups)),
            (6, Binary(concat!("tabiya version ", env!("CARGO_PKG_VERSION")).into())),
            (7, List(self.leaves.iter().map(order).collect())),
        ]);
        metadata.write(&mut footer);
        let length = u32::try_from(footer.len()).map_err(io::Error::other)?;
        out.write_all(&[&footer, &length.to_le_bytes()[..], MAGIC].concat())
    }
}

/// The items of a column's one or two leaves and, if it is nested, where those of each cell begin.
fn parts(column: &Column) -> (Items<'_>, Option<Items<'_>>, Option<&[usize]>) {
    fn texts(strings: &Strings) -> Items<'_> {
        Items::Strings(strings.text.as_bytes(), &strings.offsets)
    }
    let flat = match &column.values {
        Values::Integer(values) => Items::Integer(values),
        Values::Float(values) => Items::Float(values),
        Values::Boolean(values) => Items::Boolean(values),
        Values::Date(values) => Items::Date(values),
        Values::Text(strings) => texts(strings),
        Values::Bytes { bytes, offsets } => Items::Strings(bytes, offsets),
        Values::List { items, offsets } => return (texts(items), None, Some(offsets)),
        Values::Pairs { names, values, offsets } => {
            return (texts(names), Some(texts(values)), Some(offsets));
        }
    };
    (flat, None, None)
}
