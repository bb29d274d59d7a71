//! A board in a frame, whose every colour and mark is the caller's choice.

use std::fmt;

use super::{
    SvgDiagram, Tint,
    svg::{DARK, INK, LIGHT, OUTLINE, SIDE, escaped, write_arrow, write_shape},
};
use crate::{Bitboard, Board, File, Piece, Rank, Square};

const NAMESPACE: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
/// The side of a square, and the width of the margin, in the units of the `viewBox`.
const SQUARE: u32 = 45;
const MARGIN: u32 = 15;
const SCALE: f32 = SQUARE as f32 / SIDE as f32;

/// The colours of a [`FramedDiagram`], as CSS writes them. `#15781b80` is half transparent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Palette {
    pub light: String,
    pub dark: String,
    pub light_moved: String,
    pub dark_moved: String,
    pub margin: String,
    pub coordinates: String,
    pub inner_border: String,
    pub outer_border: String,
}

impl Default for Palette {
    fn default() -> Palette {
        Palette {
            light: LIGHT.into(),
            dark: DARK.into(),
            light_moved: "#ebda76".into(),
            dark_moved: "#cbb048".into(),
            margin: "#3d332a".into(),
            coordinates: LIGHT.into(),
            inner_border: INK.into(),
            outer_border: INK.into(),
        }
    }
}

/// Where a [`FramedDiagram`] names the files and ranks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coordinates {
    /// In a margin.
    #[default]
    Outside,
    /// On the squares at two edges.
    Inside,
    /// Nowhere.
    Hidden,
}

/// A picture like an [`SvgDiagram`], with a margin and any colours.
///
/// A square is 45 units wide, the margin 15 and a border 1, as programs that turn a click on one
/// of python-chess's diagrams into a square expect. Any text is safe in any field.
///
/// ```
/// use tabiya::{Position, Square, diagram::FramedDiagram};
///
/// let mut diagram = FramedDiagram::default();
/// diagram.board = *Position::default().board();
/// diagram.arrows.push((Square::G1, Square::F3, "#0000cc80".into()));
/// assert!(diagram.to_string().contains(r#"viewBox="0 0 390 390""#));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FramedDiagram {
    /// The pieces.
    pub board: Board,
    /// Lines of text for those who cannot see the picture.
    pub description: Option<String>,
    /// Whether Black is at the bottom.
    pub flipped: bool,
    /// Where the files and ranks are named.
    pub coordinates: Coordinates,
    /// Whether lines edge the board and the margin.
    pub borders: bool,
    /// The width and height, such as `400`. Without it the picture fills its place.
    pub size: Option<String>,
    /// The colours of the board.
    pub palette: Palette,
    /// The squares of the last move.
    pub moved: Bitboard,
    /// The square of a king in check.
    pub check: Option<Square>,
    /// Colours over squares, and under their pieces.
    pub fills: Vec<(Square, String)>,
    /// The squares to cross out.
    pub crosses: Bitboard,
    /// Arrows with their colours. One from a square to itself is a ring.
    pub arrows: Vec<(Square, Square, String)>,
    /// CSS for the classes `square`, `light`, `dark`, `lastmove`, `check`, `arrow`, `circle` and
    /// the squares' names.
    pub style: Option<String>,
}

/// A colour without its alpha, which not every viewer reads there, and its opacity.
fn split_alpha(color: &str) -> (&str, f32) {
    let (length, opaque) = if color.len() == 5 { (4, 15.0) } else { (7, 255.0) };
    let parts = color.split_at_checked(length).filter(|_| matches!(color.len(), 5 | 9));
    let split = |(rgb, alpha)| Some((rgb, f32::from(u8::from_str_radix(alpha, 16).ok()?) / opaque));
    parts.filter(|_| color.starts_with('#')).and_then(split).unwrap_or((color, 1.0))
}

/// The attributes that give `fill` or `stroke` a colour.
fn paint(property: &str, color: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let (color, opacity) = split_alpha(color);
        write!(f, r#"{property}="{}""#, escaped(color))?;
        if opacity < 1.0 { write!(f, r#" opacity="{opacity:.3}""#) } else { Ok(()) }
    })
}

fn write_opening(f: &mut fmt::Formatter<'_>, units: u32, size: Option<&str>) -> fmt::Result {
    write!(f, r#"<svg {NAMESPACE} viewBox="0 0 {units} {units}""#)?;
    size.map(escaped)
        .iter()
        .try_for_each(|size| write!(f, r#" width="{size}" height="{size}""#))?;
    f.write_str(">")
}

/// Such as `white-king`.
fn id(piece: Piece) -> String {
    piece.to_string().replace(' ', "-")
}

/// The same in every picture, since those on one page share their ids.
fn define(f: &mut fmt::Formatter<'_>, piece: Piece) -> fmt::Result {
    write_shape(f, piece, format_args!(r#"id="{}" class="{piece}" {OUTLINE}"#, id(piece)))
}

/// A picture of one piece, with its width and height as in [`FramedDiagram::size`].
#[must_use]
pub fn piece_picture(piece: Piece, size: Option<&str>) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        write_opening(f, SQUARE, size)?;
        write!(f, r#"<g transform="scale({SCALE})">"#)?;
        define(f, piece)?;
        f.write_str("</g></svg>")
    })
}

impl FramedDiagram {
    /// The width and the colour of each ring around the board, from the outside in.
    fn rings(&self) -> impl Iterator<Item = (u32, &String)> {
        let Palette { outer_border, margin, inner_border, .. } = &self.palette;
        let has_margin = self.coordinates == Coordinates::Outside;
        let inner = (self.borders && has_margin).then_some((1, inner_border));
        [self.borders.then_some((1, outer_border)), has_margin.then_some((MARGIN, margin)), inner]
            .into_iter()
            .flatten()
    }

    fn write_rings(&self, f: &mut fmt::Formatter<'_>, units: u32) -> fmt::Result {
        let mut outside = 0;
        for (width, color) in self.rings() {
            let (at, side) = (outside as f32 + width as f32 / 2.0, units - 2 * outside - width);
            writeln!(
                f,
                r#"<rect x="{at}" y="{at}" width="{side}" height="{side}" fill="none" stroke-width="{width}" {}/>"#,
                paint("stroke", color)
            )?;
            outside += width;
        }
        Ok(())
    }

    fn write_coordinates(&self, f: &mut fmt::Formatter<'_>, layout: &SvgDiagram) -> fmt::Result {
        /// From the board's edge to the middle of the margin, and from there to a baseline.
        const OUT: isize = 17;
        const DOWN: isize = 9;
        let fill = paint("fill", &self.palette.coordinates);
        write!(f, r#"<g font-family="sans-serif" font-size="26" text-anchor="middle" {fill}>"#)?;
        for (file, rank) in File::ALL.into_iter().zip(Rank::ALL) {
            let (x, y) = layout.corner(Square::new(file, rank));
            for edge in [-OUT, 8 * SIDE + OUT] {
                write!(
                    f,
                    r#"<text x="{}" y="{}">{}</text>"#,
                    x + SIDE / 2,
                    edge + DOWN,
                    file.char()
                )?;
                write!(
                    f,
                    r#"<text x="{edge}" y="{}">{}</text>"#,
                    y + SIDE / 2 + DOWN,
                    rank.char()
                )?;
            }
        }
        f.write_str("</g>\n")
    }

    fn write_squares(&self, f: &mut fmt::Formatter<'_>, layout: &SvgDiagram) -> fmt::Result {
        let mut cover = |square, class: fmt::Arguments<'_>, color: &str| {
            let ((x, y), fill) = (layout.corner(square), paint("fill", color));
            writeln!(
                f,
                r#"<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" class="{class}" {fill}/>"#
            )
        };
        for square in Square::ALL {
            let (class, color) = match (square.is_light(), self.moved.contains(square)) {
                (true, false) => ("light", &self.palette.light),
                (false, false) => ("dark", &self.palette.dark),
                (true, true) => ("light lastmove", &self.palette.light_moved),
                (false, true) => ("dark lastmove", &self.palette.dark_moved),
            };
            cover(square, format_args!("square {class} {square}"), color)?;
        }
        self.fills.iter().try_for_each(|(at, color)| cover(*at, format_args!("fill"), color))?;
        let red = format!("{}80", Tint::Red.rgb());
        self.check.into_iter().try_for_each(|king| cover(king, format_args!("check"), &red))
    }

    fn define_pieces(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<defs>")?;
        for (square, piece) in self.board.iter() {
            if self.board.pieces(piece.color, piece.role).first() == Some(square) {
                define(f, piece)?;
            }
        }
        f.write_str("</defs>")
    }

    fn write_pieces(&self, f: &mut fmt::Formatter<'_>, layout: &SvgDiagram) -> fmt::Result {
        self.board.iter().try_for_each(|(square, piece)| {
            let ((x, y), id) = (layout.corner(square), id(piece));
            writeln!(
                f,
                r##"<use href="#{id}" xlink:href="#{id}" transform="translate({x} {y})"/>"##
            )
        })
    }

    fn write_marks(&self, f: &mut fmt::Formatter<'_>, layout: &SvgDiagram) -> fmt::Result {
        for (x, y) in self.crosses.into_iter().map(|square| layout.corner(square)) {
            // A pale edge keeps the cross in sight on a black piece.
            for (color, width) in [("#fff", 13), (INK, 7)] {
                writeln!(
                    f,
                    r#"<path d="M{x} {y}m26 26l48 48m0-48l-48 48" stroke="{color}" stroke-width="{width}" stroke-linecap="round"/>"#
                )?;
            }
        }
        self.arrows.iter().try_for_each(|(from, to, color)| {
            let (color, opacity) = split_alpha(color);
            write_arrow(f, [*from, *to].map(|square| layout.corner(square)), color, opacity)
        })
    }
}

impl fmt::Display for FramedDiagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layout = SvgDiagram::new(&self.board).flipped(self.flipped);
        let frame: u32 = self.rings().map(|(width, _)| width).sum();
        let units = 8 * SQUARE + 2 * frame;
        write_opening(f, units, self.size.as_deref())?;
        if let Some(text) = &self.description {
            let lines: Vec<_> = text.lines().map(|line| escaped(line).to_string()).collect();
            write!(f, "<desc><pre>{}</pre></desc>", lines.join("\n"))?;
        }
        self.style.iter().try_for_each(|style| write!(f, "<style>{}</style>", escaped(style)))?;
        self.define_pieces(f)?;
        self.write_rings(f, units)?;
        writeln!(f, r#"<g transform="translate({frame} {frame}) scale({SCALE})">"#)?;
        self.write_squares(f, &layout)?;
        match self.coordinates {
            Coordinates::Outside => self.write_coordinates(f, &layout)?,
            Coordinates::Inside => {
                layout.write_coordinates(f, [&self.palette.light, &self.palette.dark])?
            }
            Coordinates::Hidden => {}
        }
        self.write_pieces(f, &layout)?;
        self.write_marks(f, &layout)?;
        f.write_str("</g></svg>")
    }
}
