//! Games that wait on disk for a second pass, since an input may be a pipe.

use std::{
    fs::File,
    io::{self, BufReader, BufWriter, Read, Seek, Write},
};

pub(super) struct Spool {
    file: BufWriter<File>,
    lengths: Vec<u64>,
}

impl Spool {
    pub(super) fn new() -> io::Result<Spool> {
        Ok(Spool {
            file: BufWriter::new(tempfile::tempfile().map_err(explain)?),
            lengths: Vec::new(),
        })
    }

    pub(super) fn push(&mut self, text: &str) -> io::Result<()> {
        self.lengths.push(text.len() as u64);
        self.file.write_all(text.as_bytes()).map_err(explain)
    }

    /// In the order in which they came.
    pub(super) fn texts(mut self) -> io::Result<impl Iterator<Item = io::Result<String>>> {
        self.file.rewind().map_err(explain)?;
        let mut file = BufReader::new(self.file.into_parts().0);
        Ok(self
            .lengths
            .into_iter()
            .map(move |length| io::read_to_string(file.by_ref().take(length))))
    }
}

fn explain(cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("a temporary file in {:?}: {cause}", std::env::temp_dir()))
}
