//! Parts of one open file, each read on its own.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    sync::Arc,
};

/// A range of a file's bytes, which reads and seeks as if it were a file of its own.
#[derive(Clone, Debug)]
pub(super) struct Section {
    file: Arc<File>,
    bytes: Range<u64>,
    position: u64,
}

impl Section {
    pub(super) fn whole(file: File) -> io::Result<Section> {
        Ok(Section { bytes: 0..file.metadata()?.len(), file: file.into(), position: 0 })
    }

    pub(super) fn len(&self) -> u64 {
        self.bytes.end - self.bytes.start
    }

    /// As much of `bytes` as lies within the section.
    pub(super) fn part(&self, bytes: Range<u64>) -> Section {
        let [start, end] = [bytes.start, bytes.end].map(|at| self.bytes.start + at.min(self.len()));
        Section { file: Arc::clone(&self.file), bytes: start..end.max(start), position: 0 }
    }

    pub(super) fn bytes_at(&self, start: u64, length: u64) -> io::Result<Vec<u8>> {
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
