//! Any placement of pieces, and the variants that Lichess plays.
//!
//! [`Position`](crate::Position) is always legal, and is the faster. A [`VariantPosition`] takes
//! any placement, under the [`Rules`] of standard chess or of a variant.
//!
//! ```
//! use tabiya::variant::{Rules, VariantGame};
//!
//! let mut game = VariantGame::new("Atomic".parse::<Rules>()?.start());
//! for text in ["Nf3", "a6", "Ne5", "a5", "Nxf7#"] {
//!     game.play(game.position().parse_move(text)?)?;
//! }
//! assert_eq!(game.outcome().unwrap().to_string(), "white wins by exploding the king");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod castling;
mod diagram;
mod ending;
mod exceptions;
mod faults;
mod game;
mod generator;
mod legality;
mod move_sets;
mod moves;
mod notation;
mod perft;
mod play;
mod position;
mod rules;
mod sink;

pub use faults::PlacementFault;
pub use game::VariantGame;
pub use move_sets::MoveSets;
pub use moves::VariantMove;
pub use notation::{VariantSan, VariantUci};
pub use perft::perft;
pub use position::VariantPosition;
pub use rules::Rules;

#[cfg(doctest)]
#[doc = include_str!("../../docs/variants.md")]
struct GuideSamples;
