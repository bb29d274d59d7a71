//! Keeps pages of the files in memory, because a search probes much the same positions again and
//! again, and a system call costs more than the rest of a probe.

use std::sync::{Arc, RwLock};

use super::handles::LazyFile;

const PAGE_BYTES: u64 = 4096;
const CACHED_PAGES: u64 = (64 << 20) / PAGE_BYTES;

/// The pages of a set are numbered through all its files, and each has one slot where it can stay.
/// Each slot has its own lock, which is never held while a file is read.
pub(super) struct Cache(Vec<RwLock<Option<Page>>>);

struct Page {
    number: u64,
    bytes: Vec<u8>,
}

impl Cache {
    pub(super) fn new() -> Cache {
        Cache((0..CACHED_PAGES).map(|_| RwLock::default()).collect())
    }
}

/// A file, as read through the cache.
pub(super) struct Storage {
    pub(super) file: LazyFile,
    first_page: u64,
    cache: Arc<Cache>,
}

impl Storage {
    pub(super) fn new(file: LazyFile, first_page: u64, cache: Arc<Cache>) -> Storage {
        Storage { file, first_page, cache }
    }

    /// The first page number that is free for another file.
    pub(super) fn end_page(&self) -> u64 {
        self.first_page + self.file.length().div_ceil(PAGE_BYTES)
    }

    /// Fills `buffer` with the bytes at `offset`.
    pub(super) fn read(&self, mut offset: u64, mut buffer: &mut [u8]) -> Option<()> {
        if offset + buffer.len() as u64 > self.file.length() {
            return None;
        }
        while !buffer.is_empty() {
            let left_in_page = (PAGE_BYTES - offset % PAGE_BYTES) as usize;
            let part = buffer.split_off_mut(..left_in_page.min(buffer.len()))?;
            self.read_within_page(offset, part)?;
            offset += part.len() as u64;
        }
        Some(())
    }

    fn read_within_page(&self, offset: u64, buffer: &mut [u8]) -> Option<()> {
        let (number, start) = (self.first_page + offset / PAGE_BYTES, offset % PAGE_BYTES);
        let mut copy_from = |page: &Page| {
            buffer.copy_from_slice(page.bytes.get(start as usize..)?.get(..buffer.len())?);
            Some(())
        };
        let slot = &self.cache.0[(number % CACHED_PAGES) as usize];
        if let Some(page) = slot.read().ok()?.as_ref().filter(|page| page.number == number) {
            return copy_from(page);
        }
        let page = Page { number, bytes: self.file.read(offset - start, PAGE_BYTES)? };
        copy_from(slot.write().ok()?.insert(page))
    }
}
