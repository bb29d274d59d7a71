//! The one loop over files of games.

use std::{
    io,
    num::NonZeroUsize,
    ops::ControlFlow::{self, Break},
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{Criterion, Index, LeftOut, MissingTag, Query, Span, TagCensus, index::Search};
use crate::{
    pgn::{Error, ErrorKind, RawGame},
    toolkit::{
        Diagnostic, DiagnosticKind, Event, Pipeline, Severity, Worked, pipeline::excerpt::Excerpts,
    },
};

/// Reads the games that a [`Query`] chooses, on many threads and in order. Every `tabiya pgn`
/// command, the viewer and the Python package find their games through it.
///
/// It uses the [`Index`] of each file that has one, which changes neither games nor diagnostics.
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
    uses_index: bool,
    validates: bool,
}

/// How a [`Scan`] went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScanSummary {
    /// The chosen games that gave a value.
    pub games: u64,
    /// All the games that the scan came to, chosen or not. If it was stopped, it may be ahead.
    pub games_seen: u64,
    /// The games that were left out as invalid.
    pub invalid_games: u64,
    /// The games of other variants, and the diagrams, that the work could not take.
    pub left_out: LeftOut,
    /// The files that hold no game, or cannot be read to their end.
    pub invalid_files: u64,
    /// The games that stop short, as the last of a download that broke off does.
    pub cut_off_games: u64,
    /// The warnings about games.
    pub warnings: u64,
    /// What was asked for in vain.
    pub misses: Vec<Miss>,
}

/// Something that a [`Scan`] was asked for, and that the games do not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Miss {
    /// A tag that the filter tests, or that a table selects.
    #[error("{0}")]
    Tag(MissingTag),
    /// A selected column that is null in every row.
    #[error("no game has a value for the column {0:?}")]
    Column(String),
    /// A game beyond the last.
    #[error("there is no game {number}; the input has {games}")]
    Game {
        /// The lowest such number.
        number: u32,
        /// How many games there are.
        games: u64,
    },
}

impl From<Pipeline> for Scan {
    fn from(pipeline: Pipeline) -> Scan {
        Scan {
            pipeline,
            query: Query::default(),
            hints: Vec::new(),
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

    /// Says that the work makes nothing of a game that fails `criterion`, so an index may skip it.
    #[must_use]
    pub fn hint(mut self, criterion: Criterion) -> Scan {
        self.hints.push(criterion);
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
        Run::new(self, false).run(new, work, consume)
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
        let run = Run::new(self, self.query.takes_all_matches());
        run.run(|| (), |(), game, _| game.require_whole().map(Some), |(), event| consume(event))
    }
}

/// What the threads of one scan share.
struct Run<'a> {
    scan: &'a Scan,
    census: TagCensus,
    /// Whether games that an index shows to match are `counted`, and not read.
    only_counts: bool,
    counted: AtomicU64,
}

impl Run<'_> {
    fn new(scan: &Scan, only_counts: bool) -> Run<'_> {
        // Games without a wanted number are not looked at, and might have the tag.
        let tags = scan.query.filter().tested_tags().filter(|_| scan.query.numbers.is_empty());
        Run { scan, census: TagCensus::new(tags), only_counts, counted: AtomicU64::new(0) }
    }

    fn run<S: Send, T: Send>(
        self,
        new: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        mut consume: impl FnMut(&mut S, Event<'_, T>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<ScanSummary> {
        let (query, mut summary) = (&self.scan.query, ScanSummary::default());
        let (mut room, mut bytes_read, mut is_stopped) =
            (query.limit.unwrap_or(u64::MAX), 0, false);
        if room == 0 {
            return Ok(summary);
        }
        let worker = |state: &mut S, game: &RawGame<'_>, warn: &mut dyn FnMut(Error)| {
            let named = |error| LeftOut::name_cause(game, error);
            let Some(is_own) = self.choose(game, warn).map_err(named)? else { return Ok(None) };
            Ok(work(state, game, warn).map_err(named)?.map(|value| is_own.then_some(value)))
        };
        let lookup = |path: &Path, games_before| self.look_up(path, games_before);
        summary.games_seen =
            self.scan.pipeline.run_with(&lookup, new, worker, |state, event| {
                let mut flow = match event {
                    Event::Game(value, origin) => {
                        (room, summary.games) =
                            (room - 1, summary.games + u64::from(value.is_some()));
                        value.map_or(Ok(ControlFlow::Continue(())), |it| {
                            consume(state, Event::Game(it, origin))
                        })?
                    }
                    Event::Diagnostic(report) if summary.leaves_out(&report) => {
                        ControlFlow::Continue(())
                    }
                    Event::Diagnostic(diagnostic) => {
                        summary.count(&diagnostic);
                        consume(state, Event::Diagnostic(diagnostic))?
                    }
                    Event::Progress(bytes) => {
                        bytes_read = bytes;
                        consume(state, Event::Progress(bytes))?
                    }
                };
                if room == 0 && flow.is_continue() {
                    flow = consume(state, Event::Progress(bytes_read)).map(|_| Break(()))?;
                }
                is_stopped = flow.is_break();
                Ok(flow)
            })?;
        summary.games += self.counted.load(Relaxed);
        // What was not found may lie in the games that were not read.
        if !is_stopped {
            summary.misses = self.misses(summary.games_seen);
        }
        Ok(summary)
    }

    /// For a game to work on, whether it is in the query's shard.
    fn choose(
        &self,
        game: &RawGame<'_>,
        warn: &mut dyn FnMut(Error),
    ) -> Result<Option<bool>, Error> {
        let Scan { query, validates, .. } = self.scan;
        self.census.note(game);
        // A limit counts the games of all shards, so that together they give what one scan would.
        let is_own = query.is_in_shard(game);
        if !is_own && query.limit.is_none() || !query.filter().accepts_with_warnings(game, warn)? {
            return Ok(None);
        }
        if *validates {
            game.plies()?;
        }
        Ok(Some(is_own))
    }

    fn look_up(&self, path: &Path, games_before: u64) -> Result<Option<Excerpts>, String> {
        let Scan { pipeline, query, hints, uses_index, .. } = self.scan;
        let (filter, only_counts) = (query.filter(), self.only_counts);
        let reads_all = !filter.has_criteria() && query.numbers.is_empty() && hints.is_empty();
        if !uses_index || reads_all && !only_counts {
            return Ok(None);
        }
        let search = |index: Index| {
            let names = || index.tag_names();
            self.census.note_names(|tag| names().any(|it| it.eq_ignore_ascii_case(tag)), names);
            let (excerpts, counted) =
                Search { pipeline, games_before, filter, hints, only_counts }.run(index)?;
            self.counted.fetch_add(counted, Relaxed);
            Ok(excerpts)
        };
        let found = Index::open_for(path, pipeline).and_then(|index| index.map(search).transpose());
        found.map_err(|cause| cause.to_string())
    }

    fn misses(&self, games: u64) -> Vec<Miss> {
        let firsts = self.scan.query.numbers.iter().filter_map(Span::first);
        let beyond = firsts.filter(|&number| u64::from(number) > games).min();
        let tags = self.census.missing(&[]).into_iter().map(Miss::Tag);
        tags.chain(beyond.map(|number| Miss::Game { number, games })).collect()
    }
}

impl ScanSummary {
    /// Whether any game or file was invalid.
    #[must_use]
    pub const fn has_invalid_input(&self) -> bool {
        self.invalid_games + self.invalid_files > 0
    }

    /// Counts the game as left out, if it has only failed for its rules.
    fn leaves_out(&mut self, diagnostic: &Diagnostic) -> bool {
        diagnostic.severity() == Severity::InvalidGame
            && matches!(diagnostic.kind(), DiagnosticKind::Pgn(error) if self.left_out.add(error))
    }

    fn count(&mut self, diagnostic: &Diagnostic) {
        let is_cut_off = matches!(diagnostic.kind(), DiagnosticKind::Pgn(it) if *it.kind() == ErrorKind::Unfinished);
        self.cut_off_games += u64::from(is_cut_off);
        match diagnostic.severity() {
            Severity::Note => {}
            Severity::Warning => self.warnings += 1,
            Severity::InvalidGame => self.invalid_games += 1,
            Severity::InvalidFile => self.invalid_files += 1,
        }
    }
}
