//! Rows as Parquet, one row group at a time.

use std::{
    io::{self, Write},
    mem,
    ops::Range,
    sync::Arc,
};

use parquet::{
    basic::{Compression, LogicalType, Repetition, Type as Physical},
    data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int32Type, Int64Type},
    errors::Result,
    file::{
        properties::{EnabledStatistics, WriterProperties},
        writer::{SerializedFileWriter, SerializedRowGroupWriter},
    },
    schema::types::{ColumnPath, Type, TypePtr},
};

use crate::analysis::table::{
    Batch, Column,
    column::{Strings, Values},
};

/// A row group is written once its values take about this much.
const GROUP_BYTES: usize = 32 << 20;
/// A page of this size is compressed from the cache, and its memory is used again.
const PAGE_BYTES: usize = 48 << 10;
/// So many values are encoded at a time, while they are in the cache.
const ENCODED_VALUES: usize = 1024;

pub(super) struct Encoder {
    /// It writes to memory, since it would want an output that is `Send`, and hide its errors' kinds.
    writer: SerializedFileWriter<Vec<u8>>,
    pending: Batch,
    pending_bytes: usize,
}

impl Encoder {
    pub(super) fn new(shape: &Batch) -> io::Result<Encoder> {
        // An index of the pages would stay in memory until the end.
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_data_page_size_limit(PAGE_BYTES)
            .set_statistics_enabled(EnabledStatistics::None)
            .set_offset_index_disabled(true);
        for column in &shape.columns {
            // A name alone is the path of a flat column. No reader filters by the items of the
            // others, or by packed positions, which also seldom repeat.
            let path = ColumnPath::from(column.name());
            properties = match column.values {
                Values::Bytes { .. } => properties.set_column_dictionary_enabled(path, false),
                _ => properties.set_column_statistics_enabled(path, EnabledStatistics::Chunk),
            };
        }
        let fields = shape.columns.iter().map(field).collect::<Result<_>>()?;
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        let writer =
            SerializedFileWriter::new(Vec::new(), schema.into(), properties.build().into())?;
        Ok(Encoder { writer, pending: shape.clone(), pending_bytes: 0 })
    }

    pub(super) fn write(
        &mut self,
        batch: &Batch,
        rows: Range<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for run in batch.runs(rows) {
            // A game's values are kept once, but the file has them for each of its moves.
            let of_game = batch.columns.iter().filter(|column| column.run_ends.is_some());
            let row_bytes = of_game.map(|column| column.get(run.start).size()).sum::<usize>() + 1;
            let most = GROUP_BYTES.div_ceil(row_bytes);
            for piece in run.clone().step_by(most).map(|start| start..run.end.min(start + most)) {
                self.pending.rows += piece.len();
                self.pending_bytes += piece.len() * row_bytes;
                for (column, copy) in batch.columns.iter().zip(&mut self.pending.columns) {
                    self.pending_bytes += copy.append(column, column.places_of(piece.clone()));
                    copy.run_ends.iter_mut().for_each(|ends| ends.push(self.pending.rows));
                }
                if self.pending_bytes >= GROUP_BYTES {
                    self.write_group()?;
                    out.write_all(self.writer.inner())?;
                    self.writer.inner_mut().clear();
                }
            }
        }
        Ok(())
    }

    fn write_group(&mut self) -> Result<()> {
        let rows = mem::take(&mut self.pending.rows);
        self.pending_bytes = 0;
        let mut group = self.writer.next_row_group()?;
        for column in &mut self.pending.columns {
            write_column(&mut group, column, rows)?;
            column.clear();
        }
        group.close().map(drop)
    }

    pub(super) fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        if !self.pending.is_empty() {
            self.write_group()?;
        }
        out.write_all(&self.writer.into_inner()?)
    }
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

fn write_column(
    group: &mut SerializedRowGroupWriter<'_, Vec<u8>>,
    column: &Column,
    rows: usize,
) -> Result<()> {
    let mut leaf = Leaves { group, column, rows };
    match &column.values {
        Values::Integer(values) => leaf.write::<Int64Type>(None, &copies(values)),
        Values::Float(values) => leaf.write::<DoubleType>(None, &copies(values)),
        Values::Boolean(values) => leaf.write::<BoolType>(None, &copies(values)),
        Values::Date(values) => leaf.write::<Int32Type>(None, &copies(values)),
        Values::Text(strings) => leaf.write::<ByteArrayType>(None, &texts(strings)),
        Values::Bytes { bytes, offsets } => {
            leaf.write::<ByteArrayType>(None, &slices(bytes, offsets))
        }
        Values::List { items, offsets } => {
            leaf.write::<ByteArrayType>(Some(offsets), &texts(items))
        }
        Values::Pairs { names, values, offsets } => {
            leaf.write::<ByteArrayType>(Some(offsets), &texts(names))?;
            leaf.write::<ByteArrayType>(Some(offsets), &texts(values))
        }
    }
}

/// Adds the items of some ranges, which are in order, to a list of the crate's values.
type Gather<'a, T> = dyn Fn(&[Range<usize>], &mut Vec<T>) + 'a;

fn copies<T: Copy>(values: &[T]) -> impl Fn(&[Range<usize>], &mut Vec<T>) {
    |ranges, list| ranges.iter().for_each(|range| list.extend_from_slice(&values[range.clone()]))
}

fn texts(strings: &Strings) -> impl Fn(&[Range<usize>], &mut Vec<ByteArray>) {
    slices(strings.text.as_bytes(), &strings.offsets)
}

fn slices(bytes: &[u8], offsets: &[usize]) -> impl Fn(&[Range<usize>], &mut Vec<ByteArray>) {
    move |ranges, list| {
        let (Some(first), Some(last)) = (ranges.first(), ranges.last()) else { return };
        // The crate wants bytes that it owns, and the column's are to be used again.
        let start = offsets[first.start];
        let owned = ByteArray::from(bytes[start..offsets[last.end]].to_vec());
        let slice = |at: usize| owned.slice(offsets[at] - start, offsets[at + 1] - offsets[at]);
        ranges.iter().for_each(|range| list.extend(range.clone().map(slice)));
    }
}

/// Writes the one or two leaves of a column's type.
struct Leaves<'a, 'g> {
    group: &'a mut SerializedRowGroupWriter<'g, Vec<u8>>,
    column: &'a Column,
    rows: usize,
}

impl Leaves<'_, '_> {
    /// A cell has the item at its own place or, if it is nested, those between its `offsets`.
    fn write<T: DataType>(
        &mut self,
        offsets: Option<&[usize]>,
        gather: &Gather<'_, T::T>,
    ) -> Result<()> {
        let mut leaf = self.group.next_column()?.expect("the schema has each leaf");
        let writer = leaf.typed::<T>();
        let mut levels = Levels::new(writer.get_descriptor().max_def_level());
        let mut values = Vec::new();
        let mut row = 0;
        while row < self.rows {
            row = levels.read(self.column, offsets, row..self.rows);
            values.clear();
            gather(&levels.items, &mut values);
            let repetitions = offsets.map(|_| &*levels.repetitions);
            writer.write_batch(&values, Some(&levels.definitions), repetitions)?;
        }
        leaf.close()
    }
}

/// How the format says which cells of some rows are null, and where lists begin.
struct Levels {
    defined: i16,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    /// The items of those rows.
    items: Vec<Range<usize>>,
}

impl Levels {
    fn new(defined: i16) -> Levels {
        Levels { defined, definitions: Vec::new(), repetitions: Vec::new(), items: Vec::new() }
    }

    /// Takes about [`ENCODED_VALUES`] from the start of `rows`, and returns the next row.
    fn read(&mut self, column: &Column, offsets: Option<&[usize]>, rows: Range<usize>) -> usize {
        self.definitions.clear();
        self.repetitions.clear();
        self.items.clear();
        let (mut row, mut place) = (rows.start, column.place_of(rows.start));
        while row < rows.end && self.definitions.len() < ENCODED_VALUES {
            let items = offsets.map_or(place..place + 1, |ends| ends[place]..ends[place + 1]);
            // Level 0 is a null, and level 1 an empty list.
            let is_known = column.known[place];
            let has_items = is_known && !items.is_empty();
            self.definitions.push(if has_items { self.defined } else { is_known.into() });
            if offsets.is_some() {
                self.repetitions.push(0);
                self.definitions.extend(items.clone().skip(1).map(|_| self.defined));
                self.repetitions.resize(self.definitions.len(), 1);
            }
            match self.items.last_mut() {
                _ if !has_items => {}
                Some(last) if last.end == items.start => last.end = items.end,
                _ => self.items.push(items),
            }
            row += 1;
            place += usize::from(column.run_ends.as_ref().is_none_or(|ends| ends[place] == row));
        }
        row
    }
}
