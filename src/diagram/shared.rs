//! Diagrams for a page of very many, which draws the board and each piece only once.

use std::fmt;

use super::{SvgDiagram, svg::write_shape};
use crate::{Board, Color, Piece, Role};

/// An invisible `<svg>` element, which a page needs once for [`SvgDiagram::with_shared_parts`].
#[must_use]
pub fn shared_parts() -> impl fmt::Display {
    fmt::from_fn(|f| {
        f.write_str(
            r#"<svg width="0" height="0" style="position:absolute" aria-hidden="true"><defs>"#,
        )?;
        for flipped in [false, true] {
            let empty = SvgDiagram::new(&Board::default()).flipped(flipped);
            write!(f, r#"<g id="{}">"#, board_id(flipped))?;
            empty.write_squares(f)?;
            empty.write_coordinates(f)?;
            f.write_str("</g>")?;
        }
        for piece in
            Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|it| Piece::new(color, it)))
        {
            write_shape(f, piece, format_args!(r#"id="{}""#, piece.char()))?;
        }
        f.write_str("</defs></svg>")
    })
}

fn board_id(flipped: bool) -> &'static str {
    if flipped { "flipped-board" } else { "board" }
}

impl SvgDiagram {
    /// The same picture in an eighth of the bytes, for a page that has the [`shared_parts`].
    #[must_use]
    pub fn with_shared_parts(self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let (top, height) = self.extent();
            write!(f, r#"<svg viewBox="0 {top} 800 {height}" role="img">"#)?;
            self.write_title(f)?;
            write!(f, r##"<use href="#{}"/>"##, board_id(self.flipped))?;
            self.write_highlights(f)?;
            self.write_pieces(f, |f, piece, (x, y)| {
                write!(f, r##"<use href="#{}" x="{x}" y="{y}"/>"##, piece.char())
            })?;
            self.write_arrows(f)?;
            f.write_str("</svg>")
        })
    }
}
