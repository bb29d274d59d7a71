//! A position as text or as an SVG picture.
//!
//! Both diagrams are builders that print themselves through `Display`.
//!
//! ```
//! use tabiya::{Position, Square, diagram::{SvgDiagram, TextDiagram, Tint}};
//!
//! let position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse()?;
//! println!("{}", TextDiagram::new(position.board()).unicode(true));
//! let picture = SvgDiagram::new(position.board()).arrow(Square::A1, Square::A8, Tint::Green);
//! assert!(picture.to_string().ends_with("</svg>"));
//! # Ok::<(), tabiya::FenError>(())
//! ```

mod framed;
mod mark;
mod pieces;
mod pockets;
mod shared;
mod svg;
mod text;

pub use framed::{Coordinates, FramedDiagram, Palette, piece_picture};
pub use mark::{Mark, Tint};
pub use shared::shared_parts;
pub use svg::SvgDiagram;
pub use text::TextDiagram;
