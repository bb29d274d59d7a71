//! How a command ends: its diagnostics and its exit status.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use tabiya::{analysis::ScanSummary, text::printable_lines};

/// How a command went that met no usage or I/O error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Success,
    /// The input held something invalid, which has been reported.
    InvalidInput,
}

impl From<&ScanSummary> for Status {
    fn from(summary: &ScanSummary) -> Status {
        if summary.has_invalid_input() { Status::InvalidInput } else { Status::Success }
    }
}

/// Prints a line to stderr. Unlike `eprintln!`, it survives a closed stderr.
pub(super) fn diagnose(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Reports invalid input.
pub(super) fn refuse(cause: impl Display) -> Status {
    diagnose(cause);
    Status::InvalidInput
}

/// Invalid input that ends a command.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Invalid(String);

/// The error that is reported as [`refuse`] does.
pub(super) fn invalid(cause: impl Display) -> anyhow::Error {
    Invalid(cause.to_string()).into()
}

pub(super) fn invalid_fen(cause: impl Display) -> anyhow::Error {
    invalid(format_args!("invalid FEN: {cause}"))
}

/// `1 game` or `2 games`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn exit_code(result: anyhow::Result<Status>) -> ExitCode {
    match result {
        Ok(Status::Success) => ExitCode::SUCCESS,
        Ok(Status::InvalidInput) => ExitCode::from(1),
        Err(error) if is_of_kind(&error, io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            let (name, code) = if error.is::<Invalid>() { ("", 1) } else { ("tabiya: ", 2) };
            diagnose(printable_lines(&format!("{name}{error:#}")));
            ExitCode::from(code)
        }
    }
}

/// Whether an I/O error of this kind is among the causes.
pub(super) fn is_of_kind(error: &anyhow::Error, kind: io::ErrorKind) -> bool {
    error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>()).any(|it| it.kind() == kind)
}
