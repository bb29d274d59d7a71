//! What `tabiya pgn review` prints: annotated games, a web page, or a list and a summary.

use std::io::{self, Write};

use tabiya::{
    Color, Language,
    analysis::review::{Fault, Review, Summary},
    text::printable,
    toolkit::Output,
};

use super::super::{
    page::{Look, Page, Section},
    writing::write_game,
};
use crate::cli::{faults::tables, status::counted};

/// Enough to show the idea.
const BETTER_PLIES: usize = 3;

pub(super) enum Report {
    Games(Output, Language),
    Page(Output, Language, Page),
    Text { output: Output, list: Option<Fault>, listed: u64, has_summary: bool, summary: Summary },
}

/// What a report takes of a game that no engine can search.
pub(super) enum Unsearched {
    Text(String),
    Section(Box<Section>),
}

impl Report {
    /// Refuses so many games if they do not fit, which spares searching them.
    pub(super) fn has_room_for(&self, games: usize) -> io::Result<()> {
        let Report::Page(.., page) = self else { return Ok(()) };
        page.has_room_for(games)
    }

    pub(super) fn add(&mut self, review: &Review, side: Option<Color>) -> io::Result<()> {
        match self {
            Report::Games(output, language) => {
                write!(output, "{}", review.annotated().in_language(*language))
                    .and_then(|()| output.flush())
            }
            Report::Page(_, language, page) => {
                let look = Look { side, language: *language };
                page.add(Section::of_review(review, look), Some(review))
            }
            Report::Text { output, list, listed, summary, .. } => {
                summary.add(review, side);
                *listed += list.map_or(Ok(0), |least| write_faults(output, review, least, side))?;
                output.flush()
            }
        }
    }

    pub(super) fn add_unsearched(&mut self, game: Unsearched) -> io::Result<()> {
        match (self, game) {
            (Report::Games(output, _), Unsearched::Text(text)) => write_game(output, &text),
            (Report::Page(.., page), Unsearched::Section(section)) => page.add(*section, None),
            _ => Ok(()),
        }
    }

    pub(super) fn finish(self) -> io::Result<Output> {
        match self {
            Report::Games(output, _) => Ok(output),
            Report::Page(mut output, _, page) => page.write(&mut output).map(|()| output),
            Report::Text { mut output, list, listed, has_summary, summary } => {
                let games = counted(summary.games(), "game");
                if list.is_some() {
                    writeln!(output, "{} in {games}", counted(listed, "such move"))?;
                }
                if has_summary {
                    let gap = if list.is_some() { "\n" } else { "" };
                    writeln!(output, "{gap}{} in {games}", counted(summary.total().moves, "move"))?;
                    write_tables(&mut output, &summary)?;
                }
                Ok(output)
            }
        }
    }
}

/// Returns how many faults there are.
fn write_faults(
    out: &mut Output,
    review: &Review,
    least: Fault,
    side: Option<Color>,
) -> io::Result<u64> {
    let faults: Vec<_> = review.faults(least, side).collect();
    if faults.is_empty() {
        return Ok(0);
    }
    let tag = |name| review.tree().tags().known(name);
    let [white, black] = ["White", "Black"].map(|side| tag(side).unwrap_or("?"));
    let game = format!("{white} - {black} ({})", review.tree().result());
    let heading: Vec<_> = [Some(&*game), tag("Date"), tag("Site")].into_iter().flatten().collect();
    writeln!(out, "{}", printable(&heading.join(", ")))?;
    for step in &faults {
        let better =
            step.position().numbered_line(&step.better()[..step.better().len().min(BETTER_PLIES)]);
        let (before, after) = (step.before(), step.after());
        let why = step.explanation().unwrap_or_default();
        let line = format!("  {step:<15} {before:>6} → {after:<6}  better: {better:<24}  {why}");
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out)?;
    Ok(faults.len() as u64)
}

fn write_tables(out: &mut Output, summary: &Summary) -> io::Result<()> {
    const WIDTHS: [usize; 5] = [8, 14, 10, 10, 17];
    for table in tables(summary).iter().filter(|table| table.len() > 1) {
        writeln!(out)?;
        for row in table {
            let numbers =
                row[1..].iter().zip(WIDTHS).map(|(cell, width)| format!("{cell:>width$}"));
            writeln!(out, "{:<18}{}", row[0], numbers.collect::<String>())?;
        }
    }
    Ok(())
}
