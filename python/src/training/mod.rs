//! Batches of NumPy arrays, with a row for each move.

mod frame;
pub mod layout;
mod sample;
mod shuffle;
mod spare;
mod vector;

use std::{io, num::NonZeroUsize, sync::Arc};

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::{prelude::*, types::PyList};
use rayon::ThreadPool;
use tabiya::{
    Position,
    analysis::{Movetext, Query},
    toolkit::Event,
};

pub use self::vector::BoardVector;
use self::{
    frame::Frame,
    layout::{MOVES, PLANES, View},
    sample::{Arrays, Sample},
    shuffle::Shuffler,
};
use crate::{
    arrow::Schema,
    chess::Move,
    errors,
    job::{Job, Outbox, thread_count, thread_pool},
    reading::{Reading, relay},
};

/// A row takes about 3 kB.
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

pub fn legal_mask<'py>(
    py: Python<'py>,
    position: &Position,
    flip: bool,
) -> PyResult<Bound<'py, PyArray1<bool>>> {
    py.import("numpy")?;
    let mut legal = vec![false; MOVES];
    View::new(position, flip).write_legal(&mut legal);
    Ok(PyArray1::from_vec(py, legal))
}

/// The legal move of an index, or else the words for its absence.
pub fn move_at(position: &Position, index: i64, flip: bool) -> Result<tabiya::Move, String> {
    let found = View::new(position, flip).find(index);
    found.ok_or_else(|| format!("no legal move has the index {index} in {position}"))
}

pub fn move_index(position: &Position, mv: tabiya::Move, flip: bool) -> usize {
    View::new(position, flip).index(mv)
}

/// The move for each index.
#[pyfunction]
pub fn all_moves(py: Python<'_>) -> PyResult<Bound<'_, PyList>> {
    Move::shared_list(py, layout::all_moves().map(Move::from))
}

/// The arguments of `tabiya.batches`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Options {
    size: i64,
    shuffle: bool,
    buffer: i64,
    spills: bool,
    seed: u64,
    epoch: u64,
    shard: (i64, i64),
    flip: bool,
    drop_last: bool,
}

/// How samples become batches. Its jobs' values are dicts of arrays.
#[pyclass(frozen, module = "tabiya._native")]
#[derive(Clone)]
pub struct Batches {
    size: usize,
    buffer: usize,
    spills: bool,
    seeds: [u64; 3],
    /// Its index, and the number of shards.
    shard: (u64, u64),
    flip: bool,
    drop_last: bool,
}

#[pymethods]
impl Batches {
    #[new]
    fn new(options: Options) -> PyResult<Batches> {
        let Options { flip, drop_last, shuffle, shard: (index, count), .. } = options;
        let buffer = errors::within("buffer", options.buffer, 1..=i64::MAX)?;
        let shards = errors::within("the count of shards", count, 1..=i64::MAX)?;
        let shard = errors::within("the shard's index", index, 0..=count - 1)?;
        Ok(Batches {
            size: errors::within("size", options.size, 1..=MOST_ROWS)?,
            buffer: if shuffle { buffer } else { 0 },
            spills: shuffle && options.spills,
            seeds: [options.seed, options.epoch, shard],
            shard: (shard, shards),
            flip,
            drop_last,
        })
    }

    fn start_on_pgn(&self, reading: &Reading) -> PyResult<Job> {
        let mut reading = reading.clone();
        reading.query = reading.query.shard(self.shard.0, self.shard.1);
        self.start(reading.threads, move |outbox, consume| {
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
                                consume(*sample)?;
                            }
                        }
                        Ok(relay(outbox, &event))
                    },
                )
            })
        })
    }

    /// The job is fed `Rows` of this schema. `filters` has the names and values of flags.
    fn start_on_frame(
        &self,
        schema: &Schema,
        movetext: &str,
        filters: Vec<(String, String)>,
        threads: Option<i64>,
    ) -> PyResult<Job> {
        let frame = Frame {
            movetext: Movetext::new(&schema.0, movetext).map_err(errors::input)?,
            filter: Query::from_flags(filters).map_err(errors::input)?.filter().clone(),
            shard: self.shard,
            threads: thread_count(threads)?,
        };
        self.start(frame.threads, move |outbox, consume| frame.read(outbox, consume))
    }
}

type Consume<'a> = &'a mut dyn FnMut(Sample) -> io::Result<()>;

impl Batches {
    fn start(
        &self,
        threads: NonZeroUsize,
        read: impl FnOnce(&Outbox, Consume<'_>) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Job> {
        let Batches { size, buffer, spills, seeds, flip, drop_last, .. } = *self;
        Job::start(move |outbox| {
            let (mut shuffler, pool) =
                (Shuffler::new(buffer, spills, seeds), Arc::new(thread_pool(threads.get())?));
            let mut batcher = Batcher { outbox, rows: Vec::new(), size, flip, pool };
            read(outbox, &mut |sample| {
                shuffler
                    .exchange(sample)
                    .map(|drawn| drawn.into_iter().for_each(|it| batcher.push(it)))
            })?;
            while let Some(sample) = shuffler.take()?.filter(|_| !outbox.control.is_stopped()) {
                batcher.push(sample);
            }
            if !drop_last {
                batcher.send();
            }
            Ok(())
        })
    }
}

struct Batcher<'a> {
    outbox: &'a Outbox,
    rows: Vec<Sample>,
    size: usize,
    flip: bool,
    pool: Arc<ThreadPool>,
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
            // Each thread's heap would keep some freed arrays for good, so the caller's has them all.
            let (pool, flip) = (Arc::clone(&self.pool), self.flip);
            self.outbox
                .send_with(move |py| py.detach(|| Arrays::of(rows, flip, &pool)).into_dict(py));
        }
    }
}
