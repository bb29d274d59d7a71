//! Sorts more texts than memory holds: in sorted runs on disk, which are then merged.

use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Seek, Write},
    ops::Range,
};

use super::{
    section::Section,
    spool::{BUFFER_BYTES, explain, temporary_file},
};

/// What an entry takes beside its bytes.
const OVERHEAD: usize = 96;

/// A key and its text.
type Keyed = (Vec<u8>, String);

/// Sorts texts by keys of bytes, in bounded memory. What does not fit waits in a temporary file.
///
/// ```
/// let (mut sorter, mut sorted) = (tabiya::toolkit::Sorter::default(), String::new());
/// sorter.push(b"2024".into(), "1. e4 *\n".into())?;
/// sorter.push(b"1999".into(), "1. d4 *\n".into())?;
/// sorter.finish(|text| Ok(sorted.push_str(text)))?;
/// assert_eq!(sorted, "1. d4 *\n1. e4 *\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Sorter {
    memory: usize,
    held: Vec<Keyed>,
    held_bytes: usize,
    file: Option<BufWriter<File>>,
    runs: Vec<Range<u64>>,
}

/// One that holds 64 MiB.
impl Default for Sorter {
    fn default() -> Sorter {
        Sorter::with_memory(64 << 20)
    }
}

impl Sorter {
    /// One that holds about so many bytes.
    #[must_use]
    pub fn with_memory(memory: usize) -> Sorter {
        Sorter { memory, held: Vec::new(), held_bytes: 0, file: None, runs: Vec::new() }
    }

    /// Adds a text. Those with equal keys are sorted by their bytes.
    ///
    /// # Errors
    /// The temporary file cannot be written.
    pub fn push(&mut self, key: Vec<u8>, text: String) -> io::Result<()> {
        self.held_bytes += key.capacity() + text.capacity() + OVERHEAD;
        self.held.push((key, text));
        if self.held_bytes > self.memory { self.write_run() } else { Ok(()) }
    }

    fn write_run(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(temporary_file()?),
        };
        self.held.sort_unstable();
        for (key, text) in self.held.drain(..) {
            for part in [&key, text.as_bytes()] {
                file.write_all(&(part.len() as u64).to_le_bytes()).map_err(explain)?;
                file.write_all(part).map_err(explain)?;
            }
        }
        let start = self.runs.last().map_or(0, |run| run.end);
        self.runs.push(start..file.stream_position().map_err(explain)?);
        self.held_bytes = 0;
        Ok(())
    }

    /// Gives `write` the texts in order.
    ///
    /// # Errors
    /// The temporary file cannot be written or read, or `write` fails.
    pub fn finish(mut self, mut write: impl FnMut(&str) -> io::Result<()>) -> io::Result<()> {
        if self.file.is_some() {
            self.write_run()?;
        }
        let Some(file) = self.file else {
            self.held.sort_unstable();
            return self.held.iter().try_for_each(|(_, text)| write(text));
        };
        let capacity = (self.memory / self.runs.len()).clamp(1 << 10, BUFFER_BYTES);
        // All runs share one file, since few files may be open at once.
        let file = Section::whole(file.into_parts().0).map_err(explain)?;
        let reader = |run| BufReader::with_capacity(capacity, file.part(run));
        let mut runs: Vec<_> = self.runs.into_iter().map(reader).collect();
        let mut heads = BinaryHeap::new();
        for (place, run) in runs.iter_mut().enumerate() {
            heads.extend(read_entry(run).map_err(explain)?.map(|entry| Reverse((entry, place))));
        }
        while let Some(Reverse(((_, text), place))) = heads.pop() {
            write(&text)?;
            heads.extend(
                read_entry(&mut runs[place]).map_err(explain)?.map(|entry| Reverse((entry, place))),
            );
        }
        Ok(())
    }
}

fn read_entry(run: &mut impl BufRead) -> io::Result<Option<Keyed>> {
    if run.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let mut part = || {
        let mut length = [0; 8];
        run.read_exact(&mut length)?;
        let mut bytes = vec![0; u64::from_le_bytes(length) as usize];
        run.read_exact(&mut bytes).map(|()| bytes)
    };
    Ok(Some((part()?, String::from_utf8(part()?).map_err(io::Error::other)?)))
}
