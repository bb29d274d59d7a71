//! Where each game is in the text.
//!
//! A segment's places are stored in blocks, so that one game is found without decoding them all.
//! The column starts with a table that gives each block's byte and its first game's offset.

use xxhash_rust::xxh3::xxh3_64;

use super::{
    bytes::{Cursor, Put},
    directory::Directory,
    error::{IndexError::Damaged, Result},
    store::Store,
};
use crate::pgn::{MAX_GAME_BYTES, RawGame, input::location::Location};

const BLOCK_GAMES: usize = 256;
const ROW_BYTES: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub(super) start: Location,
    length: u32,
    /// Of the game's text, so that a file which is overwritten during a run is noticed.
    checksum: u32,
}

impl Place {
    pub(super) fn of(game: &RawGame<'_>) -> Place {
        let start = game.locator.locate(game.text, game.frame.start, game.frame.start);
        Place { start, length: game.bytes().len() as u32, checksum: xxh3_64(game.bytes()) as u32 }
    }

    /// The same place, if the text in which it was found starts at `base`.
    pub(super) fn after(self, base: Location) -> Place {
        let Location { offset, line, column } = self.start;
        let column = if line == 1 { base.column + column - 1 } else { column };
        let start = Location { offset: base.offset + offset, line: base.line + line - 1, column };
        Place { start, ..self }
    }

    pub(super) fn end(self) -> u64 {
        self.start.offset + u64::from(self.length)
    }

    pub(super) fn is_start_of(self, text: &[u8]) -> bool {
        text.get(..self.length as usize).is_some_and(|game| xxh3_64(game) as u32 == self.checksum)
    }
}

/// Within a block, offsets and lines are stored as steps from the game before.
pub(super) fn to_bytes(places: &[Place]) -> Vec<u8> {
    let table_bytes = ROW_BYTES * (places.len().div_ceil(BLOCK_GAMES) + 1);
    let (mut table, mut blocks) = (Vec::new(), Vec::new());
    for block in places.chunks(BLOCK_GAMES).chain([&[][..]]) {
        let (mut offset, mut line) = (block.first().map_or(0, |it| it.start.offset), 0);
        table.extend(((table_bytes + blocks.len()) as u32).to_le_bytes());
        table.extend(offset.to_le_bytes());
        for place @ Place { start, length, checksum } in block {
            let steps = [start.offset - offset, start.line - line, start.column, (*length).into()];
            steps.into_iter().for_each(|number| blocks.number(number));
            blocks.extend(checksum.to_le_bytes());
            (offset, line) = (place.end(), start.line);
        }
    }
    [table, blocks].concat()
}

/// Looks places up, and caches the last block.
#[derive(Default)]
pub(super) struct Places {
    /// The block's first game, counted from 0 through the file.
    first: u64,
    games: Vec<Place>,
    /// Where the next block's first game starts.
    end: u64,
    buffer: Vec<u8>,
}

impl Places {
    /// The place of a game, counted from 0, and the offset of the game after it.
    pub(super) fn get(
        &mut self,
        store: &Store,
        directory: &Directory,
        game: u64,
    ) -> Result<(Place, u64)> {
        if !(self.first..self.first + self.games.len() as u64).contains(&game) {
            self.read_block(store, directory, game)?;
        }
        let at = (game - self.first) as usize;
        Ok((self.games[at], self.games.get(at + 1).map_or(self.end, |it| it.start.offset)))
    }

    fn read_block(&mut self, store: &Store, directory: &Directory, game: u64) -> Result<()> {
        // No sum of a block's numbers can then overflow.
        const BOUND: u64 = u64::MAX >> 12;
        let mut segments = directory.numbered_segments();
        let (games, segment) = segments.find(|(games, _)| game < games.end).ok_or(Damaged)?;
        let block = (game - games.start) as usize / BLOCK_GAMES;
        let (at, left) = (ROW_BYTES * block, segment.games - block * BLOCK_GAMES);
        let mut rows =
            Cursor(store.read(segment.places, at..at + 2 * ROW_BYTES, &mut self.buffer)?);
        let mut row = || -> Result<(usize, u64)> {
            Ok((u32::from_le_bytes(rows.array()?) as usize, u64::from_le_bytes(rows.array()?)))
        };
        let ((first_byte, offset), (next_byte, next_offset)) = (row()?, row()?);
        self.end = match left > BLOCK_GAMES {
            true => next_offset,
            false => segments.next().map_or(u64::MAX, |(_, next)| next.start.offset),
        };
        let from =
            &mut Cursor(store.read(segment.places, first_byte..next_byte, &mut self.buffer)?);
        let step = |from: &mut Cursor<'_>| from.number().map(|it| it & BOUND);
        let (mut offset, mut line) = (offset & BOUND, 0);
        self.first = games.start + (block * BLOCK_GAMES) as u64;
        self.games.clear();
        for _ in 0..left.min(BLOCK_GAMES) {
            (offset, line) = (offset + step(from)?, line + step(from)?);
            let start = Location { offset, line, column: step(from)? };
            let length = from.up_to(MAX_GAME_BYTES)? as u32;
            self.games.push(Place { start, length, checksum: u32::from_le_bytes(from.array()?) });
            offset += u64::from(length);
        }
        Ok(())
    }
}
