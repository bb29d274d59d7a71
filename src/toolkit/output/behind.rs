//! Sends a long draft to the disk while it is being written.

use std::{
    fs::File,
    io::{self, Write},
};

const STEP_BYTES: u64 = 8 << 20;

/// A new file that will be synced. The disk works while the next bytes are made.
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
            // This advice starts the writing of unwritten pages, and leaves those in the cache.
            // A failure of the disk shows in the sync.
            #[cfg(target_os = "linux")]
            let _ = rustix::fs::fadvise(&self.file, self.sent, None, rustix::fs::Advice::DontNeed);
            self.sent = self.length;
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
