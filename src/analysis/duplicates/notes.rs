//! A game's moves and notes as hashes, read in one replay.

use std::hash::Hash;

use super::{
    hash::chain,
    tags::{hash_tags, lines_below},
};
use crate::analysis::facts::variant;
use crate::pgn::{
    Comment, Error, Flow, GamePosition, Nag, RawGame, Visitor,
    commands::{self, Command},
};

/// Commands that programs put on every move, and of which a move has one.
pub(super) const READINGS: [&str; 4] = ["clk", "emt", "eval", "review"];
const CLOCK: usize = 0;
const EVAL: usize = 2;

/// Which of the [`READINGS`] a command is.
fn reading(command: Command<'_>) -> Option<usize> {
    READINGS.iter().position(|name| command.argument(name).is_some())
}

/// What a game has beside its main line.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Notes {
    /// A hash of each comment, glyph and move of a variation, with its place, and of what the
    /// tags and the lines below the game say. They are sorted.
    hashes: Vec<u64>,
    /// For each of the [`READINGS`], a hash of all of them, and of those before the last ply.
    readings: [[u64; 2]; READINGS.len()],
}

impl Notes {
    pub(super) fn include(&self, other: &Notes) -> bool {
        let mut readings = self.readings.iter().zip(other.readings);
        readings.all(|(ours, [theirs, _])| theirs == 0 || ours.contains(&theirs))
            && other.hashes.iter().all(|note| self.hashes.binary_search(note).is_ok())
    }
}

/// The outcome of the replay.
#[derive(Default)]
pub(super) struct Trace {
    pub(super) plies: usize,
    /// A hash of the current line's moves, and of those before its last.
    pub(super) line: [u64; 2],
    pub(super) notes: Notes,
    /// As [`hash_tags`] gives them.
    pub(super) facts: u64,
    /// The lines that variations have interrupted.
    outer: Vec<[u64; 2]>,
    counts_readings: bool,
    has_faulty_variation: bool,
    /// The ply of the last reading of each kind.
    last_read: [usize; READINGS.len()],
}

impl Trace {
    /// Readings and tags only count among the copies of one game.
    pub(super) fn of(game: &RawGame<'_>, is_of_one_game: bool) -> Result<Trace, Error> {
        let is_variant = game.is_variant();
        let start = if is_variant {
            variant::key(&game.variant_start()?)
        } else {
            game.start()?.zobrist().0
        };
        let mut trace =
            Trace { line: [start; 2], counts_readings: is_of_one_game, ..Trace::default() };
        let _ = if is_variant { game.variant_visit(&mut trace)? } else { game.visit(&mut trace)? };
        let Notes { hashes, readings } = &mut trace.notes;
        for ([all, earlier], ply) in readings.iter_mut().zip(trace.last_read) {
            *earlier = if ply < trace.plies { *all } else { *earlier };
        }
        // The text after the fault was not seen, so only the same text surely has it.
        hashes.extend(trace.has_faulty_variation.then(|| chain(0, game.movetext().trim_ascii())));
        hashes.extend(lines_below(game).iter().map(|line| chain(1, line.trim())));
        if is_of_one_game {
            trace.facts = hash_tags(game, hashes);
        }
        hashes.sort_unstable();
        hashes.dedup();
        Ok(trace)
    }

    #[inline(never)]
    fn note(&mut self, note: impl Hash) {
        self.notes.hashes.push(chain(self.line[0], note));
    }

    /// Takes the hash of a command's words, and which of the [`READINGS`] it is.
    #[inline]
    fn command(&mut self, reading: Option<usize>, hash: u64) {
        match reading {
            Some(_) if !self.counts_readings => {}
            Some(kind) if self.outer.is_empty() => {
                let [all, earlier] = &mut self.notes.readings[kind];
                if std::mem::replace(&mut self.last_read[kind], self.plies) < self.plies {
                    *earlier = *all;
                }
                *all = chain(*all, (self.plies, hash));
            }
            _ => self.note(hash),
        }
    }

    #[inline(never)]
    fn read(&mut self, comment: Comment<'_>) {
        if let Some((clock, eval)) = comment.lichess_arguments() {
            for (kind, argument) in [(CLOCK, Some(clock)), (EVAL, eval)] {
                let Some(argument) = argument else { continue };
                self.command(Some(kind), chain(chain(0, READINGS[kind].as_bytes()), argument));
            }
            return;
        }
        let text = comment.text();
        for command in commands::all(&text) {
            self.command(reading(command), command.words().map(str::as_bytes).fold(0, chain));
        }
        let prose = commands::without(&text, |_| true);
        if !prose.is_empty() {
            self.note(prose);
        }
    }
}

impl<P: GamePosition> Visitor<P> for Trace {
    fn begin_game(&mut self, _: &RawGame<'_>) -> Flow {
        Flow::Continue
    }

    #[inline(always)]
    fn ply(&mut self, _: &P, ply: P::Ply) -> Flow {
        self.line = [chain(self.line[0], ply), self.line[0]];
        if self.outer.is_empty() {
            self.plies += 1;
        } else {
            self.note(());
        }
        Flow::Continue
    }

    fn comment(&mut self, comment: Comment<'_>) -> Flow {
        self.read(comment);
        Flow::Continue
    }

    fn nag(&mut self, nag: Nag) -> Flow {
        self.note(nag.0);
        Flow::Continue
    }

    fn begin_variation(&mut self) -> Flow {
        self.outer.push(self.line);
        self.line[0] = self.line[1];
        Flow::Continue
    }

    fn end_variation(&mut self) -> Flow {
        self.line = self.outer.pop().unwrap_or(self.line);
        Flow::Continue
    }

    fn warning(&mut self, _: Error) {
        self.has_faulty_variation |= !self.outer.is_empty();
    }
}
