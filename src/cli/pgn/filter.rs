//! `tabiya pgn filter`

use std::io::Write;

use super::shared::{Files, write_game};
use crate::{
    cli::status::Status,
    toolkit::{FileFormat, original::ensure_whole, original_text},
};

/// Copy the games that match, as they were written
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn filter --player Ada --result loss games.pgn
  tabiya pgn filter --elo 1800..2200 --speed blitz dump.pgn.zst -o blitz.pgn.zst
  tabiya pgn filter --opening najdorf --date 2024.. --count games.pgn
  tabiya pgn filter --material KRPvKR --tag 'Event~(?i)open' games.pgn

A filter on tags alone does not replay the moves, so it does not notice an illegal one.")]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { files }: &Arguments) -> anyhow::Result<Status> {
    let mut output = files.output_of(FileFormat::Pgn)?;
    let tally = files.for_each_game(
        !output.is_terminal(),
        |game, _| original_text(game).map(Some),
        |text| write_game(&mut output, &text),
    )?;
    files.finish(output, tally)?;
    Ok(tally.status())
}

/// What every command does for `--count`.
pub(super) fn count(files: &Files) -> anyhow::Result<Status> {
    let mut output = files.output_of(FileFormat::Text)?;
    let tally = files.for_each_game(true, |game, _| ensure_whole(game).map(Some), |()| Ok(()))?;
    writeln!(output, "{}", tally.games)?;
    files.finish(output, tally)?;
    Ok(tally.status())
}
