//! Shuffles a stream of any length in bounded memory.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    mem,
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::sample::Sample;

/// So many rows of a run are read back at a time.
const PAGE: u64 = 256;

/// Holds some samples. When it is full, it either gives up a random one for each further sample,
/// or writes them all in a random order to a temporary file, and merges those runs at the end.
pub struct Shuffler {
    held: Vec<Sample>,
    capacity: usize,
    spills: bool,
    file: Option<File>,
    runs: Vec<Run>,
    rng: Xoshiro256PlusPlus,
}

struct Run {
    /// Where in the file its unread rows begin, counted in rows.
    next: u64,
    /// Its rows that have not been given out, with those in `page`.
    left: u64,
    page: Vec<Sample>,
}

impl Shuffler {
    /// Each list of `seeds` gives its own order. With no `capacity`, the order stays as it is.
    pub fn new(capacity: usize, spills: bool, seeds: [u64; 3]) -> Shuffler {
        let mix = |mixed: u64, seed| Xoshiro256PlusPlus::seed_from_u64(mixed ^ seed).random();
        let rng = Xoshiro256PlusPlus::seed_from_u64(seeds.into_iter().fold(0, mix));
        Shuffler { held: Vec::new(), capacity, spills, file: None, runs: Vec::new(), rng }
    }

    pub fn exchange(&mut self, sample: Sample) -> io::Result<Option<Sample>> {
        if self.spills && self.held.len() == self.capacity {
            self.spill().map_err(|cause| {
                let advice = "set TMPDIR, or give `buffer` to mix only so many rows at a time";
                io::Error::new(cause.kind(), format!("cannot shuffle in a file: {cause}; {advice}"))
            })?;
        }
        if self.held.len() < self.capacity {
            self.held.try_reserve(1)?;
            self.held.push(sample);
            return Ok(None);
        }
        Ok(Some(match self.draw(self.held.len() as u64) {
            Some(place) => mem::replace(&mut self.held[place as usize], sample),
            None => sample,
        }))
    }

    /// One of the samples that are left at the end, each as likely as any other.
    pub fn take(&mut self) -> io::Result<Option<Sample>> {
        let spilled: u64 = self.runs.iter().map(|run| run.left).sum();
        let Some(mut place) = self.draw(spilled + self.held.len() as u64) else { return Ok(None) };
        for run in &mut self.runs {
            match (place.checked_sub(run.left), &mut self.file) {
                (None, Some(file)) => return run.take(file),
                (rest, _) => place = rest.unwrap_or_default(),
            }
        }
        Ok(Some(self.held.swap_remove(place as usize)))
    }

    fn spill(&mut self) -> io::Result<()> {
        let mut file = BufWriter::new(self.file.take().map_or_else(tempfile::tempfile, Ok)?);
        let left = self.held.len() as u64;
        self.runs.push(Run { next: self.runs.len() as u64 * left, left, page: Vec::new() });
        while let Some(place) = self.draw(self.held.len() as u64) {
            file.write_all(&self.held.swap_remove(place as usize).to_bytes())?;
        }
        self.file = Some(file.into_inner()?);
        Ok(())
    }

    fn draw(&mut self, count: u64) -> Option<u64> {
        (count > 0).then(|| self.rng.random_range(0..count))
    }
}

impl Run {
    fn take(&mut self, file: &mut File) -> io::Result<Option<Sample>> {
        if self.page.is_empty() {
            let rows = self.left.min(PAGE);
            let mut bytes = vec![[0; Sample::BYTES]; rows as usize];
            file.seek(SeekFrom::Start(self.next * Sample::BYTES as u64))?;
            file.read_exact(bytes.as_flattened_mut())?;
            let page: Option<_> = bytes.iter().map(|it| Sample::from_bytes(it)).collect();
            self.page = page.ok_or(io::ErrorKind::InvalidData)?;
            self.next += rows;
        }
        self.left -= 1;
        Ok(self.page.pop())
    }
}
