//! The one loop over files of games.

mod run;

use std::{
    io,
    num::NonZeroUsize,
    ops::ControlFlow,
    path::PathBuf,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use self::run::{Run, locked};
use super::{Criterion, LeftOut, Query, ScanSummary, Span, Target, filter::Test, index::Shortcut};
use crate::{
    pgn::{Error, RawGame},
    toolkit::{Event, Pipeline, Worked},
};

/// Reads the games that a [`Query`] chooses, on many threads and in order. Every `tabiya pgn`
/// command, the viewer and the Python package find their games through it.
///
/// It uses the [`Index`](super::Index) of each file that has one, which changes neither games nor diagnostics.
///
/// Games of every variant are chosen. If the work or a pattern asks one of them for a
/// [`Position`](crate::Position), the game is not invalid, but [left out](ScanSummary::left_out) and
/// counted. So statistics, trees and books never mix variants.
///
/// For a stream, a language or an encoding, make it [from](Scan::from) a [`Pipeline`].
///
/// ```
/// use std::ops::ControlFlow;
/// use tabiya::{analysis::{Query, Scan}, toolkit::Event};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("club.pgn");
///
/// std::fs::write(&path, "1. e4 1-0\n\n1. d4 0-1\n\n1. c5 *")?;
/// let mut results = Vec::new();
/// let summary = Scan::new([path]).query(Query::default().numbers(2..=3).numbers(7)).run(
///     |game, _warn| Ok(Some(game.result().as_str())),
///     |event| {
///         if let Event::Game(result, origin) = event {
///             results.push((origin.overall_number, result));
///         }
///         Ok(ControlFlow::Continue(()))
///     },
/// )?;
/// assert_eq!((results, summary.invalid_games), (vec![(2, "0-1")], 1));
/// assert_eq!(summary.misses[0].to_string(), "there is no game 7; the input has 3");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scan {
    pipeline: Pipeline,
    pub(super) query: Query,
    hints: Vec<Criterion>,
    /// Whether the work looks for a position, and so may pass over variations.
    seeks_position: bool,
    uses_index: bool,
    validates: bool,
}

impl From<Pipeline> for Scan {
    fn from(pipeline: Pipeline) -> Scan {
        Scan {
            pipeline,
            query: Query::default(),
            hints: Vec::new(),
            seeks_position: false,
            uses_index: true,
            validates: true,
        }
    }
}

impl Scan {
    /// A scan of every game of some files or folders, on every core. `-` is standard input.
    pub fn new(files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Scan {
        Pipeline::new(files).into()
    }

    /// Takes only the games that `query` chooses.
    #[must_use]
    pub fn query(mut self, query: impl Into<Query>) -> Scan {
        self.query = query.into();
        let range = |span: &Span<u32>| {
            span.first().unwrap_or(1).into()..=span.last().map_or(u64::MAX, u64::from)
        };
        self.pipeline.numbers = self.query.numbers.iter().map(range).collect();
        self
    }

    /// Works on so many threads.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Scan {
        Scan { pipeline: self.pipeline.threads(threads), ..self }
    }

    /// Whether the files' indexes are used, as they are by default.
    #[must_use]
    pub fn use_index(self, uses_index: bool) -> Scan {
        Scan { uses_index, ..self }
    }

    /// Whether each chosen game is replayed before the work, so that an invalid one is reported and
    /// left out. That is the default. Turn it off for work that replays, or that takes such games.
    #[must_use]
    pub fn validate(self, validates: bool) -> Scan {
        Scan { validates, ..self }
    }

    /// Says that the work looks at positions, and into variations just if the filter does. If it
    /// passes over any, the summary has [`Miss::Variations`](super::Miss::Variations).
    #[must_use]
    pub fn seeks_position(self) -> Scan {
        Scan { seeks_position: true, ..self }
    }

    /// Says that the work makes nothing of a game that fails `criterion`, so an index may skip it.
    /// One of positions implies [`Scan::seeks_position`].
    #[must_use]
    pub fn hint(mut self, criterion: Criterion) -> Scan {
        self.seeks_position |= criterion.test().is_of_positions();
        // Nearly every game goes through the usual start.
        if !matches!(criterion.test(), Test::Reaches(target) if *target == Target::default()) {
            self.hints.push(criterion);
        }
        self
    }

    /// Gives each chosen game to `work` on any thread, and the events to `consume` in order, as
    /// [`Pipeline::run`] does. A game for which `work` gives `None` does not count toward the limit.
    ///
    /// # Errors
    /// A file cannot be read, or `consume` fails. Bad content is an [`Event::Diagnostic`] instead.
    pub fn run<T: Send>(
        &self,
        work: impl Fn(&RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        mut consume: impl FnMut(Event<'_, T>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<ScanSummary> {
        self.run_batched(|| (), |(), game, warn| work(game, warn), |(), event| consume(event))
    }

    /// As [`Scan::run`], with a state for each batch of games, as for [`Pipeline::run_batched`]. A
    /// batch that the limit cuts short also ends with an [`Event::Progress`].
    ///
    /// # Errors
    /// As for [`Scan::run`].
    pub fn run_batched<S: Send, T: Send>(
        &self,
        new: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        consume: impl FnMut(&mut S, Event<'_, T>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<ScanSummary> {
        Run::new(self, None).run(new, work, consume)
    }

    /// As [`Scan::run`], but `work` gets every game, and whether it is chosen. One that would be
    /// chosen but is invalid gets a warning, and is counted among the invalid games.
    ///
    /// # Errors
    /// As for [`Scan::run`].
    pub fn run_on_all<T: Send>(
        &self,
        work: impl Fn(&RawGame<'_>, bool) -> Result<T, Error> + Sync,
        mut consume: impl FnMut(Event<'_, T>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<ScanSummary> {
        let (run, limit) = (Run::new(self, None), self.query.limit.unwrap_or(u64::MAX));
        let mut all = Scan::from(self.pipeline.clone()).query(Query::default()).validate(false);
        // Only a sole worker can count the games before its own.
        if self.query.has_limit() || !self.query.numbers.is_empty() {
            all = all.threads(NonZeroUsize::MIN);
        }
        let (seen, chosen, faults) =
            (AtomicU64::new(0), AtomicU64::new(0), Mutex::new(ScanSummary::default()));
        let worker = |game: &RawGame<'_>, warn: &mut dyn FnMut(Error)| {
            let is_asked = self.pipeline.wants_number(seen.fetch_add(1, Relaxed) + 1)
                && chosen.load(Relaxed) < limit;
            let choice = if is_asked { run.choose(game, warn) } else { Ok(None) };
            let value = work(game, choice == Ok(Some(true)))?;
            match choice.map_err(|error| LeftOut::name_cause(game, error)) {
                Ok(Some(true)) => {
                    chosen.fetch_add(1, Relaxed);
                    locked(&run.attendance).add(run.roll_call.attendance(game));
                }
                Err(error) if !locked(&faults).left_out.add(&error) => {
                    locked(&faults).invalid_games += 1;
                    warn(error);
                }
                _ => {}
            }
            Ok(Some(value))
        };
        let mut is_stopped = false;
        let summary =
            all.run(worker, |event| consume(event).inspect(|flow| is_stopped = flow.is_break()))?;
        let (games, faults) = (chosen.load(Relaxed), locked(&faults).clone());
        Ok(ScanSummary {
            games,
            invalid_games: summary.invalid_games + faults.invalid_games,
            left_out: faults.left_out,
            misses: run.misses(summary.games_seen, is_stopped || games == limit),
            ..summary
        })
    }

    /// Counts the chosen games, in [`ScanSummary::games`]. Those that an index shows to match are
    /// not read, and have no event.
    ///
    /// # Errors
    /// As for [`Scan::run`].
    pub fn count(
        &self,
        mut consume: impl FnMut(Event<'_, ()>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<ScanSummary> {
        struct Count;
        impl Shortcut for Count {}
        let work = |(): &mut (), game: &RawGame<'_>, _: &mut dyn FnMut(Error)| {
            game.require_whole().map(Some)
        };
        self.run_with_shortcut(Some(&Count), || (), work, |(), event| consume(event))
    }

    /// As [`Scan::run_batched`], but `shortcut` works on the games that an index shows to match.
    pub(super) fn run_with_shortcut<S: Send, T: Send>(
        &self,
        shortcut: Option<&dyn Shortcut>,
        new: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        consume: impl FnMut(&mut S, Event<'_, T>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<ScanSummary> {
        Run::new(self, shortcut.filter(|_| self.query.takes_all_matches())).run(new, work, consume)
    }
}
