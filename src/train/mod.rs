//! Makes the engine's evaluation from its own games: self-play, fitting and matches.

mod adam;
pub(crate) mod dataset;
pub(crate) mod duel;
pub(crate) mod model;
pub(crate) mod player;
pub(crate) mod record;
pub(crate) mod self_play;
pub(crate) mod spsa;
pub(crate) mod statistics;
pub(crate) mod teacher;
pub(crate) mod trainer;
pub(crate) mod wdl;

use std::{fs, num::NonZeroUsize, path::Path, sync::Arc, thread};

use anyhow::Context;

use crate::engine::eval::{Evaluator, handwritten::Weights, network::Network};
use crate::toolkit::output::draft::replace_file;

/// The evaluation with this name, or in this file.
pub(crate) fn evaluator(name: &Path) -> anyhow::Result<Evaluator> {
    Ok(match name.to_str() {
        Some("built-in") => Evaluator::default(),
        Some("teacher") => Evaluator::Handwritten(
            Weights::parse(include_str!("../../data/teacher.txt"))
                .context("the teacher is damaged")?,
        ),
        Some("material") => Evaluator::Handwritten(Weights::material()),
        _ => match fs::read_to_string(name).ok().as_deref().and_then(Weights::parse) {
            Some(weights) => Evaluator::Handwritten(weights),
            None => Evaluator::new(Arc::new(network(name)?)),
        },
    })
}

pub(crate) fn network(path: &Path) -> anyhow::Result<Network> {
    Network::open(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    replace_file(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Runs `work` on this many threads at once, each with its number, and collects the results.
fn on_threads<T: Send>(threads: NonZeroUsize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let work = &work;
        let handles: Vec<_> =
            (1..threads.get()).map(|number| scope.spawn(move || work(number))).collect();
        let others = handles
            .into_iter()
            .map(|handle| handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        std::iter::once(work(0)).chain(others).collect()
    })
}

#[inline(always)]
fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

/// The centipawns that make one unit of the logistic curve from a score to an expected result.
const CENTIPAWNS_PER_LOGIT: f32 = 250.0;
