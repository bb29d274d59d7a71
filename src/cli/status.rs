//! How a command ends: its diagnostics and its exit status.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use tabiya::analysis::ScanSummary;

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

/// `1 game` or `2 games`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn exit_code(result: anyhow::Result<Status>) -> ExitCode {
    match result {
        Ok(Status::Success) => ExitCode::SUCCESS,
        Ok(Status::InvalidInput) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            diagnose(format_args!("tabiya: {error:#}"));
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    io_errors.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
