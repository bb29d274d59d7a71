//! Tables of the games in a column of movetext.

use std::num::NonZeroUsize;

use arrow_array::RecordBatch;
use pyo3::prelude::*;
use rayon::prelude::*;
use tabiya::{analysis, pgn};

use crate::{
    arrow::{Rows, Schema},
    errors::{self, Fault},
    job::{Job, Outbox, thread_count, thread_pool},
    reading::warn_of,
    table::Table,
};

/// A thread takes so many games at a time.
const SLICE: usize = 256;

/// How to turn batches with a column of movetext into a table.
#[pyclass(frozen, module = "tabiya._native")]
pub struct Replay {
    replay: analysis::Replay,
    threads: NonZeroUsize,
}

#[pymethods]
impl Replay {
    #[new]
    fn new(
        table: &Table,
        input: &Schema,
        movetext: &str,
        threads: Option<i64>,
    ) -> PyResult<Replay> {
        let replay = analysis::Replay::new(table.table.clone(), &input.0, movetext);
        Ok(Replay { replay: replay.map_err(errors::input)?, threads: thread_count(threads)? })
    }

    fn schema(&self) -> Schema {
        Schema(self.replay.schema())
    }

    /// A job that is fed the `Rows` of games, and whose values are the `Rows` of the table.
    fn start(&self) -> PyResult<Job> {
        let (replay, threads) = (self.replay.clone(), self.threads);
        Job::start(move |outbox| {
            let work = |games: &RecordBatch, earlier: u64| replay.run(games, earlier + 1);
            for_each_slice(outbox, threads, work, |replayed, earlier| {
                let replayed = replayed.map_err(errors::input)?;
                report(outbox, earlier, replayed.warnings, replayed.errors);
                for rows in replayed.rows.take_while(|_| !outbox.control.is_stopped()) {
                    outbox.send(Rows(rows.map_err(errors::input)?));
                }
                Ok(())
            })?;
            warn_of(outbox, replay.missing_tags());
            Ok(())
        })
    }
}

/// Does `work` on slices of the rows that the job is fed, and hands the results on in order. Both
/// closures also get the number of earlier rows. A few slices at a time bound the memory.
pub fn for_each_slice<T: Send>(
    outbox: &Outbox,
    threads: NonZeroUsize,
    work: impl Fn(&RecordBatch, u64) -> T + Sync,
    mut consume: impl FnMut(T, u64) -> PyResult<()>,
) -> PyResult<()> {
    let (pool, mut earlier) = (thread_pool(threads.get())?, 0);
    while let Some(games) = outbox.next_rows()? {
        let slice = |start| {
            (games.slice(start, SLICE.min(games.num_rows() - start)), earlier + start as u64)
        };
        let slices: Vec<_> = (0..games.num_rows()).step_by(SLICE).map(slice).collect();
        for slices in slices.chunks(4 * threads.get()).take_while(|_| !outbox.control.is_stopped())
        {
            let results: Vec<_> = pool.install(|| {
                slices.par_iter().map(|(games, earlier)| work(games, *earlier)).collect()
            });
            for ((games, earlier), result) in slices.iter().zip(results) {
                consume(result, *earlier)?;
                outbox.advance(games.num_rows() as u64);
            }
        }
        earlier += games.num_rows() as u64;
    }
    Ok(())
}

/// Passes on the faults of a slice that follows so many `earlier` rows.
pub fn report(
    outbox: &Outbox,
    earlier: u64,
    warnings: Vec<(usize, pgn::Error)>,
    errors: Vec<(usize, pgn::Error)>,
) {
    let fault = |(row, cause): (usize, pgn::Error)| {
        let game = earlier + row as u64 + 1;
        let message = format!("game {game} (the row with index {}): {cause}", game - 1);
        Fault { message, game: Some(game), ..Fault::in_text(cause) }
    };
    warnings.into_iter().for_each(|it| outbox.report(fault(it).into_warning()));
    errors.into_iter().for_each(|it| outbox.report(fault(it).into_error()));
}
