//! Games that wait on disk: for a second pass, since an input may be a pipe, or to be sorted.

use std::{
    fs::File,
    io::{self, BufReader, BufWriter, Read, Seek, Write},
};

pub(super) const BUFFER_BYTES: usize = 64 << 10;

/// Keeps texts in a temporary file, and eight bytes of memory for each.
///
/// ```
/// let mut spool = tabiya::toolkit::Spool::new()?;
/// spool.push("1. e4 *")?;
/// spool.push("1. d4 *")?;
/// assert_eq!(spool.finish()?.get(1)?.as_deref(), Some("1. d4 *"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Spool {
    file: BufWriter<File>,
    ends: Vec<u64>,
}

/// The texts of a [`Spool`]. As an iterator it gives them in their order, which is the quickest.
#[derive(Debug)]
pub struct Spooled {
    file: BufReader<File>,
    ends: Vec<u64>,
    /// The text at which the file stands.
    next: usize,
}

impl Spool {
    /// An empty one.
    ///
    /// # Errors
    /// No temporary file can be made.
    pub fn new() -> io::Result<Spool> {
        Ok(Spool { file: temporary_file()?, ends: Vec::new() })
    }

    /// Adds a text.
    ///
    /// # Errors
    /// The temporary file cannot be written.
    pub fn push(&mut self, text: &str) -> io::Result<()> {
        self.ends.push(self.ends.last().unwrap_or(&0) + text.len() as u64);
        self.file.write_all(text.as_bytes()).map_err(explain)
    }

    /// Turns from writing to reading.
    ///
    /// # Errors
    /// As for [`Spool::push`].
    pub fn finish(mut self) -> io::Result<Spooled> {
        self.file.rewind().map_err(explain)?;
        let file = BufReader::with_capacity(BUFFER_BYTES, self.file.into_parts().0);
        Ok(Spooled { file, ends: self.ends, next: 0 })
    }
}

impl Spooled {
    /// The text that came at this place, from 0.
    ///
    /// # Errors
    /// The temporary file cannot be read.
    pub fn get(&mut self, place: usize) -> io::Result<Option<String>> {
        let Some(&end) = self.ends.get(place) else { return Ok(None) };
        let start_of = |place: usize| place.checked_sub(1).map_or(0, |before| self.ends[before]);
        let mut bytes = vec![0; (end - start_of(place)) as usize];
        self.file.seek_relative(start_of(place) as i64 - start_of(self.next) as i64)?;
        self.file.read_exact(&mut bytes).map_err(explain)?;
        self.next = place + 1;
        String::from_utf8(bytes).map(Some).map_err(io::Error::other)
    }
}

impl Iterator for Spooled {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<io::Result<String>> {
        self.get(self.next).transpose()
    }
}

pub(super) fn temporary_file() -> io::Result<BufWriter<File>> {
    Ok(BufWriter::with_capacity(BUFFER_BYTES, tempfile::tempfile().map_err(explain)?))
}

pub(super) fn explain(cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("a temporary file in {:?}: {cause}", std::env::temp_dir()))
}
