//! The flags that all PGN commands have, and their inputs and outputs.

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::Context;
use tabiya::{
    analysis::{Database, ScanSummary},
    pgn::RawGame,
    text::printable,
    toolkit::{Format, Output, Pipeline, text_above, text_below},
};

use crate::cli::{
    output,
    query::{HEADING, QueryFlags},
    reading::Reading,
    status::{Status, counted, diagnose},
};

#[derive(Clone, clap::Args)]
pub(super) struct Files {
    /// PGN files, plain or compressed, or folders of them; without one, or for -, standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub(super) inputs: Vec<PathBuf>,
    /// Write to this file, compressed if it ends in .zst, .gz, .bz2 or .zip
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// The number of threads [default: every core]
    #[arg(short, long, value_name = "N")]
    pub(super) jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub(super) reading: Reading,
    /// Read every game, even where `tabiya pgn index` has written an index
    #[arg(long)]
    pub(super) no_index: bool,
    #[command(flatten)]
    pub(super) flags: QueryFlags,
    /// Only print how many games are chosen
    #[arg(long, help_heading = HEADING)]
    pub(super) count: bool,
}

// The flag of the commands that copy games as they were written.
#[derive(clap::Args)]
pub(super) struct Copying {
    /// Also copy games with an illegal move or an unsupported variant, and do not report them
    #[arg(long)]
    pub(super) keep_invalid: bool,
}

impl Files {
    pub(super) fn pipeline(&self) -> Pipeline {
        let pipeline = self.reading.pipeline(&self.inputs);
        match self.jobs {
            Some(jobs) => pipeline.threads(jobs),
            None => pipeline,
        }
    }

    /// The same with another file that is read, and so must not be the output.
    pub(super) fn and_input(&self, path: Option<&Path>) -> Files {
        let inputs = self.inputs.iter().cloned().chain(path.map(Path::to_owned)).collect();
        Files { inputs, ..self.clone() }
    }

    /// Standard output or the `-o` file, which must be given to [`finish`].
    pub(super) fn output_of(&self, format: Format) -> io::Result<Output> {
        Ok(self.output_among(None, &[format])?.0)
    }

    /// As [`Files::output_of`], in the format that [`Format::choose`] gives.
    pub(super) fn output_among(
        &self,
        asked: Option<Format>,
        writable: &[Format],
    ) -> io::Result<(Output, Format)> {
        self.open(self.output.as_deref(), asked, writable)
    }

    /// The PGN output that `flag` names, if it is given. It is not the same file as `first`, and
    /// each of the two is completed even if the other's reader leaves.
    pub(super) fn output_beside(
        &self,
        first: &mut Output,
        flag: &str,
        path: Option<&Path>,
    ) -> io::Result<Option<Output>> {
        let Some(path) = path else { return Ok(None) };
        let mut second = self.open(Some(path), None, &[Format::Pgn])?.0;
        if second.clashes_with(first) {
            return Err(io::Error::other(format!("the output and {flag} go to the same file")));
        }
        first.outlive_reader();
        second.outlive_reader();
        Ok(Some(second))
    }

    fn open(
        &self,
        path: Option<&Path>,
        asked: Option<Format>,
        writable: &[Format],
    ) -> io::Result<(Output, Format)> {
        // A missing input is refused before a header is out, or a pipe is waited on.
        self.pipeline().total_bytes()?;
        output::open(path, &self.inputs, asked, writable)
    }
}

/// Completes an output, unless it is a file and no game could be read, or it would replace a file
/// with what is left of a damaged input, or with nothing chosen.
pub(super) fn finish(output: Output, summary: &ScanSummary) -> anyhow::Result<Status> {
    let is_unreadable = summary.has_invalid_input() && summary.games_seen == summary.invalid_games;
    let cause = match output.replaces() {
        _ if is_unreadable && output.draft().is_some() => "no game could be read",
        Some(_) if summary.invalid_files + summary.cut_off_games > 0 => {
            "an input is damaged or cut off; for the games that it has, name a new file"
        }
        Some(old) if summary.games == 0 && old.metadata().is_ok_and(|it| it.len() > 0) => {
            "no game was chosen"
        }
        _ => return Ok(output.finish().map(|()| Status::from(summary))?),
    };
    if let Some(name) = output.replaces() {
        diagnose(format_args!("{name:?} is left as it was, because {cause}"));
    }
    Ok(Status::InvalidInput)
}

/// Writes a game's original text. On a terminal, its control characters become spaces.
pub(super) fn write_game(output: &mut Output, text: &str) -> io::Result<()> {
    if !output.is_terminal() {
        return output.write_all(text.as_bytes());
    }
    let mut lines = text.lines().flat_map(|line| line.split('\r'));
    lines.try_for_each(|line| writeln!(output, "{}", printable(line)))
}

pub(super) fn update_index(base: &Database, path: &Path) -> anyhow::Result<()> {
    let failure = || format!("cannot bring the index of {path:?} up to date");
    base.update_index().map(drop).with_context(failure)
}

/// Counts the games with text around them, which a command that writes games anew cannot keep.
#[derive(Default)]
pub(super) struct DroppedProse(u64);

impl DroppedProse {
    pub(super) fn is_around(game: &RawGame<'_>) -> bool {
        !(text_above(game).is_empty() && text_below(game).is_empty())
    }

    pub(super) fn count(&mut self, is_around: bool) {
        self.0 += u64::from(is_around);
    }

    pub(super) fn report(self) {
        if self.0 > 0 {
            diagnose(format_args!(
                "note: left out the text above the tags or below the result of {}; \
                in braces it would be a comment, and stay",
                counted(self.0, "game")
            ));
        }
    }
}
