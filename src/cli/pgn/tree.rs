//! `tabiya pgn tree`

use super::{shared::Files, table};
use crate::{
    analysis::{Explorer, Order, Stats},
    cli::status::Status,
};

/// Explore an opening: the moves played from a position, with their games and score
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn tree games.pgn
  tabiya pgn tree --moves '1.e4 c5' --elo 2000.. games.pgn
  tabiya pgn tree --moves '1.d4' --black Ada games.pgn

Here --moves or --fen names the position to explore, and games count by whatever order they
reached it. The score is that of --player, --white or --black if one is given, and otherwise White's.")]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    rows: table::Selection,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { rows, files }: &Arguments) -> anyhow::Result<Status> {
    let mut files = files.clone();
    let explorer = Explorer::new(files.filters.take_root()?);
    let (mut output, mut stats) = (files.output()?, Stats::default());
    let tally = files.for_each_game(
        true,
        |game, _| explorer.entry(game, files.filters.side_in(game)),
        |entry| {
            stats.add(entry);
            Ok(())
        },
    )?;
    let whose = table::scorer(files.filters.point_of_view());
    table::print(&mut output, "Move", &stats, rows, Order::Games, &whose)?;
    files.finish(output, tally)?;
    Ok(tally.status())
}
