//! The samples of games that are the rows of a data frame.

use std::{io, num::NonZeroUsize};

use arrow_array::RecordBatch;
use pyo3::prelude::*;
use tabiya::analysis::{Filter, Movetext};

use super::sample::{self, Sample};
use crate::{
    errors,
    job::Outbox,
    replay::{for_each_slice, report},
};

/// Which rows of a frame to take, and how.
pub struct Frame {
    pub movetext: Movetext,
    pub filter: Filter,
    /// Its index, and the number of shards.
    pub shard: (u64, u64),
    pub threads: NonZeroUsize,
}

impl Frame {
    /// Gives `consume` the samples of the rows that the job is fed, in their order.
    pub fn read(
        &self,
        outbox: &Outbox,
        mut consume: impl FnMut(Sample) -> io::Result<()>,
    ) -> PyResult<()> {
        let work = |games: &RecordBatch, earlier: u64| {
            let (mut samples, mut warnings, mut faults) = (Vec::new(), Vec::new(), Vec::new());
            let read = self.movetext.for_each(games, |row, game| {
                let (index, first) = (earlier + row as u64, samples.len());
                if index % self.shard.1 != self.shard.0 {
                    return;
                }
                let warn = &mut |warning| warnings.push((row, warning));
                match self.filter.accepts_with_warnings(game, warn) {
                    Ok(false) => return,
                    chosen => match chosen.and_then(|_| sample::collect(game, &mut samples)) {
                        Ok(()) => game.warnings().into_iter().for_each(warn),
                        Err(fault) => faults.push((row, fault)),
                    },
                }
                samples[first..].iter_mut().for_each(|sample| sample.game = index + 1);
            });
            read.map(|()| (samples, warnings, faults))
        };
        for_each_slice(outbox, self.threads, work, |read, earlier| {
            let (samples, warnings, faults) = read.map_err(errors::input)?;
            report(outbox, earlier, warnings, faults);
            Ok(samples.into_iter().try_for_each(&mut consume)?)
        })
    }
}
