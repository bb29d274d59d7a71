//! The streaming reader.

use std::io::{self, Read};

use super::{
    chunk::{CHUNK_BYTES, Chunk, Chunker},
    utf16::Utf16Reader,
};
use crate::pgn::{ErrorKind, RawGame};

/// Reads games one after another, in memory that does not grow with the input.
///
/// It buffers for itself. The text may be UTF-8 or UTF-16; any other byte is taken as Windows-1252.
/// For compressed files and other code pages, give it a `toolkit::Input`.
///
/// ```
/// use tabiya::pgn::Reader;
///
/// let mut reader = Reader::new("1. e4 Ke7 *\n\n1. d4 d5 *".as_bytes());
/// let error = reader.next_game()?.unwrap().tree().unwrap_err();
/// assert_eq!((error.line(), error.column()), (1, 7));
/// assert_eq!(reader.next_game()?.unwrap().tree()?.mainline().count(), 2);
/// assert!(reader.next_game()?.is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    chunker: Chunker<Utf16Reader<R>>,
    chunk: Chunk,
    has_answered: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of a file, standard input, a byte slice or any other source.
    pub fn new(source: R) -> Reader<R> {
        let chunker = Chunker::new(Utf16Reader::new(source), CHUNK_BYTES);
        Reader { chunker, chunk: Chunk::default(), has_answered: false }
    }

    /// The next game, good or bad, or `None` at the end.
    ///
    /// # Errors
    /// The source's own error, after the games that came before it. Input that is not empty but
    /// holds no game gives [`io::ErrorKind::InvalidData`], with what it seems to be instead.
    pub fn next_game(&mut self) -> io::Result<Option<RawGame<'_>>> {
        let is_first = !std::mem::replace(&mut self.has_answered, true);
        while !self.chunk.advance() {
            if !self.chunker.next(&mut self.chunk)? {
                if is_first && self.chunker.has_text {
                    let cause = ErrorKind::NoGame.to_string();
                    return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
                }
                return Ok(None);
            }
        }
        Ok(Some(self.chunk.game()))
    }
}
