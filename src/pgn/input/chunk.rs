//! Cuts a stream into runs of whole games, which can then be read apart from each other.

use std::io::{self, Read};

use memchr::memmem;

use super::{
    between::{EVENT, ends_with_result},
    frame::Frame,
    location::{Location, Locator},
    sniff,
};
use crate::pgn::{ErrorKind, MAX_GAME_BYTES};

/// Small enough to stay in a core's own cache between being read and being parsed.
pub(crate) const CHUNK_BYTES: usize = 256 << 10;
/// More than the framer looks beyond the start of a game to decide that it starts there.
const LOOKAHEAD: usize = 1 << 10;
const LARGEST_BUFFER: usize = MAX_GAME_BYTES + 2 * LOOKAHEAD;

/// Some whole games, and a cursor over them.
#[derive(Debug, Default)]
pub(crate) struct Chunk {
    /// Valid up to `filled`. The rest is kept so that it need not be zeroed again.
    buffer: Vec<u8>,
    filled: usize,
    /// Games that start before this are the chunk's own. What follows is only looked at.
    end: usize,
    is_cut_off: bool,
    cursor: usize,
    frame: Frame,
    locator: Locator,
}

impl Chunk {
    /// Moves on to the next game, if there is one.
    #[inline]
    pub(crate) fn advance(&mut self) -> bool {
        let (text, frame) = (&self.buffer[..self.filled], &mut self.frame);
        if self.cursor >= self.end || !frame.find(text, self.cursor) || frame.start >= self.end {
            self.cursor = self.end;
            return false;
        }
        self.cursor = frame.movetext.end;
        if self.cursor - frame.start > MAX_GAME_BYTES {
            frame.fault = Some((frame.start, ErrorKind::TooLong));
        } else if self.is_cut_off
            && text[self.cursor..].trim_ascii_start().is_empty()
            && !ends_with_result(&text[..self.cursor])
        {
            frame.fault = Some((self.cursor, ErrorKind::CutOff));
        }
        true
    }

    /// The text, and where the game that [`Chunk::advance`] found is in it.
    #[inline]
    pub(in crate::pgn) fn parts(&self) -> (&[u8], &Frame, &Locator) {
        (&self.buffer[..self.filled], &self.frame, &self.locator)
    }

    /// Whether one game has made the chunk far larger than usual.
    #[cfg(feature = "toolkit")]
    pub(crate) fn is_oversized(&self) -> bool {
        self.filled > 4 * CHUNK_BYTES
    }
}

#[derive(Debug)]
pub(crate) struct Chunker<R> {
    pub(crate) source: R,
    size: usize,
    /// Read, but not part of the last chunk.
    carried: Vec<u8>,
    location: Location,
    is_drained: bool,
    /// Comes out after the games that were read before it.
    failure: Option<io::Error>,
    is_skipping_game: bool,
    pub(crate) has_text: bool,
}

impl<R: Read> Chunker<R> {
    pub(crate) fn new(source: R, size: usize) -> Chunker<R> {
        Chunker {
            source,
            size: size.max(1),
            carried: Vec::new(),
            location: Location::default(),
            is_drained: false,
            failure: None,
            is_skipping_game: false,
            has_text: false,
        }
    }

    /// Refills `chunk`, and returns whether there was anything left to read.
    pub(crate) fn next(&mut self, chunk: &mut Chunk) -> io::Result<bool> {
        (chunk.cursor, chunk.end, chunk.filled) = (0, 0, self.carried.len());
        if chunk.buffer.len() > 2 * (chunk.filled + self.size) {
            chunk.buffer = Vec::new();
        }
        chunk.buffer.resize(chunk.buffer.len().max(chunk.filled), 0);
        chunk.buffer[..chunk.filled].copy_from_slice(&self.carried);
        self.carried.clear();
        self.carried.shrink_to(self.size);
        let is_first = self.location.offset == 0;
        let mut wanted = self.size.max(chunk.filled).max(if is_first { LOOKAHEAD } else { 0 });
        self.fill(chunk, wanted);
        if is_first && let Err(refusal) = sniff::require_text(&chunk.buffer[..chunk.filled]) {
            self.is_drained = true;
            return Err(refusal);
        }
        if chunk.filled == 0 {
            return self.failure.take().map_or(Ok(false), Err);
        }
        let taken = loop {
            if let Some(taken) = self.cut(chunk) {
                break taken;
            }
            wanted = (2 * wanted).min(LARGEST_BUFFER);
            self.fill(chunk, wanted);
        };
        let text = &chunk.buffer[..chunk.filled];
        self.has_text = self.has_text || !text.trim_ascii_start().is_empty();
        self.carried.extend(&text[taken..]);
        chunk.is_cut_off = self.failure.is_some();
        chunk.locator = Locator::new(self.location);
        self.location = self.location.after(text, 0, taken);
        Ok(true)
    }

    fn fill(&mut self, chunk: &mut Chunk, wanted: usize) {
        chunk.buffer.resize(chunk.buffer.len().max(wanted), 0);
        while chunk.filled < wanted && !self.is_drained {
            match self.source.read(&mut chunk.buffer[chunk.filled..wanted]) {
                Ok(0) => self.is_drained = true,
                Ok(length) => chunk.filled += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.is_drained, self.failure) = (true, Some(error)),
            }
        }
    }

    /// Sets the chunk's end, and returns how many bytes it uses up, unless it needs more text.
    fn cut(&mut self, chunk: &mut Chunk) -> Option<usize> {
        let text = &chunk.buffer[..chunk.filled];
        if self.is_skipping_game {
            let next = memmem::find(text, EVENT);
            self.is_skipping_game = next.is_none();
            let kept = if self.is_drained { 0 } else { EVENT.len() };
            return next.or(text.len().checked_sub(kept).filter(|&taken| taken > 0));
        }
        chunk.end = if self.is_drained && text.len() <= self.size.max(LOOKAHEAD) {
            text.len()
        } else if let Some(end) =
            cut_at_event_tag(text).or_else(|| cut_by_framing(text, &mut chunk.frame))
        {
            end
        } else if self.is_drained {
            text.len()
        } else if text.len() < LARGEST_BUFFER {
            return None;
        } else {
            self.is_skipping_game = chunk.frame.find(text, 0) && chunk.frame.start < LOOKAHEAD;
            text.len() - LOOKAHEAD
        };
        Some(chunk.end)
    }
}

/// The last `Event` tag after a blank line and a line of moves, where a game starts for certain.
fn cut_at_event_tag(text: &[u8]) -> Option<usize> {
    const SEARCHED: usize = 32 << 10;
    let skipped = text.len().saturating_sub(SEARCHED);
    let starts = memmem::rfind_iter(&text[skipped..], EVENT).map(|at| skipped + at);
    starts.take(4).find(|&start| {
        let before = text[..start].trim_ascii_end();
        let last_line = &before[memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1)..];
        matches!(&text[before.len()..start], [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n'])
            && ends_with_result(last_line)
            && last_line[0].is_ascii_alphanumeric()
            && memchr::memchr(b';', last_line).is_none()
    })
}

/// The last start or end of a game that more text could not change.
fn cut_by_framing(text: &[u8], frame: &mut Frame) -> Option<usize> {
    let settled = text.len().checked_sub(LOOKAHEAD)?;
    let (mut cursor, mut cut) = (0, 0);
    while frame.find(text, cursor) && frame.start <= settled {
        // A heading stays with the first game while there is room for both.
        let may_cut = !frame.is_first || text.len() >= LARGEST_BUFFER;
        (cut, cursor) = (if may_cut { frame.start } else { 0 }, frame.movetext.end);
    }
    let is_only_prose_left = cursor <= settled && text.len() >= LARGEST_BUFFER;
    Some(if is_only_prose_left { cursor } else { cut }).filter(|&cut| cut > 0)
}
