//! Diagrams for a page of very many, which draws the board and each piece only once.
//!
//! The parts are markers, set on the corners of an unseen path. A browser would copy a part for
//! each `<use>`, which takes seconds on a page of some thousand diagrams.

use std::fmt;

use super::{
    SvgDiagram,
    svg::{DARK, LIGHT, OUTLINE, write_shape},
};
use crate::{Board, Color, Piece, Role};

const MARKER: &str = r#"markerUnits="userSpaceOnUse" overflow="visible""#;

/// An invisible `<svg>` element, which a page needs once for [`SvgDiagram::with_shared_parts`].
///
/// Its markers are `board`, `flipped-board`, and each piece under its letter in a FEN.
#[must_use]
pub fn shared_parts() -> impl fmt::Display {
    fmt::from_fn(|f| {
        f.write_str(
            r#"<svg width="0" height="0" style="position:absolute" aria-hidden="true"><defs>"#,
        )?;
        for flipped in [false, true] {
            let empty = SvgDiagram::new(&Board::default()).flipped(flipped);
            write!(f, r#"<marker id="{}" {MARKER}>"#, board_id(flipped))?;
            empty.write_squares(f)?;
            empty.write_coordinates(f, [LIGHT, DARK])?;
            f.write_str("</marker>")?;
        }
        for piece in pieces() {
            write!(f, r#"<marker id="{}" {MARKER}>"#, piece.char())?;
            write_shape(f, piece, format_args!("{OUTLINE}"))?;
            f.write_str("</marker>")?;
        }
        f.write_str("</defs></svg>")
    })
}

fn pieces() -> impl Iterator<Item = Piece> {
    Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| Piece::new(color, role)))
}

fn board_id(flipped: bool) -> &'static str {
    if flipped { "flipped-board" } else { "board" }
}

/// Draws a part with its top left corner at each of these points.
fn write_part(
    f: &mut fmt::Formatter<'_>,
    id: impl fmt::Display,
    corners: impl Iterator<Item = (isize, isize)>,
) -> fmt::Result {
    let mut corners = corners.peekable();
    if corners.peek().is_none() {
        return Ok(());
    }
    write!(f, r#"<path marker-mid="url(#{id})" d="M1 1"#)?;
    corners.try_for_each(|(x, y)| write!(f, " {x} {y}"))?;
    f.write_str(r#" 1 1"/>"#)
}

impl SvgDiagram {
    /// The same picture in a fraction of the bytes, for a page that has the [`shared_parts`].
    #[must_use]
    pub fn with_shared_parts(self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let (top, height) = self.extent();
            write!(f, r#"<svg viewBox="0 {top} 800 {height}" role="img" fill="none">"#)?;
            self.write_title(f)?;
            write_part(f, board_id(self.flipped), [(0, 0)].into_iter())?;
            self.write_highlights(f)?;
            self.write_pocket_strips(f)?;
            for piece in pieces() {
                let placed = self
                    .board
                    .pieces(piece.color, piece.role)
                    .into_iter()
                    .map(|it| self.corner(it));
                let pocketed = self.pocketed().filter(|it| it.0 == piece).map(|it| it.2);
                write_part(f, piece.char(), placed.chain(pocketed))?;
            }
            self.write_pocket_counts(f)?;
            self.write_arrows(f)?;
            f.write_str("</svg>")
        })
    }
}
