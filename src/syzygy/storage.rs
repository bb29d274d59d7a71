//! Keeps pages of the files in memory, because a search probes much the same positions again and
//! again, and a system call costs more than the rest of a probe.

use std::sync::{Arc, RwLock};

use super::handles::LazyFile;

const PAGE_BYTES: u64 = 4096;
/// The most that is read at once. A page also has so much of the next, so that no read spans two.
pub(super) const MAX_READ_BYTES: usize = 1032;
const CACHED_PAGES: u64 = (64 << 20) / (PAGE_BYTES + MAX_READ_BYTES as u64);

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

    /// Shows `look` the `length` bytes at `offset`. It must not read again, as it holds a lock.
    #[inline]
    pub(super) fn read<T>(
        &self,
        offset: u64,
        length: usize,
        look: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<T> {
        let (number, start) = (self.first_page + offset / PAGE_BYTES, offset % PAGE_BYTES);
        let look = |page: &Page| look(page.bytes.get(start as usize..)?.get(..length)?);
        // Past its end, the numbers are those of another file.
        if offset >= self.file.length() {
            return None;
        }
        let slot = &self.cache.0[(number % CACHED_PAGES) as usize];
        if let Some(page) = slot.read().ok()?.as_ref().filter(|page| page.number == number) {
            return look(page);
        }
        let bytes = self.file.read(offset - start, PAGE_BYTES + MAX_READ_BYTES as u64)?;
        look(slot.write().ok()?.insert(Page { number, bytes }))
    }
}
