//! White's winning chances, as the light share of a graph's height.

use std::io::{self, Write};

use tabiya::{Color, analysis::review::Standing};

use super::Section;

const WIDTH: f64 = 1000.0;
const HEIGHT: f64 = 240.0;
const MARKER_RADIUS: f64 = 9.0;

impl Section<'_> {
    pub(super) fn write_graph(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(first) = self.review.steps().first() else { return Ok(()) };
        // Each ply has a column, with its point in the middle.
        let x = |ply: usize| WIDTH * (ply as f64 - 0.5) / self.review.steps().len() as f64;
        let y = |standing: Standing| {
            MARKER_RADIUS + (HEIGHT - 2.0 * MARKER_RADIUS) * standing.chances(Color::Black) / 100.0
        };
        write!(
            out,
            "<div class=\"chart\"><svg class=\"graph\" viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" \
             aria-label=\"White's winning chances, move by move\">\
             <rect width=\"100%\" height=\"100%\" fill=\"#45413c\"/>\
             <path fill=\"#f1ede4\" d=\"M0 {HEIGHT}V{:.1}",
            y(first.before())
        )?;
        for (ply, step) in self.steps() {
            write!(out, "L{:.1} {:.1}", x(ply), y(step.after()))?;
        }
        writeln!(
            out,
            "H{WIDTH}V{HEIGHT}z\"/><path d=\"M0 {}H{WIDTH}\" stroke=\"#938c80\" stroke-dasharray=\"4\"/>",
            HEIGHT / 2.0
        )?;
        for (ply, step, fault) in self.faults() {
            writeln!(
                out,
                "<circle class=\"{fault}\" cx=\"{:.1}\" cy=\"{:.1}\" r=\"{MARKER_RADIUS}\" fill=\"currentColor\" stroke=\"#fff\"/>",
                x(ply),
                y(step.after())
            )?;
        }
        write!(out, "</svg><div>")?;
        for (ply, step) in self.steps() {
            let button = self.button(ply);
            write!(
                out,
                "<label for=\"{button}\" class=\"{button}\" title=\"{step} {}\"></label>",
                step.after()
            )?;
        }
        writeln!(out, "</div></div>")
    }
}
