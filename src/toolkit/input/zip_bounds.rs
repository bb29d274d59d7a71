//! Finds where a zip archive starts and ends in a file.
//!
//! The zip crate takes a file for one archive. Given two that were joined, it reads one of them and
//! says nothing of the other.

use std::{io, ops::Range};

use memchr::memmem;

use crate::toolkit::section::Section;

const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";
const END_RECORD: &[u8] = b"PK\x05\x06";
const END_RECORD_BYTES: u64 = 22;
const ZIP64_END_RECORD: &[u8] = b"PK\x06\x06";
/// With the locator that follows it.
const ZIP64_END_BYTES: u64 = 56 + 20;
const SEARCHED_BYTES: u64 = 8 << 10;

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
