//! Files of EPD or FEN, with one position to a line.

use std::{
    fmt,
    io::{self, BufReader, Read},
    iter::FusedIterator,
};

use super::{Epd, EpdError};
use crate::{
    FenError,
    text::lines::{LineError, Lines},
};

/// Reads a file of EPD or FEN lines, such as a test suite or a list of openings.
///
/// Blank lines and comments (`#`, `;`, `%` or `// `) are passed over. The text is UTF-8; for other
/// encodings, give it a `toolkit::Input`. A bad line gives its error, and the next is still read, but a line of
/// more than 1 MiB is the last. Each line goes through [`Epd::check_moves`].
///
/// ```
/// use tabiya::EpdReader;
///
/// let file = "# Rook endings\n4k3/8/8/8/8/8/8/R3K3 w - - bm Ra7;\n4k3/8/8/8/8/8/8/R3K3 w - - bm Qh8;";
/// let lines = EpdReader::new(file.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert!(lines[0].number == 2 && lines[0].epd.is_ok());
/// assert!(lines[1].number == 3 && lines[1].epd.is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct EpdReader<R> {
    /// `None` once the input has ended or failed.
    lines: Option<Lines<BufReader<R>>>,
    number: u64,
}

/// A line of an [`EpdReader`] that is neither blank nor a comment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EpdLine {
    /// The line's number in the file, from 1.
    pub number: u64,
    /// What the line holds, or what is wrong with it.
    pub epd: Result<Epd, EpdError>,
}

impl<R: Read> EpdReader<R> {
    /// Reads from any source, which need not be buffered.
    pub fn new(source: R) -> EpdReader<R> {
        EpdReader { lines: Some(Lines::new(BufReader::new(source))), number: 0 }
    }
}

impl<R: Read> Iterator for EpdReader<R> {
    type Item = io::Result<EpdLine>;

    fn next(&mut self) -> Option<io::Result<EpdLine>> {
        let failure = loop {
            self.number += 1;
            match self.lines.as_mut()?.next() {
                Some(Ok(line)) => {
                    if let Some(epd) = read_line(&line) {
                        return Some(Ok(EpdLine { number: self.number, epd }));
                    }
                }
                Some(Err(failure)) => break Some(failure),
                None => break None,
            }
        };
        self.lines = None;
        Some(match failure? {
            LineError::Io(error) => Err(error),
            LineError::TooLong(_) => {
                Ok(EpdLine { number: self.number, epd: Err(EpdError::TooLong) })
            }
        })
    }
}

impl<R: Read> FusedIterator for EpdReader<R> {}

impl<R> fmt::Debug for EpdReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EpdReader").field("number", &self.number).finish_non_exhaustive()
    }
}

impl EpdLine {
    /// A line of a file of positions without its padding, unless it is blank or a comment.
    #[must_use]
    pub fn content(line: &str) -> Option<&str> {
        // Old files are padded with NUL or Ctrl-Z.
        let line = line.trim_matches(|it: char| {
            it.is_whitespace() || matches!(it, '\u{feff}' | '\0' | '\x1a')
        });
        let is_comment =
            line.starts_with(['#', ';', '%']) || line.split_whitespace().next() == Some("//");
        (!is_comment && !line.is_empty()).then_some(line)
    }
}

fn read_line(line: &str) -> Option<Result<Epd, EpdError>> {
    let line = EpdLine::content(line)?;
    Some(Epd::from_line(line)).filter(|epd| *epd != Err(EpdError::Position(FenError::Empty)))
}
