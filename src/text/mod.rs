//! Users' text, on its way into a parser, a message or a terminal.

pub mod lines;
mod short;

use std::{borrow::Cow, error::Error, fmt};

pub(crate) use short::ShortText;

/// A text does not name a simple value, such as a square or a result. `Display` says what would.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseValueError {
    expected: &'static str,
}

impl ParseValueError {
    pub(crate) const fn expected(expected: &'static str) -> ParseValueError {
        ParseValueError { expected }
    }
}

impl fmt::Display for ParseValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.expected)
    }
}

impl Error for ParseValueError {}

/// Whether a word processor may have made this character out of a hyphen.
pub(crate) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// The start of a user's text for an error message, to be printed with `{:?}` so that it stays text.
#[must_use]
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let cut = text.chars().nth(LONGEST).map(|_| '…');
    text.chars().take(LONGEST).chain(cut).collect()
}

/// Whether a terminal would obey the character, or reorder a line for it.
#[must_use]
pub fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with a space for each character that [`steers`].
#[must_use]
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    if !is_plain && text.contains(steers) { text.replace(steers, " ").into() } else { text.into() }
}

/// As [`printable`], but the line feeds stay.
#[must_use]
pub fn printable_lines(text: &str) -> String {
    text.replace(|character| character != '\n' && steers(character), " ")
}

/// The letters that are wrong, missing, added or swapped in `word`, if it may be a slip for `known`:
/// they are few, or the two start alike.
#[cfg(feature = "scan")]
pub(crate) fn slips(word: &str, known: &str) -> Option<usize> {
    const TELLING_START: usize = 4;
    let slips = strsim::osa_distance(word, known);
    let [typed, meant] = [word, known].map(|it| it.chars().count());
    let most = (typed.min(meant) / 3).max(usize::from(typed > 1 && meant > 2));
    let shared = word.chars().zip(known.chars()).take_while(|(a, b)| a == b).count();
    (slips <= most || shared >= TELLING_START).then_some(slips)
}

/// The first of `names` that is most like `wanted`, in any case, if any is near enough to be meant.
///
/// ```
/// use tabiya::text::nearest;
///
/// assert_eq!(nearest("udno", ["draw", "undo"]), Some("undo"));
/// assert_eq!(nearest("hello", ["draw", "undo"]), None);
/// ```
#[cfg(feature = "scan")]
pub fn nearest<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = excerpt(wanted).to_lowercase();
    let near = |name: &'a str| Some((slips(&wanted, &name.to_lowercase())?, name));
    names.into_iter().filter_map(near).min_by_key(|it| it.0).map(|it| it.1)
}
