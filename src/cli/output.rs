//! Opens the outputs of every command, under the rules of [`Output`].

use std::{
    io,
    path::{Path, PathBuf},
};

use super::interrupt::discard_on_signal;
use crate::toolkit::{FileFormat, Output};

/// Opens `path`, or standard output for nothing or `-`. It must be finished.
///
/// The format is as [`FileFormat::choose`] says. Ctrl-C leaves no draft behind.
pub(super) fn open(
    path: Option<&Path>,
    inputs: &[PathBuf],
    asked: Option<FileFormat>,
    writable: &[FileFormat],
) -> io::Result<(Output, FileFormat)> {
    let format = FileFormat::choose(path, asked, writable)?;
    let output = Output::open(path, inputs)?;
    output.draft().inspect(|draft| discard_on_signal(draft));
    Ok((output, format))
}
