//! Games that are rows of Arrow data, with their moves in one column.

use std::borrow::Cow;

use arrow_array::{Array, RecordBatch, cast::AsArray};
use arrow_schema::{ArrowError, DataType, Fields, Schema};

use super::cell::{cell, is_text};
use crate::{
    pgn::{GameBuffer, RawGame},
    text::{excerpt, nearest},
};

const START_FEN: &str = "start_fen";

/// Finds the games in record batches that have a column of moves, as the Lichess data sets do.
///
/// A cell has movetext, a whole game with its tags, or a list of moves. Columns that start with a
/// capital are the game's tags, such as `FEN` or `TimeControl`. A [`Table`](super::Table)'s own
/// `start_fen`, `variant`, `tags` and `tag:FEN` are read back as the tags that they came from.
///
/// ```
/// use std::sync::Arc;
/// use arrow_array::{ArrayRef, RecordBatch, StringArray};
/// use tabiya::analysis::Movetext;
///
/// let cells: ArrayRef = Arc::new(StringArray::from(vec![None, Some("f2f3 e7e5 g2g4 d8h4")]));
/// let games = RecordBatch::try_from_iter([("moves", cells)])?;
/// Movetext::new(&games.schema(), "moves")?.for_each(&games, |row, game| {
///     assert!(row == 1 && game.end().is_ok_and(|(end, _)| end.is_checkmate()));
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Movetext {
    pub(super) fields: Fields,
    /// The place in `fields` of the moves.
    pub(super) moves: usize,
    /// That of each tag, with its name.
    pub(super) tags: Vec<(usize, String)>,
    /// That of a map of all tags.
    tag_map: Option<usize>,
    /// Whether the start is in a column that a table of ours has beside the `fen` of the end.
    pub(super) has_own_start: bool,
}

impl Movetext {
    /// For record batches of this schema, whose `column` has the moves.
    ///
    /// # Errors
    /// There is no such column, or it is not text. Or there is a `fen`, and nothing else says where
    /// the games start.
    pub fn new(schema: &Schema, column: &str) -> Result<Movetext, ArrowError> {
        let (fields, refuse) =
            (schema.fields().clone(), |cause| Err(ArrowError::SchemaError(cause)));
        let Some((moves, field)) = fields.find(column) else {
            let nearest = nearest(column, fields.iter().map(|field| field.name().as_str()));
            let hint = nearest.map_or(String::new(), |it| format!("; the nearest name is {it:?}"));
            return refuse(format!("there is no column {:?}{hint}", excerpt(column)));
        };
        let item = match field.data_type() {
            DataType::List(item) | DataType::LargeList(item) => Some(item),
            _ => None,
        };
        if !is_text(item.unwrap_or(field).data_type()) {
            return refuse(format!("the column {column:?} is {}, not text", field.data_type()));
        }
        let is_own_table = item.is_some() || fields.find(START_FEN).is_some();
        let others = || fields.iter().enumerate().filter(|&(place, _)| place != moves);
        let mut tags: Vec<(usize, String)> = Vec::new();
        for (place, field) in others() {
            let name = match field.name().as_str() {
                START_FEN if fields.find("FEN").is_none() => "FEN",
                "variant" if is_own_table && fields.find("Variant").is_none() => "Variant",
                "result" if is_own_table && fields.find("Result").is_none() => "Result",
                name => name.strip_prefix("tag:").unwrap_or(name),
            };
            let is_tag = name.starts_with(char::is_uppercase);
            tags.extend(
                (is_tag && tags.iter().all(|it| it.1 != name)).then(|| (place, name.into())),
            );
        }
        let is_map = |data_type: &DataType| matches!(data_type, DataType::Map(..));
        let tag_map = fields.find("tags").filter(|it| is_map(it.1.data_type())).map(|it| it.0);
        let knows_start = tag_map.is_some() || tags.iter().any(|(_, name)| name == "FEN");
        if !knows_start && others().any(|(_, field)| field.name() == "fen") {
            let cause = "the column \"fen\" may or may not be where the games start; \
                if it is, call it \"FEN\", and otherwise give it another name";
            return refuse(cause.into());
        }
        let has_own_start = knows_start && fields.find("FEN").is_none();
        Ok(Movetext { fields, moves, tags, tag_map, has_own_start })
    }

    /// Gives `visit` each game with its row. A null for the moves is no game.
    ///
    /// # Errors
    /// The games have another schema than [`Movetext::new`] was given.
    pub fn for_each(
        &self,
        games: &RecordBatch,
        mut visit: impl FnMut(usize, &RawGame<'_>),
    ) -> Result<(), ArrowError> {
        let shape = |fields: &Fields| {
            Vec::from_iter(fields.iter().map(|it| (it.name().clone(), it.data_type().clone())))
        };
        if shape(games.schema_ref().fields()) != shape(&self.fields) {
            return Err(ArrowError::SchemaError("the games change their columns".into()));
        }
        let mut buffer = GameBuffer::default();
        for row in 0..games.num_rows() {
            let Some(moves) = moves(games.column(self.moves), row) else { continue };
            let values = self.tags.iter().filter_map(|(place, name)| {
                Some((Cow::from(name), cell(games.column(*place), row)?))
            });
            let mut tags: Vec<_> = values.collect();
            if let Some(map) = self.tag_map.map(|place| games.column(place).as_map()) {
                let entries =
                    map.value_offsets()[row] as usize..map.value_offsets()[row + 1] as usize;
                for entry in entries {
                    let pair = cell(map.keys(), entry).zip(cell(map.values(), entry));
                    tags.extend(pair.filter(|(name, _)| tags.iter().all(|it| it.0 != *name)));
                }
            }
            let tags: Vec<_> = tags.iter().map(|(name, value)| (&**name, &**value)).collect();
            visit(row, &buffer.game(&tags, &moves));
        }
        Ok(())
    }
}

/// The text of a cell, or the items of its list between spaces.
fn moves(column: &dyn Array, row: usize) -> Option<Cow<'_, str>> {
    let items = match column.data_type() {
        _ if column.is_null(row) => return None,
        DataType::List(_) => column.as_list::<i32>().value(row),
        DataType::LargeList(_) => column.as_list::<i64>().value(row),
        _ => return cell(column, row),
    };
    // A missing move must make the game invalid, and not shorter.
    let words: Vec<_> =
        (0..items.len()).map(|it| cell(&items, it).unwrap_or("<null>".into())).collect();
    Some(words.join(" ").into())
}
