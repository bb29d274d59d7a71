//! The tags of a segment's games: for each name, its distinct values and which game has which.

use std::{hash::BuildHasher, io, ops::Range};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{
    bytes::{Cursor, Put},
    directory::{MOST_NAMES, SEGMENT_BYTES, Segment},
    error::{IndexError::Damaged, Result},
    store::{Column, Store, Writer},
};
use crate::pgn::{
    GameResult, MAX_GAME_BYTES, RawGame,
    input::{
        frame::{Frame, TagSpan, initial},
        location::Locator,
    },
};

const LONGEST_NAME: usize = 100;
/// More than a segment can hold before it is full, with one more game.
const MOST_COLUMN_BYTES: usize = SEGMENT_BYTES + 2 * MAX_GAME_BYTES;

/// Collects the tags of games.
#[derive(Default)]
pub(super) struct Dictionaries {
    all: Vec<Dictionary>,
    bytes: usize,
}

/// The distinct values of one tag, and which game has which.
#[derive(Default)]
struct Dictionary {
    name: String,
    /// The dictionaries that have this name in any case, this one included.
    namesakes: Vec<usize>,
    /// For each game so far, the number of its value from 1, or 0 for none.
    games: Vec<u16>,
    /// Each value after its length, in the order of their numbers.
    values: Vec<u8>,
    /// Each value's offset and number. Boxed keys would cost one more cache miss for each game.
    table: HashTable<(u32, u16)>,
    hasher: DefaultHashBuilder,
    /// Neighbouring games share many values, which then need no hashing.
    last: Option<(u32, u16)>,
}

impl Dictionaries {
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Adds names and values as they are written. Returns false if they cannot be stored, as
    /// for a repeated tag, whose order would be lost.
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
        self.all.push(Dictionary { name: name.to_owned(), namesakes, ..Dictionary::default() });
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
            bytes.extend(dictionary.values);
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
        let Dictionary { games, values, table, hasher, last, .. } = self;
        let stored = |start: u32| Cursor(&values[start as usize..]).string().unwrap_or_default();
        let is_same = |&(start, _): &(u32, u16)| stored(start) == value;
        let new = (values.len() as u32, table.len() as u16 + 1);
        let entry = last.filter(is_same).unwrap_or_else(|| {
            let rehash = |&(start, _): &(u32, u16)| hasher.hash_one(stored(start));
            *table.entry(hasher.hash_one(value), is_same, rehash).or_insert(new).get()
        });
        *last = Some(entry);
        games.resize(game, 0);
        games.push(entry.1);
        if entry != new {
            return 0;
        }
        values.string(value);
        2 * value.len() + 32
    }
}

/// Rebuilds a segment's games from some of their tags and their results, without moves, so that a
/// criterion is tested by the same code as on a game's text.
#[derive(Default)]
pub(super) struct Headers {
    /// Room for a result, and then each name and its column.
    text: Vec<u8>,
    columns: Vec<Values>,
    frame: Frame,
    locator: Locator,
}

/// Where one tag's name, its number for each game and its values are in the text.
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
        let mut headers = Headers { text: vec![b' '; "1/2-1/2".len()], ..Headers::default() };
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

    /// The number of a game's value, as a key for caching, unless several tags were read.
    #[inline]
    pub(super) fn sole_value(&self, game: usize) -> Option<usize> {
        match &self.columns[..] {
            [] => Some(0),
            [column] => Some(column.number(&self.text, game)),
            _ => None,
        }
    }

    /// For each tag that was read, the number of each game's value.
    pub(super) fn value_numbers(
        &self,
        games: usize,
    ) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        self.columns.iter().map(move |it| (0..games).map(|game| it.number(&self.text, game)))
    }

    pub(super) fn game(&mut self, game: usize, result: GameResult) -> RawGame<'_> {
        let Headers { text, columns, frame, locator } = self;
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
        RawGame::new(text, frame, locator)
    }
}
