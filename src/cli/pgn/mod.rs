//! `tabiya pgn`

mod check;
mod fmt;
mod progress;
mod shared;

use super::status::Status;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Check, format, search and convert PGN files
    #[command(
        subcommand,
        after_help = "\
Examples:
  tabiya pgn check games.pgn
  tabiya pgn fmt --strip clocks games.pgn.zst -o tidy.pgn

Files may be plain, zstd, gzip, bzip2 or zip, in any common encoding."
    )]
    Pgn(Action),
}

#[derive(clap::Subcommand)]
pub(super) enum Action {
    Check(check::Arguments),
    Fmt(fmt::Arguments),
}

pub(super) fn run(Command::Pgn(action): Command) -> anyhow::Result<Status> {
    match action {
        Action::Check(arguments) => check::run(&arguments),
        Action::Fmt(arguments) => fmt::run(&arguments),
    }
}
