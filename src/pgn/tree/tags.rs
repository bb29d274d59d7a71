//! A game's tags, and their standard spellings.

use std::borrow::Cow;

use crate::pgn::{
    GameResult,
    syntax::characters::{Markup, is_printable, prose},
};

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

/// Tag pairs in the order in which they were added. Names match in any case.
///
/// ```
/// use tabiya::pgn::Tags;
///
/// let mut tags = Tags::default();
/// tags.set("white", "Ada");
/// assert_eq!(tags.iter().collect::<Vec<_>>(), [("White", "Ada")]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The tags that name the players.
    pub const PLAYERS: crate::ByColor<&str> = crate::ByColor::new("White", "Black");

    /// The value of a tag. If a file repeats a name, this is the last.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|(it, _)| it.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    /// [`Tags::get`], unless the value only says that it is [unknown](Tags::is_unknown).
    #[must_use]
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !Tags::is_unknown(value))
    }

    /// Whether a value says nothing: it is empty, or is question marks such as `?` or `????.??.??`.
    ///
    /// A `-` is known: it says that the tag does not apply, as in a game without a time control.
    #[must_use]
    pub fn is_unknown(value: &str) -> bool {
        let value = value.trim();
        value.is_empty()
            || value.starts_with('?') && value.bytes().all(|it| b"?.-/:, ".contains(&it))
    }

    /// Adds a tag, or replaces its value.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.0.iter_mut().rfind(|(it, _)| it.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.into(),
            None => self.0.push((read_name(name.as_bytes()).into(), value.into())),
        }
    }

    /// Removes a tag, and returns its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        let removed = self.0.extract_if(.., |(it, _)| it.eq_ignore_ascii_case(name));
        removed.last().map(|(_, value)| value)
    }

    /// The number of tags.
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is no tag.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The names and values.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (&**name, &**value))
    }
}

/// Unlike [`Tags::set`], this keeps repeated names, as a file has them.
impl<N: AsRef<str>, V: Into<String>> Extend<(N, V)> for Tags {
    fn extend<I: IntoIterator<Item = (N, V)>>(&mut self, pairs: I) {
        let owned =
            |(name, value): (N, V)| (read_name(name.as_ref().as_bytes()).into(), value.into());
        self.0.extend(pairs.into_iter().map(owned));
    }
}

impl<N: AsRef<str>, V: Into<String>> FromIterator<(N, V)> for Tags {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Tags {
        let mut tags = Tags::default();
        tags.extend(pairs);
        tags
    }
}
