//! Sends a long draft to the disk while it is being written.

use std::{
    fs::File,
    io::{self, Write},
};

#[cfg(target_os = "linux")]
use rustix::fs::{Advice, fadvise};

/// So much of a file stays in the system's cache for its next reader.
#[cfg(target_os = "linux")]
const CACHED_BYTES: u64 = 64 << 20;
const STEP_BYTES: u64 = 8 << 20;

/// A new file that will be synced. The disk works while the next bytes are made, and the end of a
/// very long file uses the same memory again.
pub(super) struct WriteBehind {
    pub(super) file: File,
    length: u64,
    /// How much of it is on its way to the disk.
    sent: u64,
}

impl WriteBehind {
    pub(super) fn new(file: File) -> WriteBehind {
        WriteBehind { file, length: 0, sent: 0 }
    }
}

impl Write for WriteBehind {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.file.write(bytes)?;
        self.length += count as u64;
        if self.length - self.sent >= STEP_BYTES {
            // This advice starts the writing of pages, and drops only those that the disk has by now.
            // A failure of the disk shows in the sync.
            #[cfg(target_os = "linux")]
            let _ = fadvise(&self.file, self.sent.min(CACHED_BYTES), None, Advice::DontNeed);
            self.sent = self.length;
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
