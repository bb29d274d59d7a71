//! Tables from games that are rows of Arrow data, with their moves in one column.

use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::{ArrowError, FieldRef, Schema, SchemaRef};

use super::{
    ArrowBatches, Movetext, Table,
    arrow::{ArrowColumn, repeat_places},
    cell::fits_a_tag,
    column::ColumnType,
};
use crate::{
    analysis::{MissingTag, TagCensus},
    pgn::Error,
};

/// Makes a [`Table`] from the games that [`Movetext`] finds. Threads can share it.
///
/// The input's other columns are carried through, before the table's own. A tag that the table
/// selects comes once, and one whose name the table has for something else gets `tag:` before it, as
/// `FEN` does beside `fen`. The `fen` of a table of games becomes `final_fen` beside that.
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
    input: Movetext,
    output: SchemaRef,
    /// Places in the input.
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
    /// As for [`Movetext::new`]. Or another column would be lost or misread: it is no tag and has the
    /// name of one of the table's, or it is a selected tag of a type that no tag has.
    pub fn new(table: Table, input: &Schema, movetext: &str) -> Result<Replay, ArrowError> {
        let input = Movetext::new(input, movetext)?;
        let (mut carried, mut fields) = (Vec::new(), Vec::new());
        for other in (0..input.fields.len()).filter(|&other| other != input.moves) {
            let field = carried_as(other, &input, &table)?;
            carried.extend(field.is_some().then_some(other));
            fields.extend(field);
        }
        fields.extend(table.arrow_schema().fields().iter().cloned());
        let output = Arc::new(Schema::new(fields));
        let census = Arc::new(table.census());
        Ok(Replay { table, input, output, carried, census })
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
        missing.retain(|tag| self.input.tags.iter().all(|(_, name)| *name != tag.name));
        missing
    }

    /// Replays some games. The columns `game` and `number` are `first_game` for their first row, and
    /// count every row from there. A few thousand games at a time keep the memory small.
    ///
    /// # Errors
    /// The games have another schema than [`Replay::new`] was given.
    pub fn run(&self, games: &RecordBatch, first_game: u64) -> Result<Replayed, ArrowError> {
        u32::try_from(games.num_rows())
            .map_err(|_| ArrowError::OffsetOverflowError(games.num_rows()))?;
        let mut batch = self.table.batch();
        let (mut lengths, mut errors, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        self.input.for_each(games, |row, game| {
            self.census.note(game);
            match self.table.append(&mut batch, game) {
                Ok(rows) => {
                    lengths.push((row as u32, rows.len()));
                    let number = first_game.saturating_add(row as u64);
                    batch.number_game(rows.clone(), number);
                    batch.fill(ColumnType::InputNumber, rows, number);
                    warnings.extend(game.warnings().into_iter().map(|warning| (row, warning)));
                }
                Err(error) => errors.push((row, error)),
            }
        })?;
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
    place: usize,
    input: &Movetext,
    table: &Table,
) -> Result<Option<FieldRef>, ArrowError> {
    let field = &input.fields[place];
    let (name, data_type) = (field.name(), field.data_type());
    // To DuckDB and Spark, names that differ only in case are the same.
    let namesake =
        |name: &str| table.schema.iter().position(|it| it.name().eq_ignore_ascii_case(name));
    let Some(own) = namesake(name) else { return Ok(Some(Arc::clone(field))) };
    let refuse = |cause| Err(ArrowError::SchemaError(cause));
    let renamed = format!("tag:{name}");
    let is_copy = table.sources[own].reads_tag() && table.schema[own].name() == name
        || !name.starts_with(char::is_uppercase);
    let is_tag = input.tags.iter().any(|&(tag, _)| tag == place);
    let called = |name: String| Ok(Some(Arc::new(field.as_ref().clone().with_name(name))));
    if name == "fen" && input.has_own_start && input.fields.find("final_fen").is_none() {
        called("final_fen".into())
    } else if !is_tag {
        refuse(format!("the input already has a column {name:?}; rename it, or do not select it"))
    } else if !is_copy && namesake(&renamed).is_none() {
        called(renamed)
    } else if fits_a_tag(data_type) {
        Ok(None)
    } else {
        refuse(format!("the column {name:?} is {data_type}, which no tag can be"))
    }
}
