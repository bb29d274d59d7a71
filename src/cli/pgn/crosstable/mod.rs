//! `tabiya pgn crosstable`

mod sheet;

use std::{fmt, io::Write};

use tabiya::{
    analysis::{Batch, Crosstable, Events, Format, Pairing, System, Writer},
    pgn::RawGame,
    text::{excerpt, printable},
    toolkit::Event,
};

use self::sheet::Sheet;
use super::{choice, shared::Files, table, writing::finish};
use crate::cli::{
    columns::Columns,
    html::{Document, escaped},
    status::{Status, counted, diagnose},
};

const FORMATS: [Format; 6] =
    [Format::Text, Format::Html, Format::Csv, Format::Tsv, Format::Jsonl, Format::Parquet];
/// A part of an event by these would give wrong points and tie-breaks, so they choose whole events.
#[rustfmt::skip]
const CHOOSING_EVENTS: [&str; 17] = [
    "player", "white", "black", "opponent", "elo", "result", "eco", "opening", "plies", "fen",
    "moves", "material", "where", "structure", "ending", "with-clocks", "sample",
];
const STYLE: &str = "\
section { overflow-x: auto; break-inside: avoid }
th, td { padding: .15rem .45rem; white-space: nowrap; font-variant-numeric: tabular-nums }
tbody tr:nth-child(odd) { background: var(--card) }
tr > :nth-child(2) { text-align: left }
tr > :nth-child(n+8) { text-align: center }
td:nth-child(4) { font-weight: bold }
@media print {
  section { overflow-x: visible }
  table { font-size: min(1rem, (100vw - 2rem) / var(--ems)) }
  th, td { padding: .15em .3em }
}
";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn crosstable --tag 'Event~club open' games.pgn
  tabiya pgn crosstable championship.pgn -o standings.html

There is a table for each event. In a Swiss event, 12w½ is a draw with White against place 12.
A forfeit is + or -, a game without a result is *, and a bye has - for its opponent.
--player and the flags on ratings, results and moves choose the whole events of such games.")]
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
    let read = |game: &RawGame<'_>, is_chosen: bool| {
        Ok((Pairing::of(game).map(|it| it.chosen(is_chosen)), is_chosen))
    };
    let mut add = |(pairing, is_chosen): (Option<Pairing>, bool)| {
        nameless += u64::from(pairing.map(|it| events.add(it)).is_none() && is_chosen);
        Ok(())
    };
    let summary = files.scan(true, |scan, progress| {
        let (scan, report) =
            (scan.validate(false), |event: Event<'_, _>| progress.report(event, &mut add));
        match CHOOSING_EVENTS.iter().any(|flag| files.flags.has(flag)) {
            true => scan.run_on_all(read, report),
            false => scan.run(|game, _| read(game, true).map(Some), report),
        }
    })?;
    let tables = || events.crosstables(*system).inspect(report_doubts);
    if nameless > 0 {
        diagnose(format_args!(
            "note: left out {} without players' names",
            counted(nameless, "game")
        ));
    }
    match format {
        Format::Text => {
            for (place, table) in tables().enumerate() {
                let (sheet, gap) = (
                    Sheet::of(&table, |it| table::player(it).into()),
                    if place > 0 { "\n" } else { "" },
                );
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
            let mut first =
                events.crosstables(*system).take(2).map(|it| Sheet::of(&it, str::to_owned).title);
            let title = first.next().filter(|_| first.next().is_none()).unwrap_or("Standings");
            let body = fmt::from_fn(|f| {
                tables().try_for_each(|it| section(f, &Sheet::of(&it, str::to_owned)))
            });
            write!(output, "{}", Document { title, style: STYLE, script: "", body })?;
        }
        _ => {
            let mut writer = Writer::new(format, &Batch::of_crosstables(&[]), &mut output)?;
            for table in tables() {
                let batch = Batch::of_crosstables(&[table]);
                writer.write(&batch, 0..batch.len())?;
            }
            writer.finish()?;
        }
    }
    finish(output, &summary)
}

fn report_doubts(table: &Crosstable<'_>) {
    let note = |text: String| diagnose(format_args!("note: {:?}: {text}", excerpt(table.event)));
    let listed = |names: &[&str]| {
        names.iter().map(|it| format!("{:?}", excerpt(it))).collect::<Vec<_>>().join(", ")
    };
    if table.copies > 0 {
        note(format!("left out {}", counted(table.copies as u64, "duplicate")));
    }
    if table.invalid_games > 0 {
        let games = counted(table.invalid_games as u64, "invalid game");
        note(format!("counted {games} by the tags; `tabiya pgn check` shows the faults"));
    }
    for names in &table.united_names {
        note(format!("took {} for one player", listed(names)));
    }
    if !table.unclear_names.is_empty() {
        let names = listed(&table.unclear_names);
        note(format!("some of {names} may be one player; `tabiya pgn edit --names` unites them"));
    }
}

fn section(f: &mut fmt::Formatter<'_>, sheet: &Sheet<'_>) -> fmt::Result {
    let (title, details) = (escaped(sheet.title), escaped(&sheet.details));
    // Paper does not scroll, so the type shrinks to fit. Two thirds of an em are enough for the
    // average character, and for a cell's padding.
    let widths = Columns::new(&sheet.headings).widths(&sheet.rows);
    let ems = (widths.map(|it| it + 1).sum::<usize>() * 2).div_ceil(3);
    writeln!(f, "<section>\n<h2>{title}</h2>\n<p class=\"faint\">{details}</p>")?;
    write!(f, "<table style=\"--ems: {ems}\">\n<thead><tr>")?;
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
