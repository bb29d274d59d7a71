//! Tables of the games in a column of movetext.

use std::{num::NonZeroUsize, sync::Arc};

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use pyo3::prelude::*;
use rayon::prelude::*;
use tabiya::{
    analysis::{self, Replayed},
    pgn,
};

use crate::{
    arrow::{Rows, RowsReader, Schema},
    errors::{self, Fault},
    job::{Job, Outbox, thread_count, thread_pool},
    reading::warn_of,
    table::Table,
};

/// A thread takes so many games at a time.
const SLICE: usize = 256;

/// How to turn batches with a column of movetext into a table.
#[pyclass(frozen, module = "tabiya._native")]
#[derive(Clone)]
pub struct Replay {
    replay: Arc<analysis::Replay>,
    input: SchemaRef,
    threads: NonZeroUsize,
}

#[pymethods]
impl Replay {
    #[new]
    fn new(
        table: &Table,
        reader: &RowsReader,
        movetext: &str,
        threads: Option<i64>,
    ) -> PyResult<Replay> {
        let replay = analysis::Replay::new(table.table.clone(), &reader.schema, movetext);
        Ok(Replay {
            replay: Arc::new(replay.map_err(errors::input)?),
            input: Arc::clone(&reader.schema),
            threads: thread_count(threads)?,
        })
    }

    fn schema(&self) -> Schema {
        Schema(self.replay.schema())
    }

    /// A job whose values are `Rows`, for `games` that follow so many `earlier` rows.
    fn start(&self, games: &Rows, earlier: u64) -> PyResult<Job> {
        if games.0.schema().fields() != self.input.fields() {
            return Err(errors::input("the columns of the input have changed"));
        }
        let (replay, games) = (self.clone(), games.0.clone());
        Job::start(move |outbox| replay.run(&games, earlier, outbox))
    }

    /// A job without values, which warns of the chosen tags that no game had.
    fn finish(&self) -> PyResult<Job> {
        let missing = self.replay.missing_tags();
        Job::start(move |outbox| {
            warn_of(outbox, missing);
            Ok(())
        })
    }
}

impl Replay {
    /// Works on a few slices for each thread at a time, which bounds the memory.
    fn run(&self, games: &RecordBatch, earlier: u64, outbox: &Outbox) -> PyResult<()> {
        let starts: Vec<_> = (0..games.num_rows()).step_by(SLICE).collect();
        let length = |start: usize| SLICE.min(games.num_rows() - start);
        let replay = |&start: &usize| {
            self.replay.run(&games.slice(start, length(start)), earlier + start as u64 + 1)
        };
        let pool = thread_pool(self.threads.get().min(starts.len()))?;
        for starts in
            starts.chunks(4 * self.threads.get()).take_while(|_| !outbox.control.is_stopped())
        {
            let results: Vec<_> = pool.install(|| starts.par_iter().map(replay).collect());
            for (&start, replayed) in starts.iter().zip(results) {
                deliver(replayed.map_err(errors::input)?, earlier + start as u64, outbox)?;
                outbox.advance(length(start) as u64);
            }
        }
        Ok(())
    }
}

fn deliver(replayed: Replayed, earlier: u64, outbox: &Outbox) -> PyResult<()> {
    let fault = |(row, cause): (usize, pgn::Error)| {
        let game = earlier + row as u64 + 1;
        let message = format!("game {game} (the row with index {}): {cause}", game - 1);
        Fault { message, game: Some(game), ..Fault::in_text(cause) }
    };
    replayed.warnings.into_iter().for_each(|it| outbox.report(fault(it).into_warning()));
    replayed.errors.into_iter().for_each(|it| outbox.report(fault(it).into_error()));
    for rows in replayed.rows.take_while(|_| !outbox.control.is_stopped()) {
        outbox.send(Rows(rows.map_err(errors::input)?));
    }
    Ok(())
}
