//! Rows as Parquet, one row group at a time.
//!
//! The `parquet` crate writes the headers and the footer, and `snap` compresses. The pages are filled
//! here, since the crate's column writer wants each string as a counted reference of its own, and
//! that alone takes as long as replaying the move.

mod bounds;
mod hybrid;
mod leaf;
mod values;

use std::{
    io::{self, Write},
    mem,
    ops::Range,
    sync::Arc,
};

use parquet::{
    basic::{LogicalType, Repetition, Type as Physical},
    errors::Result,
    file::writer::SerializedFileWriter,
    schema::types::{Type, TypePtr},
};

use self::{hybrid::run_length, leaf::Leaf, values::Items};
use crate::analysis::table::{
    Batch, Column,
    column::{Strings, Values},
};

/// A row group is written once its values would take about this much of a reader's memory.
const GROUP_BYTES: usize = 32 << 20;

pub(super) struct Encoder {
    /// It writes to memory, since it would want an output that is `Send`, and hide its errors' kinds.
    writer: SerializedFileWriter<Vec<u8>>,
    leaves: Vec<Leaf>,
    /// Of the group that is being filled.
    rows: usize,
    bytes: usize,
}

impl Encoder {
    pub(super) fn new(shape: &Batch) -> io::Result<Encoder> {
        let fields = shape.columns.iter().map(field).collect::<Result<_>>()?;
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        let writer = SerializedFileWriter::new(Vec::new(), schema.into(), Arc::default())?;
        let leaves = writer.schema_descr().columns().iter().cloned().map(Leaf::new).collect();
        Ok(Encoder { writer, leaves, rows: 0, bytes: 0 })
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
                self.write_group()?;
                out.write_all(self.writer.inner())?;
                self.writer.inner_mut().clear();
            }
        }
        Ok(())
    }

    /// The rows are of one game, if any column is kept once for each.
    fn add(&mut self, columns: &[Column], rows: Range<usize>) -> Result<()> {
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

    fn write_group(&mut self) -> Result<()> {
        let rows = mem::take(&mut self.rows);
        self.bytes = 0;
        let mut group = self.writer.next_row_group()?;
        self.leaves.iter_mut().try_for_each(|leaf| leaf.finish(&mut group, rows))?;
        group.close().map(drop)
    }

    pub(super) fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.rows > 0 {
            self.write_group()?;
        }
        out.write_all(&self.writer.into_inner()?)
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

/// The column's type, with lists and maps in the format's standard three levels.
fn field(column: &Column) -> Result<TypePtr> {
    let leaf = |name: &str, repetition, physical, logical| {
        let builder = Type::primitive_type_builder(name, physical);
        builder.with_repetition(repetition).with_logical_type(logical).build().map(Arc::new)
    };
    let text =
        |name, repetition| leaf(name, repetition, Physical::BYTE_ARRAY, Some(LogicalType::String));
    let group = |name: &str, repetition, logical, fields| {
        let builder = Type::group_type_builder(name).with_repetition(repetition);
        builder.with_logical_type(logical).with_fields(fields).build().map(Arc::new)
    };
    let name = column.name();
    match column.values {
        Values::Integer(_) => leaf(name, Repetition::OPTIONAL, Physical::INT64, None),
        Values::Float(_) => leaf(name, Repetition::OPTIONAL, Physical::DOUBLE, None),
        Values::Boolean(_) => leaf(name, Repetition::OPTIONAL, Physical::BOOLEAN, None),
        Values::Date(_) => {
            leaf(name, Repetition::OPTIONAL, Physical::INT32, Some(LogicalType::Date))
        }
        Values::Text(_) => text(name, Repetition::OPTIONAL),
        Values::Bytes { .. } => leaf(name, Repetition::OPTIONAL, Physical::BYTE_ARRAY, None),
        Values::List { .. } => {
            let items = group(
                "list",
                Repetition::REPEATED,
                None,
                vec![text("item", Repetition::OPTIONAL)?],
            )?;
            group(name, Repetition::OPTIONAL, Some(LogicalType::List), vec![items])
        }
        Values::Pairs { .. } => {
            let pair =
                vec![text("key", Repetition::REQUIRED)?, text("value", Repetition::OPTIONAL)?];
            group(
                name,
                Repetition::OPTIONAL,
                Some(LogicalType::Map),
                vec![group("entries", Repetition::REPEATED, None, pair)?],
            )
        }
    }
}
