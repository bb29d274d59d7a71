//! What every PGN command does around its own work: it chooses games, reports faults and counts.
//!
//! Most of it is kept out of the generic function, so that it is compiled once for all commands.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::{progress::Progress, shared::Files};
use crate::{
    analysis::{Chooser, Criterion, Target, index::Sieve},
    cli::status::{Status, diagnose},
    pgn::{Error, ErrorKind, RawGame},
    toolkit::{
        Diagnostic, DiagnosticKind, Event, Pipeline, Severity, Worked, original::ensure_whole,
    },
};

/// How a run went. All that went wrong has been reported.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) games: u64,
    pub(super) invalid_games: u64,
    pub(super) invalid_files: u64,
    pub(super) warnings: u64,
    /// Whether any game was valid, be it chosen or not.
    pub(super) has_read: bool,
}

impl Tally {
    fn count(&mut self, severity: Severity) {
        match severity {
            Severity::Note => {}
            Severity::Warning => self.warnings += 1,
            Severity::InvalidGame => self.invalid_games += 1,
            Severity::InvalidFile => self.invalid_files += 1,
        }
    }

    /// Whether there were faults, and not one valid game.
    pub(super) fn is_unreadable(self) -> bool {
        !self.has_read && self.status() == Status::InvalidInput
    }

    pub(super) fn status(self) -> Status {
        if self.invalid_games + self.invalid_files > 0 {
            Status::InvalidInput
        } else {
            Status::Success
        }
    }
}

impl Files {
    /// Gives the games that the filter flags choose to `work`, on any thread, and its values to
    /// `consume` in order. Reports faults and, if `shows_progress` and on a terminal, progress.
    pub(super) fn for_each_game<T: Send>(
        &self,
        shows_progress: bool,
        work: impl Fn(&RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        mut consume: impl FnMut(T) -> io::Result<()>,
    ) -> io::Result<Tally> {
        self.for_each_numbered_game(shows_progress, work, |value, _| consume(value))
    }

    /// As [`Files::for_each_game`], with each game's number: from 1, through all inputs, counting
    /// the invalid and unchosen games too.
    pub(super) fn for_each_numbered_game<T: Send>(
        &self,
        shows_progress: bool,
        work: impl Fn(&RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        mut consume: impl FnMut(T, u64) -> io::Result<()>,
    ) -> io::Result<Tally> {
        self.for_each_batch(
            shows_progress,
            || (),
            |(), game, warn| work(game, warn),
            |(), value, number| consume(value, number),
        )
    }

    /// As [`Files::for_each_numbered_game`], with a state that each batch of games shares.
    pub(super) fn for_each_batch<S: Send, T: Send>(
        &self,
        shows_progress: bool,
        new: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        consume: impl FnMut(&mut S, T, u64) -> io::Result<()>,
    ) -> io::Result<Tally> {
        self.run(self.sieve()?, shows_progress, new, work, consume)
    }

    /// As [`Files::for_each_game`], where `work` makes nothing of a game that never reaches `root`.
    pub(super) fn for_each_game_through<T: Send>(
        &self,
        root: Target,
        work: impl Fn(&RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        mut consume: impl FnMut(T) -> io::Result<()>,
    ) -> io::Result<Tally> {
        // Nearly every game goes through the usual start.
        let also = (root != Target::default()).then(|| Criterion::reaches(root));
        let sieve = Sieve { also: also.into_iter().collect(), ..self.sieve()? };
        self.run(sieve, true, || (), |(), game, warn| work(game, warn), |(), it, _| consume(it))
    }

    /// Counts the chosen games. Those that an index vouches for are not read.
    pub(super) fn count_games(&self) -> io::Result<Tally> {
        // What is reported before the limit depends on where the last counted game lies.
        let sieve = Sieve { only_counts: self.filters.limit.is_none(), ..self.sieve()? };
        self.run(sieve, true, || (), |(), game, _| ensure_whole(game).map(Some), |(), (), _| Ok(()))
    }

    fn sieve(&self) -> io::Result<Sieve> {
        let (numbers, ignores_index) = (self.filters.game.clone(), self.no_index);
        Ok(Sieve { numbers, ignores_index, ..Sieve::new(self.filters.filter()?) })
    }

    fn run<S: Send, T: Send>(
        &self,
        sieve: Sieve,
        shows_progress: bool,
        new: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        mut consume: impl FnMut(&mut S, T, u64) -> io::Result<()>,
    ) -> io::Result<Tally> {
        let (pipeline, chooser, mut reporter) = prepare(self, sieve, shows_progress)?;
        let has_read = AtomicBool::new(false);
        if reporter.wants_more() {
            pipeline.run_batched(
                new,
                |state, game, warn| {
                    let is_chosen = chooser.chooses(game, warn)?;
                    let value = if is_chosen { work(state, game, warn)? } else { None };
                    // Writing it for each game would pass its cache line from core to core.
                    if !has_read.load(Relaxed) {
                        has_read.store(true, Relaxed);
                    }
                    Ok(value)
                },
                |state, event| {
                    match event {
                        Event::Game(value, origin) => {
                            consume(state, value, origin.overall_number)?;
                            reporter.tally.games += 1;
                        }
                        Event::Progress(bytes) => reporter.end_batch(bytes, &chooser),
                        Event::Diagnostic(diagnostic) => reporter.report(&diagnostic, &chooser),
                    }
                    Ok(match reporter.wants_more() {
                        true => ControlFlow::Continue(()),
                        false => ControlFlow::Break(()),
                    })
                },
            )?;
        }
        Ok(reporter.finish(self, &chooser, has_read.into_inner()))
    }
}

fn prepare(
    files: &Files,
    sieve: Sieve,
    shows_progress: bool,
) -> io::Result<(Pipeline, Chooser, Reporter)> {
    if sieve.filter.has_criteria() && files.filters.criteria.samples_inverse() {
        diagnose(
            "note: --invert turns the other flags round, and the sample is of those games; \
            --rest gives the games that a sample leaves out",
        );
    }
    let chooser = Chooser(Arc::new(sieve));
    let pipeline = chooser.narrow(files.pipeline());
    let is_typed = pipeline.files() == [Path::new("-")] && io::stdin().is_terminal();
    if is_typed {
        diagnose("Reading PGN from the keyboard; end it with Ctrl-D, or name a file.");
    }
    let progress = Progress::new(pipeline.total_bytes()?, shows_progress && !is_typed);
    let limit = files.filters.limit.unwrap_or(u64::MAX);
    let reporter = Reporter { progress, tally: Tally::default(), limit, is_past_numbers: false };
    Ok((pipeline, chooser, reporter))
}

/// The main thread's side of a run.
struct Reporter {
    progress: Progress,
    tally: Tally,
    limit: u64,
    is_past_numbers: bool,
}

impl Reporter {
    fn wants_more(&self) -> bool {
        self.tally.games < self.limit && !self.is_past_numbers
    }

    fn end_batch(&mut self, bytes: u64, chooser: &Chooser) {
        self.progress.set(bytes);
        self.is_past_numbers = chooser.is_done();
    }

    fn report(&mut self, diagnostic: &Diagnostic, chooser: &Chooser) {
        if !chooser.concerns(diagnostic) {
            return;
        }
        self.tally.count(diagnostic.severity());
        let advice = match diagnostic.kind() {
            DiagnosticKind::GuessedEncoding(_) => "; --encoding overrides it",
            DiagnosticKind::IgnoredIndex(_) => "; `tabiya pgn index` writes it anew",
            DiagnosticKind::Pgn(error)
                if matches!(error.kind(), ErrorKind::ForeignPieceLetter(_)) =>
            {
                "; --language reads other letters, as in --language de"
            }
            _ => "",
        };
        self.progress.report(&format!("{diagnostic}{advice}"));
    }

    fn finish(self, files: &Files, chooser: &Chooser, has_read: bool) -> Tally {
        let Reporter { progress, mut tally, limit, .. } = self;
        tally.games += chooser.0.counted.load(Relaxed);
        // A run that its limit has cut short has not seen every game.
        if tally.games < limit {
            chooser.misses().iter().for_each(|it| progress.report(&format!("warning: {it}")));
        }
        let names_player = !files.filters.criteria.point_of_view().is_empty();
        if names_player && limit > 0 && tally.games == 0 && tally.invalid_files == 0 {
            progress.report(
                "No game was chosen. Is the name as the file has it? A name must be whole; \
                `tabiya pgn stats --by player` lists them.",
            );
        }
        let has_passed_any = chooser.0.passed.load(Relaxed) > 0;
        Tally { has_read: has_passed_any || has_read, ..tally }
    }
}
