//! Whether a file of games is still the one that was indexed.

use std::{
    fs::{self, File, Metadata},
    io,
    path::Path,
    thread,
    time::{Duration, SystemTime},
};

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::{
    error::{IndexError, Result},
    places::Place,
    store::fill_at,
};

/// One state of a file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Version {
    pub(super) length: u64,
    /// A hash of all its bytes.
    pub(super) digest: u64,
    pub(super) stamp: Option<u64>,
}

impl Version {
    /// A file with another stamp may be a copy, or only have been touched, so its bytes decide.
    pub(super) fn is_of(self, file: &File) -> io::Result<bool> {
        let metadata = file.metadata()?;
        Ok(metadata.len() == self.length
            && ((self.stamp.is_some() && stamp(&metadata) == self.stamp)
                || Witness::new(file).digest_to(u64::MAX)? == self.digest))
    }
}

/// Opens a file, but never waits on a pipe.
pub(super) fn open_ordinary(path: &Path) -> Result<File> {
    if fs::metadata(path)?.is_file() { Ok(File::open(path)?) } else { Err(IndexError::NotAFile) }
}

/// When the file or its attributes last changed, which no program can set, and which file it is.
#[cfg(unix)]
fn last_change(metadata: &Metadata) -> Option<(Duration, u64)> {
    use std::os::unix::fs::MetadataExt;
    let time = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec() as u32);
    Some((time, metadata.ino()))
}

#[cfg(not(unix))]
fn last_change(_: &Metadata) -> Option<(Duration, u64)> {
    None
}

/// A hash of attributes that no write leaves as they were, where the system has such.
pub(super) fn stamp(metadata: &Metadata) -> Option<u64> {
    let (changed, inode) = last_change(metadata)?;
    let modified = metadata.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
    let fields = [changed.as_nanos(), modified.as_nanos(), inode.into(), metadata.len().into()];
    Some(xxh3_64(fields.map(u128::to_le_bytes).as_flattened()))
}

/// Waits until the file system's clock has moved on, so that any later write changes the stamp.
pub(super) fn await_next_tick(metadata: &Metadata) {
    let Some((changed, _)) = last_change(metadata) else { return };
    // FAT counts in steps of two seconds, and Linux in those of its timer.
    let tick = Duration::from_millis(if changed.subsec_nanos() == 0 { 2_000 } else { 20 });
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    thread::sleep(tick.saturating_sub(now.saturating_sub(changed)));
}

/// Reads a file's own bytes once, from the start, and hashes them.
#[derive(Clone)]
pub(super) struct Witness<'a> {
    file: &'a File,
    offset: u64,
    hasher: Xxh3Default,
    buffer: Vec<u8>,
}

impl<'a> Witness<'a> {
    pub(super) fn new(file: &'a File) -> Witness<'a> {
        Witness { file, offset: 0, hasher: Xxh3Default::new(), buffer: Vec::new() }
    }

    /// The next bytes, which are only fewer than `length` at the end of the file.
    fn take(&mut self, length: usize) -> io::Result<&[u8]> {
        self.buffer.resize(self.buffer.len().max(length), 0);
        let length = fill_at(self.file, self.offset, &mut self.buffer[..length])?;
        self.hasher.update(&self.buffer[..length]);
        self.offset += length as u64;
        Ok(&self.buffer[..length])
    }

    pub(super) fn advance_to(&mut self, end: u64) -> io::Result<()> {
        const READ_BYTES: u64 = 128 << 10;
        while self.offset < end
            && !self.take((end - self.offset).min(READ_BYTES) as usize)?.is_empty()
        {}
        Ok(())
    }

    /// The hash of the bytes before `end`.
    pub(super) fn digest_to(&mut self, end: u64) -> io::Result<u64> {
        self.advance_to(end)?;
        Ok(self.hasher.digest())
    }

    /// Whether the file has these games byte for byte at their offsets, which lie ahead.
    pub(super) fn has(&mut self, places: &[Place]) -> io::Result<bool> {
        let (Some(first), Some(last)) = (places.first(), places.last()) else { return Ok(true) };
        let start = first.start.offset;
        self.advance_to(start)?;
        let games = self.take((last.end() - start) as usize)?;
        let text = |place: &Place| games.get((place.start.offset - start) as usize..);
        Ok(places.iter().all(|place| text(place).is_some_and(|text| place.is_start_of(text))))
    }
}
