//! What a game's tags and moves say about it, as typed values.

mod census;
mod date;
mod ending;
mod fingerprint;
pub(crate) mod main_line;
pub(crate) mod names;
mod phase;
pub(crate) mod player_name;
mod rating;
mod roll_call;
mod speed;
mod time_control;
mod time_words;
pub(crate) mod variant;

use std::borrow::Cow;

pub use crate::TimeControl;
pub use census::{MissingTag, TagCensus};
pub use date::Date;
pub use ending::Ending;
pub(super) use ending::forfeit_winners;
pub use fingerprint::Sameness;
pub use phase::Phase;
pub use rating::Rating;
pub(crate) use rating::number_within;
pub(super) use roll_call::{Attendance, RollCall};
pub use roll_call::{MissingPlayer, Spellings};
pub use speed::Speed;

use crate::{
    Color,
    openings::Opening,
    pgn::{Error, GameResult, RawGame, Tags},
};

/// The main facts of a game, as typed values. What the game does not record is `None`.
///
/// For one fact alone it is quicker to ask its type, as with [`Rating::of`] or [`Speed::of`].
///
/// ```
/// use tabiya::{analysis::Facts, pgn::Reader};
///
/// let text = "[White \"Ada\"]\n[Date \"27.03.2024\"]\n\n1. e4 c5 1-0";
/// let facts = Facts::of(&Reader::new(text.as_bytes()).next_game()?.unwrap())?;
/// assert_eq!((facts.white.as_deref(), facts.black), (Some("Ada"), None));
/// assert_eq!(facts.date.and_then(|date| date.month()), Some(3));
/// assert_eq!(facts.opening.as_deref(), Some("Sicilian Defense"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Facts {
    /// White's name.
    pub white: Option<String>,
    /// Black's name.
    pub black: Option<String>,
    /// White's rating.
    pub white_rating: Option<Rating>,
    /// Black's rating.
    pub black_rating: Option<Rating>,
    /// Who won.
    pub result: GameResult,
    /// The `Event` tag.
    pub event: Option<String>,
    /// When it was played.
    pub date: Option<Date>,
    /// The time that the players had.
    pub time_control: Option<TimeControl>,
    /// The class of the time control, which may be known where the control is not.
    pub speed: Option<Speed>,
    /// The `ECO` tag or, without one, the code of the moves.
    pub eco: Option<String>,
    /// The `Opening` tag or, without one, the name of the moves.
    pub opening: Option<String>,
    /// The length of the main line.
    pub plies: usize,
    /// How it ended.
    pub ending: Option<Ending>,
}

impl Facts {
    /// Reads the tags and replays the main line.
    ///
    /// # Errors
    /// The game is invalid.
    pub fn of(game: &RawGame<'_>) -> Result<Facts, Error> {
        let tag = |name| game.known_tag(name).map(Cow::into_owned);
        Ok(Facts {
            white: tag("White"),
            black: tag("Black"),
            white_rating: Rating::of(game, Color::White),
            black_rating: Rating::of(game, Color::Black),
            result: game.result(),
            event: tag("Event"),
            date: Date::of(game),
            time_control: TimeControl::of(game),
            speed: Speed::of(game),
            eco: eco(game)?.map(Cow::into_owned),
            opening: opening_name(game)?.map(Cow::into_owned),
            plies: game.plies()?,
            ending: Ending::of(game)?,
        })
    }
}

/// The last named position in a game's main line. A variant has none.
///
/// # Errors
/// The game is invalid.
pub fn opening_of(game: &RawGame<'_>) -> Result<Option<&'static Opening>, Error> {
    if game.is_variant() {
        return game.require_valid().map(|()| None);
    }
    Ok(Opening::last_of(&game.main_line()?.hashes))
}

#[inline]
pub(crate) fn player<'a>(game: &RawGame<'a>, side: Color) -> Cow<'a, str> {
    game.known_tag(Tags::PLAYERS[side]).unwrap_or("?".into())
}

/// The `Round` tag, unless it is a dash, as outside a tournament, or a number that counts no round.
pub(crate) fn round<'a>(game: &RawGame<'a>) -> Option<Cow<'a, str>> {
    let is_none = |round: &str| {
        round.trim() == "-"
            || round.trim().parse::<i128>().is_ok_and(|it| !(1..1_000_000).contains(&it))
    };
    game.known_tag("Round").filter(|round| !is_none(round))
}

/// The `ECO` tag or, without one, the code of the moves.
pub(super) fn eco<'a>(game: &RawGame<'a>) -> Result<Option<Cow<'a, str>>, Error> {
    match game.known_tag("ECO") {
        None => Ok(opening_of(game)?.map(|opening| opening.eco().into())),
        tagged => Ok(tagged),
    }
}

/// The `Opening` tag or, without one, the name of the moves.
pub(super) fn opening_name<'a>(game: &RawGame<'a>) -> Result<Option<Cow<'a, str>>, Error> {
    match game.known_tag("Opening") {
        None => Ok(opening_of(game)?.map(|opening| opening.name().into())),
        tagged => Ok(tagged),
    }
}
