//! The names and values of tags as text, in their standard spellings.

use std::{borrow::Cow, str::FromStr};

use super::{
    characters::{Markup, is_printable, prose},
    token::{Token, token},
};
use crate::{ParseValueError, pgn::GameResult};

/// The seven tags that every exported game has, in order, with what stands for "unknown".
pub(crate) const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

#[rustfmt::skip]
const WELL_KNOWN: [&str; 49] = [
    "Event", "Site", "Date", "Round", "White", "Black", "Result", "WhiteElo", "BlackElo", "ECO",
    "Opening", "Variation", "TimeControl", "Termination", "UTCDate", "UTCTime", "WhiteTitle",
    "BlackTitle", "WhiteRatingDiff", "BlackRatingDiff", "WhiteFideId", "BlackFideId", "EventDate",
    "FEN", "SetUp", "Variant", "Annotator", "PlyCount", "SubVariation", "Time", "Mode", "Board",
    "Section", "Stage", "EventSponsor", "EventType", "NIC", "WhiteTeam", "BlackTeam", "WhiteType",
    "BlackType", "WhiteUSCF", "BlackUSCF", "WhiteNA", "BlackNA", "WhiteClock", "BlackClock",
    "Source", "SourceDate",
];

/// The standard spelling of a well-known name in any case.
#[inline]
pub(crate) fn standard_name(name: &[u8]) -> Option<&'static str> {
    WELL_KNOWN.into_iter().find(|known| known.as_bytes().eq_ignore_ascii_case(name))
}

pub(crate) fn read_name(name: &[u8]) -> Cow<'_, str> {
    standard_name(name).map_or_else(|| String::from_utf8_lossy(name), Cow::from)
}

/// The value without its escapes and markup. A result is given its standard spelling.
pub(crate) fn read_value<'a>(name: &[u8], value: &'a [u8], markup: Markup) -> Cow<'a, str> {
    let text = if !markup.html && is_printable(value) && !value.contains(&b'\\') {
        String::from_utf8_lossy(value)
    } else {
        let mut characters = prose(value, markup).peekable();
        let unescaped = std::iter::from_fn(|| {
            let next = characters.next()?;
            characters.next_if(|it| next == '\\' && matches!(it, '\\' | '"')).or(Some(next))
        });
        unescaped.collect::<String>().into()
    };
    let result = name.eq_ignore_ascii_case(b"Result").then(|| GameResult::from_text(&text));
    result.flatten().map_or(text, |result| result.as_str().into())
}

impl GameResult {
    pub(in crate::pgn) fn from_text(text: &str) -> Option<GameResult> {
        match token(text.trim().as_bytes()) {
            ([], Token::Result(result)) => Some(result),
            _ => None,
        }
    }
}

/// Any spelling that a PGN file may use, such as `1-0`, `½–½` or `0:1`.
impl FromStr for GameResult {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<GameResult, ParseValueError> {
        GameResult::from_text(text).ok_or(ParseValueError::expected("1-0, 0-1, 1/2-1/2 or *"))
    }
}
