//! `tabiya pgn stats`

use super::{shared::Files, table};
use crate::{
    analysis::{Grouping, Order, Stats},
    cli::status::Status,
};

/// Count games and points, by opening, player, month or speed
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn stats games.pgn
  tabiya pgn stats --player Ada --by opening --sort score --min-games 5 games.pgn
  tabiya pgn stats --by player --top 10 --date 2024 games.pgn

The score is that of --player, --white or --black if one is given, and otherwise White's.")]
pub(in crate::cli) struct Arguments {
    /// What the rows are
    #[arg(long, default_value = "color")]
    by: Grouping,
    #[command(flatten)]
    rows: table::Selection,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { by, rows, files }: &Arguments) -> anyhow::Result<Status> {
    let (mut output, mut stats) = (files.output()?, Stats::default());
    let tally = files.for_each_game(
        true,
        |game, _| by.entry(game, files.filters.side_in(game)).map(Some),
        |entry| {
            stats.add(entry);
            Ok(())
        },
    )?;
    let order = match by {
        Grouping::Month | Grouping::Year | Grouping::Color => Order::Name,
        _ => Order::Games,
    };
    let (heading, whose) = match (by, files.filters.point_of_view()) {
        (Grouping::Player | Grouping::Color, []) => {
            (format!("{by:?}"), "each row's own side, and in the total by White".to_owned())
        }
        (Grouping::Player, names) => ("Opponent".to_owned(), table::scorer(names)),
        (_, names) => (format!("{by:?}"), table::scorer(names)),
    };
    table::print(&mut output, &heading, &stats, rows, order, &whose)?;
    files.finish(output, tally)?;
    Ok(tally.status())
}
