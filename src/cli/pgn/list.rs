//! `tabiya pgn list`

use std::{
    borrow::Cow,
    io::{self, Write},
    mem,
    ops::Range,
};

use tabiya::{
    analysis::{Batch, GameOrder, SortKeys, Table, Value, Writer},
    variant::Rules,
};

use super::{
    choice,
    shared::Files,
    table::{self, GROUP},
    writing::finish,
};
use crate::cli::{columns::Columns, status::Status};

const HEADINGS: [&str; 8] =
    [">Game", "White", ">Elo", "Black", ">Elo", "Result", "Date", "Opening"];
#[rustfmt::skip]
const SHOWN: [&str; 10] = [
    "number", "White", "WhiteElo", "Black", "BlackElo", "Result", "partial_date", "variant", "ECO",
    "Opening",
];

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
    let keys = SortKeys::new(sort, *reverse);
    let table = if format.is_some() { Table::list() } else { keys.list_of(&SHOWN) };
    let mut printer = match format {
        Some(format) => Printer::Table(Writer::new(format, &table.batch(), &mut output)?),
        None => Printer::Text(&mut output, Sheet::new(if is_sorted { usize::MAX } else { GROUP })),
    };
    let (mut list, mut room) = (table.batch(), top);
    let first_rows = |list: &Batch| GameOrder::sort(list, sort, *reverse).into_iter().take(top);
    let add = |batch: &Batch, rows: Range<usize>| {
        if !is_sorted {
            let count = rows.len().min(room);
            room -= count;
            return printer.add(batch, rows.start..rows.start + count);
        }
        list.extend_from(batch, rows);
        if list.len() / 2 > top.max(GROUP) {
            let all = mem::replace(&mut list, table.batch());
            list.extend_from(&all, first_rows(&all));
        }
        Ok(())
    };
    let summary = files.scan(shows_progress, |scan, progress| {
        keys.scan_list(&table, &scan, top, progress.report_rows(add))
    })?;
    for rows in Vec::from_iter(first_rows(&list)).chunks(GROUP) {
        let mut sorted = table.batch();
        sorted.extend_from(&list, rows.iter().copied());
        printer.add(&sorted, 0..rows.len())?;
    }
    match printer {
        Printer::Table(writer) => writer.finish()?,
        Printer::Text(out, mut sheet) => sheet.print(out)?,
    }
    finish(output, &summary)
}

enum Printer<'a> {
    Table(Writer<'a>),
    Text(&'a mut dyn Write, Sheet),
}

impl Printer<'_> {
    fn add(&mut self, list: &Batch, rows: Range<usize>) -> io::Result<()> {
        match self {
            Printer::Table(writer) => writer.write(list, rows),
            Printer::Text(out, sheet) => sheet.add(list, rows, out),
        }
    }
}

/// Rows that wait to be printed in columns which fit them all.
struct Sheet {
    columns: Columns,
    most_rows: usize,
    /// All the cells, and for each row where they begin and end.
    text: String,
    rows: Vec<[usize; HEADINGS.len() + 1]>,
}

impl Sheet {
    fn new(most_rows: usize) -> Sheet {
        Sheet { columns: Columns::new(HEADINGS), most_rows, text: String::new(), rows: Vec::new() }
    }

    fn add(&mut self, list: &Batch, rows: Range<usize>, out: &mut dyn Write) -> io::Result<()> {
        let columns = SHOWN.map(|name| list.column(name).expect("the list has what is shown"));
        let [cells @ .., variant, eco, name] = columns;
        for row in rows {
            let (text, mut edges) = (&mut self.text, [0; _]);
            for (place, column) in cells.into_iter().enumerate() {
                edges[place] = text.len();
                match column.get(row) {
                    Value::Integer(number) => text.push_str(itoa::Buffer::new().format(number)),
                    value if matches!(HEADINGS[place], "White" | "Black") => {
                        text.push_str(&table::player(text_of(value)));
                    }
                    value => text.push_str(text_of(value)),
                }
            }
            let start = text.len();
            let variant = Some(text_of(variant.get(row))).filter(|&it| it != "standard");
            let rules = variant.and_then(|it| it.parse().ok()).filter(|it| *it != Rules::Standard);
            let rules = rules.map(|it: Rules| format!("({it})")).unwrap_or_default();
            for part in [&rules, text_of(eco.get(row)), text_of(name.get(row))] {
                if !part.is_empty() && text.len() > start {
                    text.push(' ');
                }
                text.push_str(part);
            }
            if let Cow::Owned(fitted) = table::fitted(&text[start..]) {
                text.replace_range(start.., &fitted);
            }
            edges[cells.len()..].copy_from_slice(&[start, text.len()]);
            self.rows.push(edges);
            if self.rows.len() == self.most_rows {
                self.print(out)?;
            }
        }
        Ok(())
    }

    fn print(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let cells = |edges: &[usize; _]| -> [&str; HEADINGS.len()] {
            std::array::from_fn(|place| &self.text[edges[place]..edges[place + 1]])
        };
        self.columns.print(out, self.rows.iter().map(cells))?;
        self.text.clear();
        self.rows.clear();
        Ok(())
    }
}

fn text_of(value: Value<'_>) -> &str {
    if let Value::Text(text) = value { text } else { "" }
}
