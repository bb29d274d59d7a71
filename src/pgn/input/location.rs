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
        if passed.is_empty() {
            return self;
        }
        let line_ends = count_line_ends(passed)
            - usize::from(passed.ends_with(b"\r") && text.get(to) == Some(&b'\n'));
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

/// Counts without a branch for each line, which a search for each CR would cost.
fn count_line_ends(text: &[u8]) -> usize {
    /// Short enough to be counted in a byte, so that the loop works on whole vectors.
    const RUN: usize = 192;
    if memchr::memchr(b'\r', text).is_none() {
        return memchr::memchr_iter(b'\n', text).count();
    }
    // A line end is counted at its first byte.
    let is_first =
        |(&before, &byte): (&u8, &u8)| (byte == b'\r') | (byte == b'\n') & (before != b'\r');
    let in_run = |(before, bytes): (&[u8], &[u8])| {
        before.iter().zip(bytes).fold(0_u8, |count, pair| count.wrapping_add(is_first(pair).into()))
    };
    let runs = text.chunks(RUN).zip(text[1..].chunks(RUN));
    usize::from(is_first((&0, &text[0]))) + runs.map(in_run).map(usize::from).sum::<usize>()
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
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

    use super::*;

    #[test]
    fn lines_are_counted_alike_wherever_the_text_is_cut() {
        let mut rng = StdRng::seed_from_u64(0);
        for bytes in [&b"\r\na"[..], b"\na", b"\r"] {
            let text: Vec<u8> = (0..600).map(|_| *bytes.choose(&mut rng).unwrap()).collect();
            let plain = str::from_utf8(&text).unwrap().replace("\r\n", "\n");
            let lines = plain.split(['\r', '\n']).count() as u64;
            for cut in 0..=text.len() {
                let middle = Location::default().after(&text, 0, cut);
                assert_eq!(middle.after(&text, cut, text.len()).line, lines, "{cut}");
            }
        }
    }
}
