//! Reads single games from the indexed file.

use std::io::{self, Read};

use super::{
    error::{IndexError, Result},
    file::Index,
    places::Places,
    store::fill_at,
};
use crate::{
    pgn::{
        MAX_GAME_BYTES, RawGame,
        input::{frame::Frame, location::Location},
    },
    toolkit::{Input, pipeline::excerpt::read_game},
};

/// What follows a game can bear on how it is read, so this much of the next one comes with it.
const CONTEXT_BYTES: usize = 1 << 10;
/// Games that follow each other closely are read so many bytes at a time.
const READ_AHEAD_BYTES: usize = 32 << 10;

/// Reads games in their order: by seeking or, in a compressed or recoded file, by skipping.
#[derive(Default)]
pub(super) struct Fetcher {
    places: Places,
    stream: Option<Input<'static>>,
    /// What was read last, which starts at `offset`.
    window: Vec<u8>,
    offset: u64,
}

impl Fetcher {
    /// Gives `read` a game, counted from 0.
    pub(super) fn read<T>(
        &mut self,
        index: &Index,
        game: u64,
        read: impl FnOnce(&RawGame<'_>) -> T,
    ) -> Result<T> {
        let (start, text) = self.text(index, game)?;
        let read = |game: &RawGame<'_>| read(&game.in_language(index.directory.settings.language));
        read_game(text, start, &mut Frame::default(), read).ok_or(IndexError::Changed)
    }

    /// Where a game starts, and its text with a little of what follows.
    pub(super) fn text(&mut self, index: &Index, game: u64) -> Result<(Location, &[u8])> {
        let (place, next) = self.places.get(&index.store, &index.directory, game)?;
        let start = place.start.offset;
        let length = next.saturating_sub(start).min(MAX_GAME_BYTES as u64) as usize + CONTEXT_BYTES;
        if start < self.offset {
            return Err(IndexError::Damaged);
        } else if start + length as u64 > self.offset + self.window.len() as u64 {
            self.move_window(index, start, length)?;
        }
        let text = &self.window[(start - self.offset) as usize..];
        let text = &text[..length.min(text.len())];
        if place.is_start_of(text) { Ok((place.start, text)) } else { Err(IndexError::Changed) }
    }

    fn move_window(&mut self, index: &Index, start: u64, length: usize) -> io::Result<()> {
        let end = self.offset + self.window.len() as u64;
        let is_close = !self.window.is_empty() && start <= end;
        let length = if is_close { length.max(READ_AHEAD_BYTES) } else { length };
        self.window.drain(..(start.min(end) - self.offset) as usize);
        self.offset = start;
        let kept = self.window.len();
        if index.directory.is_verbatim {
            let left = index.directory.source.length.saturating_sub(start);
            self.window.resize((length as u64).min(left).max(kept as u64) as usize, 0);
            let read = fill_at(&index.source, start + kept as u64, &mut self.window[kept..])?;
            self.window.truncate(kept + read);
            return Ok(());
        }
        let stream = match &mut self.stream {
            Some(stream) => stream,
            none => none.insert(Input::open_in(&index.path, index.directory.settings.encoding)?),
        };
        io::copy(&mut stream.take(start.saturating_sub(end)), &mut io::sink())?;
        stream.take((length - kept) as u64).read_to_end(&mut self.window).map(drop)
    }
}
