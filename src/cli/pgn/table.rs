//! Games and scores as a table with bars.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::{
    analysis::{Order, Record, Stats},
    text::{printable, shortened},
};

const BAR_WIDTH: u64 = 20;
/// Enough for all but the longest names of openings.
const WIDEST_LABEL: usize = 90;

/// Which rows of a table to show.
#[derive(clap::Args)]
pub(super) struct Selection {
    /// Which rows come first [default: games, but name for dates and colours]
    #[arg(long, value_name = "ORDER")]
    sort: Option<Order>,
    /// Show only the rows with so many games
    #[arg(long, value_name = "N")]
    min_games: Option<u64>,
    /// Show only the first rows
    #[arg(long, value_name = "N")]
    top: Option<usize>,
}

/// Prints the selected rows and the total. `whose` says who won and lost.
pub(super) fn print(
    out: &mut impl Write,
    heading: &str,
    stats: &Stats,
    selection: &Selection,
    usual_order: Order,
    whose: &str,
) -> io::Result<()> {
    let (rows, total) = (stats.rows(selection.sort.unwrap_or(usual_order)), stats.total());
    let frequent = rows.iter().filter(|(_, record)| Some(record.games()) >= selection.min_games);
    let shown: Vec<_> = frequent.take(selection.top.unwrap_or(usize::MAX)).collect();
    let hidden = rows.len() - shown.len();
    let labels = shown.iter().map(|(label, _)| fitted(label).width());
    let width = labels.chain([heading.len(), "Total".len()]).max().unwrap_or_default();
    let most = rows.iter().map(|(_, record)| record.games()).fold(total.games(), u64::max);
    let digits = most.to_string().len().max("Games".len());
    let mut line = |label: &str, [games, won, drawn, lost, score, bar]: [String; 6]| {
        let padding = " ".repeat(width.saturating_sub(label.width()));
        let counts = [games, won, drawn, lost].map(|count| format!("  {count:>digits$}")).concat();
        writeln!(out, "{}", format!("{label}{padding}{counts}  {score:>6}  {bar}").trim_end())
    };
    line(heading, ["Games", "Won", "Drawn", "Lost", "Score", ""].map(str::to_owned))?;
    for (label, record) in shown {
        line(&fitted(label), cells(record))?;
    }
    if hidden > 0 {
        line(&format!("({hidden} more)"), Default::default())?;
    }
    line("Total", cells(&total))?;
    write!(out, "\n█ won  ▒ drawn  ░ lost, by {}", printable(whose))?;
    if total.unfinished > 0 {
        write!(out, "; {} without a result", total.unfinished)?;
    }
    writeln!(out)
}

fn cells(record: &Record) -> [String; 6] {
    let score = record.score().map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score));
    let [games, won, drawn, lost] =
        [record.games(), record.wins, record.draws, record.losses].map(|count| count.to_string());
    [games, won, drawn, lost, score, bar(record)]
}

fn bar(record: &Record) -> String {
    let finished = record.games() - record.unfinished;
    let edge =
        |games: u64| (games * BAR_WIDTH + finished / 2).checked_div(finished).unwrap_or(0) as usize;
    let [won, unbeaten, all] = [record.wins, record.wins + record.draws, finished].map(edge);
    "█".repeat(won) + &"▒".repeat(unbeaten - won) + &"░".repeat(all - unbeaten)
}

fn fitted(label: &str) -> String {
    shortened(&printable(label), WIDEST_LABEL)
}

/// Whose score is shown, given the players that the flags name.
pub(super) fn scorer(names: &[String]) -> String {
    if names.is_empty() { "White".to_owned() } else { names.join(" and ") }
}
