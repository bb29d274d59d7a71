//! The flags that all PGN commands have, and the run over their games.

use std::{
    io::{self, IsTerminal},
    num::NonZeroUsize,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use super::{filter_flags::Filters, progress::Progress};
use crate::{
    cli::{
        interrupt::discard_on_signal,
        status::{Status, diagnose},
    },
    pgn::{Error, RawGame},
    toolkit::{Encoding, Event, Output, Pipeline, Severity, Worked},
};

#[derive(Clone, clap::Args)]
pub(super) struct Files {
    /// PGN files, plain or compressed; without one, or for -, standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    inputs: Vec<PathBuf>,
    /// Write to this file, compressed if it ends in .zst, .gz, .bz2 or .zip
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// The number of threads [default: every core]
    #[arg(short, long, value_name = "N")]
    pub(super) jobs: Option<NonZeroUsize>,
    /// The encoding of text that is not UTF-8, such as windows-1251 [default: a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    #[command(flatten)]
    pub(super) filters: Filters,
}

/// How a run went. All that went wrong has been reported.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) games: u64,
    pub(super) invalid_games: u64,
    pub(super) invalid_files: u64,
    pub(super) warnings: u64,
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

    pub(super) fn status(self) -> Status {
        if self.invalid_games + self.invalid_files > 0 {
            Status::InvalidInput
        } else {
            Status::Success
        }
    }
}

impl Files {
    pub(super) fn pipeline(&self) -> Pipeline {
        let pipeline = self.jobs.into_iter().fold(Pipeline::new(&self.inputs), Pipeline::threads);
        self.encoding.into_iter().fold(pipeline, Pipeline::encoding)
    }

    /// Standard output or the `-o` file, which must be finished.
    pub(super) fn output(&self) -> io::Result<Output> {
        match &self.output {
            Some(path) if path.as_os_str() != "-" => self.create(path),
            _ => Ok(Output::stdout()),
        }
    }

    /// A file that is none of the inputs, and must be finished.
    pub(super) fn create(&self, path: &Path) -> io::Result<Output> {
        let output = Output::create(path, self.pipeline().files())?;
        output.draft().inspect(|draft| discard_on_signal(draft));
        Ok(output)
    }

    /// Completes the output, unless it is a file and no input could be read: the old one then stays.
    pub(super) fn finish(&self, output: Output, tally: Tally) -> io::Result<()> {
        let is_file = self.output.as_ref().is_some_and(|path| path.as_os_str() != "-");
        if is_file && tally.games == 0 && tally.invalid_files > 0 {
            Ok(())
        } else {
            output.finish()
        }
    }

    /// Whether output goes to the screen, where a progress bar would garble it if both ran at once.
    pub(super) fn prints_to_terminal(&self) -> bool {
        self.output.as_ref().is_none_or(|path| path.as_os_str() == "-")
            && io::stdout().is_terminal()
    }

    /// Gives the games that the filter flags choose to `work`, on any thread, and its values to
    /// `consume` in order. Reports faults and, if `shows_progress` and on a terminal, progress.
    pub(super) fn for_each_game<T: Send>(
        &self,
        shows_progress: bool,
        work: impl Fn(&RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        mut consume: impl FnMut(T) -> io::Result<()>,
    ) -> io::Result<Tally> {
        let (pipeline, filter) = (self.pipeline(), self.filters.filter()?);
        let is_typed = pipeline.files() == [PathBuf::from("-")] && io::stdin().is_terminal();
        if is_typed {
            diagnose("Reading PGN from the keyboard; end it with Ctrl-D, or name a file.");
        }
        let progress = Progress::new(pipeline.total_bytes()?, shows_progress && !is_typed);
        let (mut tally, mut room) = (Tally::default(), self.filters.limit.unwrap_or(u64::MAX));
        if room == 0 {
            return Ok(tally);
        }
        let worker = |game: &RawGame<'_>, warn: &mut dyn FnMut(Error)| {
            if filter.accepts(game)? { work(game, warn) } else { Ok(None) }
        };
        pipeline.run(worker, |event| {
            match event {
                Event::Game(value, _) => {
                    consume(value)?;
                    room -= 1;
                    tally.games += 1;
                }
                Event::Progress(bytes) => progress.set(bytes),
                Event::Diagnostic(diagnostic) => {
                    tally.count(diagnostic.severity());
                    let is_guess = diagnostic.severity() == Severity::Note;
                    let advice = if is_guess { "; --encoding overrides it" } else { "" };
                    progress.report(&format!("{diagnostic}{advice}"));
                }
            }
            Ok(if room > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })?;
        if tally.games == 0 && tally.invalid_files == 0 && !self.filters.point_of_view().is_empty()
        {
            progress.report(
                "No game was chosen. A name must be whole; `tabiya pgn stats --by player` lists them.",
            );
        }
        Ok(tally)
    }
}

/// `1 game` or `2 games`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
