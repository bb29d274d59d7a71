//! The flags that all PGN commands have, and their inputs and outputs.

use std::{
    io,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use tabiya::toolkit::{Format, Output, Pipeline};

use crate::cli::{
    output,
    query::{HEADING, QueryFlags},
    reading::Reading,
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
