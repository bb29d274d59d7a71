//! Follows a pattern through a game.
//!
//! Each part of a sequence is told the positions at which it may start, and answers with those at
//! which it ends. So every position is looked at once, however many matches are under way.

use std::{
    collections::VecDeque,
    mem,
    ops::ControlFlow::{self, Break, Continue},
};

use super::{
    Pattern,
    tree::{Sequence, Test},
    window::{Lanes, WIDTH, Window, each},
};
use crate::{Board, Color, Move, Position, cpu::Cpu, pgn::Ply};

/// A search in one game at a time.
#[derive(Clone)]
pub(in crate::analysis) struct Matcher<'a> {
    progress: Progress<'a>,
    boards: [Board; WIDTH],
    moves: [Option<Move>; WIDTH],
    filled: usize,
    stuck: Lanes,
    /// Who is to move in the first lane. That is the same in each window, since its width is even.
    turn: Color,
    first_ply: usize,
    found: Option<usize>,
}

impl<'a> Matcher<'a> {
    pub(in crate::analysis) fn new(pattern: &'a Pattern) -> Matcher<'a> {
        Matcher {
            progress: Progress::new(&pattern.0),
            boards: [Board::default(); WIDTH],
            moves: [None; WIDTH],
            filled: 0,
            stuck: 0,
            turn: Color::White,
            first_ply: 0,
            found: None,
        }
    }

    /// Gets ready for a game in which `turn` moves first.
    pub(in crate::analysis) fn start(&mut self, turn: Color) {
        self.progress.reset();
        (self.filled, self.stuck, self.turn, self.first_ply, self.found) = (0, 0, turn, 0, None);
    }

    /// Takes the next position, and what was played in it.
    #[inline(always)]
    pub(super) fn push(&mut self, position: &Position, ply: Ply) {
        if ply == Ply::Null && !position.has_legal_moves() {
            self.stuck |= 1 << self.filled;
        }
        let _ = self.push_board(*position.board(), ply.to_move());
    }

    /// Takes the next board and its move, and breaks once it has found a match.
    #[inline(always)]
    pub(in crate::analysis) fn push_board(
        &mut self,
        board: Board,
        mv: Option<Move>,
    ) -> ControlFlow<()> {
        let lane = self.filled % WIDTH;
        (self.boards[lane], self.moves[lane], self.filled) = (board, mv, lane + 1);
        if lane == WIDTH - 1 && self.search(0).is_some() { Break(()) } else { Continue(()) }
    }

    /// Takes the last position, and returns the ply of the first match.
    pub(super) fn finish(&mut self, end: &Position) -> Option<usize> {
        self.finish_board(*end.board(), !end.has_legal_moves())
    }

    /// [`Matcher::finish`] for a board, which `is_stuck` if it has no legal move.
    pub(in crate::analysis) fn finish_board(
        &mut self,
        end: Board,
        is_stuck: bool,
    ) -> Option<usize> {
        let lane = self.filled;
        (self.boards[lane], self.moves[lane], self.filled) = (end, None, lane + 1);
        self.stuck |= Lanes::from(is_stuck) << lane;
        self.search(1 << lane)
    }

    #[inline(never)]
    fn search(&mut self, last: Lanes) -> Option<usize> {
        let (filled, stuck) = (mem::take(&mut self.filled), mem::take(&mut self.stuck));
        let (first_ply, turn, cpu) = (self.first_ply, self.turn, Cpu::detect());
        self.first_ply += filled;
        if self.found.is_none() {
            let (boards, moves) = (&self.boards[..filled], &self.moves[..filled]);
            let window = Window { boards, moves, turn, first_ply, last, stuck, cpu };
            let ends = self.progress.ends(&window, all_lanes(&window));
            self.found = each(ends).next().map(|lane| first_ply + lane);
        }
        self.found
    }
}

fn all_lanes(window: &Window<'_>) -> Lanes {
    Lanes::MAX >> (WIDTH - window.boards.len())
}

/// The lowest of `lanes`, and all above it.
fn from_first(lanes: Lanes) -> Lanes {
    lanes | lanes.wrapping_neg()
}

/// A [`Sequence`], with what each part must remember of the windows before.
#[derive(Clone)]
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
