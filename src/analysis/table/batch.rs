//! Rows held as typed columns.

use std::ops::Range;

use super::column::{Column, ColumnType, Values};

/// Rows of a table, held column by column. A [`Table`](super::Table) makes and fills it.
///
/// ```
/// use tabiya::{analysis::{Per, Table, Value}, pgn::Reader};
///
/// let table = Table::new(Per::Move, ["ply", "clock"])?;
/// let mut batch = table.batch();
/// let mut games = Reader::new(&b"1. e4 { [%clk 0:01:00] } e5 *"[..]);
/// table.append(&mut batch, &games.next_game()?.unwrap())?;
///
/// let [ply, clock] = batch.columns() else { unreachable!() };
/// assert_eq!((batch.len(), ply.get(1)), (2, Value::Integer(2)));
/// assert_eq!((clock.get(0), clock.get(1)), (Value::Float(60.0), Value::Null));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Batch {
    pub(super) columns: Vec<Column>,
    pub(super) rows: usize,
    /// How many games have been appended.
    pub(super) games: i64,
}

impl Batch {
    /// The number of rows.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.rows
    }

    /// Whether there is no row.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.rows == 0
    }

    /// The columns, in the order in which they were selected.
    #[must_use]
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The column of this name, in any case.
    #[must_use]
    pub fn column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.name().eq_ignore_ascii_case(name))
    }

    /// Appends some rows of another batch, in the order given.
    ///
    /// # Panics
    /// The other batch is of another table.
    pub fn extend_from(&mut self, other: &Batch, rows: impl IntoIterator<Item = usize>) {
        assert!(other.has_columns_of(&self.columns), "the batch is of another table");
        for row in rows {
            self.rows += 1;
            for (column, source) in self.columns.iter_mut().zip(&other.columns) {
                column.push(source.get(row));
                column.run_ends.iter_mut().for_each(|ends| ends.push(self.rows));
            }
        }
    }

    /// Sets the `game` column in the rows of a game, which otherwise counts the games of this batch from 1.
    ///
    /// Batches that are filled side by side need this once they are in order. A
    /// [scan](super::Table::scan) does it by itself.
    ///
    /// # Panics
    /// The rows go past the last.
    pub fn number_game(&mut self, rows: Range<usize>, number: u64) {
        self.fill(ColumnType::GameNumber, rows, number);
    }

    pub(super) fn fill(&mut self, kind: ColumnType, rows: Range<usize>, number: u64) {
        for column in self.columns.iter_mut().filter(|column| column.kind == kind) {
            let places = column.places_of(rows.clone());
            if let Values::Integer(numbers) = &mut column.values {
                numbers[places].fill(number as i64);
            }
        }
    }

    pub(super) fn without_rows(&self) -> Batch {
        Batch {
            columns: self.columns.iter().map(Column::without_rows).collect(),
            rows: 0,
            games: 0,
        }
    }

    pub(super) fn has_columns_of(&self, columns: &[Column]) -> bool {
        let shape = |column: &Column| (column.kind, column.run_ends.is_some());
        self.columns.iter().map(shape).eq(columns.iter().map(shape))
    }

    /// Cuts the [runs](Batch::runs) into pieces that a writer can hold in the cache, and in which the
    /// values of a game do not repeat for much more than `most_bytes`.
    pub(super) fn short_runs(
        &self,
        rows: Range<usize>,
        most_bytes: usize,
    ) -> impl Iterator<Item = Range<usize>> {
        self.runs(rows).flat_map(move |run| {
            let most = most_bytes.div_ceil(self.repeated_bytes(run.start) + 1).min(256);
            run.clone().step_by(most).map(move |start| start..run.end.min(start + most))
        })
    }

    /// About the size of the values in a row that are stored once for its game.
    pub(super) fn repeated_bytes(&self, row: usize) -> usize {
        let of_game = self.columns.iter().filter(|column| column.run_ends.is_some());
        of_game.map(|column| column.get(row).size()).sum()
    }

    /// Cuts `rows` wherever the columns that are stored once for each game get new values.
    pub(super) fn runs(&self, rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let ends = self.columns.iter().find_map(|column| column.run_ends.as_deref());
        let ends = ends.unwrap_or(std::slice::from_ref(&self.rows));
        let mut next = rows.start;
        ends[ends.partition_point(|&end| end <= rows.start)..].iter().map_while(move |&end| {
            let start = std::mem::replace(&mut next, end.min(rows.end));
            (start < next).then_some(start..next)
        })
    }
}
