//! A batch as Arrow's record batches.

use std::{ops::Range, sync::Arc, vec};

use arrow_array::{
    ArrayRef, BinaryArray, BooleanArray, Date32Array, Float64Array, Int64Array, ListArray,
    MapArray, RecordBatch, RecordBatchOptions, RecordBatchReader, StringArray, StructArray,
    UInt32Array,
};
use arrow_buffer::{BooleanBuffer, Buffer, NullBuffer, OffsetBuffer};
use arrow_schema::{ArrowError, DataType, Field, FieldRef, Fields, Schema, SchemaRef};
use arrow_select::take::take;

use super::{
    Batch, Column, Table,
    column::{Strings, Values},
};

/// The most bytes in one record batch that repeat a game's values for its moves.
const REPEATED_BYTES: usize = 16 << 20;

/// The rows of a [`Batch`] as Arrow's record batches.
///
/// Usually there is one, and there is none without rows. There are more where a table of moves
/// would otherwise take much memory to repeat the values of each game.
///
/// ```
/// use arrow_array::{cast::AsArray, types::Int64Type};
/// use tabiya::{analysis::{Per, Table}, pgn::Reader};
///
/// let table = Table::new(Per::Move, ["WhiteElo", "san"])?;
/// let (mut games, mut batch) = (Reader::new(&b"[WhiteElo \"1900\"] 1. e4 e5 *"[..]), table.batch());
/// table.append(&mut batch, &games.next_game()?.unwrap())?;
///
/// let records = batch.into_arrow().next().unwrap()?;
/// assert_eq!(records["WhiteElo"].as_primitive::<Int64Type>().values(), &[1900, 1900]);
/// assert_eq!(records["san"].as_string::<i32>().value(1), "e5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct ArrowBatches {
    pub(super) schema: SchemaRef,
    pub(super) columns: Result<Vec<ArrowColumn>, Option<ArrowError>>,
    pieces: vec::IntoIter<Range<usize>>,
}

#[derive(Debug)]
pub(super) struct ArrowColumn {
    pub(super) values: ArrayRef,
    /// The place in `values` for each row, unless each row has its own.
    pub(super) places: Option<UInt32Array>,
}

impl Table {
    /// The schema of what [`Batch::into_arrow`] gives for this table. Every column may have nulls.
    #[must_use]
    pub fn arrow_schema(&self) -> SchemaRef {
        schema(&self.schema)
    }
}

impl Batch {
    /// Hands the columns to Arrow, without copying their numbers or their text.
    ///
    /// The iterator gives an error if one column has more than 2 GiB of text.
    #[must_use]
    pub fn into_arrow(self) -> ArrowBatches {
        let (schema, pieces) = (schema(&self.columns), self.pieces().into_iter());
        let mut places = None;
        let convert = |mut column: Column| {
            let places = column.run_ends.take().map(|ends| {
                let counts = (0..).zip(run_lengths(&ends));
                places.get_or_insert_with(|| repeat_places(counts)).clone()
            });
            Ok(ArrowColumn { values: array(column).map_err(Some)?, places })
        };
        ArrowBatches { schema, columns: self.columns.into_iter().map(convert).collect(), pieces }
    }

    /// The rows of each record batch.
    fn pieces(&self) -> Vec<Range<usize>> {
        let (mut pieces, mut start, mut bytes) = (Vec::new(), 0, 0);
        for run in self.runs(0..self.rows) {
            let size = self.repeated_bytes(run.start);
            for row in run {
                bytes += size;
                if bytes >= REPEATED_BYTES {
                    pieces.push(start..row + 1);
                    (start, bytes) = (row + 1, 0);
                }
            }
        }
        pieces.extend((start < self.rows).then_some(start..self.rows));
        pieces
    }
}

impl Iterator for ArrowBatches {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        let columns = match &mut self.columns {
            Ok(columns) => columns,
            Err(error) => return error.take().map(Err),
        };
        let rows = self.pieces.next()?;
        let piece = |ArrowColumn { values, places }: &ArrowColumn| match places {
            Some(places) => take(values, &places.slice(rows.start, rows.len()), None),
            None => Ok(values.slice(rows.start, rows.len())),
        };
        let options = RecordBatchOptions::new().with_row_count(Some(rows.len()));
        let arrays = columns.iter().map(piece).collect::<Result<_, _>>();
        Some(arrays.and_then(|it| RecordBatch::try_new_with_options(self.schema(), it, &options)))
    }
}

impl RecordBatchReader for ArrowBatches {
    fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }
}

/// Each place, as many times as its count says.
pub(super) fn repeat_places(counts: impl Iterator<Item = (u32, usize)>) -> UInt32Array {
    let mut places = Vec::new();
    counts.for_each(|(place, count)| places.resize(places.len() + count, place));
    places.into()
}

fn run_lengths(ends: &[usize]) -> impl Iterator<Item = usize> {
    ends.iter().scan(0, |start, &end| Some(end - std::mem::replace(start, end)))
}

pub(super) fn schema(columns: &[Column]) -> SchemaRef {
    let field = |column: &Column| {
        let data_type = match column.values {
            Values::Integer(_) => DataType::Int64,
            Values::Float(_) => DataType::Float64,
            Values::Boolean(_) => DataType::Boolean,
            Values::Date(_) => DataType::Date32,
            Values::Text(_) => DataType::Utf8,
            Values::Bytes { .. } => DataType::Binary,
            Values::List { .. } => DataType::List(item_field()),
            Values::Pairs { .. } => DataType::Map(entries_field(), false),
        };
        Field::new(column.name(), data_type, true)
    };
    Arc::new(Schema::new(columns.iter().map(field).collect::<Fields>()))
}

fn item_field() -> FieldRef {
    Arc::new(Field::new_list_field(DataType::Utf8, true))
}

fn entry_fields() -> Fields {
    vec![Field::new("key", DataType::Utf8, false), Field::new("value", DataType::Utf8, true)].into()
}

fn entries_field() -> FieldRef {
    Arc::new(Field::new("entries", DataType::Struct(entry_fields()), false))
}

fn array(column: Column) -> Result<ArrayRef, ArrowError> {
    let nulls = column.known.contains(&false).then(|| NullBuffer::new(bits(&column.known)));
    Ok(match column.values {
        Values::Integer(values) => Arc::new(Int64Array::new(values.into(), nulls)),
        Values::Float(values) => Arc::new(Float64Array::new(values.into(), nulls)),
        Values::Boolean(values) => Arc::new(BooleanArray::new(bits(&values), nulls)),
        Values::Date(values) => Arc::new(Date32Array::new(values.into(), nulls)),
        Values::Text(strings) => string_array(strings, nulls)?,
        Values::Bytes { bytes, offsets } => {
            Arc::new(BinaryArray::try_new(narrow(&offsets)?, Buffer::from_vec(bytes), nulls)?)
        }
        Values::List { items, offsets } => {
            let items = string_array(items, None)?;
            Arc::new(ListArray::try_new(item_field(), narrow(&offsets)?, items, nulls)?)
        }
        Values::Pairs { names, values, offsets } => {
            let both = vec![string_array(names, None)?, string_array(values, None)?];
            let entries = StructArray::try_new(entry_fields(), both, None)?;
            Arc::new(MapArray::try_new(entries_field(), narrow(&offsets)?, entries, nulls, false)?)
        }
    })
}

fn string_array(strings: Strings, nulls: Option<NullBuffer>) -> Result<ArrayRef, ArrowError> {
    let text = Buffer::from_vec(strings.text.into_bytes());
    Ok(Arc::new(StringArray::try_new(narrow(&strings.offsets)?, text, nulls)?))
}

fn bits(truths: &[bool]) -> BooleanBuffer {
    BooleanBuffer::collect_bool(truths.len(), |place| truths[place])
}

/// Spark, among others, takes only offsets of 32 bits.
fn narrow(offsets: &[usize]) -> Result<OffsetBuffer<i32>, ArrowError> {
    let last = offsets.last().copied().unwrap_or_default();
    i32::try_from(last).map_err(|_| ArrowError::OffsetOverflowError(last))?;
    Ok(OffsetBuffer::new(offsets.iter().map(|&offset| offset as i32).collect()))
}
