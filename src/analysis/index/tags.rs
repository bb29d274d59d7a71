//! The tags of a segment's games: for each name, its distinct values and which game has which.

use std::{io, ops::Range};

use super::{
    bytes::{Cursor, Put},
    directory::Segment,
    error::{IndexError::Damaged, Result},
    numbering::Numbering,
    store::{Column, Store, Writer},
};
use crate::{
    Language,
    pgn::{
        GameResult, MAX_GAME_BYTES, RawGame,
        input::{
            frame::{Frame, TagSpan, initial},
            location::Locator,
        },
    },
};

/// A game that would bring a segment more names is irregular.
pub(super) const MOST_NAMES: usize = 200;
const LONGEST_NAME: usize = 100;
/// More than a segment can hold before it is full, with one more game.
const MOST_COLUMN_BYTES: usize = super::build::SEGMENT_BYTES + 2 * MAX_GAME_BYTES;

/// Collects the tags of games.
#[derive(Default)]
pub(super) struct Dictionaries {
    all: Vec<Dictionary>,
    bytes: usize,
}

struct Dictionary {
    name: String,
    /// Those of the dictionaries with this name in any case, this one included.
    namesakes: Vec<usize>,
    /// For each game so far, the number of its value from 1, or 0 for none.
    games: Vec<u16>,
    values: Numbering,
}

impl Dictionaries {
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Adds names and values as they are written. Returns whether they can be told back, which
    /// a repeated tag cannot, since order is not kept.
    pub(super) fn add<'a>(
        &mut self,
        game: usize,
        tags: impl Iterator<Item = (&'a [u8], &'a [u8])>,
    ) -> bool {
        let mut likely = 0;
        for (name, value) in tags {
            let Some(found) = self.find(name, likely) else { return false };
            if self.all[found].namesakes.iter().any(|&it| self.all[it].games.len() > game) {
                return false;
            }
            self.bytes += self.all[found].add(game, value);
            likely = found + 1;
        }
        true
    }

    fn find(&mut self, name: &[u8], likely: usize) -> Option<usize> {
        let count = self.all.len();
        let is_named = |&it: &usize| self.all[it].name.as_bytes() == name;
        if let Some(found) = (likely..count).chain(0..likely).find(is_named) {
            return Some(found);
        }
        let fits = |name: &&str| count < MOST_NAMES && name.len() <= LONGEST_NAME;
        let (name, mut namesakes) = (str::from_utf8(name).ok().filter(fits)?, vec![count]);
        for (number, other) in self.all.iter_mut().enumerate() {
            if other.name.eq_ignore_ascii_case(name) {
                other.namesakes.push(count);
                namesakes.push(number);
            }
        }
        let (name, (games, values)) = (name.to_owned(), Default::default());
        self.all.push(Dictionary { name, namesakes, games, values });
        Some(count)
    }

    /// Writes a compressed column for each name, and starts afresh.
    pub(super) fn write(
        &mut self,
        games: usize,
        writer: &mut Writer,
    ) -> io::Result<Vec<(String, Column)>> {
        let write = |dictionary: Dictionary| {
            let mut bytes: Vec<u8> =
                dictionary.games.iter().flat_map(|it| it.to_le_bytes()).collect();
            bytes.resize(2 * games, 0);
            bytes.extend(dictionary.values.bytes);
            let mut column = Vec::new();
            column.number(bytes.len() as u64);
            column.extend(zstd::bulk::compress(&bytes, 1)?);
            Ok((dictionary.name, writer.column(&column)?))
        };
        std::mem::take(self).all.into_iter().map(write).collect()
    }
}

impl Dictionary {
    /// Returns about how much more memory is taken.
    fn add(&mut self, game: usize, value: &[u8]) -> usize {
        let before = self.values.bytes.len();
        self.games.resize(game, 0);
        self.games.push(self.values.number_of(value));
        match self.values.bytes.len() - before {
            0 => 0,
            added => 2 * added + 32,
        }
    }
}

/// Stands in for a segment's games, with some of their tags and their results but no moves.
///
/// So a question about tags is answered by the very code that answers it for a game's text.
pub(super) struct Headers {
    /// Room for a result, and then each name and its column.
    text: Vec<u8>,
    columns: Vec<Values>,
    frame: Frame,
    locator: Locator,
}

/// Ranges of the text.
struct Values {
    name: Range<usize>,
    games: usize,
    values: Vec<Range<usize>>,
}

impl Values {
    fn number(&self, text: &[u8], game: usize) -> usize {
        let at = self.games + 2 * game;
        u16::from_le_bytes([text[at], text[at + 1]]).into()
    }
}

impl Headers {
    /// Reads the tags of these names, in any case.
    pub(super) fn read(store: &Store, segment: &Segment, names: &[&str]) -> Result<Headers> {
        let mut headers = Headers::new();
        let text = &mut headers.text;
        for (name, column) in &segment.tags {
            if !names.iter().any(|it| it.eq_ignore_ascii_case(name)) {
                continue;
            }
            let stored = store.read_all(*column)?;
            let mut stored = Cursor(&stored);
            let length = stored.up_to(MOST_COLUMN_BYTES)?;
            let bytes = zstd::bulk::decompress(stored.0, length).map_err(|_| Damaged)?;
            let mut rest = Cursor(bytes.get(2 * segment.games..).ok_or(Damaged)?);
            let (games, mut values) = (text.len() + name.len(), Vec::new());
            while !rest.0.is_empty() && values.len() < segment.games {
                let (length, end) = (rest.string()?.len(), games + bytes.len() - rest.0.len());
                values.push(end - length..end);
            }
            headers.columns.push(Values { name: text.len()..games, games, values });
            text.extend(name.as_bytes());
            text.extend(bytes);
        }
        Ok(headers)
    }

    /// A game that has every name of the segment, each with an empty value.
    pub(super) fn show_names(segment: &Segment, visit: impl FnOnce(&RawGame<'_>)) {
        let mut headers = Headers::new();
        for (name, _) in &segment.tags {
            let start = headers.text.len();
            headers.text.extend(name.as_bytes());
            headers.frame.tags.push(TagSpan { name: start..headers.text.len(), value: 0..0 });
        }
        headers.frame.initials = u32::MAX;
        visit(&headers.raw());
    }

    fn new() -> Headers {
        let (columns, frame, locator) = Default::default();
        Headers { text: vec![b' '; "1/2-1/2".len()], columns, frame, locator }
    }

    fn raw(&self) -> RawGame<'_> {
        let Headers { text, frame, locator, .. } = self;
        RawGame { text, frame, locator, language: Language::English }
    }

    /// A number that is the same for games with the same tags, where there is at most one.
    #[inline]
    pub(super) fn sole_value(&self, game: usize) -> Option<usize> {
        match &self.columns[..] {
            [] => Some(0),
            [column] => Some(column.number(&self.text, game)),
            _ => None,
        }
    }

    pub(super) fn game(&mut self, game: usize, result: GameResult) -> RawGame<'_> {
        let Headers { text, columns, frame, .. } = self;
        frame.tags.clear();
        frame.initials = 0;
        for column in columns {
            if let Some(value) = column.values.get(column.number(text, game).wrapping_sub(1)) {
                frame.tags.push(TagSpan { name: column.name.clone(), value: value.clone() });
                frame.initials |= initial(&text[column.name.clone()]);
            }
        }
        frame.movetext = 0..result.as_str().len();
        text[frame.movetext.clone()].copy_from_slice(result.as_str().as_bytes());
        self.raw()
    }
}
