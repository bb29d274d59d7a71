//! The one reader of lines, for FEN, EPD, UCI, the prompt and another engine's output.

use std::{
    fmt,
    io::{self, BufRead},
    mem,
};

/// The limit on a line of FEN, EPD, UCI or typed text. The longest legal game takes under a tenth.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// Why a line cannot be read.
#[derive(Debug)]
pub enum LineError {
    /// The line has more than so many bytes.
    TooLong(usize),
    /// The source has failed.
    Io(io::Error),
}

impl fmt::Display for LineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong(limit) => {
                write!(f, "the line is longer than the limit of {} KiB", limit >> 10)
            }
            Self::Io(cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for LineError {}

impl From<LineError> for io::Error {
    fn from(error: LineError) -> io::Error {
        match error {
            LineError::Io(cause) => cause,
            LineError::TooLong(_) => io::Error::new(io::ErrorKind::InvalidData, error.to_string()),
        }
    }
}

/// Reads lines of bounded length, and never waits for more input than the line itself.
///
/// A line ends with LF, CR LF or CR, and loses a byte order mark. Bytes that are not UTF-8 become
/// U+FFFD. A line is refused as soon as it passes the limit; reading on skips the rest of it.
#[derive(Debug)]
pub struct Lines<R> {
    source: R,
    limit: usize,
    follows_carriage_return: bool,
    is_skipping: bool,
}

impl<R: BufRead> Lines<R> {
    /// With the limit [`MAX_LINE_BYTES`].
    pub fn new(source: R) -> Lines<R> {
        Lines::with_limit(source, MAX_LINE_BYTES)
    }

    /// With a limit of so many bytes.
    pub fn with_limit(source: R, limit: usize) -> Lines<R> {
        Lines { source, limit, follows_carriage_return: false, is_skipping: false }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut line = Vec::new();
        loop {
            let bytes = match self.source.fill_buf() {
                Ok([]) if line.is_empty() => return None,
                Ok([]) => break,
                Ok(bytes) => bytes,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Some(Err(LineError::Io(error))),
            };
            if mem::take(&mut self.follows_carriage_return) && bytes[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let piece = &bytes[..end.unwrap_or(bytes.len())];
            if !self.is_skipping {
                if line.len() + piece.len() > self.limit {
                    self.is_skipping = true;
                    return Some(Err(LineError::TooLong(self.limit)));
                }
                line.extend_from_slice(piece);
            }
            self.follows_carriage_return = end.is_some_and(|end| bytes[end] == b'\r');
            let used = piece.len() + usize::from(end.is_some());
            self.source.consume(used);
            if end.is_some() && !mem::take(&mut self.is_skipping) {
                break;
            }
        }
        Some(Ok(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').into()))
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, BufReader};

    use super::{LineError, Lines};

    #[test]
    fn lines_read_the_same_through_any_buffer() {
        let text = b"\xef\xbb\xbfa\r\n\r\n12345\r123456\r\n\xff\n\n1234567890123\rlast";
        for capacity in 1..=text.len() {
            let lines = Lines::with_limit(BufReader::with_capacity(capacity, &text[..]), 5);
            let lines: Vec<_> = lines.map(|line| line.unwrap_or("long".into())).collect();
            assert_eq!(lines, ["a", "", "12345", "long", "\u{fffd}", "", "long", "last"]);
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let line = Lines::new(BufReader::new(io::repeat(0))).next();
        assert!(matches!(line, Some(Err(LineError::TooLong(super::MAX_LINE_BYTES)))));
    }
}
