//! A player's rating.

use std::{fmt, num::NonZeroU32, ops::RangeInclusive};

use crate::{Color, pgn::RawGame};

/// The rating of one player of a game, from 1 to 4999.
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
pub struct Rating(NonZeroU32);

impl Rating {
    /// The tags that hold White's rating and Black's.
    pub(crate) const TAGS: [&str; 2] = ["WhiteElo", "BlackElo"];

    /// Above any engine's. Programs write 9999 or 65535 for want of a rating.
    pub(crate) const HIGHEST: i64 = 4999;

    /// The rating in the `WhiteElo` or `BlackElo` tag. `0`, `9999`, `?` and `-` mean that there is none.
    #[must_use]
    pub fn of(game: &RawGame<'_>, side: Color) -> Option<Rating> {
        Rating::from_tag(&game.tag(Rating::TAGS[side.index()])?)
    }

    /// Reads the value of such a tag.
    #[must_use]
    pub fn from_tag(value: &str) -> Option<Rating> {
        let points = number_within(value, 1..=Rating::HIGHEST)?;
        NonZeroU32::new(points as u32).map(Rating)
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

/// The whole number in a tag's value. One out of `range` is unknown.
#[inline]
pub(crate) fn number_within(value: &str, range: RangeInclusive<i64>) -> Option<i64> {
    // Lichess marks a provisional rating with `?`.
    let text = value.trim().trim_end_matches('?');
    text.parse().ok().or_else(|| as_in_spreadsheet(text)).filter(|number| range.contains(number))
}

/// `1,850` or `1 850`, or the `1850.0` that pandas writes in a column with gaps.
#[cold]
fn as_in_spreadsheet(text: &str) -> Option<i64> {
    let (whole, rest) = text.split_once(|it: char| it.is_whitespace() || ".,'".contains(it))?;
    match rest {
        "0" | "00" => whole.parse().ok(),
        _ if whole.len() == 1 && whole != "0" && rest.len() == 3 => {
            [whole, rest].concat().parse().ok()
        }
        _ => None,
    }
}
