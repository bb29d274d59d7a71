//! The samples of games that are the rows of a data frame.

use std::{
    io,
    num::NonZeroUsize,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use arrow_array::RecordBatch;
use pyo3::prelude::*;
use tabiya::analysis::{Filter, LeftOut, Movetext};

use super::sample::{self, Sample};
use crate::{
    errors,
    job::Outbox,
    reading::warn_of,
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
        let (has_refused, has_chosen) = (AtomicBool::new(false), AtomicBool::new(false));
        let work = |games: &RecordBatch, earlier: u64| {
            let (mut samples, mut warnings, mut faults) = (Vec::new(), Vec::new(), Vec::new());
            let read = self.movetext.for_each(games, |row, game| {
                let (index, first) = (earlier + row as u64, samples.len());
                if index % self.shard.1 != self.shard.0 {
                    return;
                }
                let warn = &mut |warning| warnings.push((row, warning));
                let chosen = self.filter.accepts_with_warnings(game, warn);
                if chosen == Ok(false) {
                    return has_refused.store(true, Relaxed);
                }
                has_chosen.store(true, Relaxed);
                match chosen.and_then(|_| sample::collect(game, &mut samples)) {
                    Ok(()) => game.warnings().into_iter().for_each(warn),
                    Err(fault) => faults.push((row, LeftOut::name_cause(game, fault))),
                }
                samples[first..].iter_mut().for_each(|sample| sample.game = index + 1);
            });
            read.map(|()| (samples, warnings, faults))
        };
        let mut left_out = LeftOut::default();
        for_each_slice(outbox, self.threads, work, |read, earlier| {
            let (samples, warnings, mut faults) = read.map_err(errors::input)?;
            faults.retain(|(_, fault)| !left_out.add(fault));
            report(outbox, earlier, warnings, faults);
            Ok(samples.into_iter().try_for_each(&mut consume)?)
        })?;
        warn_of(outbox, Vec::from_iter((left_out.games() > 0).then_some(left_out)));
        if has_refused.into_inner() && !has_chosen.into_inner() {
            let miss =
                "the filters choose no row; they read columns named as tags, such as WhiteElo";
            warn_of(outbox, vec![miss]);
        }
        Ok(())
    }
}
