//! Changes a game's tags in its text, without reading its moves.

use std::{borrow::Cow, ops::Range};

use super::header::{roster_index, write_tag};
use crate::pgn::{
    RawGame,
    input::{
        frame::{Frame, TagSpan, span},
        location::Locator,
    },
    syntax::{tag_syntax::loose_tag, token::token_in},
};

/// A game's tags, each of which remembers where it stood.
#[derive(Clone, PartialEq)]
pub(crate) struct Header<'a>(pub(crate) Vec<HeaderTag<'a>>);

#[derive(Clone, PartialEq)]
pub(crate) struct HeaderTag<'a> {
    pub(crate) name: Cow<'a, str>,
    pub(crate) value: Cow<'a, str>,
    source: Option<usize>,
}

impl<'a> Header<'a> {
    pub(crate) fn of(game: &RawGame<'a>) -> Header<'a> {
        let tag = |(place, (name, value))| HeaderTag { name, value, source: Some(place) };
        Header(game.tags().enumerate().map(tag).collect())
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|it| it.name.eq_ignore_ascii_case(name)).map(|it| &*it.value)
    }

    #[cfg(feature = "scan")]
    pub(crate) fn remove(&mut self, name: &str) {
        self.0.retain(|it| !it.name.eq_ignore_ascii_case(name));
    }

    /// A new tag goes to its place among the first seven, or else last.
    pub(crate) fn set(&mut self, name: Cow<'a, str>, value: Cow<'a, str>) {
        if let Some(tag) = self.0.iter_mut().rfind(|it| it.name.eq_ignore_ascii_case(&name)) {
            tag.value = value;
            return;
        }
        let later = self.0.iter().position(|it| roster_index(&it.name) > roster_index(&name));
        self.0.insert(later.unwrap_or(self.0.len()), HeaderTag { name, value, source: None });
    }
}

impl RawGame<'_> {
    /// Gives `read` the game with the tags of `new` in place of its `old` ones, if they read back.
    /// A new result also replaces the one after the moves. All else stays as it was written.
    pub(crate) fn with_header<T>(
        &self,
        old: &Header<'_>,
        new: &Header<'_>,
        line_end: &str,
        read: impl FnOnce(&RawGame<'_>) -> T,
    ) -> Option<T> {
        let spans: Vec<_> =
            self.frame.tags.iter().map(|it| self.span_of(it)).collect::<Option<_>>()?;
        let (line_end, end) = (line_end.as_bytes(), self.frame.start + self.bytes().len());
        let gap = |place: usize| {
            let start = place.checked_sub(1).map_or(self.frame.start, |before| spans[before].end);
            self.text.get(start..spans.get(place).map_or(end, |it| it.start)).unwrap_or_default()
        };
        let (mut text, mut passed) = (Vec::with_capacity(self.bytes().len() + 64), 0);
        // Comments may stand among the tags, and outlast the one that they stood before.
        let mut pass_to = |text: &mut Vec<u8>, place: usize| {
            let notes = (passed..place).map(gap).filter(|it| !it.trim_ascii().is_empty());
            notes.for_each(|it| text.extend(it.trim_ascii_end()));
            passed = place + 1;
        };
        for tag in &new.0 {
            tag.source.inspect(|&place| pass_to(&mut text, place));
            let before = tag.source.map(gap).filter(|it| !it.is_empty() || tag.source != Some(0));
            text.extend(before.unwrap_or(line_end));
            if let Some(place) = tag.source.filter(|&place| old.0[place] == *tag) {
                text.extend(&self.text[spans[place].clone()]);
                continue;
            }
            let named_so = tag.source.filter(|&place| old.0[place].name == tag.name);
            let written = named_so.map(|place| &self.text[self.frame.tags[place].name.clone()]);
            write_tag(
                &mut text,
                &written.map_or(tag.name.clone(), String::from_utf8_lossy),
                &tag.value,
            );
            text.pop();
        }
        pass_to(&mut text, spans.len());
        text.extend(line_end.repeat(if spans.is_empty() { 2 } else { 0 }));
        let moves = gap(spans.len());
        let result = new.get("Result").filter(|&it| Some(it) != old.get("Result"));
        match result.and_then(|result| Some((result, self.result_token()?.0))) {
            Some((result, here)) => {
                let after = span(self.text, token_in(here, self.language).0).start;
                text.extend(&self.text[end - moves.len()..span(self.text, here).start]);
                text.extend([result.as_bytes(), &self.text[after.min(end)..end]].concat());
            }
            None => text.extend(moves),
        }
        text.extend(line_end);

        let mut frame = Frame::default();
        let is_one_game = frame.find(&text, 0) && frame.movetext.end >= text.trim_ascii_end().len();
        let locator = Locator::default();
        let game = RawGame::new(&text, &frame, &locator).in_language(self.language);
        let is_same = |((name, value), tag): ((Cow<'_, str>, Cow<'_, str>), &HeaderTag<'_>)| {
            name.eq_ignore_ascii_case(&tag.name)
                && (value == tag.value || value.split_whitespace().eq(tag.value.split_whitespace()))
        };
        (is_one_game
            && frame.markup == self.frame.markup
            && frame.tags.len() == new.0.len()
            && game.tags().zip(&new.0).all(is_same))
        .then(|| read(&game))
    }

    /// That of the game's first line.
    #[cfg(feature = "toolkit")]
    pub(crate) fn line_end(&self) -> &'static str {
        let first = memchr::memchr(b'\n', self.bytes()).map(|end| &self.bytes()[..end]);
        if first.is_some_and(|line| line.ends_with(b"\r")) { "\r\n" } else { "\n" }
    }

    /// A tag from bracket to bracket.
    fn span_of(&self, tag: &TagSpan) -> Option<Range<usize>> {
        let start =
            self.frame.start + memchr::memrchr(b'[', &self.text[self.frame.start..tag.name.start])?;
        if self.text[tag.value.end..].starts_with(b"\"]") {
            return Some(start..tag.value.end + 2);
        }
        let (rest, _) = loose_tag(&self.text[start..]).ok()?;
        Some(start..self.text.len() - rest.len())
    }
}
