//! `tabiya pgn check`

use std::io::Write;

use tabiya::toolkit::Format;

use super::{shared::Files, writing::finish};
use crate::cli::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn check games.pgn
  tabiya pgn check --strict games.pgn
  tabiya pgn check -j 4 january.pgn.zst february.pgn.zst

Faults go to stderr as FILE:LINE:COLUMN: cause. The last line of stdout counts the valid games,
their main-line plies and the invalid games.")]
pub(in crate::cli) struct Arguments {
    /// Also list departures from the standard's export format, and exit with 1 on any warning
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let mut output = arguments.files.output_of(Format::Text)?;
    let mut plies = 0_u64;
    let summary = arguments.files.for_each_game(
        true,
        |game, warn| {
            let length = game.check(&mut *warn)?;
            if (arguments.strict || game.has_doubtful_mate(length))
                && let Some(fault) = game.wrong_result()
            {
                warn(fault);
            }
            if arguments.strict {
                game.departures()?.into_iter().for_each(warn);
            }
            Ok(Some(length))
        },
        |length| {
            plies += length as u64;
            Ok(())
        },
    )?;
    writeln!(
        output,
        "{} valid games, {plies} plies, {} invalid",
        summary.games, summary.invalid_games
    )?;
    // Invalid games alone are enough for a report on faults.
    let status = match summary.invalid_games {
        0 => finish(output, &summary)?,
        _ => output.finish().map(|()| Status::InvalidInput)?,
    };
    Ok(if arguments.strict && summary.warnings > 0 { Status::InvalidInput } else { status })
}
