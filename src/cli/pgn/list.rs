//! `tabiya pgn list`

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{choice, shared::Files, table};
use crate::{
    analysis::{Batch, Facts, GameOrder, Writer},
    cli::columns::shortened,
    cli::status::Status,
    text::printable,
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
    let shows_progress = is_sorted || !output.is_terminal();
    let mut printer = match format {
        Some(format) => Printer::Table(Writer::new(format, &Batch::of_games(&[]), &mut output)?),
        None => Printer::Text { out: &mut output, widths: None },
    };
    let mut room = top;
    let mut print = |games: &[(u64, Facts)]| {
        let games = &games[..games.len().min(room)];
        room -= games.len();
        printer.print(games)
    };
    let mut games = Vec::new();
    let tally = files.for_each_numbered_game(
        shows_progress,
        |game, _| Facts::of(game).map(Some),
        |facts, number| {
            games.push((number, facts));
            if !is_sorted && games.len() == GROUP {
                print(&std::mem::take(&mut games))?;
            } else if games.len() / 2 > top.max(GROUP) {
                GameOrder::sort(&mut games, sort, *reverse);
                games.truncate(top);
            }
            Ok(())
        },
    )?;
    GameOrder::sort(&mut games, sort, *reverse);
    print(&games)?;
    if let Printer::Table(writer) = printer {
        writer.finish()?;
    }
    files.finish(output, tally)?;
    Ok(tally.status())
}

enum Printer<'a> {
    Table(Writer<'a>),
    Text {
        out: &'a mut dyn Write,
        /// Those of the columns so far, once the heading is out.
        widths: Option<[usize; 8]>,
    },
}

impl Printer<'_> {
    fn print(&mut self, games: &[(u64, Facts)]) -> io::Result<()> {
        let (out, widths) = match self {
            Printer::Table(writer) => return writer.write(&Batch::of_games(games), 0..games.len()),
            Printer::Text { out, widths } => (out, widths),
        };
        let is_first = widths.is_none();
        let widths = widths.get_or_insert_default();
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
