//! `tabiya pgn list`

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{choice, shared::Files, table};
use crate::{
    analysis::{Batch, Facts, Format, GameOrder},
    cli::status::Status,
    text::{printable, shortened},
};

/// So many games are printed at once, with columns that fit them all.
const GROUP: usize = 2_000;
const WIDEST_NAME: usize = 32;
const HEADINGS: [&str; 8] = ["Game", "White", "Elo", "Black", "Elo", "Result", "Date", "Opening"];

/// List games, a line each: number, players, ratings, result, date and opening
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn list --player Ada --sort date --reverse --top 20 games.pgn
  tabiya pgn list --sort eco,rating games.pgn -o games.csv
  tabiya pgn filter --game 3,7..9 games.pgn

The numbers count every game of the input, chosen or not, so --game finds them again.")]
pub(in crate::cli) struct Arguments {
    /// What to sort by; later keys break ties
    #[arg(long, value_name = "KEYS", value_delimiter = ',', value_parser = choice::<GameOrder>())]
    sort: Vec<GameOrder>,
    /// Sort the other way round
    #[arg(long)]
    reverse: bool,
    /// Show only the first games, after sorting
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    #[command(flatten)]
    syntax: table::Syntax,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(
    Arguments { sort, reverse, top, syntax, files }: &Arguments,
) -> anyhow::Result<Status> {
    let (mut output, format) = syntax.open(files)?;
    let (is_sorted, top) = (*reverse || !sort.is_empty(), top.unwrap_or(usize::MAX));
    let mut printer = Printer { format, widths: None, room: top };
    let mut games = Vec::new();
    let tally = files.for_each_numbered_game(
        is_sorted || !output.is_terminal(),
        |game, _| Facts::of(game).map(Some),
        |facts, number| {
            games.push((number, facts));
            if !is_sorted && games.len() == GROUP {
                printer.print(&std::mem::take(&mut games), &mut output)?;
            } else if games.len() / 2 > top.max(GROUP) {
                GameOrder::sort(&mut games, sort, *reverse);
                games.truncate(top);
            }
            Ok(())
        },
    )?;
    GameOrder::sort(&mut games, sort, *reverse);
    printer.print(&games, &mut output)?;
    files.finish(output, tally)?;
    Ok(tally.status())
}

struct Printer {
    format: Option<Format>,
    /// Those of the columns so far, once the heading is out.
    widths: Option<[usize; 8]>,
    /// How many more games may be shown.
    room: usize,
}

impl Printer {
    fn print(&mut self, games: &[(u64, Facts)], out: &mut dyn Write) -> io::Result<()> {
        let games = &games[..games.len().min(self.room)];
        self.room -= games.len();
        let is_first = self.widths.is_none();
        let widths = self.widths.get_or_insert_default();
        if let Some(format) = self.format {
            let batch = Batch::of_games(games);
            if is_first {
                format.write_header(&batch, out)?;
            }
            return format.write_rows(&batch, 0..batch.len(), out);
        }
        let heading = is_first.then(|| HEADINGS.map(str::to_owned));
        let lines = || heading.clone().into_iter().chain(games.iter().map(cells));
        for line in lines() {
            *widths = std::array::from_fn(|column| widths[column].max(line[column].width()));
        }
        for line in lines() {
            let mut text = String::new();
            for ((cell, width), heading) in line.iter().zip(*widths).zip(HEADINGS) {
                let padding = " ".repeat(width - cell.width());
                let is_number = matches!(heading, "Game" | "Elo");
                text.extend(if is_number {
                    [&*padding, cell, "  "]
                } else {
                    [cell, &*padding, "  "]
                });
            }
            writeln!(out, "{}", text.trim_end())?;
        }
        Ok(())
    }
}

fn cells((number, facts): &(u64, Facts)) -> [String; 8] {
    let name =
        |name: &Option<String>| shortened(&printable(name.as_deref().unwrap_or("?")), WIDEST_NAME);
    let opening: Vec<_> = [&facts.eco, &facts.opening].into_iter().flatten().cloned().collect();
    [
        number.to_string(),
        name(&facts.white),
        facts.white_rating.map(|it| it.to_string()).unwrap_or_default(),
        name(&facts.black),
        facts.black_rating.map(|it| it.to_string()).unwrap_or_default(),
        facts.result.to_string(),
        facts.date.map(|it| it.to_string()).unwrap_or_default(),
        table::fitted(&opening.join(" ")),
    ]
}
