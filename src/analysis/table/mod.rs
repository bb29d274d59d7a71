//! Games and moves as typed columns, which a [`Format`] only writes.

#[cfg(feature = "arrow")]
mod arrow;
mod batch;
#[cfg(feature = "arrow")]
mod cell;
mod column;
mod features;
mod fill;
mod first_games;
mod line;
mod moves;
#[cfg(feature = "arrow")]
mod movetext;
mod order;
#[cfg(feature = "arrow")]
mod replay;
mod scan;
mod source;
mod summaries;
mod time_spent;
mod value;
mod write;

use std::ops::Range;

#[cfg(feature = "arrow")]
pub use arrow::ArrowBatches;
pub use batch::Batch;
pub use column::Column;
pub use features::Features;
use line::{Line, Needs};
#[cfg(feature = "arrow")]
pub use movetext::Movetext;
pub use order::{GameOrder, SortKeys};
#[cfg(feature = "arrow")]
pub use replay::{Replay, Replayed};
pub use source::{ColumnError, Per};
use source::{OfGame, Source};
pub use value::{StringSlice, Value};
pub use write::{Format, Writer};

use super::{Pattern, TagCensus};
use crate::pgn::{Error, RawGame};

/// A choice of columns, which turns games into the rows of a [`Batch`]. Threads can share it.
///
/// A column is a tag, such as `WhiteElo` or `tag:FEN`, or one of [`Table::column_names`]. They are
/// those of `tabiya pgn export`, whose manual describes them. What a game does not say is null, as
/// is a tag that only has a `?`, and what has no meaning in a variant, such as `hash`.
///
/// ```
/// use tabiya::{analysis::{Format, Per, Table}, pgn::Reader};
///
/// let table = Table::new(Per::Move, ["White", "san", "capture"])?;
/// let (mut games, mut batch) = (Reader::new(&b"[White \"Ada\"] 1. e4 d5 2. exd5 *"[..]), table.batch());
/// while let Some(game) = games.next_game()? {
///     table.append(&mut batch, &game)?;
/// }
/// let mut csv = Vec::new();
/// Format::Csv.write(&batch, &mut csv)?;
/// assert_eq!(csv, b"White,san,capture\nAda,e4,false\nAda,d5,false\nAda,exd5,true\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    per: Per,
    sources: Vec<Source>,
    needs: Needs,
    /// A column without rows for each source.
    schema: Vec<Column>,
    /// Whether the caller named the columns, and so may have misspelt one.
    is_selected: bool,
    /// Whether the format has no way to say that a row is of a variant.
    is_standard_only: bool,
}

impl Table {
    /// A table of these columns, in this order.
    ///
    /// # Errors
    /// A column does not exist, does not suit `per`, or is named twice.
    pub fn new(
        per: Per,
        columns: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Table, ColumnError> {
        let mut table = Table {
            per,
            sources: Vec::new(),
            needs: Needs::default(),
            schema: Vec::new(),
            is_selected: true,
            is_standard_only: false,
        };
        columns.into_iter().try_for_each(|name| table.add_column(name.as_ref().trim()))?;
        Ok(table)
    }

    /// A table of the [usual columns](Per::usual_columns).
    #[must_use]
    pub fn usual(per: Per) -> Table {
        Table::with_defaults(per, &per.usual_columns())
    }

    fn with_defaults(per: Per, columns: &[&str]) -> Table {
        Table { is_selected: false, ..Table::new(per, columns).expect("the columns exist") }
    }

    fn add_column(&mut self, name: &str) -> Result<(), ColumnError> {
        if self.schema.iter().any(|column| column.name().eq_ignore_ascii_case(name)) {
            return Err(ColumnError::Repeated(name.to_owned()));
        }
        let source = Source::named(name, self.per)?;
        let mut column = Column::new(name.into(), source.kind());
        column.run_ends = (self.per == Per::Move
            && matches!(source, Source::Game(_) | Source::Line(_)))
        .then(Vec::new);
        self.schema.push(column);
        self.needs.add(&source, self.per);
        self.sources.push(source);
        Ok(())
    }

    /// Sets the pattern for the column `match_ply`, which is null without this call.
    ///
    /// # Errors
    /// The table has that column, and `pattern` is `None`.
    pub fn matching(mut self, pattern: Option<Pattern>) -> Result<Table, ColumnError> {
        for source in &mut self.sources {
            if let Source::Game(OfGame::MatchPly(wanted)) = source {
                *wanted = Some(pattern.clone().ok_or(ColumnError::NeedsPattern)?);
            }
        }
        Ok(self)
    }

    /// The names of all the columns that are not tags.
    #[must_use]
    pub fn column_names() -> Vec<&'static str> {
        source::column_names()
    }

    /// Watches for the tags that the caller selected.
    fn census(&self) -> TagCensus {
        TagCensus::new(self.sources.iter().filter_map(Source::tag).filter(|_| self.is_selected))
    }

    /// A batch with this table's columns and no row.
    #[must_use]
    pub fn batch(&self) -> Batch {
        Batch { columns: self.schema.clone(), rows: 0, games: 0 }
    }

    /// Adds the rows of a game to a batch, and returns their places in it.
    ///
    /// # Errors
    /// The game is invalid or, with a row per move, has more than
    /// [`MAX_TREE_ITEMS`](crate::pgn::MAX_TREE_ITEMS) of them. The batch is then as it was.
    ///
    /// # Panics
    /// The batch is not from this table's [`Table::batch`].
    pub fn append(&self, batch: &mut Batch, game: &RawGame<'_>) -> Result<Range<usize>, Error> {
        assert!(batch.has_columns_of(&self.schema), "the batch is of another table");
        if self.is_standard_only {
            game.start()?;
        }
        let line = Line::read(game, self.per, self.needs)?;
        let rows = if self.per == Per::Game { 1 } else { line.moves.len() };
        batch.games += 1;
        batch.rows += rows;
        for (source, column) in self.sources.iter().zip(&mut batch.columns).filter(|_| rows > 0) {
            fill::append(column, source, &line, self.per, batch.games);
            column.run_ends.iter_mut().for_each(|ends| ends.push(batch.rows));
        }
        Ok(batch.rows - rows..batch.rows)
    }
}
