//! A game's tags.

use std::{borrow::Cow, fmt, ops::Range};

use super::syntax::tag_text::standard_name;

/// Tag pairs in the order in which they were added. Names match in any case.
///
/// ```
/// use tabiya::pgn::Tags;
///
/// let mut tags = Tags::default();
/// tags.set("white", "Ada");
/// assert_eq!(tags.iter().collect::<Vec<_>>(), [("White", "Ada")]);
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Tags {
    /// Each name, and where its value ends.
    names: Vec<(Cow<'static, str>, usize)>,
    /// One after another, since allocating each would cost more than reading a short game.
    values: String,
}

impl Tags {
    /// The tags that name the players.
    pub const PLAYERS: crate::ByColor<&str> = crate::ByColor::new("White", "Black");

    /// The value of a tag. If a file repeats a name, this is the last.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&str> {
        self.place_of(name).map(|place| &self.values[self.span(place)])
    }

    /// [`Tags::get`], unless the value only says that it is [unknown](Tags::is_unknown).
    #[must_use]
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !Tags::is_unknown(value))
    }

    /// Whether a value says nothing: it is empty, or is question marks such as `?` or `????.??.??`.
    ///
    /// A `-` is known: it says that the tag does not apply, as in a game without a time control.
    #[inline]
    #[must_use]
    pub fn is_unknown(value: &str) -> bool {
        if value
            .as_bytes()
            .first()
            .is_some_and(|&first| (b'!'..=b'~').contains(&first) & (first != b'?'))
        {
            return false;
        }
        let value = value.trim();
        value.is_empty()
            || value.starts_with('?') && value.bytes().all(|it| b"?.-/:, ".contains(&it))
    }

    /// Whether a `Result` tag says nothing, so that the token after the moves counts instead.
    pub(super) fn is_blank_result(tag: Option<&str>) -> bool {
        tag.is_none_or(|value| Tags::is_unknown(value) || value.trim() == "*")
    }

    /// Adds a tag, or replaces its value.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.place_of(name) {
            Some(place) => self.replace(place, &value.into()),
            None => self.push(name, &value.into()),
        }
    }

    /// Removes a tag, and returns its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        let removed = self.get(name)?.to_owned();
        *self = self.iter().filter(|(it, _)| !it.eq_ignore_ascii_case(name)).collect();
        Some(removed)
    }

    /// The number of tags.
    #[must_use]
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether there is no tag.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// The names and values.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let names = self.names.iter().enumerate();
        names.map(|(place, (name, _))| (&**name, &self.values[self.span(place)]))
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.names.iter().rposition(|(it, _)| it.eq_ignore_ascii_case(name))
    }

    fn span(&self, place: usize) -> Range<usize> {
        place.checked_sub(1).map_or(0, |before| self.names[before].1)..self.names[place].1
    }

    fn push(&mut self, name: &str, value: &str) {
        self.values.push_str(value);
        self.names.push((kept_name(name.as_bytes()), self.values.len()));
    }

    fn replace(&mut self, place: usize, value: &str) {
        let old = self.span(place);
        self.names[place..].iter_mut().for_each(|(_, end)| *end = *end - old.len() + value.len());
        self.values.replace_range(old, value);
    }

    /// From the names as a file spells them, and values of about so many `bytes` in all.
    pub(super) fn read<'a>(
        pairs: impl Iterator<Item = (&'a [u8], Cow<'a, str>)>,
        bytes: usize,
    ) -> Tags {
        let mut values = String::with_capacity(bytes);
        let names = pairs.map(|(name, value)| {
            values.push_str(&value);
            (kept_name(name), values.len())
        });
        Tags { names: names.collect(), values }
    }
}

#[inline(always)]
fn kept_name(name: &[u8]) -> Cow<'static, str> {
    standard_name(name).map_or_else(|| String::from_utf8_lossy(name).into_owned().into(), Cow::from)
}

impl fmt::Debug for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// Unlike [`Tags::set`], this keeps repeated names, as a file has them.
impl<N: AsRef<str>, V: Into<String>> Extend<(N, V)> for Tags {
    fn extend<I: IntoIterator<Item = (N, V)>>(&mut self, pairs: I) {
        pairs.into_iter().for_each(|(name, value)| self.push(name.as_ref(), &value.into()));
    }
}

impl<N: AsRef<str>, V: Into<String>> FromIterator<(N, V)> for Tags {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Tags {
        let mut tags = Tags::default();
        tags.extend(pairs);
        tags
    }
}
