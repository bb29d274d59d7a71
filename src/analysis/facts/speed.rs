//! How fast a game was played.

use std::time::Duration;

use super::{TimeControl, time_words};
use crate::{analysis::named::named_enum, pgn::RawGame};

named_enum! {
    /// A class of time controls, by a player's time for forty moves, as Lichess draws the lines.
    ///
    /// ```
    /// use tabiya::{analysis::Speed, pgn::Reader};
    ///
    /// let mut games = Reader::new(&b"[TimeControl \"180+2\"]\n\n*"[..]);
    /// assert_eq!(Speed::of(&games.next_game()?.unwrap()), Some(Speed::Blitz));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[derive(PartialOrd, Ord)]
    pub enum Speed {
        /// Under 30 seconds.
        Ultrabullet,
        /// Under 3 minutes.
        Bullet,
        /// Under 8 minutes.
        Blitz,
        /// Under 25 minutes.
        Rapid,
        /// Under a day.
        Classical,
        /// A day or more, or no clock.
        #[strum(to_string = "correspondence", serialize = "daily")]
        Correspondence,
    }
}

impl Speed {
    /// The speed by the game's [`TimeControl`] or, failing that, as its tags name it.
    ///
    /// It is unknown where the control may be in seconds or in minutes, and that matters.
    #[must_use]
    pub fn of(game: &RawGame<'_>) -> Option<Speed> {
        let Some(control) = game.tag("TimeControl") else { return Speed::named_by(game) };
        match TimeControl::readings(game)[..] {
            [control] => Some(control.speed()),
            [seconds, minutes] => Some(seconds.speed()).filter(|&it| it == minutes.speed()),
            _ => {
                if ["-", "unlimited"].iter().any(|it| control.trim().eq_ignore_ascii_case(it)) {
                    return Some(Speed::Correspondence);
                }
                let is_in_days = time_words::counts_days(&control);
                Speed::named_by(game).or(is_in_days.then_some(Speed::Correspondence))
            }
        }
    }

    /// The speed that the game's tags give in a word.
    pub(super) fn named_by(game: &RawGame<'_>) -> Option<Speed> {
        ["TimeControl", "Event"].iter().find_map(|name| Speed::named_in(&game.tag(name)?))
    }

    fn named_in(text: &str) -> Option<Speed> {
        let speed_of = |word: &str| {
            Speed::ALL.iter().copied().find(|speed| word.eq_ignore_ascii_case(speed.name()))
        };
        let mut named = text.split(|it: char| !it.is_alphabetic()).filter_map(speed_of);
        // "Rapid & Blitz" does not say which.
        named.next().filter(|&first| named.all(|other| other == first))
    }

    pub(super) fn of_forty_moves(time: Duration) -> Speed {
        match time.as_secs() {
            ..30 => Speed::Ultrabullet,
            30..180 => Speed::Bullet,
            180..480 => Speed::Blitz,
            480..1500 => Speed::Rapid,
            1500..86_400 => Speed::Classical,
            _ => Speed::Correspondence,
        }
    }
}
