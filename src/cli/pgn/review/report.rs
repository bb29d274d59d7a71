//! What `tabiya pgn review` prints: annotated games, a web page, or a list and a summary.

use std::io::{self, Write};

use super::super::shared::counted;
use crate::{
    Color,
    analysis::review::{Fault, Review, ReviewPage, Summary},
    text::printable,
    toolkit::Output,
};

/// Enough to show the idea.
const BETTER_PLIES: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Content {
    Games,
    Page,
    Text { list: Option<Fault>, has_summary: bool },
}

pub(super) enum Report {
    Games(Sink),
    Page(ReviewPage<Sink>),
    Text { sink: Sink, list: Option<Fault>, listed: u64, has_summary: bool, summary: Summary },
}

impl Report {
    /// With `has_other_output`, the run must go on after this output's reader has left.
    pub(super) fn new(
        output: Output,
        content: Content,
        has_other_output: bool,
    ) -> io::Result<Report> {
        let sink = Sink { output, ignores_closed_pipe: has_other_output };
        Ok(match content {
            Content::Games => Report::Games(sink),
            Content::Page => Report::Page(ReviewPage::new(sink)?),
            Content::Text { list, has_summary } => {
                Report::Text { sink, list, listed: 0, has_summary, summary: Summary::default() }
            }
        })
    }

    pub(super) fn add(&mut self, review: &Review, side: Option<Color>) -> io::Result<()> {
        match self {
            Report::Games(sink) => {
                write!(sink, "{}", review.annotated()).and_then(|()| sink.flush())
            }
            Report::Page(page) => page.add(review, side),
            Report::Text { sink, list, listed, summary, .. } => {
                summary.add(review, side);
                *listed += list.map_or(Ok(0), |least| write_faults(sink, review, least, side))?;
                sink.flush()
            }
        }
    }

    pub(super) fn finish(self) -> io::Result<Output> {
        match self {
            Report::Games(sink) => Ok(sink.output),
            Report::Page(page) => Ok(page.finish()?.output),
            Report::Text { mut sink, list, listed, has_summary, summary } => {
                let games = counted(summary.games(), "game");
                if list.is_some() {
                    writeln!(sink, "{} in {games}", counted(listed, "such move"))?;
                }
                if has_summary {
                    let gap = if list.is_some() { "\n" } else { "" };
                    writeln!(sink, "{gap}{} in {games}", counted(summary.total().moves, "move"))?;
                    write_tables(&mut sink, &summary)?;
                }
                Ok(sink.output)
            }
        }
    }
}

/// Returns how many faults there are.
fn write_faults(
    out: &mut Sink,
    review: &Review,
    least: Fault,
    side: Option<Color>,
) -> io::Result<u64> {
    let faults: Vec<_> = review.faults(least, side).collect();
    if faults.is_empty() {
        return Ok(0);
    }
    let [white, black] = ["White", "Black"].map(|side| review.tag(side).unwrap_or("?"));
    let mut heading = vec![format!("{white} - {black} ({})", review.tree().result())];
    heading.extend(["Date", "Site"].iter().filter_map(|name| Some(review.tag(name)?.to_owned())));
    writeln!(out, "{}", printable(&heading.join(", ")))?;
    for step in &faults {
        let better =
            step.position().numbered_line(&step.better()[..step.better().len().min(BETTER_PLIES)]);
        let (before, after) = (step.before(), step.after());
        let why = step.explanation().map(|why| why.to_string()).unwrap_or_default();
        let line = format!("  {step:<15} {before:>6} → {after:<6}  better: {better:<24}  {why}");
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out)?;
    Ok(faults.len() as u64)
}

fn write_tables(out: &mut Sink, summary: &Summary) -> io::Result<()> {
    const WIDTHS: [usize; 5] = [8, 14, 10, 10, 17];
    for table in summary.tables().iter().filter(|table| table.len() > 1) {
        writeln!(out)?;
        for row in table {
            let numbers =
                row[1..].iter().zip(WIDTHS).map(|(cell, width)| format!("{cell:>width$}"));
            writeln!(out, "{:<18}{}", row[0], numbers.collect::<String>())?;
        }
    }
    Ok(())
}

/// An output whose reader may leave early, as `head` does.
pub(super) struct Sink {
    output: Output,
    ignores_closed_pipe: bool,
}

impl Sink {
    fn unless_closed<T>(&self, result: io::Result<T>, ignored: T) -> io::Result<T> {
        match result {
            Err(cause) if self.ignores_closed_pipe && cause.kind() == io::ErrorKind::BrokenPipe => {
                Ok(ignored)
            }
            result => result,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.output.write(bytes);
        self.unless_closed(result, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.output.flush();
        self.unless_closed(result, ())
    }
}
