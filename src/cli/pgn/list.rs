//! `tabiya pgn list`

use std::{
    borrow::Cow,
    io::{self, Write},
    mem,
};

use tabiya::{
    analysis::{Batch, GameOrder, SortKeys, Table, Value, Writer},
    text::printable,
    variant::Rules,
};

use super::{
    choice,
    shared::{Files, finish},
    table::{self, GROUP},
};
use crate::cli::{columns::Columns, status::Status};

const HEADINGS: [&str; 8] =
    [">Game", "White", ">Elo", "Black", ">Elo", "Result", "Date", "Opening"];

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
    let table = Table::list();
    let mut printer = match format {
        Some(format) => Printer::Table(Writer::new(format, &table.batch(), &mut output)?),
        None => Printer::Text(&mut output, Columns::new(HEADINGS)),
    };
    let (mut list, mut room) = (table.batch(), top);
    let first_rows =
        |list: &Batch, count| GameOrder::sort(list, sort, *reverse).into_iter().take(count);
    let mut add = |batch: &Batch, rows| {
        list.extend_from(batch, rows);
        if !is_sorted && list.len() == GROUP {
            let count = GROUP.min(room);
            room -= count;
            printer.print(&mem::replace(&mut list, table.batch()), 0..count)?;
        } else if list.len() / 2 > top.max(GROUP) {
            let all = mem::replace(&mut list, table.batch());
            list.extend_from(&all, first_rows(&all, top));
        }
        Ok(())
    };
    let summary = files.scan(shows_progress, |scan, progress| {
        SortKeys::new(sort, *reverse)
            .scan_list(&scan, top, |batch, event| progress.report(event, |rows| add(batch, rows)))
    })?;
    printer.print(&list, first_rows(&list, room))?;
    if let Printer::Table(writer) = printer {
        writer.finish()?;
    }
    finish(output, &summary)
}

enum Printer<'a> {
    Table(Writer<'a>),
    Text(&'a mut dyn Write, Columns),
}

impl Printer<'_> {
    fn print(
        &mut self,
        list: &Batch,
        mut rows: impl Iterator<Item = usize> + Clone,
    ) -> io::Result<()> {
        match self {
            Printer::Table(writer) => rows.try_for_each(|row| writer.write(list, row..row + 1)),
            Printer::Text(out, columns) => {
                let cells = cells(list);
                match rows.size_hint() {
                    // Keeping a few rows is quicker than making them twice.
                    (_, Some(..=GROUP)) => {
                        columns.print(out, Vec::from_iter(rows.map(cells)).iter())
                    }
                    _ => columns.print(out, rows.map(cells)),
                }
            }
        }
    }
}

/// Makes the cells of a row.
fn cells<'a>(list: &'a Batch) -> impl Fn(usize) -> [Cow<'a, str>; 8] + Clone {
    #[rustfmt::skip]
    let columns = [
        "number", "White", "WhiteElo", "Black", "BlackElo", "Result", "partial_date", "variant",
        "ECO", "Opening",
    ]
    .map(|name| list.column(name));
    move |row| {
        let [number, white, white_elo, black, black_elo, result, date, variant, eco, name] =
            columns.map(|column| match column.map(|it| it.get(row)) {
                Some(Value::Integer(number)) => number.to_string().into(),
                Some(Value::Text(text)) => printable(text),
                _ => Cow::default(),
            });
        let variant = variant.parse::<Rules>().ok().filter(|&it| it != Rules::Standard);
        let variant = variant.map(|it| format!("({it})")).unwrap_or_default();
        let mut opening = vec![&*variant, &eco, &name];
        opening.retain(|part| !part.is_empty());
        let [white, black] = [white, black].map(|name| table::player(&name).into());
        let opening = table::fitted(&opening.join(" ")).into();
        [number, white, white_elo, black, black_elo, result, date, opening]
    }
}
