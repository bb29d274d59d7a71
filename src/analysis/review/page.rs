//! Reviews as one web page that needs no other file and no script.

use std::io::{self, Write};

use super::{Fault, Review, Standing, Step};
use crate::{
    Color, Position,
    analysis::facts::numbered,
    diagram::{SvgDiagram, Tint},
    openings::Opening,
    pgn::Ply,
    text::printable,
};

const GRAPH_WIDTH: f64 = 1000.0;
const GRAPH_HEIGHT: f64 = 200.0;

/// Writes reviews as an HTML page: for each an evaluation graph, the moves and the turning points.
#[derive(Debug)]
pub(crate) struct ReviewPage<W> {
    out: W,
    games: usize,
}

impl<W: Write> ReviewPage<W> {
    /// Writes the start of the page.
    pub(crate) fn new(mut out: W) -> io::Result<ReviewPage<W>> {
        write!(
            out,
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>Game review</title>\n<style>\n{}</style>\n</head>\n<body>\n",
            include_str!("page.css")
        )?;
        Ok(ReviewPage { out, games: 0 })
    }

    /// Adds a game, with `side` at the bottom of its diagrams.
    pub(crate) fn add(&mut self, review: &Review, side: Color) -> io::Result<()> {
        self.games += 1;
        self.write_heading(review)?;
        self.write_graph(review)?;
        self.write_moves(review)?;
        writeln!(self.out, "<div class=\"points\">")?;
        for (index, step) in review.steps.iter().enumerate() {
            if let Some(fault) = step.fault() {
                self.write_turning_point(index, step, fault, side)?;
            }
        }
        writeln!(self.out, "</div>\n</section>")
    }

    /// Writes the end of the page.
    pub(crate) fn finish(mut self) -> io::Result<()> {
        if self.games == 0 {
            writeln!(self.out, "<p>There was no game to review.</p>")?;
        }
        writeln!(self.out, "</body>\n</html>")
    }

    fn anchor(&self, index: usize) -> String {
        format!("game{}-ply{}", self.games, index + 1)
    }

    fn write_heading(&mut self, review: &Review) -> io::Result<()> {
        let tree = &review.tree;
        let tag = |name| review.tag(name);
        let [white, black] = ["White", "Black"].map(|side| escaped(tag(side).unwrap_or(side)));
        let opening = tree.mainline().filter_map(|node| Opening::of(tree[node].position())).last();
        let more =
            [opening.map(Opening::to_string), Some(format!("reviewed by {}", review.engine))];
        let details = ["Event", "Site", "Date"].map(|name| tag(name).map(str::to_owned));
        let details: Vec<_> = details.into_iter().chain(more).flatten().collect();
        writeln!(self.out, "<section>\n<h1>{white} – {black} &nbsp;{}</h1>", tree.result())?;
        writeln!(self.out, "<p class=\"faint\">{}</p>", escaped(&details.join(" · ")))?;
        writeln!(self.out, "<div class=\"sides\">")?;
        for (side, name) in Color::ALL.into_iter().zip([white, black]) {
            let Some(accuracy) = review.accuracy(side) else { continue };
            let faults = Fault::ALL.map(|fault| {
                format!(
                    "<span class=\"{fault}\">{}</span>",
                    fault.counted(review.count(side, fault))
                )
            });
            writeln!(
                self.out,
                "<div><b>{name}</b> with {side}<br><strong>{accuracy:.1}%</strong> accuracy<br>{}</div>",
                faults.join(", ")
            )?;
        }
        writeln!(self.out, "</div>")
    }

    /// White's winning chances, as the light share of the height.
    fn write_graph(&mut self, review: &Review) -> io::Result<()> {
        let Some(first) = review.steps.first() else { return Ok(()) };
        // The margins leave room for a whole marker.
        let width = (GRAPH_WIDTH - 10.0) / review.steps.len() as f64;
        let y = |standing: Standing| 8.0 + (GRAPH_HEIGHT - 16.0) * (1.0 - standing.chances / 100.0);
        let x = |index: usize| width * (index + 1) as f64;
        write!(
            self.out,
            "<svg class=\"graph\" viewBox=\"0 0 {GRAPH_WIDTH} {GRAPH_HEIGHT}\" \
             aria-label=\"White's winning chances, move by move\">\
             <rect width=\"100%\" height=\"100%\" fill=\"#45413c\"/>\
             <path fill=\"#f1ede4\" d=\"M0 {GRAPH_HEIGHT}V{:.1}",
            y(first.before)
        )?;
        for (index, step) in review.steps.iter().enumerate() {
            write!(self.out, "L{:.1} {:.1}", x(index), y(step.after))?;
        }
        writeln!(
            self.out,
            "H{GRAPH_WIDTH}V{GRAPH_HEIGHT}z\"/>\
             <path d=\"M0 {}H{GRAPH_WIDTH}\" stroke=\"#938c80\" stroke-dasharray=\"4\"/>",
            GRAPH_HEIGHT / 2.0
        )?;
        for (index, step) in review.steps.iter().enumerate() {
            let hover = format!(
                "<title>{} {}</title><rect x=\"{:.1}\" width=\"{width:.1}\" height=\"100%\" opacity=\"0\"/>",
                step.marked(),
                step.after,
                x(index) - width / 2.0
            );
            match step.fault() {
                None => writeln!(self.out, "<g>{hover}</g>")?,
                Some(fault) => writeln!(
                    self.out,
                    "<a href=\"#{}\" class=\"{fault}\">{hover}\
                     <circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"6\" fill=\"currentColor\" stroke=\"#fff\"/></a>",
                    self.anchor(index),
                    x(index),
                    y(step.after)
                )?,
            }
        }
        writeln!(self.out, "</svg>")
    }

    fn write_moves(&mut self, review: &Review) -> io::Result<()> {
        write!(self.out, "<p class=\"moves\">")?;
        for (index, step) in review.steps.iter().enumerate() {
            let text = in_line(&step.position, step.ply, index == 0);
            match step.fault() {
                None => write!(self.out, "<span>{text}</span> ")?,
                Some(fault) => {
                    let (anchor, symbol) = (self.anchor(index), fault.symbol());
                    write!(
                        self.out,
                        "<a href=\"#{anchor}\" class=\"{fault}\">{text}{symbol}</a> "
                    )?;
                }
            }
        }
        writeln!(self.out, "<span>{}</span></p>", review.tree.result())
    }

    fn write_turning_point(
        &mut self,
        index: usize,
        step: &Step,
        fault: Fault,
        side: Color,
    ) -> io::Result<()> {
        let mut diagram = SvgDiagram::new(step.position.board())
            .flipped(side == Color::Black)
            .title(step.position.to_string());
        for (mv, tint) in
            [(step.ply.to_move(), Tint::Red), (step.better.first().copied(), Tint::Green)]
        {
            diagram = mv.into_iter().fold(diagram, |it, mv| it.arrow(mv.from(), mv.to(), tint));
        }
        let (mut position, mut line) = (step.position, Vec::new());
        for &mv in &step.better {
            line.push(in_line(&position, mv.into(), line.is_empty()).replace(' ', "&nbsp;"));
            position = position.after(mv);
        }
        writeln!(
            self.out,
            "<figure id=\"{}\">{diagram}<figcaption><b class=\"{fault}\">{} {fault}</b> \
             <span class=\"faint\">{} → {}</span><br><b class=\"better\">Better:</b> {}</figcaption></figure>",
            self.anchor(index),
            step.marked(),
            step.before,
            step.after,
            line.join(" ")
        )
    }
}

fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}

/// A ply as it stands among others, where Black's needs a number only at the start.
fn in_line(before: &Position, ply: Ply, is_first: bool) -> String {
    if is_first || before.turn() == Color::White {
        numbered(before, ply)
    } else {
        ply.san(before).to_string()
    }
}
