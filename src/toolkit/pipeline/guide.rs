//! Lets a pipeline read only some games of a file, as one who knows the file directs.

#![cfg_attr(not(feature = "analysis"), allow(dead_code))]

use std::{fmt::Debug, io, ops::Range, panic::RefUnwindSafe, path::Path};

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

/// Knows which games are of no use to the workers, and would cause no diagnostic.
pub(crate) trait Guide: Debug + Send + Sync + RefUnwindSafe {
    /// The way through a file, unless all of it must be read. An error says why the file's index is
    /// ignored.
    fn route(&self, path: &Path, settings: Settings) -> Result<Option<Box<dyn Route>>, String>;

    /// So many games were passed over, at the moment when a worker would have had them.
    fn pass(&self, games: u64);
}

/// How a pipeline reads.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub(crate) language: Language,
    pub(crate) encoding: Option<Encoding>,
    pub(crate) threads: usize,
    pub(crate) batch_bytes: usize,
}

pub(crate) trait Route: Send {
    /// Adds about so many `bytes` of games to empty picks, and returns whether anything was left.
    fn next(&mut self, picks: &mut Picks, bytes: usize) -> io::Result<bool>;

    /// How much of the file is behind, as it is on disk.
    fn bytes_done(&self) -> u64;
}

/// A batch of games that need not follow each other.
#[derive(Default)]
pub(crate) struct Picks {
    /// The encodings that a reader would have guessed just before.
    pub(crate) guesses: Vec<Encoding>,
    /// How many games are passed over after the last.
    pub(crate) passed_after: u64,
    pub(super) games: Vec<Pick>,
    pub(super) text: Vec<u8>,
}

pub(super) struct Pick {
    /// How many games are passed over before it.
    pub(super) passed: u64,
    pub(super) start: Location,
    pub(super) text: Range<usize>,
}

impl Picks {
    /// Adds the game with which `text` starts. What overlaps the game before is kept once.
    pub(crate) fn push(&mut self, passed: u64, start: Location, text: &[u8]) {
        let within = |last: &Pick| {
            let step = usize::try_from(start.offset.checked_sub(last.start.offset)?).ok()?;
            (step <= last.text.len()).then(|| last.text.start + step)
        };
        let at = self.games.last().and_then(within).unwrap_or(self.text.len());
        self.text.extend_from_slice(text.get(self.text.len() - at..).unwrap_or_default());
        self.games.push(Pick { passed, start, text: at..at + text.len() });
    }

    pub(crate) fn bytes(&self) -> usize {
        self.text.len()
    }

    pub(super) fn clear(&mut self) {
        self.passed_after = 0;
        self.games.clear();
        self.text.clear();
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
    frame.find(text, 0).then(|| read(&RawGame { text, frame, locator, language }))
}
