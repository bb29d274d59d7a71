//! `tabiya pgn stats`

use tabiya::analysis::{Batch, Grouping, Record, Stats};

use super::{
    choice,
    shared::Files,
    table::{self, Row, Scores},
    writing::finish,
};
use crate::cli::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn stats games.pgn
  tabiya pgn stats --player Ada --by opening --sort score --min-games 5 games.pgn
  tabiya pgn stats --player Ada --by event games.pgn -o events.csv
  tabiya pgn stats --by player --top 10 --performance --date 2024 games.pgn

The score is that of --player, --white or --black if one is given, and otherwise White's.")]
pub(in crate::cli) struct Arguments {
    /// What the rows are
    #[arg(long, default_value = "color", value_parser = choice::<Grouping>())]
    by: Grouping,
    /// Show the opponents' average rating and the performance, as by event and by rating
    #[arg(long)]
    performance: bool,
    #[command(flatten)]
    rows: table::Rows,
    #[command(flatten)]
    syntax: table::Syntax,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let Arguments { by, performance, rows, syntax, files } = arguments;
    let ((mut output, format), mut stats) = (syntax.open(files)?, Stats::default());
    let summary = files.scan(true, |scan, progress| {
        let summary;
        (stats, summary) = by.scan(&scan, |event| progress.report(event, Ok))?;
        Ok(summary)
    })?;
    let (rows, names) =
        (stats.rows(rows.selection(by.natural_order())), &files.flags.query.players()[..]);
    let (heading, column) = match by {
        Grouping::Player if !names.is_empty() => ("Opponent".to_owned(), "opponent"),
        Grouping::OpponentRating => ("Opponent's rating".to_owned(), "rating_band"),
        _ => (format!("{by:?}"), by.name()),
    };
    if let Some(format) = format {
        format.write(&Batch::of_stats(column, &rows), &mut output)?;
    } else {
        let shows_ratings =
            *performance || matches!(by, Grouping::Event | Grouping::OpponentRating);
        let scores = Scores {
            heading: &heading,
            further: shows_ratings.then_some(["Opponents", "Performance"]),
            hidden: stats.row_count() - rows.len(),
            rows: rows.into_iter().map(|(label, record)| row(label, record)),
            total: row("Total", stats.total()),
            whose: match (by, names) {
                (Grouping::Player | Grouping::Color, []) => {
                    "each row's own side, and in the total by White".to_owned()
                }
                _ => table::scorer(names),
            },
        };
        scores.print(&mut output)?;
    }
    finish(output, &summary)
}

fn row<'a>(label: &str, record: &'a Record) -> Row<'a> {
    let further = [record.opponent_rating(), record.performance()];
    Row { label: table::fitted(label).into(), record, further }
}
