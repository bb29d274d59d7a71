//! Tables from games that are rows of Arrow data, with their moves in one column.

use std::{borrow::Cow, sync::Arc};

use arrow_array::{
    Array, RecordBatch,
    cast::AsArray,
    downcast_dictionary_array, downcast_integer_array,
    temporal_conversions::{MILLISECONDS_IN_DAY, SECONDS_IN_DAY},
    types::{Date32Type, Date64Type, Float32Type, Float64Type},
};
use arrow_schema::{ArrowError, DataType, FieldRef, Fields, Schema, SchemaRef, TimeUnit};

use super::{
    ArrowBatches, Table,
    arrow::{ArrowColumn, repeat_places},
    column::ColumnType,
    value::EPOCH,
};
use crate::{
    analysis::{MissingTag, TagCensus},
    pgn::{Error, GameBuffer},
    text::{excerpt, nearest},
};

/// Makes a [`Table`] from a column of movetext, as in the Lichess data sets. Threads can share it.
///
/// The input's other columns are carried through, before the table's own. Those that start with a
/// capital are also the game's tags, such as `FEN` or `TimeControl`. A cell may instead hold a whole
/// game with its tags. A tag that the table selects comes once, and one whose name the table has for
/// something else gets `tag:` before it, as `FEN` does beside `fen`.
///
/// ```
/// use std::sync::Arc;
/// use arrow_array::{ArrayRef, RecordBatch, StringArray, cast::AsArray};
/// use tabiya::analysis::{Per, Replay, Table};
///
/// let text = |cells: [&str; 2]| Arc::new(StringArray::from(cells.to_vec())) as ArrayRef;
/// let games = RecordBatch::try_from_iter([
///     ("White", text(["Ada", "Tobin"])),
///     ("movetext", text(["1. e4 e5 *", "1. e5 *"])),
/// ])?;
/// let replay = Replay::new(Table::new(Per::Move, ["uci"])?, &games.schema(), "movetext")?;
/// let mut replayed = replay.run(&games, 1)?;
///
/// let moves = replayed.rows.next().unwrap()?;
/// assert_eq!(moves["White"].as_string::<i32>().value(1), "Ada");
/// assert_eq!(moves["uci"].as_string::<i32>().value(1), "e7e5");
/// assert!(matches!(replayed.errors[..], [(1, _)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    table: Table,
    input: Fields,
    output: SchemaRef,
    /// This and the next two are places in `input`.
    movetext: usize,
    tags: Vec<usize>,
    carried: Vec<usize>,
    census: Arc<TagCensus>,
}

/// What [`Replay::run`] makes of some games.
#[derive(Debug)]
#[non_exhaustive]
pub struct Replayed {
    /// The rows of the valid games. A null for movetext gives none.
    pub rows: ArrowBatches,
    /// The input's row and the fault of each invalid game. Lines and columns are those of its cell.
    pub errors: Vec<(usize, Error)>,
    /// The same for the faults that leave a game valid.
    pub warnings: Vec<(usize, Error)>,
}

impl Replay {
    /// For record batches of the schema `input`, whose column `movetext` has the moves.
    ///
    /// # Errors
    /// There is no such column, or it is not text. Or another column would be lost or misread: it
    /// is no tag and has the name of one of the table's, it is a selected tag of a type that no tag
    /// has, or it is `fen` and there is no `FEN`.
    pub fn new(table: Table, input: &Schema, movetext: &str) -> Result<Replay, ArrowError> {
        let input = input.fields().clone();
        let Some((place, field)) = input.find(movetext) else {
            let nearest = nearest(movetext, input.iter().map(|field| field.name().as_str()));
            let hint = nearest.map_or(String::new(), |it| format!("; the nearest name is {it:?}"));
            let name = excerpt(movetext);
            return Err(ArrowError::SchemaError(format!("there is no column {name:?}{hint}")));
        };
        if !is_text(field.data_type()) {
            let cause = format!("the column {movetext:?} is {}, not text", field.data_type());
            return Err(ArrowError::SchemaError(cause));
        }
        let others = || (0..input.len()).filter(|&other| other != place);
        let tags: Vec<_> =
            others().filter(|&it| input[it].name().starts_with(char::is_uppercase)).collect();
        if others().any(|it| input[it].name() == "fen") && input.find("FEN").is_none() {
            let cause = "the column \"fen\" may or may not be where the games start; \
                if it is, call it \"FEN\", and otherwise give it another name";
            return Err(ArrowError::SchemaError(cause.into()));
        }
        let (mut carried, mut fields) = (Vec::new(), Vec::new());
        for other in others() {
            let field = carried_as(&input[other], tags.contains(&other), &table)?;
            carried.extend(field.is_some().then_some(other));
            fields.extend(field);
        }
        fields.extend(table.arrow_schema().fields().iter().cloned());
        let output = Arc::new(Schema::new(fields));
        let census = Arc::new(table.census());
        Ok(Replay { table, input, output, movetext: place, tags, carried, census })
    }

    /// The schema of the rows.
    #[must_use]
    pub fn schema(&self) -> SchemaRef {
        Arc::clone(&self.output)
    }

    /// The selected tags that no game so far has had, and that may thus be misspelt.
    #[must_use]
    pub fn missing_tags(&self) -> Vec<MissingTag> {
        let mut missing = self.census.missing(&Table::column_names());
        // A column of nulls is not misspelt.
        missing.retain(|tag| self.input.find(&tag.name).is_none());
        missing
    }

    /// Replays some games. The columns `game` and `number` are `first_game` for their first row, and
    /// count every row from there. A few thousand games at a time keep the memory small.
    ///
    /// # Errors
    /// The games have another schema than [`Replay::new`] was given.
    pub fn run(&self, games: &RecordBatch, first_game: u64) -> Result<Replayed, ArrowError> {
        let fields = games.schema_ref().fields();
        let is_alike = |it: usize| {
            (fields[it].name(), fields[it].data_type())
                == (self.input[it].name(), self.input[it].data_type())
        };
        if fields.len() != self.input.len() || !(0..fields.len()).all(is_alike) {
            return Err(ArrowError::SchemaError("the games change their columns".into()));
        }
        let count = u32::try_from(games.num_rows())
            .map_err(|_| ArrowError::OffsetOverflowError(games.num_rows()))?;
        let (mut batch, mut buffer) = (self.table.batch(), GameBuffer::default());
        let (mut lengths, mut errors, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        for (place, row) in (0..count).zip(0..) {
            let Some(movetext) = cell(games.column(self.movetext), row) else { continue };
            let tag = |&it: &usize| Some((fields[it].name(), cell(games.column(it), row)?));
            let tags: Vec<_> = self.tags.iter().filter_map(tag).collect();
            let tags: Vec<_> = tags.iter().map(|(name, value)| (name.as_str(), &**value)).collect();
            let game = buffer.game(&tags, &movetext);
            self.census.note(&game);
            match self.table.append(&mut batch, &game) {
                Ok(rows) => {
                    lengths.push((place, rows.len()));
                    let number = first_game.saturating_add(place.into());
                    batch.number_game(rows.clone(), number);
                    batch.fill(ColumnType::InputNumber, rows, number);
                    warnings.extend(game.warnings().into_iter().map(|warning| (row, warning)));
                }
                Err(error) => errors.push((row, error)),
            }
        }
        let is_one_for_one = batch.len() == games.num_rows() && lengths.iter().all(|it| it.1 == 1);
        let places = (!is_one_for_one).then(|| repeat_places(lengths.into_iter()));
        let mut rows = batch.into_arrow();
        rows.schema = self.schema();
        if let Ok(columns) = &mut rows.columns {
            let carry = |&it: &usize| ArrowColumn {
                values: games.column(it).clone(),
                places: places.clone(),
            };
            columns.splice(..0, self.carried.iter().map(carry));
        }
        Ok(Replayed { rows, errors, warnings })
    }
}

/// An input's column as the output has it, or `None` if the table's own column has its values.
fn carried_as(
    field: &FieldRef,
    is_tag: bool,
    table: &Table,
) -> Result<Option<FieldRef>, ArrowError> {
    let (name, data_type) = (field.name(), field.data_type());
    // To DuckDB and Spark, names that differ only in case are the same.
    let namesake =
        |name: &str| table.schema.iter().position(|it| it.name().eq_ignore_ascii_case(name));
    let Some(own) = namesake(name) else { return Ok(Some(Arc::clone(field))) };
    let refuse = |cause| Err(ArrowError::SchemaError(cause));
    let renamed = format!("tag:{name}");
    let is_copy = table.sources[own].reads_tag() && table.schema[own].name() == name;
    if !is_tag {
        refuse(format!("the input already has a column {name:?}; rename it, or do not select it"))
    } else if !is_copy && namesake(&renamed).is_none() {
        Ok(Some(Arc::new(field.as_ref().clone().with_name(renamed))))
    } else if fits_a_tag(data_type) {
        Ok(None)
    } else {
        refuse(format!("the column {name:?} is {data_type}, which no tag can be"))
    }
}

fn is_text(data_type: &DataType) -> bool {
    match data_type {
        DataType::Dictionary(_, values) => is_text(values),
        // A column of nulls alone has no other type.
        other => other.is_string() || other.is_null(),
    }
}

/// Whether [`cell`] reads this type.
fn fits_a_tag(data_type: &DataType) -> bool {
    use DataType::*;
    match data_type {
        Dictionary(_, values) => fits_a_tag(values),
        Date32 | Date64 | Timestamp(..) | Float32 | Float64 => true,
        other => is_text(other) || other.is_integer(),
    }
}

/// A value as a tag would have it, unless it is null or of a type that no tag has.
fn cell(array: &dyn Array, row: usize) -> Option<Cow<'_, str>> {
    if array.is_null(row) {
        return None;
    }
    Some(match array.data_type() {
        DataType::Utf8 => array.as_string::<i32>().value(row).into(),
        DataType::LargeUtf8 => array.as_string::<i64>().value(row).into(),
        DataType::Utf8View => array.as_string_view().value(row).into(),
        DataType::Date32 => date(array.as_primitive::<Date32Type>().value(row).into())?,
        DataType::Date64 => {
            date(array.as_primitive::<Date64Type>().value(row).div_euclid(MILLISECONDS_IN_DAY))?
        }
        DataType::Timestamp(unit, zone) => {
            let ticks = array.to_data().buffer::<i64>(0)[row];
            let seconds = ticks.div_euclid(match unit {
                TimeUnit::Second => 1,
                TimeUnit::Millisecond => 1_000,
                TimeUnit::Microsecond => 1_000_000,
                TimeUnit::Nanosecond => 1_000_000_000,
            });
            let offset = zone.as_deref().map_or(Some(0), |zone| utc_offset(zone, seconds))?;
            date((seconds + i64::from(offset)).div_euclid(SECONDS_IN_DAY))?
        }
        // pandas turns a column of ratings into floats if one is missing.
        DataType::Float64 => array.as_primitive::<Float64Type>().value(row).to_string().into(),
        DataType::Float32 => array.as_primitive::<Float32Type>().value(row).to_string().into(),
        DataType::Dictionary(..) => downcast_dictionary_array!(
            array => cell(array.values(), array.key(row)?)?,
            _ => return None
        ),
        _ => {
            downcast_integer_array!(array => array.value(row).to_string().into(), _ => return None)
        }
    })
}

/// The seconds by which a zone such as `Europe/Berlin` or `+01:00` is ahead at a Unix time.
fn utc_offset(zone: &str, seconds: i64) -> Option<i32> {
    let zone = jiff::fmt::temporal::DateTimeParser::new().parse_time_zone(zone).ok()?;
    Some(zone.to_offset(jiff::Timestamp::from_second(seconds).ok()?).seconds())
}

fn date(days: i64) -> Option<Cow<'static, str>> {
    let day = EPOCH.checked_add(jiff::Span::new().try_days(days).ok()?).ok()?;
    Some(format!("{:04}.{:02}.{:02}", day.year(), day.month(), day.day()).into())
}
