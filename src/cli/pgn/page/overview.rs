//! A game at a glance: a graph of White's winning chances, and each side's accuracy and faults.

use std::fmt;

use tabiya::{
    Color, Score,
    analysis::review::{Fault, Review},
};

use super::{drawn::Drawn, game::Game, moves::fault_of};
use crate::cli::{faults, html::escaped};

/// The percent of the graph's height that stays free above and below, for the dots.
const MARGIN: f64 = 8.0;

impl<P: Drawn> Game<'_, P> {
    pub(super) fn write_overview(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = self.points();
        if 2 * points.iter().filter(|(chances, _)| chances.is_some()).count() <= points.len() {
            return Ok(());
        }
        f.write_str("<div class=\"overview\">")?;
        if let Some(review) = self.review {
            self.write_sides(f, review)?;
        }
        write_graph(f, &points)?;
        f.write_str("</div>\n")
    }

    /// White's chances after each ply, where they are known, and the ply's fault.
    fn points(&self) -> Vec<(Option<f64>, Option<Fault>)> {
        let point = |(at, node)| {
            let (node, step) =
                (&self.tree[node], self.review.and_then(|it| it.steps().get::<usize>(at)));
            let chances = step.map(|it| it.after().chances(Color::White));
            let stated =
                || node.eval().filter(|&it| it != Score::Mate(0)).map(Score::winning_chances);
            (chances.or_else(stated), fault_of(node.annotations(), step))
        };
        self.tree.mainline().enumerate().map(point).collect()
    }

    /// A count is a button, which leads to each of its moves in turn.
    fn write_sides(&self, f: &mut fmt::Formatter<'_>, review: &Review) -> fmt::Result {
        for side in Color::ALL {
            let Some(accuracy) = review.accuracy(side) else { continue };
            let name = escaped(self.player(side));
            write!(f, "<p class=\"{side}\"><b>{name}</b> {accuracy:.1}% accuracy<br>")?;
            for fault in Fault::ALL {
                let plies: Vec<_> = (1_usize..)
                    .zip(review.steps())
                    .filter(|(_, it)| it.fault() == Some(fault) && it.position().turn() == side)
                    .map(|(ply, _)| ply.to_string())
                    .collect();
                let (text, plies) = (faults::counted(fault, plies.len()), plies.join(" "));
                match plies.is_empty() {
                    true => write!(f, "<span class=\"faint\">{text}</span> "),
                    false => write!(
                        f,
                        "<button class=\"{fault}\" data-plies=\"{plies}\">{text}</button> "
                    ),
                }?;
            }
            f.write_str("</p>")?;
        }
        Ok(())
    }
}

/// Each ply has a column, with its point in the middle. The light share of it is White's.
fn write_graph(f: &mut fmt::Formatter<'_>, points: &[(Option<f64>, Option<Fault>)]) -> fmt::Result {
    let mut last = points.iter().find_map(|point| point.0).unwrap_or_default();
    let height = |&(chances, _): &(Option<f64>, _)| {
        last = chances.unwrap_or(last);
        MARGIN + (100.0 - 2.0 * MARGIN) * (1.0 - last / 100.0)
    };
    let (heights, width): (Vec<_>, _) = (points.iter().map(height).collect(), points.len());
    write!(
        f,
        "<svg class=\"graph\" role=\"img\" aria-label=\"White's winning chances, move by move\">\
         <svg viewBox=\"-.5 0 {width} 100\" preserveAspectRatio=\"none\">\
         <path fill=\"#45413c\" d=\"M-1 0H{width}V100H-1\"/><path fill=\"#f1ede4\" d=\"M-1 100V{:.0}L",
        heights[0]
    )?;
    heights.iter().enumerate().try_for_each(|(x, y)| write!(f, "{x} {y:.0} "))?;
    write!(f, "H{width}V100\"/></svg><line x2=\"100%\" y1=\"50%\" y2=\"50%\"/>")?;
    for ((ply, point), y) in (1_usize..).zip(points).zip(&heights) {
        let Some(fault) = point.1 else { continue };
        let x = 100.0 * (ply as f64 - 0.5) / width as f64;
        write!(
            f,
            "<circle class=\"{fault}\" cx=\"{x:.1}%\" cy=\"{y:.0}%\" r=\"5\" data-ply=\"{ply}\"/>"
        )?;
    }
    f.write_str("</svg>")
}
