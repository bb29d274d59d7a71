//! The flags that all PGN commands have, and the run over their games.

use std::{
    io::{self, IsTerminal},
    num::NonZeroUsize,
    ops::ControlFlow,
    path::PathBuf,
};

use super::progress::Progress;
use crate::{
    cli::status::{Status, diagnose},
    pgn::{Error, RawGame},
    toolkit::{Encoding, Event, Origin, Output, Pipeline, Severity, Worked},
};

#[derive(clap::Args)]
pub(super) struct Files {
    /// PGN files, plain or compressed; without one, or for -, standard input
    #[arg(value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// Write to this file, compressed if it ends in .zst, .gz, .bz2 or .zip
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The number of threads [default: every core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The encoding of text that is not UTF-8, such as windows-1251 [default: a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

/// What went wrong in a run. All of it has been reported.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) invalid_games: u64,
    pub(super) invalid_files: u64,
    pub(super) warnings: u64,
}

impl Tally {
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
            Some(path) if path.as_os_str() != "-" => Output::create(path, self.pipeline().files()),
            _ => Ok(Output::stdout()),
        }
    }

    /// Whether output goes to the screen, where a progress bar would garble it if both ran at once.
    pub(super) fn prints_to_terminal(&self) -> bool {
        self.output.as_ref().is_none_or(|path| path.as_os_str() == "-")
            && io::stdout().is_terminal()
    }
}

/// Runs [`Pipeline::run`], reporting faults and, if `shows_progress` and on a terminal, progress.
pub(super) fn for_each_game<T, W>(
    pipeline: &Pipeline,
    shows_progress: bool,
    new_worker: impl Fn() -> W + Sync,
    mut consume: impl FnMut(T, Origin<'_>) -> io::Result<ControlFlow<()>>,
) -> io::Result<Tally>
where
    T: Send,
    W: FnMut(&RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T>,
{
    let is_typed = pipeline.files() == [PathBuf::from("-")] && io::stdin().is_terminal();
    if is_typed {
        diagnose("Reading PGN from the keyboard; end it with Ctrl-D, or name a file.");
    }
    let progress = Progress::new(pipeline.total_bytes()?, shows_progress && !is_typed);
    let mut tally = Tally::default();
    pipeline.run(new_worker, |event| {
        match event {
            Event::Game(value, origin) => return consume(value, origin),
            Event::Progress(bytes) => progress.set(bytes),
            Event::Diagnostic(diagnostic) => {
                match diagnostic.severity() {
                    Severity::Note => {}
                    Severity::Warning => tally.warnings += 1,
                    Severity::InvalidGame => tally.invalid_games += 1,
                    Severity::InvalidFile => tally.invalid_files += 1,
                }
                let is_guess = diagnostic.severity() == Severity::Note;
                let advice = if is_guess { "; --encoding overrides it" } else { "" };
                progress.report(&format!("{diagnostic}{advice}"));
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(tally)
}
