//! Opens the outputs of every command, under the rules of [`Output`].

use std::{
    io,
    path::{Path, PathBuf},
};

use tabiya::toolkit::{Format, Output};

use super::interrupt::discard_on_signal;

/// Opens `path`, or standard output for nothing or `-`. It must be finished.
///
/// The format is as [`Format::choose`] says. Ctrl-C leaves no draft behind.
pub(super) fn open(
    path: Option<&Path>,
    inputs: &[PathBuf],
    asked: Option<Format>,
    writable: &[Format],
) -> io::Result<(Output, Format)> {
    let format = Format::choose(path, asked, writable)?;
    let output = Output::open(path, inputs)?;
    output.draft().inspect(|draft| discard_on_signal(draft));
    Ok((output, format))
}
