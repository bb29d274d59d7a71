//! Reviews as one web page that needs no other file and no script.

mod board;
mod graph;

use std::io::{self, Write};

use tabiya::{
    Color,
    analysis::review::{Fault, Review, Step, Summary},
    diagram::{SvgDiagram, Tint, shared_parts},
    openings::Opening,
    pgn::Tags,
    text::printable,
};

use crate::cli::faults;

/// Writes reviews as an HTML page: for each a board to step through, an evaluation graph, the
/// moves and the turning points. Several games also get a [`Summary`].
#[derive(Debug)]
pub(super) struct ReviewPage<W> {
    out: W,
    summary: Summary,
    /// Whether the summary holds the moves of both sides of some game.
    has_both_sides: bool,
}

impl<W: Write> ReviewPage<W> {
    /// Writes the start of the page.
    pub(super) fn new(mut out: W) -> io::Result<ReviewPage<W>> {
        write!(
            out,
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>Game review</title>\n<style>\n{}</style>\n</head>\n<body>\n{}\n",
            include_str!("style.css"),
            shared_parts()
        )?;
        Ok(ReviewPage { out, summary: Summary::default(), has_both_sides: false })
    }

    /// Adds a game. The player whom the page is for had `side`, which is then at the bottom of
    /// the board, and alone counts in the summary.
    pub(super) fn add(&mut self, review: &Review, side: Option<Color>) -> io::Result<()> {
        self.summary.add(review, side);
        self.has_both_sides |= side.is_none();
        let section =
            Section { review, number: self.summary.games(), flipped: side == Some(Color::Black) };
        section.write(&mut self.out)
    }

    /// Writes the end of the page, and gives the writer back.
    pub(super) fn finish(mut self) -> io::Result<W> {
        match self.summary.games() {
            0 => writeln!(self.out, "<p>There was no game to review.</p>")?,
            1 => {}
            _ => self.write_summary()?,
        }
        writeln!(self.out, "</body>\n</html>")?;
        Ok(self.out)
    }

    fn write_summary(&mut self) -> io::Result<()> {
        let (out, games) = (&mut self.out, self.summary.games());
        let whose = if self.has_both_sides { "both sides'" } else { "the player's" };
        writeln!(out, "<aside>\n<h1>Mistakes in {games} games</h1>")?;
        writeln!(out, "<p class=\"faint\">Of {whose} {} moves</p>", self.summary.total().moves)?;
        for table in faults::tables(&self.summary) {
            writeln!(out, "<table>")?;
            for (index, row) in table.iter().enumerate() {
                let cell =
                    |text: &String| match Fault::ALL.iter().find(|&&it| faults::plural(it) == text)
                    {
                        // A narrow window has room only for the mark.
                        Some(fault) => format!("<th><span>{text}</span> {}</th>", fault.symbol()),
                        None if index == 0 => format!("<th>{text}</th>"),
                        None => format!("<td>{text}</td>"),
                    };
                let cells: String = row.iter().map(cell).collect();
                writeln!(out, "<tr>{cells}</tr>")?;
            }
            writeln!(out, "</table>")?;
        }
        writeln!(out, "</aside>")
    }
}

/// One game of a page.
struct Section<'a> {
    review: &'a Review,
    /// From 1.
    number: u64,
    flipped: bool,
}

impl Section<'_> {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "<section>")?;
        self.write_heading(out)?;
        self.write_board(out)?;
        writeln!(out, "<div class=\"points\">")?;
        for (ply, step, fault) in self.faults() {
            self.write_turning_point(out, ply, step, fault)?;
        }
        writeln!(out, "</div>\n</section>")
    }

    /// Each step, with the number of plies that have been played after it.
    fn steps(&self) -> impl Iterator<Item = (usize, &Step)> {
        (1..).zip(self.review.steps())
    }

    fn faults(&self) -> impl Iterator<Item = (usize, &Step, Fault)> {
        self.steps().filter_map(|(ply, step)| Some((ply, step, step.fault()?)))
    }

    fn anchor(&self, ply: usize) -> String {
        format!("game{}-ply{ply}", self.number)
    }

    fn name(&self, side: Color) -> String {
        let tag = Tags::PLAYERS[side];
        escaped(self.review.tree().tags().known(tag).unwrap_or(tag))
    }

    fn write_heading(&self, out: &mut dyn Write) -> io::Result<()> {
        let (review, tree) = (self.review, self.review.tree());
        let [white, black] = Color::ALL.map(|side| self.name(side));
        let opening = tree.mainline().filter_map(|node| Opening::of(tree[node].position())).last();
        let more =
            [opening.map(Opening::to_string), Some(format!("reviewed by {}", review.engine()))];
        let details = ["Event", "Site", "Date"]
            .map(|name| review.tree().tags().known(name).map(str::to_owned));
        let details: Vec<_> = details.into_iter().chain(more).flatten().collect();
        writeln!(out, "<h1>{white} – {black} <span>{}</span></h1>", tree.result())?;
        writeln!(out, "<p class=\"faint\">{}</p>", escaped(&details.join(" · ")))
    }

    /// Each side's accuracy and faults. A count leads to the first of its turning points.
    fn write_sides(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "<div class=\"sides\">")?;
        for side in Color::ALL {
            let Some(accuracy) = self.review.accuracy(side) else { continue };
            let counts = Fault::ALL.map(|fault| {
                let text = faults::counted(fault, self.review.count(side, fault));
                match self
                    .faults()
                    .find(|&(_, step, it)| it == fault && step.position().turn() == side)
                {
                    Some((ply, ..)) => {
                        format!("<a href=\"#{}\" class=\"{fault}\">{text}</a>", self.anchor(ply))
                    }
                    None => format!("<span class=\"faint\">{text}</span>"),
                }
            });
            writeln!(
                out,
                "<div><b>{}</b> with {side}<br><strong>{accuracy:.1}%</strong> accuracy<br>{}</div>",
                self.name(side),
                counts.join(", ")
            )?;
        }
        writeln!(out, "</div>")
    }

    fn write_turning_point(
        &self,
        out: &mut dyn Write,
        ply: usize,
        step: &Step,
        fault: Fault,
    ) -> io::Result<()> {
        let diagram = SvgDiagram::new(step.position().board()).title(step.position().to_string());
        writeln!(
            out,
            "<figure id=\"{}\">{}<figcaption>{}</figcaption></figure>",
            self.anchor(ply),
            with_arrows(diagram, step).flipped(self.flipped).with_shared_parts(),
            verdict(step, fault)
        )
    }
}

/// Adds a red arrow for the move played, and a green one for the better move.
fn with_arrows(diagram: SvgDiagram, step: &Step) -> SvgDiagram {
    let arrows = [(step.ply().to_move(), Tint::Red), (step.better().first().copied(), Tint::Green)];
    let arrows = arrows.into_iter().filter_map(|(mv, tint)| Some((mv?, tint)));
    arrows.fold(diagram, |diagram, (mv, tint)| diagram.arrow(mv.from(), mv.to(), tint))
}

/// The move, how bad it was and why, and the better line.
fn verdict(step: &Step, fault: Fault) -> String {
    let why = step.explanation().map(|why| format!("<br>{}", unbroken(&why.to_string())));
    format!(
        "<b class=\"{fault}\">{step} {fault}</b> <span class=\"faint\">{} → {}</span>{}\
         <br><b class=\"better\">Better:</b> {}",
        step.before(),
        step.after(),
        why.unwrap_or_default(),
        unbroken(&step.position().numbered_line(step.better()))
    )
}

/// Moves in which no line breaks after a move's number.
fn unbroken(moves: &str) -> String {
    escaped(moves).replace(". ", ".&nbsp;")
}

fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}
