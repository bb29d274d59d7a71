//! The index file: a header, columns in checksummed pages, and a directory.
//!
//! It is read, never mapped, since a mapped file that is cut short ends the process.

use std::{
    fs::File,
    io::{self, Write},
    ops::Range,
};

use xxhash_rust::xxh3::xxh3_64;

use super::{
    bytes::{Cursor, Put},
    error::{IndexError, Result},
};
use crate::toolkit::Output;

const MAGIC: [u8; 8] = *b"TABIYAIX";
/// Goes up with any change to what is stored, or to what it means.
const FORMAT: u32 = 2;
/// A hash of the sources that read PGN, from the build script.
const READER: u64 = match u64::from_str_radix(env!("TABIYA_READER_DIGEST"), 10) {
    Ok(digest) => digest,
    Err(_) => panic!("the build script gives a number"),
};
const HEADER_BYTES: usize = 20;
const TRAILER_BYTES: usize = 16;
/// Small, since a search for a position reads a page or two for each game that may have it.
const PAGE_BYTES: usize = 2048;
const CHECKSUM_BYTES: usize = 8;
const STORED_PAGE_BYTES: usize = PAGE_BYTES + CHECKSUM_BYTES;

/// Fills `buffer` from `offset` on, unless the file ends first, and returns how much was read.
/// Threads can do so side by side.
pub(super) fn fill_at(file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
    #[cfg(unix)]
    let read_at = std::os::unix::fs::FileExt::read_at;
    #[cfg(windows)]
    let read_at = std::os::windows::fs::FileExt::seek_read;
    let mut filled = 0;
    while filled < buffer.len() {
        match read_at(file, &mut buffer[filled..], offset + filled as u64) {
            Ok(0) => break,
            Ok(length) => filled += length,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(filled)
}

/// Where a column is in the index file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    offset: u64,
    pub(super) length: usize,
    /// A hash of all the bytes. It enters each checksum, so a page of another index does not pass.
    salt: u64,
}

impl Column {
    pub(super) fn write(self, bytes: &mut Vec<u8>) {
        [self.offset, self.length as u64, self.salt].into_iter().for_each(|it| bytes.number(it));
    }

    pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<Column> {
        let (offset, length) = (cursor.number()?, cursor.up_to(1 << 30)?);
        Ok(Column { offset, length, salt: cursor.number()? })
    }

    pub(super) fn has_content(self, bytes: &[u8]) -> bool {
        self.salt == xxh3_64(bytes)
    }

    fn checksum(self, number: usize, page: &[u8]) -> [u8; CHECKSUM_BYTES] {
        (xxh3_64(page) ^ self.salt.wrapping_add(number as u64)).to_le_bytes()
    }
}

/// Whether a file starts as an index of any version does.
pub(super) fn is_index(file: &File) -> bool {
    let mut start = [0; MAGIC.len()];
    fill_at(file, 0, &mut start).is_ok() && start == MAGIC
}

/// A fuzzer would never get past the checksums to the code behind them.
fn require_checksum(is_right: bool) -> Result<()> {
    if is_right || cfg!(fuzzing) { Ok(()) } else { Err(IndexError::Damaged) }
}

#[derive(Debug)]
pub(super) struct Store {
    file: File,
    pub(super) length: u64,
}

impl Store {
    /// Also returns the directory's bytes.
    pub(super) fn open(file: File) -> Result<(Store, Vec<u8>)> {
        let store = Store { length: file.metadata()?.len(), file };
        let mut buffer = Vec::new();
        let mut header = Cursor(store.exactly(0, HEADER_BYTES, &mut buffer)?);
        if header.array()? != MAGIC {
            return Err(IndexError::Damaged);
        } else if (header.array()?, header.array()?) != (FORMAT.to_le_bytes(), READER.to_le_bytes())
        {
            return Err(IndexError::OtherVersion);
        }
        let end = store.length.saturating_sub(TRAILER_BYTES as u64);
        let mut trailer = Cursor(store.exactly(end, TRAILER_BYTES, &mut buffer)?);
        let (length, checksum) = (u32::from_le_bytes(trailer.array()?), trailer.array()?);
        if trailer.0 != &MAGIC[..4] {
            return Err(IndexError::Damaged);
        }
        let start = end.checked_sub(length.into()).ok_or(IndexError::Damaged)?;
        let directory = store.exactly(start, length as usize, &mut buffer)?.to_vec();
        require_checksum(xxh3_64(&directory).to_le_bytes() == checksum)?;
        Ok((store, directory))
    }

    fn exactly<'a>(&self, at: u64, length: usize, buffer: &'a mut Vec<u8>) -> Result<&'a mut [u8]> {
        if at.saturating_add(length as u64) > self.length {
            return Err(IndexError::Damaged);
        }
        buffer.resize(buffer.len().max(length), 0);
        let bytes = &mut buffer[..length];
        if fill_at(&self.file, at, bytes)? == length { Ok(bytes) } else { Err(IndexError::Damaged) }
    }

    /// Reads and checks the pages that hold `range` of a column, and returns that range.
    pub(super) fn read<'a>(
        &self,
        column: Column,
        range: Range<usize>,
        buffer: &'a mut Vec<u8>,
    ) -> Result<&'a [u8]> {
        if range.start > range.end || range.end > column.length {
            return Err(IndexError::Damaged);
        }
        let pages = range.start / PAGE_BYTES..range.end.div_ceil(PAGE_BYTES);
        let start = pages.start * PAGE_BYTES;
        let length = column.length.min(pages.end * PAGE_BYTES) - start;
        let offset = column.offset.saturating_add((pages.start * STORED_PAGE_BYTES) as u64);
        let bytes = self.exactly(offset, length + pages.len() * CHECKSUM_BYTES, buffer)?;
        for (place, number) in pages.enumerate() {
            let from = place * STORED_PAGE_BYTES;
            let to = from + PAGE_BYTES.min(length - place * PAGE_BYTES);
            let checksum = column.checksum(number, &bytes[from..to]);
            require_checksum(bytes[to..to + CHECKSUM_BYTES] == checksum)?;
            bytes.copy_within(from..to, place * PAGE_BYTES);
        }
        Ok(&bytes[range.start - start..range.end - start])
    }

    pub(super) fn read_all(&self, column: Column) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read(column, 0..column.length, &mut bytes)?;
        bytes.truncate(column.length);
        Ok(bytes)
    }
}

pub(super) struct Writer {
    output: Output,
    written: u64,
}

impl Writer {
    pub(super) fn new(output: Output) -> io::Result<Writer> {
        let mut writer = Writer { output, written: 0 };
        writer.put(&[&MAGIC, &FORMAT.to_le_bytes(), &READER.to_le_bytes()])?;
        Ok(writer)
    }

    fn put(&mut self, parts: &[&[u8]]) -> io::Result<()> {
        self.written += parts.iter().map(|part| part.len() as u64).sum::<u64>();
        parts.iter().try_for_each(|part| self.output.write_all(part))
    }

    pub(super) fn column(&mut self, bytes: &[u8]) -> io::Result<Column> {
        let column = Column { offset: self.written, length: bytes.len(), salt: xxh3_64(bytes) };
        for (number, page) in bytes.chunks(PAGE_BYTES).enumerate() {
            self.put(&[page, &column.checksum(number, page)])?;
        }
        Ok(column)
    }

    /// Gives the file its name, and returns its length.
    pub(super) fn finish(mut self, directory: &[u8]) -> io::Result<u64> {
        let length = u32::try_from(directory.len()).map_err(io::Error::other)?;
        let checksum = xxh3_64(directory).to_le_bytes();
        self.put(&[directory, &length.to_le_bytes(), &checksum, &MAGIC[..4]])?;
        self.output.finish()?;
        Ok(self.written)
    }
}
