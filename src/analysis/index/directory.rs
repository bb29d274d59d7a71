//! What an index is of, and where its columns are.

use std::ops::Range;

use super::{
    bytes::{Cursor, Put},
    error::{IndexError::Damaged, Result},
    source::Version,
    store::Column,
    tags::MOST_NAMES,
};
use crate::{Language, pgn::input::location::Location, toolkit::Encoding};

/// So that a game's place in its segment, and one more, fit in 16 bits.
pub(super) const SEGMENT_GAMES: usize = u16::MAX as usize;

/// How bytes become games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reading {
    pub(super) language: Language,
    pub(super) encoding: Option<Encoding>,
}

#[derive(Debug)]
pub(super) struct Directory {
    pub(super) source: Version,
    pub(super) reading: Reading,
    /// Whether the file's bytes are its text, so that a game can be read from its offset.
    pub(super) is_verbatim: bool,
    /// Each encoding that a reader guesses, after how many games it says so.
    pub(super) guesses: Vec<(u64, Encoding)>,
    pub(super) segments: Vec<Segment>,
}

/// A run of games with columns of their own, which bounds the memory for writing and reading.
#[derive(Clone, Debug)]
pub(super) struct Segment {
    pub(super) games: usize,
    /// How many of them are irregular.
    pub(super) irregular: usize,
    /// Where the first game starts.
    pub(super) start: Location,
    pub(super) kinds: Column,
    pub(super) places: Column,
    pub(super) lines: Column,
    pub(super) moves: Column,
    pub(super) buckets: Column,
    pub(super) postings: Column,
    pub(super) tags: Vec<(String, Column)>,
}

impl Segment {
    pub(super) fn columns(&self) -> impl Iterator<Item = Column> {
        self.fixed_columns().into_iter().chain(self.tags.iter().map(|(_, column)| *column))
    }

    pub(super) fn columns_mut(&mut self) -> impl Iterator<Item = &mut Column> {
        let Segment { kinds, places, lines, moves, buckets, postings, tags, .. } = self;
        let tags = tags.iter_mut().map(|(_, column)| column);
        [kinds, places, lines, moves, buckets, postings].into_iter().chain(tags)
    }

    fn fixed_columns(&self) -> [Column; 6] {
        [self.kinds, self.places, self.lines, self.moves, self.buckets, self.postings]
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        let Location { offset, line, column } = self.start;
        for number in [self.games as u64, self.irregular as u64, offset, line, column] {
            bytes.number(number);
        }
        self.fixed_columns().into_iter().for_each(|column| column.write(bytes));
        bytes.number(self.tags.len() as u64);
        for (name, column) in &self.tags {
            bytes.string(name.as_bytes());
            column.write(bytes);
        }
    }

    fn read(from: &mut Cursor<'_>) -> Result<Segment> {
        let count = |from: &mut Cursor<'_>| from.number().map(|it| it & u64::MAX >> 2);
        Ok(Segment {
            games: from.up_to(SEGMENT_GAMES)?,
            irregular: from.up_to(SEGMENT_GAMES)?,
            start: Location { offset: count(from)?, line: count(from)?, column: count(from)? },
            kinds: Column::read(from)?,
            places: Column::read(from)?,
            lines: Column::read(from)?,
            moves: Column::read(from)?,
            buckets: Column::read(from)?,
            postings: Column::read(from)?,
            tags: from.list(MOST_NAMES, |from| Ok((from.text()?, Column::read(from)?)))?,
        })
    }
}

impl Directory {
    pub(super) fn games(&self) -> u64 {
        self.segments.iter().map(|segment| segment.games as u64).sum()
    }

    /// The games of each segment, counted from 0 through the file.
    pub(super) fn ranges(&self) -> impl Iterator<Item = Range<u64>> {
        self.segments.iter().scan(0, |end, segment| {
            let start = std::mem::replace(end, *end + segment.games as u64);
            Some(start..*end)
        })
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let (mut bytes, Version { length, digest, stamp }) = (Vec::new(), self.source);
        for number in [length, digest, stamp.unwrap_or(0), self.is_verbatim.into()] {
            bytes.number(number);
        }
        bytes.string(self.reading.language.to_string().as_bytes());
        bytes.string(self.reading.encoding.map_or(String::new(), |it| it.to_string()).as_bytes());
        bytes.number(self.guesses.len() as u64);
        for (games, encoding) in &self.guesses {
            bytes.number(*games);
            bytes.string(encoding.to_string().as_bytes());
        }
        bytes.number(self.segments.len() as u64);
        self.segments.iter().for_each(|segment| segment.write(&mut bytes));
        bytes
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Directory> {
        let from = &mut Cursor(bytes);
        let (length, digest, stamp) = (from.number()?, from.number()?, from.number()?);
        Ok(Directory {
            source: Version { length, digest, stamp: Some(stamp).filter(|&stamp| stamp != 0) },
            is_verbatim: from.number()? != 0,
            reading: Reading {
                language: from.text()?.parse().map_err(|_| Damaged)?,
                encoding: from.text()?.parse().ok(),
            },
            guesses: from.list(usize::MAX, |it| {
                Ok((it.number()?, it.text()?.parse().map_err(|_| Damaged)?))
            })?,
            segments: from.list(usize::MAX, Segment::read)?,
        })
    }
}
