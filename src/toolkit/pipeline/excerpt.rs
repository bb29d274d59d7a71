//! Games that were looked up in a file, so that a pipeline need not read all of it.

#![cfg_attr(not(feature = "scan"), allow(dead_code))]

use std::{io, ops::Range, path::Path};

use crate::{
    Language,
    pgn::{
        RawGame,
        input::{
            frame::Frame,
            location::{Location, Locator},
        },
    },
    toolkit::Encoding,
};

/// The excerpts of one file, in order.
pub(crate) type Excerpts = Box<dyn Iterator<Item = io::Result<Excerpt>> + Send>;

/// Takes a file and the number of games before it, which is only known on one thread. Gives `None`
/// if all of the file must be read, and an error if that is because its index is unusable.
pub(crate) type Lookup<'a> = dyn Fn(&Path, u64) -> Result<Option<Excerpts>, String> + Sync + 'a;

/// A run of a file's games, with the text of only those that are needed.
#[derive(Default)]
pub(crate) struct Excerpt {
    /// The encoding that a reader would have guessed at its start.
    pub(crate) guess: Option<Encoding>,
    /// How many games it spans, needed or not.
    pub(crate) games: u64,
    /// How many of the file's bytes it stands for.
    pub(crate) file_bytes: u64,
    /// For each needed game: its index in the run, its start in the file, and its range in `text`.
    needed: Vec<(u64, Location, Range<usize>)>,
    text: Vec<u8>,
}

impl Excerpt {
    /// Adds the game with which `text` starts. Text that overlaps the game before is stored once.
    pub(crate) fn push(&mut self, index: u64, start: Location, text: &[u8]) {
        let overlap = self.needed.last().and_then(|(_, last_start, last)| {
            let step = usize::try_from(start.offset.checked_sub(last_start.offset)?).ok()?;
            (step <= last.len()).then(|| last.start + step)
        });
        let at = overlap.unwrap_or(self.text.len());
        self.text.extend_from_slice(text.get(self.text.len() - at..).unwrap_or_default());
        self.needed.push((index, start, at..at + text.len()));
    }

    pub(crate) fn text_bytes(&self) -> usize {
        self.text.len()
    }

    /// Visits each needed game, with its index in the run.
    pub(super) fn for_each(&self, mut visit: impl FnMut(u64, &RawGame<'_>)) {
        let mut frame = Frame::default();
        for (index, start, range) in &self.needed {
            read_game(&self.text[range.clone()], *start, &mut frame, |game| visit(*index, game));
        }
    }
}

/// Gives `read` the game with which `text` starts, which lies at `start` in its file.
pub(crate) fn read_game<T>(
    text: &[u8],
    start: Location,
    frame: &mut Frame,
    read: impl FnOnce(&RawGame<'_>) -> T,
) -> Option<T> {
    let (locator, language) = (&Locator::new(start), Language::English);
    frame.find(text, 0).then(|| read(&RawGame::new(text, frame, locator).in_language(language)))
}
