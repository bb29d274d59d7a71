//! Tables of the games in PGN.

use std::{io, mem};

use pyo3::prelude::*;
use tabiya::{
    analysis::{self, Batch, Per},
    toolkit::Event,
};

use crate::{
    arrow::{Rows, Schema},
    errors,
    job::{Job, Outbox},
    reading::{Reading, relay},
};

/// A choice of columns.
#[pyclass(frozen, module = "tabiya._native")]
#[derive(Clone)]
pub struct Table {
    pub table: analysis::Table,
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
            None => Ok(analysis::Table::usual(per)),
        };
        let table = table
            .and_then(|table| table.matching(reading.and_then(|it| it.query.pattern().cloned())));
        Ok(Table { table: table.map_err(errors::input)? })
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
        let mut wanted_rows = 0;
        reading.scan(outbox, |scan| {
            self.table.scan(&scan, |batch, event| {
                match &event {
                    Event::Game(rows, _) => wanted_rows = rows.end,
                    Event::Progress(_) => {
                        send_rows(outbox, mem::take(batch), mem::take(&mut wanted_rows))?
                    }
                    _ => {}
                }
                Ok(relay(outbox, &event))
            })
        })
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
