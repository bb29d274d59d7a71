//! A board as an SVG picture.

use std::fmt;

use super::{Mark, Tint, pieces};
use crate::{Board, Color, File, Material, Piece, Rank, Square};

/// The side of a square, in the picture's own units.
pub(super) const SIDE: isize = 100;
pub(super) const LIGHT: &str = "#eedfc2";
pub(super) const DARK: &str = "#ae8a66";
pub(super) const INK: &str = "#1d1a17";
/// The attributes that outline a piece.
pub(super) const OUTLINE: &str =
    r##"stroke="#1d1a17" stroke-width="3" stroke-linejoin="round" stroke-linecap="round""##;

/// A board as one `<svg>` element, for a file of its own or for a web page.
///
/// The pieces are paths, so no chess font is needed. There are no ids or style sheets, so any
/// number of diagrams can share a page.
///
/// ```
/// use tabiya::{Position, Square, diagram::{SvgDiagram, Tint}};
///
/// let svg = SvgDiagram::new(Position::default().board())
///     .arrow(Square::G1, Square::F3, Tint::Green)
///     .title("Réti's move")
///     .to_string();
/// assert!(svg.starts_with("<svg "));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct SvgDiagram {
    pub(super) board: Board,
    pub(super) pockets: Option<Material>,
    pub(super) flipped: bool,
    title: String,
    highlights: Vec<(Square, Tint)>,
    arrows: Vec<(Square, Square, Tint)>,
}

impl SvgDiagram {
    /// White at the bottom, 400 pixels wide unless the page scales it.
    pub fn new(board: &Board) -> SvgDiagram {
        SvgDiagram {
            board: *board,
            pockets: None,
            flipped: false,
            title: "Chess diagram".to_owned(),
            highlights: Vec::new(),
            arrows: Vec::new(),
        }
    }

    /// Puts Black at the bottom.
    pub fn flipped(self, flipped: bool) -> SvgDiagram {
        SvgDiagram { flipped, ..self }
    }

    /// Adds a strip at either end, with the pieces that this side may drop.
    pub fn pockets(self, pockets: Option<Material>) -> SvgDiagram {
        SvgDiagram { pockets, ..self }
    }

    /// Sets the tooltip, which screen readers also speak. Any text is safe here.
    pub fn title(self, title: impl Into<String>) -> SvgDiagram {
        SvgDiagram { title: title.into(), ..self }
    }

    /// Colours a square, under its piece.
    pub fn highlight(mut self, square: Square, tint: Tint) -> SvgDiagram {
        self.highlights.push((square, tint));
        self
    }

    /// Draws an arrow over the pieces, or a ring if the two squares are the same.
    pub fn arrow(mut self, from: Square, to: Square, tint: Tint) -> SvgDiagram {
        self.arrows.push((from, to, tint));
        self
    }

    /// Draws an annotator's arrow or square.
    pub fn mark(self, mark: Mark) -> SvgDiagram {
        match mark {
            Mark::Square(square, tint) => self.highlight(square, tint),
            Mark::Arrow(from, to, tint) => self.arrow(from, to, tint),
        }
    }

    /// Colours the squares of the last move yellow, and that of a king in check red.
    pub fn of_moment(position: &crate::Position, last_move: Option<crate::Move>) -> SvgDiagram {
        let moved =
            last_move.iter().flat_map(|mv| [mv.from(), mv.to()]).map(|it| (it, Tint::Yellow));
        let checked = position.is_check().then(|| (position.king(position.turn()), Tint::Red));
        SvgDiagram {
            highlights: moved.chain(checked).collect(),
            ..SvgDiagram::new(position.board())
        }
    }

    /// The top left corner of a square.
    pub(super) fn corner(&self, square: Square) -> (isize, isize) {
        let (file, rank) = (square.file().index(), square.rank().index());
        let (column, row) = if self.flipped { (7 - file, rank) } else { (file, 7 - rank) };
        (column as isize * SIDE, row as isize * SIDE)
    }

    pub(super) fn write_title(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "<title>{}</title>", escaped(&self.title))
    }

    pub(super) fn write_squares(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"<rect width="800" height="800" fill="{LIGHT}"/><path fill="{DARK}" d=""#)?;
        for square in Square::ALL.into_iter().filter(|square| !square.is_light()) {
            let (x, y) = self.corner(square);
            write!(f, "M{x} {y}h{SIDE}v{SIDE}h-{SIDE}z")?;
        }
        f.write_str("\"/>\n")
    }

    pub(super) fn write_highlights(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &(square, tint) in &self.highlights {
            let ((x, y), fill) = (self.corner(square), tint.rgb());
            writeln!(
                f,
                r#"<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="{fill}" opacity=".5"/>"#
            )?;
        }
        Ok(())
    }

    /// Each name has the colour of the other kind of square.
    pub(super) fn write_coordinates(
        &self,
        f: &mut fmt::Formatter<'_>,
        [light, dark]: [&str; 2],
    ) -> fmt::Result {
        let (left, bottom) =
            if self.flipped { (File::H, Rank::Eighth) } else { (File::A, Rank::First) };
        let files = File::ALL.map(|file| (Square::new(file, bottom), file.char(), (90, 94)));
        let ranks = Rank::ALL.map(|rank| (Square::new(left, rank), rank.char(), (9, 20)));
        f.write_str(
            r#"<g font-family="sans-serif" font-size="19" font-weight="bold" text-anchor="middle">"#,
        )?;
        for (square, name, (right, down)) in files.into_iter().chain(ranks) {
            let (x, y) = self.corner(square);
            let fill = escaped(if square.is_light() { dark } else { light });
            write!(f, r#"<text x="{}" y="{}" fill="{fill}">{name}</text>"#, x + right, y + down)?;
        }
        f.write_str("</g>\n")
    }

    fn write_pieces(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_pocket_strips(f)?;
        writeln!(f, "<g {OUTLINE}>")?;
        let placed = self.board.iter().map(|(square, piece)| (piece, self.corner(square)));
        for (piece, (x, y)) in placed.chain(self.pocketed().map(|(piece, _, at)| (piece, at))) {
            write_shape(
                f,
                piece,
                format_args!(r#"class="{piece}" transform="translate({x} {y})""#),
            )?;
        }
        f.write_str("</g>\n")?;
        self.write_pocket_counts(f)
    }

    pub(super) fn write_arrows(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.arrows.iter().try_for_each(|&(from, to, tint)| {
            write_arrow(f, [from, to].map(|square| self.corner(square)), tint.rgb(), 0.8)
        })
    }
}

/// Text that stays text in an element or an attribute.
pub(super) fn escaped(text: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|character| match character {
            '<' | '>' | '&' | '"' => write!(f, "&#{};", u32::from(character)),
            // XML has no way to write these at all.
            '\u{fffe}' | '\u{ffff}' => f.write_str(" "),
            _ if character.is_control() => f.write_str(" "),
            _ => write!(f, "{character}"),
        })
    })
}

/// An arrow between the squares with these top left corners, or a ring if they are one.
pub(super) fn write_arrow(
    f: &mut fmt::Formatter<'_>,
    corners: [(isize, isize); 2],
    color: &str,
    opacity: f32,
) -> fmt::Result {
    let [(x, y), (tip_x, tip_y)] =
        corners.map(|(x, y)| ((x + SIDE / 2) as f32, (y + SIDE / 2) as f32));
    let color = escaped(color);
    if corners[0] == corners[1] {
        return writeln!(
            f,
            r#"<circle cx="{x}" cy="{y}" r="44" class="circle" fill="none" stroke="{color}" stroke-width="8" opacity="{opacity:.2}"/>"#
        );
    }
    // Drawn pointing east from the origin's centre, then turned. The shaft reaches into the head.
    let angle = (tip_y - y).atan2(tip_x - x).to_degrees();
    let neck = (tip_y - y).hypot(tip_x - x) - 42.0;
    writeln!(
        f,
        r#"<g transform="translate({x} {y}) rotate({angle:.1})" opacity="{opacity:.2}"><line class="arrow" x1="24" x2="{:.0}" stroke="{color}" stroke-width="16"/><path class="arrow" d="M{neck:.0}-24l40 24l-40 24z" fill="{color}"/></g>"#,
        neck + 2.0
    )
}

/// A piece as a group with these attributes, on a square at the origin.
pub(super) fn write_shape(
    f: &mut fmt::Formatter<'_>,
    piece: Piece,
    attributes: fmt::Arguments<'_>,
) -> fmt::Result {
    let (fill, contrast) = match piece.color {
        Color::White => ("#fff", INK),
        Color::Black => ("#33302d", "#e4e0da"),
    };
    let shape = pieces::shape(piece.role);
    write!(f, r#"<g {attributes} fill="{fill}">"#)?;
    for solid in shape.solids {
        write!(f, r#"<path d="{solid}"/>"#)?;
    }
    if !shape.details.is_empty() {
        write!(f, r#"<path fill="none" stroke="{contrast}" d="{}"/>"#, shape.details)?;
    }
    f.write_str("</g>\n")
}

impl fmt::Display for SvgDiagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (top, height) = self.extent();
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 {top} 800 {height}" width="400" height="{}" role="img">"#,
            height / 2
        )?;
        self.write_title(f)?;
        self.write_squares(f)?;
        self.write_highlights(f)?;
        self.write_coordinates(f, [LIGHT, DARK])?;
        self.write_pieces(f)?;
        self.write_arrows(f)?;
        f.write_str("</svg>")
    }
}
