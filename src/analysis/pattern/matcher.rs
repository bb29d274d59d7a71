//! Follows a pattern through a game.
//!
//! Each part of a sequence is told the positions at which it may start, and answers with those at
//! which it ends. So every position is looked at once, however many matches are under way.

use std::collections::VecDeque;

use super::{
    Pattern,
    tree::{Sequence, Test},
    window::{Lanes, WIDTH, Window, each},
};
use crate::{Move, Position, cpu::Cpu, pgn::Ply};

/// A search in one game at a time.
pub(in crate::analysis) struct Matcher<'a> {
    progress: Progress<'a>,
    positions: [Position; WIDTH],
    moves: [Option<Move>; WIDTH],
    filled: usize,
    first_ply: usize,
    found: Option<usize>,
}

impl<'a> Matcher<'a> {
    pub(in crate::analysis) fn new(pattern: &'a Pattern) -> Matcher<'a> {
        Matcher {
            progress: Progress::new(&pattern.0),
            positions: [Position::default(); WIDTH],
            moves: [None; WIDTH],
            filled: 0,
            first_ply: 0,
            found: None,
        }
    }

    /// Searches a whole game, whose moves are legal.
    #[inline]
    pub(in crate::analysis) fn find(
        &mut self,
        start: &Position,
        moves: impl Iterator<Item = Move>,
    ) -> Option<usize> {
        let mut position = *start;
        for mv in moves {
            if self.found.is_some() {
                break;
            }
            self.push(&position, mv.into());
            position.play_unchecked(mv);
        }
        self.finish(&position)
    }

    /// Takes the next position, and what was played in it.
    #[inline(always)]
    pub(super) fn push(&mut self, position: &Position, ply: Ply) {
        let lane = self.filled % WIDTH;
        (self.positions[lane], self.moves[lane]) = (*position, ply.to_move());
        self.filled += 1;
        if self.filled == WIDTH {
            self.search(0);
        }
    }

    /// Takes the last position, returns the ply of the first match, and is ready for another game.
    pub(super) fn finish(&mut self, end: &Position) -> Option<usize> {
        (self.positions[self.filled], self.moves[self.filled]) = (*end, None);
        self.filled += 1;
        self.search(1 << (self.filled - 1));
        self.progress.reset();
        self.first_ply = 0;
        self.found.take()
    }

    fn search(&mut self, last: Lanes) {
        let (filled, first_ply) = (std::mem::take(&mut self.filled), self.first_ply);
        self.first_ply += filled;
        if self.found.is_none() {
            let (positions, moves) = (&self.positions[..filled], &self.moves[..filled]);
            let window = Window { positions, moves, first_ply, last, cpu: Cpu::detect() };
            let ends = self.progress.ends(&window, all_lanes(&window));
            self.found = each(ends).next().map(|lane| first_ply + lane);
        }
    }
}

fn all_lanes(window: &Window<'_>) -> Lanes {
    Lanes::MAX >> (WIDTH - window.positions.len())
}

/// The lowest of `lanes`, and all above it.
fn from_first(lanes: Lanes) -> Lanes {
    lanes | lanes.wrapping_neg()
}

/// A [`Sequence`], with what each part must remember of the windows before.
enum Progress<'a> {
    Once(&'a Test),
    /// `due` has the plies at which the runs that are under way will be long enough.
    For {
        test: &'a Test,
        positions: u64,
        due: VecDeque<u64>,
    },
    Next {
        parts: Box<[Progress<'a>; 2]>,
        has_just_ended: bool,
    },
    Then {
        parts: Box<[Progress<'a>; 2]>,
        has_ended: bool,
    },
    Or(Vec<Progress<'a>>),
}

impl<'a> Progress<'a> {
    fn new(sequence: &'a Sequence) -> Progress<'a> {
        let both = |parts: &'a [Sequence; 2]| Box::new(parts.each_ref().map(Progress::new));
        match sequence {
            Sequence::Once(test) => Progress::Once(test),
            Sequence::For(test, positions) => {
                Progress::For { test, positions: u64::from(*positions), due: VecDeque::new() }
            }
            Sequence::Next(parts) => Progress::Next { parts: both(parts), has_just_ended: false },
            Sequence::Then(parts) => Progress::Then { parts: both(parts), has_ended: false },
            Sequence::Or(parts) => Progress::Or(parts.iter().map(Progress::new).collect()),
        }
    }

    fn reset(&mut self) {
        match self {
            Progress::Once(_) => {}
            Progress::For { due, .. } => due.clear(),
            Progress::Next { parts, has_just_ended: has_ended }
            | Progress::Then { parts, has_ended } => {
                *has_ended = false;
                parts.iter_mut().for_each(Progress::reset);
            }
            Progress::Or(parts) => parts.iter_mut().for_each(Progress::reset),
        }
    }

    /// The lanes at which a match ends that began at one of `starts`, here or in an earlier window.
    fn ends(&mut self, window: &Window<'_>, starts: Lanes) -> Lanes {
        let all = all_lanes(window);
        match self {
            Progress::Once(test) => window.holds(test, starts),
            Progress::For { test, positions, due } => {
                let relevant = if due.is_empty() { all & from_first(starts) } else { all };
                let (holds, mut ends) = (window.holds(test, relevant), 0);
                let goes_on = holds << 1 | 1;
                for lane in each(holds) {
                    let (bit, ply) = (1 << lane, (window.first_ply + lane) as u64);
                    if goes_on & bit == 0 {
                        due.clear();
                    }
                    if starts & bit != 0 {
                        due.push_back(ply + *positions - 1);
                    }
                    if due.pop_front_if(|due| *due == ply).is_some() {
                        ends |= bit;
                    }
                }
                if holds >> (WIDTH - 1) == 0 {
                    due.clear();
                }
                ends
            }
            Progress::Next { parts, has_just_ended } => {
                let first = parts[0].ends(window, starts);
                let starts = first << 1 | Lanes::from(*has_just_ended);
                *has_just_ended = first >> (WIDTH - 1) != 0;
                parts[1].ends(window, starts & all)
            }
            Progress::Then { parts, has_ended: true } => parts[1].ends(window, all),
            Progress::Then { parts, has_ended } => {
                let first = parts[0].ends(window, starts);
                *has_ended = first != 0;
                parts[1].ends(window, from_first(first) << 1 & all)
            }
            Progress::Or(parts) => {
                parts.iter_mut().fold(0, |ends, part| ends | part.ends(window, starts))
            }
        }
    }
}
