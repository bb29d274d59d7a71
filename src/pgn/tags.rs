//! A game's tags.

use super::syntax::tag_text::read_name;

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

    /// Whether a `Result` tag says nothing, so that the token after the moves counts instead.
    pub(super) fn is_blank_result(tag: Option<&str>) -> bool {
        tag.is_none_or(|value| Tags::is_unknown(value) || value.trim() == "*")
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
