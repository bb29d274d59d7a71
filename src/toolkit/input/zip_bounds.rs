//! Finds where a zip archive starts and ends in a file.
//!
//! The zip crate takes a file for one archive. Given two that were joined, it reads one of them and
//! says nothing of the other.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    sync::Arc,
};

use memchr::memmem;

const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";
const END_RECORD: &[u8] = b"PK\x05\x06";
const END_RECORD_BYTES: u64 = 22;
const ZIP64_END_RECORD: &[u8] = b"PK\x06\x06";
/// With the locator that follows it.
const ZIP64_END_BYTES: u64 = 56 + 20;
const SEARCHED_BYTES: u64 = 8 << 10;

/// A range of a file's bytes, which reads and seeks as if it were a file of its own.
#[derive(Clone, Debug)]
pub(super) struct Section {
    file: Arc<File>,
    bytes: Range<u64>,
    position: u64,
}

impl Section {
    pub(super) fn whole(file: Arc<File>) -> io::Result<Section> {
        Ok(Section { bytes: 0..file.metadata()?.len(), file, position: 0 })
    }

    pub(super) fn len(&self) -> u64 {
        self.bytes.end - self.bytes.start
    }

    /// As much of `bytes` as lies within the section.
    pub(super) fn part(&self, bytes: Range<u64>) -> Section {
        let [start, end] = [bytes.start, bytes.end].map(|at| self.bytes.start + at.min(self.len()));
        Section { file: Arc::clone(&self.file), bytes: start..end.max(start), position: 0 }
    }

    fn bytes_at(&self, start: u64, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(length as usize);
        self.part(start..start + length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl Read for Section {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (mut file, position) = (&*self.file, self.position.min(self.len()));
        file.seek(SeekFrom::Start(self.bytes.start + position))?;
        let length = file.take(self.len() - position).read(buffer)?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Section {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.len().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

pub(super) struct Bounds {
    pub(super) bytes: Range<u64>,
    /// How many members the archive says that it has.
    pub(super) members: u64,
}

/// The last archive in the section whose end record fits its directory.
pub(super) fn last_archive(section: &Section) -> io::Result<Option<Bounds>> {
    let mut end = section.len();
    while end > 0 {
        let start = end.saturating_sub(SEARCHED_BYTES);
        let block = section.bytes_at(start, end - start + END_RECORD.len() as u64 - 1)?;
        for at in memmem::rfind_iter(&block, END_RECORD) {
            if let Some(bounds) = bounds_by_end_record(section, start + at as u64)? {
                return Ok(Some(bounds));
            }
        }
        end = start;
    }
    Ok(None)
}

/// The directory lies just before the end records, which say how far into the archive that is.
fn bounds_by_end_record(section: &Section, at: u64) -> io::Result<Option<Bounds>> {
    let record = section.bytes_at(at, END_RECORD_BYTES)?;
    if record.len() as u64 != END_RECORD_BYTES {
        return Ok(None);
    }
    let end = at + END_RECORD_BYTES + little_endian(&record[20..22]);
    let zip64_at = at.saturating_sub(ZIP64_END_BYTES);
    let zip64 = section.bytes_at(zip64_at, ZIP64_END_BYTES)?;
    let (directory_end, fields) = if at >= ZIP64_END_BYTES && zip64.starts_with(ZIP64_END_RECORD) {
        (zip64_at, [32..40, 40..48, 48..56].map(|field| zip64.get(field)))
    } else {
        (at, [10..12, 12..16, 16..20].map(|field| record.get(field)))
    };
    let [members, size, offset] = fields.map(|field| field.map_or(0, little_endian));
    let Some(directory) = directory_end.checked_sub(size) else { return Ok(None) };
    let fits = (members, size) == (0, 0) || section.bytes_at(directory, 4)? == DIRECTORY_ENTRY;
    let start = directory.checked_sub(offset).filter(|_| fits);
    Ok(start.map(|start| Bounds { bytes: start..end, members }))
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
}
