//! Notices the columns for which the games have nothing.

use std::ops::Range;

use super::{Batch, Table, Value};

/// Watches the rows of a [`Table`] for columns that are null in all of them, as `clock` is in games
/// without clock times. Tags are left to a [`TagCensus`](crate::analysis::TagCensus).
///
/// ```
/// use tabiya::{analysis::{EmptyColumns, Per, Table}, pgn::Reader};
///
/// let table = Table::new(Per::Move, ["san", "clock"])?;
/// let (mut batch, mut empty) = (table.batch(), EmptyColumns::of(&table));
/// let rows = table.append(&mut batch, &Reader::new(&b"1. e4 *"[..]).next_game()?.unwrap())?;
/// empty.note(&batch, rows);
/// assert_eq!(empty.warnings(), ["no game has a value for the column \"clock\""]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct EmptyColumns {
    /// The place and the name of each column that has had no value so far.
    columns: Vec<(usize, String)>,
    has_rows: bool,
}

impl EmptyColumns {
    /// Watches the columns of `table`. The default watches none.
    #[must_use]
    pub fn of(table: &Table) -> EmptyColumns {
        let columns = table.schema.iter().zip(table.tags()).enumerate();
        let others = columns.filter(|(_, (_, tag))| tag.is_none());
        let columns =
            others.map(|(place, (column, _))| (place, column.name().to_owned())).collect();
        EmptyColumns { columns, has_rows: false }
    }

    /// Looks at some rows of a batch of that table.
    pub fn note(&mut self, batch: &Batch, rows: Range<usize>) {
        self.has_rows |= !rows.is_empty();
        self.columns.retain(|&(place, _)| {
            let column = batch.columns().get(place);
            column.is_some_and(|it| rows.clone().all(|row| it.get(row) == Value::Null))
        });
    }

    /// A sentence for each column without a value, unless there has been no row.
    #[must_use]
    pub fn warnings(&self) -> Vec<String> {
        let empty = self.columns.iter().filter(|_| self.has_rows);
        empty.map(|(_, name)| format!("no game has a value for the column {name:?}")).collect()
    }
}
