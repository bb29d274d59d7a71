//! `tabiya pgn crosstable`

mod sheet;

use std::{fmt, io::Write};

use tabiya::{
    analysis::{Batch, Events, Format, Pairing, System, Writer},
    text::printable,
};

use self::sheet::Sheet;
use super::{
    choice,
    shared::{Files, finish},
    table,
};
use crate::cli::{
    columns::Columns,
    html::{Document, escaped},
    status::{Status, counted, diagnose},
};

const FORMATS: [Format; 6] =
    [Format::Text, Format::Html, Format::Csv, Format::Tsv, Format::Jsonl, Format::Parquet];
const STYLE: &str = "\
section { overflow-x: auto; break-inside: avoid }
th, td { padding: .15rem .45rem; white-space: nowrap; font-variant-numeric: tabular-nums }
tbody tr:nth-child(odd) { background: var(--card) }
tr > :nth-child(2) { text-align: left }
tr > :nth-child(n+8) { text-align: center }
td:nth-child(4) { font-weight: bold }
";

/// Show the standings of tournaments, with Buchholz and Sonneborn-Berger
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn crosstable --tag 'Event~club open' games.pgn
  tabiya pgn crosstable championship.pgn -o standings.html

There is a table for each event. In a Swiss event, 12w½ is a draw with White against place 12.
A forfeit is + or -, and a bye has - for its opponent.")]
pub(in crate::cli) struct Arguments {
    /// How the players were paired [default: round-robin if there are rounds enough]
    #[arg(long, value_parser = choice::<System>())]
    system: Option<System>,
    /// [default: by the extension of -o, or else text]
    #[arg(long, ignore_case = true, value_parser = table::format_among(&FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    pub(super) files: Files,
}

pub(super) fn run(Arguments { system, format, files }: &Arguments) -> anyhow::Result<Status> {
    let (mut output, format) = table::open(files, *format, &FORMATS)?;
    let (mut events, mut nameless) = (Events::default(), 0);
    let summary = files.for_each_game(
        true,
        |game, _| game.plies().map(|_| Some(Pairing::of(game))),
        |pairing| {
            nameless += u64::from(pairing.map(|it| events.add(it)).is_none());
            Ok(())
        },
    )?;
    if nameless > 0 {
        diagnose(format_args!(
            "note: left out {} without players' names",
            counted(nameless, "game")
        ));
    }
    match format {
        Format::Text => {
            for (place, table) in events.crosstables(*system).enumerate() {
                let (sheet, gap) = (Sheet::of(&table), if place > 0 { "\n" } else { "" });
                writeln!(
                    output,
                    "{gap}{}\n{}\n",
                    printable(sheet.title),
                    printable(&sheet.details)
                )?;
                Columns::new(&sheet.headings).print(&mut output, sheet.rows.iter())?;
            }
        }
        Format::Html => {
            let mut first = events.crosstables(*system).take(2).map(|it| Sheet::of(&it).title);
            let title = first.next().filter(|_| first.next().is_none()).unwrap_or("Standings");
            let body = fmt::from_fn(|f| {
                events.crosstables(*system).try_for_each(|it| section(f, &Sheet::of(&it)))
            });
            write!(output, "{}", Document { title, style: STYLE, script: "", body })?;
        }
        _ => {
            let mut writer = Writer::new(format, &Batch::of_crosstables(&[]), &mut output)?;
            for table in events.crosstables(*system) {
                let batch = Batch::of_crosstables(&[table]);
                writer.write(&batch, 0..batch.len())?;
            }
            writer.finish()?;
        }
    }
    finish(output, &summary)
}

fn section(f: &mut fmt::Formatter<'_>, sheet: &Sheet<'_>) -> fmt::Result {
    let (title, details) = (escaped(sheet.title), escaped(&sheet.details));
    write!(
        f,
        "<section>\n<h2>{title}</h2>\n<p class=\"faint\">{details}</p>\n<table>\n<thead><tr>"
    )?;
    let mut headings = sheet.headings.iter().map(|it| it.trim_start_matches('>'));
    headings.try_for_each(|heading| write!(f, "<th scope=\"col\">{heading}</th>"))?;
    writeln!(f, "</tr></thead>\n<tbody>")?;
    for row in &sheet.rows {
        write!(f, "<tr>")?;
        row.iter().try_for_each(|cell| write!(f, "<td>{}</td>", escaped(cell)))?;
        writeln!(f, "</tr>")?;
    }
    writeln!(f, "</tbody>\n</table>\n</section>")
}
