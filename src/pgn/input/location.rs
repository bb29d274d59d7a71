//! Lines and columns, worked out only when something is reported.

use std::{cell::Cell, str::Utf8Chunk};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub(crate) offset: u64,
    pub(crate) line: u64,
    pub(crate) column: u64,
}

impl Default for Location {
    fn default() -> Location {
        Location { offset: 0, line: 1, column: 1 }
    }
}

impl Location {
    /// The location after `text[from..to]`, which starts here. A line ends with LF, CR LF or CR.
    pub(crate) fn after(self, text: &[u8], from: usize, to: usize) -> Location {
        let passed = &text[from..to];
        let is_lone = |&at: &usize| text.get(from + at + 1) != Some(&b'\n');
        let line_ends = memchr::memchr_iter(b'\n', passed).count()
            + memchr::memchr_iter(b'\r', passed).filter(is_lone).count();
        let (column, last_line) = match memchr::memrchr2(b'\n', b'\r', passed) {
            Some(end) => (1, &passed[end + 1..]),
            None => (self.column, passed),
        };
        let width = |piece: Utf8Chunk<'_>| {
            piece.valid().chars().filter(|&it| it != '\u{feff}').count() + piece.invalid().len()
        };
        Location {
            offset: self.offset + passed.len() as u64,
            line: self.line + line_ends as u64,
            column: column + last_line.utf8_chunks().map(width).sum::<usize>() as u64,
        }
    }
}

/// Locates places in one text. Going on from the last place keeps many reports linear in time.
#[derive(Debug, Default)]
pub(crate) struct Locator {
    pub(crate) start: Location,
    game: Cell<(usize, Location)>,
    last: Cell<(usize, Location)>,
}

impl Locator {
    pub(crate) fn new(start: Location) -> Locator {
        Locator { start, game: Cell::new((0, start)), last: Cell::new((0, start)) }
    }

    /// The location of `at`, in the game that starts at `game`. Games must come in order.
    pub(crate) fn locate(&self, text: &[u8], game: usize, at: usize) -> Location {
        let (known, location) = self.game.get();
        self.game.set((game, location.after(text, known, game)));
        let last = Some(self.last.get()).filter(|(known, _)| (game..=at).contains(known));
        let (known, location) = last.unwrap_or(self.game.get());
        self.last.set((at, location.after(text, known, at)));
        self.last.get().1
    }

    /// The start of the game in which the last place was located.
    pub(crate) fn last_game(&self) -> Location {
        self.game.get().1
    }
}
