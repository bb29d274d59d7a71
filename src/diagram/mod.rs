//! A position as text or as an SVG picture.
//!
//! Both diagrams are builders that print themselves through `Display`.

mod pieces;
mod svg;
mod text;

pub use svg::{SvgDiagram, Tint};
pub use text::TextDiagram;
