//! Chess for two players: a [`Match`] with names, clocks and offers.
//!
//! A match does no I/O. It is stored as PGN, through a [`GameTree`](crate::pgn::GameTree):
//!
//! ```
//! use tabiya::{Color, Position, pgn::GameTree, play::Match};
//!
//! let mut game = Match::new(Position::default());
//! game.play(game.position().parse_move("e4")?)?;
//! game.offer_draw(Color::White)?;
//! let saved = GameTree::from(&game).to_string();
//!
//! let resumed = Match::try_from(&saved.parse::<GameTree>()?)?;
//! assert_eq!((resumed.turn(), resumed.draw_offer()), (Color::Black, Some(Color::White)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod error;
mod kinds;
mod model;
mod player;
mod save;
mod terms;

pub use error::MatchError;
pub use kinds::MatchPosition;
pub use model::Match;
#[cfg(feature = "variants")]
pub use model::VariantMatch;
pub use player::{Computer, Player, PlayerStatus};
