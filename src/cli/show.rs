//! `tabiya show`

use super::status::Status;

#[derive(clap::Subcommand)]
pub(super) enum Command {}

pub(super) fn run(command: Command) -> anyhow::Result<Status> {
    match command {}
}
