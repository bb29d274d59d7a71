//! What the commands that print tables share: their flags, their formats, and scores as a table with bars.

use std::{
    borrow::Cow,
    fmt::{Display, Write as _},
    io::{self, Write},
};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tabiya::{
    analysis::{Format, Order, Record, Selection},
    text::printable,
    toolkit::Output,
};

use super::{choice, shared::Files};
use crate::cli::columns::{shortened, width_of};

const FORMATS: [Format; 5] =
    [Format::Text, Format::Csv, Format::Tsv, Format::Jsonl, Format::Parquet];
/// So many games are printed at once, with columns that fit them all.
pub(super) const GROUP: usize = 2_000;
const WIDEST_NAME: usize = 32;
const BAR_WIDTH: u64 = 20;
/// Enough for all but the longest names of openings.
const WIDEST_LABEL: usize = 90;

// The syntax of a table.
#[derive(clap::Args)]
pub(super) struct Syntax {
    /// [default: by the extension of -o, or else text]
    #[arg(long, ignore_case = true, value_parser = format_among(&FORMATS))]
    format: Option<Format>,
}

impl Syntax {
    /// The output, and its format unless that is text for people.
    pub(super) fn open(&self, files: &Files) -> io::Result<(Output, Option<Format>)> {
        let (output, format) = open(files, self.format, &FORMATS)?;
        Ok((output, Some(format).filter(|&it| it != Format::Text)))
    }
}

/// Reads the name of one of `formats`, and lists them in the help.
pub(super) fn format_among(formats: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    let possible = |it: &Format| PossibleValue::new(it.name()).aliases(&it.names()[1..]);
    PossibleValuesParser::new(formats.iter().map(possible)).try_map(|name| name.parse::<Format>())
}

/// The output for a table, and its format.
pub(super) fn open(
    files: &Files,
    asked: Option<Format>,
    writable: &[Format],
) -> io::Result<(Output, Format)> {
    let (output, format) = files.output_among(asked, writable)?;
    if format == Format::Parquet && output.is_terminal() {
        return Err(io::Error::other("Parquet is not text; name a file with -o games.parquet"));
    }
    Ok((output, format))
}

// Which rows of a table to show.
#[derive(clap::Args)]
pub(super) struct Rows {
    /// Which rows come first [default: games, but name for dates, ratings and colours]
    #[arg(long, value_name = "ORDER", value_parser = choice::<Order>())]
    sort: Option<Order>,
    /// Show only the rows with so many games
    #[arg(long, value_name = "N")]
    min_games: Option<u64>,
    /// Show only the first rows
    #[arg(long, value_name = "N")]
    top: Option<usize>,
}

impl Rows {
    pub(super) fn selection(&self, usual_order: Order) -> Selection {
        Selection::from(self.sort.unwrap_or(usual_order))
            .min_games(self.min_games.unwrap_or(0))
            .top(self.top.unwrap_or(usize::MAX))
    }
}

/// A table of scores for people.
pub(super) struct Scores<'a, R> {
    pub(super) heading: &'a str,
    /// The headings of the two columns of [`Row::further`], if they are shown.
    pub(super) further: Option<[&'a str; 2]>,
    /// They are made as they are needed, since the labels of a deep tree are long.
    pub(super) rows: R,
    /// How many rows were not selected.
    pub(super) hidden: usize,
    pub(super) total: Row<'a>,
    /// Who won and lost.
    pub(super) whose: String,
}

#[derive(Clone)]
pub(super) struct Row<'a> {
    pub(super) label: String,
    pub(super) record: &'a Record,
    /// Ratings or years.
    pub(super) further: [Option<f64>; 2],
}

impl<'a, R: ExactSizeIterator<Item = Row<'a>> + Clone> Scores<'a, R> {
    pub(super) fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        let all = || self.rows.clone().chain([self.total.clone()]);
        let (width, most) = all().fold((self.heading.len(), 0), |(width, most), row| {
            (width_of(&row.label).max(width), row.record.games().max(most))
        });
        let digits = most.to_string().len().max("Games".len());
        let (spaces, mut text) = (" ".repeat(width), String::new());
        let mut line = |label: &str, counts: &str, further: [&dyn Display; 2], bar: &str| {
            text.clear();
            text.extend([label, &spaces[width_of(label).min(width)..], counts]);
            for (name, it) in self.further.into_iter().flatten().zip(further) {
                // A string takes any text.
                let _ = write!(text, "  {it:>0$}", name.len());
            }
            text.extend(["  ", bar]);
            writeln!(out, "{}", text.trim_end())
        };
        let cells = |[games, won, drawn, lost]: [&dyn Display; 4], score: &str| {
            format!(
                "  {games:>digits$}  {won:>digits$}  {drawn:>digits$}  {lost:>digits$}  {score:>6}"
            )
        };
        let [first, second] = self.further.unwrap_or_default();
        let headings = cells([&"Games", &"Won", &"Drawn", &"Lost"], "Score");
        line(self.heading, &headings, [&first, &second], "")?;
        let (mut last_counts, mut figures, mut shares) = (None, String::new(), String::new());
        for (place, Row { label, record, further }) in all().enumerate() {
            if place == self.rows.len() && self.hidden > 0 {
                line(&format!("({} more)", self.hidden), "", [&"", &""], "")?;
            }
            // Until games part, each move of a line has the figures of the one before.
            let counts = [record.games(), record.wins, record.draws, record.losses];
            if last_counts.replace(counts) != Some(counts) {
                let score = record.score().map_or("-".into(), |it| format!("{:.1}%", 100.0 * it));
                (figures, shares) =
                    (cells(counts.each_ref().map(|it| it as _), &score), bar(record));
            }
            let further = further.map(|it| it.map(|it| it.round() as i64));
            let further =
                further.each_ref().map(|it| it.as_ref().map_or(&"-" as _, |it| it as &dyn Display));
            line(&label, &figures, further, &shares)?;
        }
        write!(out, "\n█ won  ▒ drawn  ░ lost, by {}", printable(&self.whose))?;
        if self.total.record.unfinished > 0 {
            write!(out, "; {} without a result", self.total.record.unfinished)?;
        }
        writeln!(out)
    }
}

fn bar(record: &Record) -> String {
    let finished = record.games() - record.unfinished;
    let edge =
        |games: u64| (games * BAR_WIDTH + finished / 2).checked_div(finished).unwrap_or(0) as usize;
    let [won, unbeaten, all] = [record.wins, record.wins + record.draws, finished].map(edge);
    "█".repeat(won) + &"▒".repeat(unbeaten - won) + &"░".repeat(all - unbeaten)
}

/// Users' text as the label of a row.
pub(super) fn fitted(label: &str) -> Cow<'_, str> {
    within(label, WIDEST_LABEL)
}

/// A player's name for a column.
pub(super) fn player(name: &str) -> Cow<'_, str> {
    within(if name.is_empty() { "?" } else { name }, WIDEST_NAME)
}

fn within(text: &str, width: usize) -> Cow<'_, str> {
    // No character is wider than its bytes are many.
    if text.len() <= width { printable(text) } else { shortened(&printable(text), width).into() }
}

/// Whose score is shown, given the players that the flags name.
pub(super) fn scorer(names: &[&str]) -> String {
    if names.is_empty() { "White".to_owned() } else { names.join(" and ").replace('=', "") }
}
