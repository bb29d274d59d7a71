//! Fills a table from the games of a scan.

use std::{
    io, mem,
    ops::{ControlFlow, Range},
    sync::{Mutex, PoisonError},
};

use super::{Batch, Column, Table, Value, column::ColumnType, first_games::FirstGames};
use crate::{
    analysis::{Miss, Scan, ScanSummary},
    toolkit::Event,
};

impl Table {
    /// Makes the rows of the games that `scan` chooses, with their `game` and `number`.
    ///
    /// `consume` gets the batch, and with each game its rows there. At an [`Event::Progress`] it may
    /// take the batch, whose later rows are of games beyond the limit. The summary's misses include
    /// each selected tag that no game has, and each selected column without a value.
    ///
    /// # Errors
    /// As for [`Scan::run`].
    pub fn scan(
        &self,
        scan: &Scan,
        consume: impl FnMut(&mut Batch, Event<'_, Range<usize>>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<ScanSummary> {
        self.scan_for(scan, None, consume)
    }

    pub(super) fn scan_for(
        &self,
        scan: &Scan,
        first: Option<&FirstGames<'_>>,
        mut consume: impl FnMut(&mut Batch, Event<'_, Range<usize>>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<ScanSummary> {
        let (census, mut games, mut has_rows) = (self.census(), 0, false);
        let is_watched = |&column: &usize| self.is_selected && self.sources[column].tag().is_none();
        let mut empty: Vec<_> = (0..self.schema.len()).filter(is_watched).collect();
        // New memory for each batch would cost a fifth of the time, in page faults.
        let spare = Mutex::new(Vec::new());
        let spare = || spare.lock().unwrap_or_else(PoisonError::into_inner);
        let mut summary = scan.clone().validate(false).run_with_shortcut(
            first.map(|it| it as _),
            || (spare().pop().unwrap_or_else(|| self.batch()), Batch::default()),
            |(batch, keys), game, _| {
                census.note(game);
                if first.is_some_and(|it| !it.admits(keys, game)) {
                    return game.plies().map(|_| Some(batch.rows..batch.rows));
                }
                self.append(batch, game).map(Some)
            },
            |(batch, _), event| {
                if let Event::Game(rows, origin) = &event {
                    (games, has_rows) = (games + 1, has_rows || !rows.is_empty());
                    empty.retain(|&it| {
                        rows.clone().all(|row| batch.columns[it].get(row) == Value::Null)
                    });
                    batch.number_game(rows.clone(), games);
                    batch.fill(ColumnType::InputNumber, rows.clone(), origin.overall_number);
                    first.iter().for_each(|it| rows.clone().for_each(|row| it.note(batch, row)));
                }
                let is_last = matches!(event, Event::Progress(_));
                let flow = consume(batch, event);
                if is_last && batch.has_columns_of(&self.schema) {
                    let mut columns = mem::take(&mut batch.columns);
                    columns.iter_mut().for_each(Column::clear);
                    spare().push(Batch { columns, ..Batch::default() });
                }
                flow
            },
        )?;
        let empty = empty.iter().filter(|_| has_rows).map(|&it| self.schema[it].name().to_owned());
        summary.misses.extend(census.missing(&Table::column_names()).into_iter().map(Miss::Tag));
        summary.misses.extend(empty.map(Miss::Column));
        Ok(summary)
    }
}
