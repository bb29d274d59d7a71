//! Tables of the games in PGN.

use std::{io, mem};

use pyo3::prelude::*;
use tabiya::analysis::{self, Batch, EmptyColumns, Per, TagCensus};

use crate::{
    arrow::{Rows, Schema},
    errors,
    job::{Job, Outbox},
    reading::{Reading, Step, warn_of},
};

/// A choice of columns.
#[pyclass(frozen, module = "tabiya._native")]
#[derive(Clone)]
pub struct Table {
    pub table: analysis::Table,
    /// Whether the caller named the columns, and so may have misspelt one.
    pub is_chosen: bool,
}

#[pymethods]
impl Table {
    #[new]
    fn new(per: &str, columns: Option<Vec<String>>, reading: Option<&Reading>) -> PyResult<Table> {
        let per: Per = per.parse().map_err(|cause| errors::argument("per", cause))?;
        let table = match &columns {
            Some(columns) if columns.is_empty() => {
                return Err(errors::input("no column is chosen"));
            }
            Some(columns) => analysis::Table::new(per, columns),
            None => analysis::Table::new(per, per.usual_columns()),
        };
        let table =
            table.and_then(|table| table.matching(reading.and_then(|it| it.pattern.clone())));
        Ok(Table { table: table.map_err(errors::input)?, is_chosen: columns.is_some() })
    }

    fn schema(&self) -> Schema {
        Schema(self.table.arrow_schema())
    }

    /// A job whose values are `Rows`.
    fn start(&self, reading: &Reading) -> PyResult<Job> {
        let (table, reading) = (self.clone(), reading.clone());
        Job::start(move |outbox| table.fill(&reading, outbox))
    }
}

impl Table {
    fn fill(&self, reading: &Reading, outbox: &Outbox) -> PyResult<()> {
        let table = &self.table;
        let census = TagCensus::new(table.tags().flatten().filter(|_| self.is_chosen));
        let mut empty =
            if self.is_chosen { EmptyColumns::of(table) } else { EmptyColumns::default() };
        let (mut games, mut wanted_rows) = (0, 0);
        reading.run(
            outbox,
            || table.batch(),
            |batch, game, _| {
                census.note(game);
                table.append(batch, game)
            },
            |batch, step| {
                match step {
                    Step::Game { value: rows, number, .. } => {
                        (games, wanted_rows) = (games + 1, rows.end);
                        empty.note(batch, rows.clone());
                        batch.number_game(rows.clone(), games);
                        batch.number_in_input(rows, number);
                    }
                    Step::EndOfBatch => {
                        let full = mem::replace(batch, table.batch());
                        send_rows(outbox, full, mem::take(&mut wanted_rows))?;
                    }
                    Step::BeforeFault => {}
                }
                Ok(())
            },
        )?;
        warn_of(outbox, census.missing(&analysis::Table::column_names()));
        warn_of(outbox, empty.warnings());
        Ok(())
    }
}

/// Sends the first `count` rows. There are more where a limit ends the table within a batch.
fn send_rows(outbox: &Outbox, batch: Batch, mut count: usize) -> io::Result<()> {
    for rows in batch.into_arrow() {
        let rows = rows.map_err(io::Error::other)?;
        let length = rows.num_rows().min(count);
        if length == 0 || outbox.control.is_stopped() {
            break;
        }
        count -= length;
        outbox.send(Rows(rows.slice(0, length)));
    }
    Ok(())
}
