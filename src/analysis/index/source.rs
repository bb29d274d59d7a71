//! Whether a file of games is still the one that was indexed.

use std::{
    fs::{self, File},
    hash::{Hash, Hasher},
    io,
    path::Path,
    thread,
    time::{Duration, SystemTime},
};

use xxhash_rust::xxh3::Xxh3Default;

use super::{
    error::{IndexError, Result},
    store::fill_at,
};
use crate::toolkit::FileStamp;

/// What identifies the content of a file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fingerprint {
    pub(super) length: u64,
    /// A hash of all its bytes.
    pub(super) digest: u64,
    /// A hash of its [`FileStamp`], or 0 where a program could forge that.
    pub(super) stamp: u64,
}

impl Fingerprint {
    pub(super) fn new(stamp: FileStamp, digest: u64) -> Fingerprint {
        let mut hasher = Xxh3Default::new();
        stamp.hash(&mut hasher);
        Fingerprint {
            length: stamp.length,
            digest,
            stamp: stamp.inode.map_or(0, |_| hasher.finish()),
        }
    }

    /// Whether the stamp alone shows that the file is unchanged.
    pub(super) fn has_stamp_of(self, file: &File) -> io::Result<bool> {
        Ok(self.stamp != 0 && Fingerprint::new((&file.metadata()?).into(), 0).stamp == self.stamp)
    }

    /// A file with another stamp may be a copy, or only have been touched, so its bytes decide.
    pub(super) fn is_of(self, file: &File) -> io::Result<bool> {
        Ok(self.has_stamp_of(file)?
            || (file.metadata()?.len() == self.length
                && FileHasher::new(file).digest_to(u64::MAX)? == self.digest))
    }
}

/// Opens a file, but never waits on a pipe.
pub(super) fn open_ordinary(path: &Path) -> Result<File> {
    if fs::metadata(path)?.is_file() { Ok(File::open(path)?) } else { Err(IndexError::NotAFile) }
}

/// Waits until the file system's clock has moved on, so that any later write changes the stamp.
pub(super) fn await_next_tick(stamp: FileStamp) {
    let Some((_, changed)) = stamp.inode else { return };
    // FAT counts in steps of two seconds, and Linux in those of its timer.
    let tick = Duration::from_millis(if changed.subsec_nanos() == 0 { 2_000 } else { 20 });
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    thread::sleep(tick.saturating_sub(now.saturating_sub(changed)));
}

/// Reads a file's own bytes once, from the start, and hashes them.
#[derive(Clone)]
pub(super) struct FileHasher<'a> {
    file: &'a File,
    offset: u64,
    hasher: Xxh3Default,
    buffer: Vec<u8>,
}

impl<'a> FileHasher<'a> {
    pub(super) fn new(file: &'a File) -> FileHasher<'a> {
        FileHasher { file, offset: 0, hasher: Xxh3Default::new(), buffer: Vec::new() }
    }

    /// The next bytes, which are only fewer than `length` at the end of the file.
    pub(super) fn take(&mut self, length: usize) -> io::Result<&[u8]> {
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
}
