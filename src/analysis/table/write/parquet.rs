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
    schema::types::{Type, TypePtr},
};

use crate::analysis::table::{
    Batch, Column,
    column::{Strings, Values},
};

/// A row group is written once its values take about this much.
const GROUP_BYTES: usize = 32 << 20;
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
            .set_statistics_enabled(EnabledStatistics::None)
            .set_offset_index_disabled(true);
        // A name alone is the path of a flat column. No reader filters by the items of the others.
        for name in shape.columns.iter().map(Column::name) {
            properties =
                properties.set_column_statistics_enabled(name.into(), EnabledStatistics::Chunk);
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
                    out.write_all(&mem::take(self.writer.inner_mut()))?;
                }
            }
        }
        Ok(())
    }

    fn write_group(&mut self) -> Result<()> {
        let empty = self.pending.without_rows();
        let Batch { columns, rows, .. } = mem::replace(&mut self.pending, empty);
        self.pending_bytes = 0;
        let mut group = self.writer.next_row_group()?;
        columns.into_iter().try_for_each(|column| write_column(&mut group, column, rows))?;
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
    column: Column,
    rows: usize,
) -> Result<()> {
    let Column { values, known, run_ends, .. } = column;
    let mut leaf = Leaves { group, known, run_ends, rows };
    let slices = |bytes: Vec<u8>, offsets: Vec<usize>| {
        let all = ByteArray::from(bytes);
        move |at: usize| all.slice(offsets[at], offsets[at + 1] - offsets[at])
    };
    let texts = |Strings { text, offsets }| slices(text.into_bytes(), offsets);
    match values {
        Values::Integer(values) => leaf.write::<Int64Type>(None, &|at| values[at]),
        Values::Float(values) => leaf.write::<DoubleType>(None, &|at| values[at]),
        Values::Boolean(values) => leaf.write::<BoolType>(None, &|at| values[at]),
        Values::Date(values) => leaf.write::<Int32Type>(None, &|at| values[at]),
        Values::Text(strings) => leaf.write::<ByteArrayType>(None, &texts(strings)),
        Values::Bytes { bytes, offsets } => {
            leaf.write::<ByteArrayType>(None, &slices(bytes, offsets))
        }
        Values::List { items, offsets } => {
            leaf.write::<ByteArrayType>(Some(&offsets), &texts(items))
        }
        Values::Pairs { names, values, offsets } => {
            leaf.write::<ByteArrayType>(Some(&offsets), &texts(names))?;
            leaf.write::<ByteArrayType>(Some(&offsets), &texts(values))
        }
    }
}

/// Writes the one or two leaves of a column's type.
struct Leaves<'a, 'g> {
    group: &'a mut SerializedRowGroupWriter<'g, Vec<u8>>,
    known: Vec<bool>,
    run_ends: Option<Vec<usize>>,
    rows: usize,
}

impl Leaves<'_, '_> {
    /// A cell has the item at its own place or, if it is nested, those between its `offsets`.
    fn write<T: DataType>(
        &mut self,
        offsets: Option<&[usize]>,
        item: &dyn Fn(usize) -> T::T,
    ) -> Result<()> {
        let mut leaf = self.group.next_column()?.expect("the schema has each leaf");
        let writer = leaf.typed::<T>();
        let defined = writer.get_descriptor().max_def_level();
        let (mut values, mut definitions, mut repetitions) = (Vec::new(), Vec::new(), Vec::new());
        let mut place = 0;
        for row in 0..self.rows {
            let items = offsets.map_or(place..place + 1, |ends| ends[place]..ends[place + 1]);
            repetitions.push(0);
            if self.known[place] && !items.is_empty() {
                definitions.resize(definitions.len() + items.len(), defined);
                repetitions.resize(definitions.len(), 1);
                values.extend(items.map(item));
            } else {
                // Level 0 is a null, and level 1 an empty list.
                definitions.push(self.known[place].into());
            }
            place += usize::from(self.run_ends.as_ref().is_none_or(|ends| ends[place] == row + 1));
            if definitions.len() >= ENCODED_VALUES || row + 1 == self.rows {
                writer.write_batch(&values, Some(&definitions), offsets.map(|_| &*repetitions))?;
                values.clear();
                definitions.clear();
                repetitions.clear();
            }
        }
        leaf.close()
    }
}
