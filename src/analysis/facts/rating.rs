//! A player's rating.

use std::fmt;

use crate::{Color, pgn::RawGame};

/// The rating of one player of a game, which is above zero.
///
/// ```
/// use tabiya::{Color, analysis::Rating, pgn::Reader};
///
/// let mut games = Reader::new(&b"[WhiteElo \"1500?\"]\n[BlackElo \"0\"]\n\n*"[..]);
/// let game = games.next_game()?.unwrap();
/// assert_eq!(Rating::of(&game, Color::White).map(Rating::points), Some(1500));
/// assert_eq!(Rating::of(&game, Color::Black), None);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Rating(std::num::NonZeroU32);

impl Rating {
    /// The tags that hold White's rating and Black's.
    pub(crate) const TAGS: [&str; 2] = ["WhiteElo", "BlackElo"];

    /// The rating in the `WhiteElo` or `BlackElo` tag. `0`, `?` and `-` mean that there is none.
    #[must_use]
    pub fn of(game: &RawGame<'_>, side: Color) -> Option<Rating> {
        Rating::from_tag(&game.tag(Rating::TAGS[side.index()])?)
    }

    /// Reads the value of such a tag.
    #[must_use]
    pub fn from_tag(value: &str) -> Option<Rating> {
        // Lichess marks a provisional rating with `?`.
        value.trim().trim_end_matches('?').parse().ok().map(Rating)
    }

    /// The number.
    #[must_use]
    pub const fn points(self) -> u32 {
        self.0.get()
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
