//! The threads that search beside the leading one, and sleep between moves.

use std::{
    mem,
    num::NonZeroUsize,
    process,
    sync::{Mutex, PoisonError},
};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::{Report, STACK_BYTES, Score, search::Memory, value::MAX_EVAL};

pub(crate) fn search_pool(threads: NonZeroUsize) -> Result<ThreadPool, ThreadPoolBuildError> {
    ThreadPoolBuilder::new().num_threads(threads.get()).stack_size(STACK_BYTES).build()
}

#[derive(Default)]
pub(super) struct Helpers {
    pool: Option<ThreadPool>,
    /// The process that started the threads. A fork of it does not have them.
    owner: u32,
    /// One for each thread of the pool.
    memories: Vec<Mutex<Memory>>,
}

impl Helpers {
    /// Threads that the system refuses only make the search slower, so it then tries fewer.
    pub(super) fn resize(&mut self, count: usize, memory: impl Fn() -> Memory) {
        self.dismiss();
        self.owner = process::id();
        let mut counts = std::iter::successors(Some(count), |count| Some(count / 2))
            .map_while(NonZeroUsize::new);
        self.pool = counts.find_map(|count| search_pool(count).ok());
        let count = self.pool.as_ref().map_or(0, ThreadPool::current_num_threads);
        self.memories.resize_with(count, || Mutex::new(memory()));
    }

    /// Starts the threads again if this process is a fork.
    pub(super) fn revive(&mut self, memory: impl Fn() -> Memory) {
        if self.pool.is_some() && self.owner != process::id() {
            self.resize(self.count(), memory);
        }
    }

    fn dismiss(&mut self) {
        let pool = self.pool.take();
        if self.owner != process::id() {
            // Its locks may be held by threads that a fork has left behind.
            mem::forget(pool);
        }
    }

    pub(super) fn count(&self) -> usize {
        self.memories.len()
    }

    pub(super) fn memories(&mut self) -> impl Iterator<Item = &mut Memory> {
        self.memories
            .iter_mut()
            .map(|memory| memory.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// Runs `assist` on every helper and `lead` here, and gives the report of `lead` first.
    pub(super) fn beside(
        &self,
        assist: impl Fn(&mut Memory) -> Option<Report> + Sync,
        lead: impl FnOnce() -> Report,
    ) -> (Report, Vec<Report>) {
        let Some(pool) = &self.pool else { return (lead(), Vec::new()) };
        let (memories, reports) = (&self.memories, Mutex::new(Vec::new()));
        let report = pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, thread| {
                let report = assist(
                    &mut memories[thread.index()].lock().unwrap_or_else(PoisonError::into_inner),
                );
                reports.lock().unwrap_or_else(PoisonError::into_inner).extend(report);
            });
            lead()
        });
        (report, reports.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Drop for Helpers {
    fn drop(&mut self) {
        self.dismiss();
    }
}

/// The report with the surest proven win, or else the deepest, or else the one with the best score.
pub(super) fn most_convincing(first: Report, others: Vec<Report>) -> Report {
    let weight = |report: &Report| {
        let score = report.lines[0].score;
        ((score > Score::Centipawns(MAX_EVAL)).then_some(score), report.depth, score)
    };
    others
        .into_iter()
        .fold(first, |best, other| if weight(&other) > weight(&best) { other } else { best })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Line, Score::*};

    #[test]
    fn a_helper_is_believed_if_it_has_seen_further() {
        let report = |(depth, score)| Report {
            depth,
            lines: vec![Line { score, moves: Vec::new() }],
            ..Report::default()
        };
        for (weaker, stronger) in [
            ((10, Centipawns(50)), (11, Centipawns(-20))),
            ((10, Centipawns(50)), (10, Centipawns(51))),
            ((20, Centipawns(900)), (10, Mate(9))),
            ((20, Centipawns(900)), (10, Centipawns(19_990))),
            ((20, Mate(9)), (10, Mate(8))),
        ] {
            assert_eq!(most_convincing(report(weaker), vec![report(stronger)]), report(stronger));
            assert_eq!(most_convincing(report(stronger), vec![report(weaker)]), report(stronger));
        }
    }
}
