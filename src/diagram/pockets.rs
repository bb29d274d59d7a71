//! The strips above and below an SVG board that hold the pockets of Crazyhouse.

use std::fmt;

use super::svg::{INK, LIGHT, SIDE, SvgDiagram};
use crate::{Color, Piece};

const STRIP: &str = "#d9d4cb";

impl SvgDiagram {
    /// The picture's top edge and its height. The board's top edge is at 0.
    pub(super) fn extent(&self) -> (isize, isize) {
        if self.pockets.is_some() { (-SIDE, 10 * SIDE) } else { (0, 8 * SIDE) }
    }

    /// Each kind of piece in a pocket, with how many there are and its top left corner.
    pub(super) fn pocketed(&self) -> impl Iterator<Item = (Piece, usize, (isize, isize))> {
        Color::ALL.into_iter().flat_map(|color| {
            let y = if (color == Color::White) == self.flipped { -SIDE } else { 8 * SIDE };
            let kinds = self.pockets.unwrap_or_default().kinds(color).zip(0..);
            kinds.map(move |((piece, count), place)| (piece, count, (place * SIDE, y)))
        })
    }

    pub(super) fn write_pocket_strips(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in [-SIDE, 8 * SIDE].into_iter().filter(|_| self.pockets.is_some()) {
            writeln!(f, r#"<rect y="{y}" width="800" height="{SIDE}" fill="{STRIP}"/>"#)?;
        }
        Ok(())
    }

    pub(super) fn write_pocket_counts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (_, count, (x, y)) in self.pocketed().filter(|&(_, count, _)| count > 1) {
            writeln!(
                f,
                r#"<g transform="translate({x} {y})"><circle cx="80" cy="78" r="19" fill="{INK}"/><text x="80" y="87" fill="{LIGHT}" font-family="sans-serif" font-size="24" font-weight="bold" text-anchor="middle">{count}</text></g>"#
            )?;
        }
        Ok(())
    }
}
