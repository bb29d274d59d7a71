//! What an index is of, and where its columns are.

use std::ops::Range;

use super::{
    bytes::{Cursor, Put},
    error::{IndexError::Damaged, Result},
    source::Fingerprint,
    store::Column,
};
use crate::{
    Language,
    pgn::input::location::Location,
    toolkit::{Encoding, Pipeline},
};

/// So that a game's place in its segment, and one more, fit in 16 bits.
pub(super) const SEGMENT_GAMES: usize = u16::MAX as usize;
/// A segment is written once its games take so much memory.
pub(super) const SEGMENT_BYTES: usize = 32 << 20;
/// A game that would bring a segment more tag names is irregular.
pub(super) const MOST_NAMES: usize = 200;

/// How bytes become games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Settings {
    pub(super) language: Language,
    pub(super) encoding: Option<Encoding>,
}

impl Settings {
    pub(super) fn of(pipeline: &Pipeline) -> Settings {
        Settings { language: pipeline.language, encoding: pipeline.encoding }
    }
}

#[derive(Debug)]
pub(super) struct Directory {
    pub(super) source: Fingerprint,
    pub(super) settings: Settings,
    /// Whether the file's bytes are its text, so that a game can be read from its offset.
    pub(super) is_verbatim: bool,
    /// The encoding that a reader guesses, with the number of games before it does.
    pub(super) guess: Option<(u64, Encoding)>,
    pub(super) segments: Vec<Segment>,
}

/// A run of games with columns of their own, which bounds the memory for writing and settings.
#[derive(Clone, Debug)]
pub(super) struct Segment {
    pub(super) games: usize,
    /// How many of them are irregular.
    pub(super) irregular: usize,
    /// Where the first game starts.
    pub(super) start: Location,
    pub(super) flags: Column,
    pub(super) places: Column,
    pub(super) lines: Column,
    pub(super) moves: Column,
    pub(super) buckets: Column,
    pub(super) postings: Column,
    /// The games that have variations, two bytes each.
    pub(super) variations: Column,
    pub(super) tags: Vec<(String, Column)>,
}

impl Segment {
    pub(super) fn columns_mut(&mut self) -> impl Iterator<Item = &mut Column> {
        let Segment { flags, places, lines, moves, buckets, postings, variations, tags, .. } = self;
        let tags = tags.iter_mut().map(|(_, column)| column);
        [flags, places, lines, moves, buckets, postings, variations].into_iter().chain(tags)
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        let Location { offset, line, column } = self.start;
        for number in [self.games as u64, self.irregular as u64, offset, line, column] {
            bytes.number(number);
        }
        for column in [
            self.flags,
            self.places,
            self.lines,
            self.moves,
            self.buckets,
            self.postings,
            self.variations,
        ] {
            column.write(bytes);
        }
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
            flags: Column::read(from)?,
            places: Column::read(from)?,
            lines: Column::read(from)?,
            moves: Column::read(from)?,
            buckets: Column::read(from)?,
            postings: Column::read(from)?,
            variations: Column::read(from)?,
            tags: from.list(MOST_NAMES, |from| Ok((from.text()?, Column::read(from)?)))?,
        })
    }
}

impl Directory {
    pub(super) fn games(&self) -> u64 {
        self.segments.iter().map(|segment| segment.games as u64).sum()
    }

    /// Each segment after its games, which are counted from 0 through the file.
    pub(super) fn numbered_segments(&self) -> impl Iterator<Item = (Range<u64>, &Segment)> {
        self.segments.iter().scan(0, |end, segment| {
            let start = std::mem::replace(end, *end + segment.games as u64);
            Some((start..*end, segment))
        })
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let (mut bytes, Fingerprint { length, digest, stamp }) = (Vec::new(), self.source);
        for number in [length, digest, stamp, self.is_verbatim.into()] {
            bytes.number(number);
        }
        bytes.string(self.settings.language.to_string().as_bytes());
        bytes.string(self.settings.encoding.map_or(String::new(), |it| it.to_string()).as_bytes());
        bytes.number(self.guess.is_some().into());
        if let Some((games, encoding)) = &self.guess {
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
            source: Fingerprint { length, digest, stamp },
            is_verbatim: from.number()? != 0,
            settings: Settings {
                language: from.text()?.parse().map_err(|_| Damaged)?,
                encoding: from.text()?.parse().ok(),
            },
            guess: from
                .list(1, |it| Ok((it.number()?, it.text()?.parse().map_err(|_| Damaged)?)))?
                .pop(),
            segments: from.list(usize::MAX, Segment::read)?,
        })
    }
}
