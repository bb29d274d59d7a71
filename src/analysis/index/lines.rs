//! The main lines of a segment's games, and which of them have each pawn structure.
//!
//! A game has a position only while it has that position's pawns, and it goes through few pawn
//! structures. So a list of the games for each structure's hash leaves few to replay. The lines are
//! sorted by their first moves, so that those which share a common structure lie together.

use std::{io, ops::Range};

use super::{
    bytes::{Cursor, Put},
    directory::Segment,
    error::{IndexError::Damaged, Result},
    line::Line,
    store::{Column, Store, Writer},
};
use crate::{Board, Color, Position, Role, cpu::prefetch};

/// In place of a first move, this says that a packed starting position follows.
pub(super) const OWN_START: [u8; 2] = [0, 0];
/// With its start, a line's length then fits in 16 bits.
pub(super) const MOST_PLIES: usize = 65_000;
/// Lines that are no further apart are read together, up to [`READ_BYTES`].
const GAP_BYTES: usize = 2 << 10;
const READ_BYTES: usize = 64 << 10;

/// A hash of where the pawns stand.
#[inline(always)]
pub(super) fn structure(board: &Board) -> u16 {
    let [white, black] = Color::ALL.map(|color| board.pieces(color, Role::Pawn).0);
    let mixed = white.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ black;
    let product = u128::from(mixed) * 0xd6e8_feb8_6659_fd93;
    ((product as u64 ^ (product >> 64) as u64) >> 48) as u16
}

/// The lines of games, in the order in which they were added.
#[derive(Default)]
pub(super) struct Lines {
    moves: Vec<u8>,
    structures: Vec<u16>,
    games: Vec<LineEntry>,
}

struct LineEntry {
    first_moves: u128,
    game: u16,
    moves: Range<u32>,
    structures: Range<u32>,
}

fn append<T: Copy>(all: &mut Vec<T>, part: &[T]) -> Range<u32> {
    all.extend_from_slice(part);
    (all.len() - part.len()) as u32..all.len() as u32
}

fn part<'a, T>(all: &'a [T], range: &Range<u32>) -> &'a [T] {
    &all[range.start as usize..range.end as usize]
}

impl Lines {
    pub(super) fn add(&mut self, game: usize, moves: &[u8], structures: &[u16]) {
        let (mut first, length) = ([0; 16], moves.len().min(16));
        first[..length].copy_from_slice(&moves[..length]);
        self.games.push(LineEntry {
            first_moves: u128::from_be_bytes(first),
            game: game as u16,
            moves: append(&mut self.moves, moves),
            structures: append(&mut self.structures, structures),
        });
    }

    pub(super) fn bytes(&self) -> usize {
        self.moves.len() + 2 * self.structures.len()
    }

    /// Writes the columns `lines`, `moves`, `buckets` and `postings`, and starts afresh.
    pub(super) fn write(&mut self, writer: &mut Writer) -> io::Result<[Column; 4]> {
        self.games.sort_unstable_by_key(|entry| (entry.first_moves, entry.game));
        let (mut lines, mut moves) = (Vec::new(), Vec::with_capacity(self.moves.len()));
        for (line, entry) in self.games.iter().enumerate() {
            self.fetch_ahead(line, &self.moves, |later| &later.moves);
            lines.extend(entry.game.to_le_bytes());
            lines.extend(((entry.moves.len() / 2) as u16).to_le_bytes());
            moves.extend_from_slice(part(&self.moves, &entry.moves));
        }
        let (lines, moves) = (writer.column(&lines)?, writer.column(&moves)?);
        let (buckets, postings) = self.postings();
        self.moves.clear();
        self.structures.clear();
        self.games.clear();
        Ok([lines, moves, writer.column(&buckets)?, writer.column(&postings)?])
    }

    /// Sorted games lie scattered in memory, so each would start with a miss of the cache.
    #[inline(always)]
    fn fetch_ahead<T>(&self, line: usize, all: &[T], range: impl Fn(&LineEntry) -> &Range<u32>) {
        const GAMES_AHEAD: usize = 4;
        const CACHE_LINE: usize = 64;
        if let Some(later) = self.games.get(line + GAMES_AHEAD) {
            part(all, range(later)).iter().step_by(CACHE_LINE / size_of::<T>()).for_each(prefetch);
        }
    }

    /// For each bucket of structures, the steps from one line that has any of them to the next.
    fn postings(&self) -> (Vec<u8>, Vec<u8>) {
        let buckets = self.games.len() / 4 + 1;
        let mut ends = vec![0_u32; buckets + 1];
        self.structures.iter().for_each(|&it| ends[bucket(it, buckets) + 1] += 1);
        (1..buckets).for_each(|bucket| ends[bucket] += ends[bucket - 1]);
        let mut lines = vec![0; self.structures.len()];
        for (line, entry) in self.games.iter().enumerate() {
            self.fetch_ahead(line, &self.structures, |later| &later.structures);
            for &structure in part(&self.structures, &entry.structures) {
                let end = &mut ends[bucket(structure, buckets)];
                lines[*end as usize] = line as u16;
                *end += 1;
            }
        }
        let (mut offsets, mut postings, mut start) = (vec![0; 4], Vec::new(), 0);
        for &end in &ends[..buckets] {
            write_runs(part(&lines, &(start..end)), &mut postings);
            offsets.extend((postings.len() as u32).to_le_bytes());
            start = end;
        }
        (offsets, postings)
    }
}

#[inline(always)]
fn bucket(structure: u16, buckets: usize) -> usize {
    (usize::from(structure) * buckets) >> u16::BITS
}

/// Each run of lines is twice the gap before it, plus one if the number of its further lines follows.
fn write_runs(lines: &[u16], bytes: &mut Vec<u8>) {
    let mut next = 0;
    for run in lines.chunk_by(|line, later| later - line <= 1) {
        let (first, last) = (u64::from(run[0]), u64::from(run[run.len() - 1]));
        bytes.number(2 * (first - next) + u64::from(last > first));
        if last > first {
            bytes.number(last - first);
        }
        next = last + 1;
    }
}

fn read_runs(bytes: &[u8], lines: usize) -> Result<Vec<Range<usize>>> {
    let (mut from, mut runs, mut next) = (Cursor(bytes), Vec::new(), 0);
    while !from.0.is_empty() {
        let gap = from.up_to(2 * lines)?;
        let (first, further) = (next + gap / 2, if gap % 2 == 1 { from.up_to(lines)? } else { 0 });
        next = first + further + 1;
        if next > lines {
            return Err(Damaged);
        }
        runs.push(first..next);
    }
    Ok(runs)
}

/// Gives `visit` each wanted game of a segment with its line, in no set order. With `through`, it
/// leaves out most of the games that never have that board's pawns.
pub(super) fn for_each(
    store: &Store,
    segment: &Segment,
    through: Option<&Board>,
    is_wanted: &[bool],
    visit: &mut dyn FnMut(usize, &Line<'_>),
) -> Result<()> {
    let mut buffer = Vec::new();
    let wanted = wanted_lines(store, segment, through, is_wanted, &mut buffer)?;
    let (standard, mut rest) = (Position::default(), &wanted[..]);
    while let Some((_, first)) = rest.first() {
        let is_near = |pair: &&[(usize, Range<usize>)]| {
            pair[1].1.start - pair[0].1.end <= GAP_BYTES
                && pair[1].1.end - first.start <= READ_BYTES
        };
        let (near, later) = rest.split_at(1 + rest.windows(2).take_while(is_near).count());
        let bytes =
            store.read(segment.moves, first.start..near[near.len() - 1].1.end, &mut buffer)?;
        for (game, range) in near {
            let line = &bytes[range.start - first.start..range.end - first.start];
            let Some(line) = line.strip_prefix(&OWN_START) else {
                visit(*game, &Line { start: &standard, moves: line.as_chunks().0 });
                continue;
            };
            let mut line = Cursor(line);
            let start = Position::unpack(line.array()?).map_err(|_| Damaged)?;
            visit(*game, &Line { start: &start, moves: line.0.as_chunks().0 });
        }
        rest = later;
    }
    Ok(())
}

/// For each game, whether it surely has a line of two plies or more. No moves are read.
pub(super) fn have_two_plies(store: &Store, segment: &Segment) -> Result<Vec<bool>> {
    let start_words = (OWN_START.len() + Position::default().pack().len()) / 2;
    let mut have = vec![false; segment.games];
    for &[a, b, c, d] in store.read_all(segment.lines)?.as_chunks().0 {
        let [game, words] = [[a, b], [c, d]].map(|it| usize::from(u16::from_le_bytes(it)));
        *have.get_mut(game).ok_or(Damaged)? = words.checked_sub(start_words).unwrap_or(words) >= 2;
    }
    Ok(have)
}

/// Games, and where their moves are.
fn wanted_lines(
    store: &Store,
    segment: &Segment,
    through: Option<&Board>,
    is_wanted: &[bool],
    buffer: &mut Vec<u8>,
) -> Result<Vec<(usize, Range<usize>)>> {
    let count = segment.lines.length / 4;
    if count > segment.games {
        return Err(Damaged);
    }
    let runs = match through {
        None => std::iter::once(0..count).collect(),
        Some(board) => {
            let at = 4 * bucket(structure(board), count / 4 + 1);
            let mut ends = Cursor(store.read(segment.buckets, at..at + 8, buffer)?);
            let mut end = || ends.array().map(|bytes| u32::from_le_bytes(bytes) as usize);
            let postings = end()?..end()?;
            read_runs(store.read(segment.postings, postings, buffer)?, count)?
        }
    };
    let needed = runs.last().map_or(0, |run| run.end);
    let words = |line: &[u8; 4]| u32::from_le_bytes(*line) >> 16;
    let bytes_of = |lines: &[[u8; 4]]| 2 * lines.iter().map(words).sum::<u32>() as usize;
    let (mut wanted, mut numbers, mut offset) =
        (Vec::new(), runs.into_iter().flatten().peekable(), 0);
    // Fresh memory for the whole column would take longer than reading it.
    for first in (0..needed).step_by(READ_BYTES / 4) {
        let end = needed.min(first + READ_BYTES / 4);
        let lines = store.read(segment.lines, 4 * first..4 * end, buffer)?.as_chunks().0;
        let mut passed = 0;
        while let Some(number) = numbers.next_if(|&number| number < end) {
            let line = &lines[number - first];
            let start = offset + bytes_of(&lines[passed..number - first]);
            (passed, offset) = (number - first + 1, start + 2 * words(line) as usize);
            let game = usize::from(u16::from_le_bytes([line[0], line[1]]));
            if *is_wanted.get(game).ok_or(Damaged)? {
                wanted.push((game, start..offset));
            }
        }
        offset += bytes_of(&lines[passed..]);
    }
    Ok(wanted)
}
