//! The names and values of tags as text, in their standard spellings.

use std::{borrow::Cow, str::FromStr};

use super::{
    characters::{Markup, prose},
    token::{Token, token},
};
use crate::{Color, ParseValueError, pgn::GameResult};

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
pub(crate) static WELL_KNOWN: [&str; 49] = [
    "Event", "Site", "Date", "Round", "White", "Black", "Result", "WhiteElo", "BlackElo", "ECO",
    "Opening", "Variation", "TimeControl", "Termination", "UTCDate", "UTCTime", "WhiteTitle",
    "BlackTitle", "WhiteRatingDiff", "BlackRatingDiff", "WhiteFideId", "BlackFideId", "EventDate",
    "FEN", "SetUp", "Variant", "Annotator", "PlyCount", "SubVariation", "Time", "Mode", "Board",
    "Section", "Stage", "EventSponsor", "EventType", "NIC", "WhiteTeam", "BlackTeam", "WhiteType",
    "BlackType", "WhiteUSCF", "BlackUSCF", "WhiteNA", "BlackNA", "WhiteClock", "BlackClock",
    "Source", "SourceDate",
];

/// The place in [`WELL_KNOWN`] of a name in any case.
#[inline]
pub(crate) fn well_known(name: &[u8]) -> Option<usize> {
    /// For each length, and for each last letter, a bit for each name that has it.
    static FITTING: [[u64; 32]; 2] = {
        let (mut fitting, mut place) = ([[0; 32]; 2], 0);
        while place < WELL_KNOWN.len() {
            let name = WELL_KNOWN[place].as_bytes();
            fitting[0][name.len()] |= 1 << place;
            fitting[1][name[name.len() - 1] as usize % 32] |= 1 << place;
            place += 1;
        }
        fitting
    };
    let mut places = FITTING[0].get(name.len())? & FITTING[1][usize::from(name.last()? % 32)];
    loop {
        let place = places.trailing_zeros() as usize;
        // These names have only letters, whose case is one bit.
        if WELL_KNOWN.get(place)?.bytes().zip(name).all(|(a, b)| (a ^ b) & !0x20 == 0) {
            return Some(place);
        }
        places &= places - 1;
    }
}

/// The standard spelling of a well-known name in any case.
#[inline]
pub(crate) fn standard_name(name: &[u8]) -> Option<&'static str> {
    well_known(name).map(|place| WELL_KNOWN[place])
}

#[inline]
pub(crate) fn read_name(name: &[u8]) -> Cow<'_, str> {
    standard_name(name).map_or_else(|| String::from_utf8_lossy(name), Cow::from)
}

/// A value without its escapes and markup.
pub(crate) fn unescape(value: &[u8], markup: Markup) -> String {
    let mut characters = prose(value, markup).peekable();
    let unescaped = std::iter::from_fn(|| {
        let next = characters.next()?;
        characters.next_if(|it| next == '\\' && matches!(it, '\\' | '"')).or(Some(next))
    });
    unescaped.collect()
}

impl GameResult {
    #[inline]
    pub(in crate::pgn) fn from_text(text: &str) -> Option<GameResult> {
        match text {
            "1-0" => Some(GameResult::Win(Color::White)),
            "0-1" => Some(GameResult::Win(Color::Black)),
            "1/2-1/2" => Some(GameResult::Draw),
            _ => match token(text.trim().as_bytes()) {
                ([], Token::Result(result)) => Some(result),
                _ => None,
            },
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
