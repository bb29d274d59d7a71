//! What every PGN command does around its own work: it chooses games, reports faults and counts.
//!
//! Most of it is kept out of the generic function, so that it is compiled once for all commands.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use super::{progress::Progress, shared::Files};
use crate::{
    analysis::Filter,
    cli::status::{Status, diagnose},
    pgn::{Error, RawGame},
    toolkit::{Diagnostic, DiagnosticKind, Event, Pipeline, Severity, Worked},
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
        let (pipeline, chooser, mut reporter) = prepare(self, shows_progress)?;
        if reporter.wants_more() {
            pipeline.run(
                |game, warn| {
                    let value = if chooser.chooses(game, warn)? { work(game, warn)? } else { None };
                    chooser.note_valid_game();
                    Ok(value)
                },
                |event| {
                    match event {
                        Event::Game(value, origin) => {
                            consume(value, origin.overall_number)?;
                            reporter.count_game();
                        }
                        Event::Progress(bytes) => reporter.show_progress(bytes),
                        Event::Diagnostic(diagnostic) => reporter.report(&diagnostic),
                    }
                    Ok(match reporter.wants_more() {
                        true => ControlFlow::Continue(()),
                        false => ControlFlow::Break(()),
                    })
                },
            )?;
        }
        Ok(reporter.finish(self, &chooser))
    }
}

fn prepare(files: &Files, shows_progress: bool) -> io::Result<(Pipeline, Chooser, Reporter)> {
    let (pipeline, filter) = (files.pipeline(), files.filters.filter()?);
    let is_typed = pipeline.files() == [Path::new("-")] && io::stdin().is_terminal();
    if is_typed {
        diagnose("Reading PGN from the keyboard; end it with Ctrl-D, or name a file.");
    }
    let progress = Progress::new(pipeline.total_bytes()?, shows_progress && !is_typed);
    let limit = files.filters.limit.unwrap_or(u64::MAX);
    let chooser = Chooser { filter, has_read: AtomicBool::new(false) };
    Ok((pipeline, chooser, Reporter { progress, tally: Tally::default(), limit }))
}

/// The workers' side of a run.
struct Chooser {
    filter: Filter,
    has_read: AtomicBool,
}

impl Chooser {
    #[inline(never)]
    fn chooses(&self, game: &RawGame<'_>, _warn: &mut dyn FnMut(Error)) -> Result<bool, Error> {
        self.filter.accepts(game)
    }

    fn note_valid_game(&self) {
        // Writing it for each game would pass its cache line from core to core.
        if !self.has_read.load(Relaxed) {
            self.has_read.store(true, Relaxed);
        }
    }
}

/// The main thread's side of a run.
struct Reporter {
    progress: Progress,
    tally: Tally,
    limit: u64,
}

impl Reporter {
    fn wants_more(&self) -> bool {
        self.tally.games < self.limit
    }

    fn count_game(&mut self) {
        self.tally.games += 1;
    }

    fn show_progress(&self, bytes: u64) {
        self.progress.set(bytes);
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        self.tally.count(diagnostic.severity());
        let advice = match diagnostic.kind() {
            DiagnosticKind::GuessedEncoding(_) => "; --encoding overrides it",
            _ => "",
        };
        self.progress.report(&format!("{diagnostic}{advice}"));
    }

    fn finish(self, files: &Files, chooser: &Chooser) -> Tally {
        let Reporter { progress, tally, limit } = self;
        let names_player = !files.filters.point_of_view().is_empty();
        if names_player && limit > 0 && tally.games == 0 && tally.invalid_files == 0 {
            progress.report(
                "No game was chosen. A name must be whole; `tabiya pgn stats --by player` lists them.",
            );
        }
        Tally { has_read: chooser.has_read.load(Relaxed), ..tally }
    }
}
