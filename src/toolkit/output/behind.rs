//! Sends a long draft to the disk while it is being written.

use std::{
    fs::File,
    io::{self, Write},
};

/// So much of a file stays in the system's cache for its next reader.
const CACHED_BYTES: u64 = 16 << 20;
const STEP_BYTES: u64 = 8 << 20;

/// A new file that will be synced. The disk works while the next bytes are made, and the memory of
/// those that it has is used again.
pub(super) struct WriteBehind {
    pub(super) file: File,
    length: u64,
}

impl WriteBehind {
    pub(super) fn new(file: File) -> WriteBehind {
        WriteBehind { file, length: 0 }
    }
}

impl Write for WriteBehind {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (steps, count) = (self.length / STEP_BYTES, self.file.write(bytes)?);
        self.length += count as u64;
        if self.length > CACHED_BYTES && self.length / STEP_BYTES > steps {
            // This is only advice, and a failure of the disk shows in the sync.
            #[cfg(target_os = "linux")]
            let _ =
                rustix::fs::fadvise(&self.file, CACHED_BYTES, None, rustix::fs::Advice::DontNeed);
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
