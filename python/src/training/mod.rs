//! Batches of NumPy arrays, with a row for each move.

mod array;
mod layout;
mod sample;
mod shuffle;

use std::io;

use pyo3::{prelude::*, types::PyList};
use tabiya::Position;

use self::{
    array::Array,
    layout::{PLANES, View},
    sample::{Arrays, Sample},
    shuffle::Shuffler,
};
use crate::{
    errors,
    job::{Job, Outbox},
    moves::Move,
    reading::{Reading, Shard, Step},
};

/// A row takes about 3 kB, and a few batches are made ahead.
const MOST_ROWS: i64 = 1 << 17;

pub fn planes(position: &Position, flip: bool) -> Array {
    let mut planes = vec![0; PLANES * 64];
    View::new(position, flip).write_planes(&mut planes);
    Array::new(planes, &[PLANES, 8, 8])
}

pub fn move_index(position: &Position, mv: tabiya::Move, flip: bool) -> usize {
    View::new(position, flip).index(mv)
}

/// The move for each index.
#[pyfunction]
pub fn all_moves(py: Python<'_>) -> PyResult<Bound<'_, PyList>> {
    Move::list(py, layout::all_moves().map(|mv| Move(Some(mv))))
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
    let mut reading = reading.clone();
    reading.shard = Shard {
        count: errors::within("the count of shards", count, 1..=i64::MAX)?,
        index: errors::within("the shard's index", index, 0..=count - 1)?,
    };
    let seeds = [options.seed, options.epoch, reading.shard.index];
    let mut shuffler = Shuffler::new(if options.shuffle { buffer } else { 0 }, seeds);
    Job::start(move |outbox| {
        let threads = reading.threads.get();
        let mut batcher = Batcher { outbox, rows: Vec::new(), size, flip, threads };
        reading.run(
            outbox,
            Vec::new,
            |samples, game, _| {
                let first = samples.len();
                sample::collect(game, samples).map(|()| first..samples.len())
            },
            |samples, step| {
                let Step::Game { value: rows, number } = step else { return Ok(()) };
                for sample in &mut samples[rows] {
                    sample.game = number;
                    shuffler.exchange(*sample)?.map_or(Ok(()), |sample| batcher.push(sample))?;
                }
                Ok(())
            },
        )?;
        while let Some(sample) = shuffler.take().filter(|_| !outbox.control.is_stopped()) {
            batcher.push(sample)?;
        }
        if !drop_last {
            batcher.send()?;
        }
        Ok(())
    })
}

struct Batcher<'a> {
    outbox: &'a Outbox,
    rows: Vec<Sample>,
    size: usize,
    flip: bool,
    threads: usize,
}

impl Batcher<'_> {
    fn push(&mut self, sample: Sample) -> io::Result<()> {
        self.rows.push(sample);
        if self.rows.len() == self.size { self.send() } else { Ok(()) }
    }

    fn send(&mut self) -> io::Result<()> {
        if !self.rows.is_empty() && !self.outbox.control.is_stopped() {
            let arrays = Arrays::of(&self.rows, self.flip, self.threads)?;
            self.outbox.send_with(|py| arrays.into_dict(py));
        }
        self.rows.clear();
        Ok(())
    }
}
