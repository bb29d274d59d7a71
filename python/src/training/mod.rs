//! Batches of NumPy arrays, with a row for each move.

mod layout;
mod sample;
mod shuffle;

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::{prelude::*, types::PyList};
use rayon::ThreadPool;
use tabiya::{Position, toolkit::Event};

use self::{
    layout::{PLANES, View},
    sample::{Arrays, Sample},
    shuffle::Shuffler,
};
use crate::{
    chess::Move,
    errors,
    job::{Job, Outbox, thread_pool},
    reading::{Reading, relay},
};

/// A row takes about 3 kB, and a few batches are made ahead.
const MOST_ROWS: i64 = 1 << 17;

pub fn planes<'py>(
    py: Python<'py>,
    position: &Position,
    flip: bool,
) -> PyResult<Bound<'py, PyArray3<u8>>> {
    // The crate panics where NumPy is missing.
    py.import("numpy")?;
    let mut planes = vec![0; PLANES * 64];
    View::new(position, flip).write_planes(&mut planes);
    PyArray1::from_vec(py, planes).reshape([PLANES, 8, 8])
}

pub fn move_index(position: &Position, mv: tabiya::Move, flip: bool) -> usize {
    View::new(position, flip).index(mv)
}

/// The move for each index.
#[pyfunction]
pub fn all_moves(py: Python<'_>) -> PyResult<Bound<'_, PyList>> {
    Move::list(py, layout::all_moves().map(Move::from))
}

/// The arguments of `tabiya.batches`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    size: i64,
    shuffle: bool,
    buffer: i64,
    seed: u64,
    epoch: u64,
    shard: (i64, i64),
    flip: bool,
    drop_last: bool,
}

/// A job whose values are dicts of arrays.
#[pyfunction]
pub fn start_batches(reading: &Reading, options: Options) -> PyResult<Job> {
    let Options { flip, drop_last, shard: (index, count), .. } = options;
    let size = errors::within("size", options.size, 1..=MOST_ROWS)?;
    let buffer = errors::within("buffer", options.buffer, 1..=i64::MAX)?;
    let shards = errors::within("the count of shards", count, 1..=i64::MAX)?;
    let shard = errors::within("the shard's index", index, 0..=count - 1)?;
    let mut reading = reading.clone();
    reading.query = reading.query.shard(shard, shards);
    let seeds = [options.seed, options.epoch, shard];
    let mut shuffler = Shuffler::new(if options.shuffle { buffer } else { 0 }, seeds);
    Job::start(move |outbox| {
        let pool = thread_pool(reading.threads.get())?;
        let mut batcher = Batcher { outbox, rows: Vec::new(), size, flip, pool };
        reading.scan(outbox, |scan| {
            scan.run_batched(
                Vec::new,
                |samples, game, _| {
                    let first = samples.len();
                    sample::collect(game, samples).map(|()| Some(first..samples.len()))
                },
                |samples, event| {
                    if let Event::Game(rows, origin) = &event {
                        for sample in &mut samples[rows.clone()] {
                            sample.game = origin.overall_number;
                            if let Some(drawn) = shuffler.exchange(*sample)? {
                                batcher.push(drawn);
                            }
                        }
                    }
                    Ok(relay(outbox, &event))
                },
            )
        })?;
        while let Some(sample) = shuffler.take().filter(|_| !outbox.control.is_stopped()) {
            batcher.push(sample);
        }
        if !drop_last {
            batcher.send();
        }
        Ok(())
    })
}

struct Batcher<'a> {
    outbox: &'a Outbox,
    rows: Vec<Sample>,
    size: usize,
    flip: bool,
    pool: ThreadPool,
}

impl Batcher<'_> {
    fn push(&mut self, sample: Sample) {
        self.rows.push(sample);
        if self.rows.len() == self.size {
            self.send();
        }
    }

    fn send(&mut self) {
        let rows = std::mem::take(&mut self.rows);
        if !rows.is_empty() && !self.outbox.control.is_stopped() {
            let arrays = self.pool.install(|| Arrays::of(rows, self.flip));
            self.outbox.send_with(|py| arrays.into_dict(py));
        }
    }
}
