//! Evaluates sets and tests in up to 64 positions at once.
//!
//! Each operation is one tight loop over the positions, so walking the tree costs next to nothing.

use super::tree::{MoveClass, Number, Set, Test};
use crate::{Bitboard, Board, Color, Move, Role, Square, attacks, cpu::Cpu};

pub(super) const WIDTH: usize = Lanes::BITS as usize;

/// A bit for each position of a window, with the earliest lowest.
pub(super) type Lanes = u64;

/// The numbers of the lanes, in order.
#[inline(always)]
pub(super) fn each(lanes: Lanes) -> impl Iterator<Item = usize> {
    Bitboard(lanes).into_iter().map(|square| square.index())
}

/// Successive positions of a game.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub(super) boards: &'a [Board],
    /// The move played in each, unless it is a pass or the game ends.
    pub(super) moves: &'a [Option<Move>],
    /// Who is to move in the first.
    pub(super) turn: Color,
    pub(super) first_ply: usize,
    /// The lane of the game's last position, if that is here.
    pub(super) last: Lanes,
    /// The lanes without a legal move.
    pub(super) stuck: Lanes,
    pub(super) cpu: Cpu,
}

impl Window<'_> {
    /// Those of `lanes` in which the test holds.
    pub(super) fn holds(&self, test: &Test, lanes: Lanes) -> Lanes {
        if lanes == 0 {
            return 0;
        }
        match test {
            Test::Any(set) => {
                let squares = self.squares(set, lanes);
                self.lanes_where(|lane| squares[lane].any())
            }
            Test::Compare(left, orderings, right) => {
                let (left, right) = (self.numbers(left, lanes), self.numbers(right, lanes));
                let [less, equal, greater] =
                    [0.cmp(&1), 0.cmp(&0), 1.cmp(&0)].map(|it| orderings.contains(&it));
                let compares =
                    |a: u32, b| (less & (a < b)) | (equal & (a == b)) | (greater & (a > b));
                lanes & self.lanes_where(|lane| compares(left[lane], right[lane]))
            }
            Test::Turn(color) => lanes & self.turns_of(*color),
            Test::Check => self.checks(lanes),
            Test::Mate => self.checks(lanes & self.stuck),
            Test::Stalemate => lanes & self.stuck & !self.checks(lanes & self.stuck),
            Test::Last => lanes & self.last,
            Test::Move(from, to) => {
                self.moves_in(to, Move::to, self.moves_in(from, Move::from, lanes))
            }
            Test::Plays(class) => lanes & self.lanes_where(|lane| self.plays(lane, *class)),
            Test::Not(test) => lanes & !self.holds(test, lanes),
            Test::And(tests) => tests.iter().fold(lanes, |lanes, test| self.holds(test, lanes)),
            Test::Or(tests) => {
                tests.iter().fold(0, |found, test| found | self.holds(test, lanes & !found))
            }
        }
    }

    #[inline(always)]
    fn lanes_where(&self, holds: impl Fn(usize) -> bool) -> Lanes {
        let lanes = 0..self.boards.len().min(WIDTH);
        self.cpu.run(
            #[inline(always)]
            || lanes.fold(0, |found, lane| found | Lanes::from(holds(lane)) << lane),
        )
    }

    fn turns_of(&self, color: Color) -> Lanes {
        const EVEN: Lanes = Lanes::MAX / 3;
        if color == self.turn { EVEN } else { !EVEN }
    }

    #[inline(always)]
    fn plays(&self, lane: usize, class: MoveClass) -> bool {
        let Some(mv) = self.moves[lane] else { return false };
        let castles = mv.castling_side().is_some();
        match class {
            // In Chess960 a king may castle to its rook's square.
            MoveClass::Capture => {
                (self.boards[lane].occupied().contains(mv.to()) & !castles) | mv.is_en_passant()
            }
            MoveClass::Castling => castles,
            MoveClass::EnPassant => mv.is_en_passant(),
            MoveClass::Promotion => mv.promotion().is_some(),
            MoveClass::Underpromotion => mv.promotion().is_some_and(|role| role != Role::Queen),
        }
    }

    /// Those of `lanes` in which the side to move is in check.
    fn checks(&self, lanes: Lanes) -> Lanes {
        each(lanes).fold(0, |found, lane| {
            let (board, us) =
                (&self.boards[lane], if lane % 2 == 0 { self.turn } else { !self.turn });
            let checkers = board.attackers(king(board, us), !us, board.occupied());
            found | Lanes::from(checkers.any()) << lane
        })
    }

    /// Those of `lanes` whose move has this `end` in the set.
    #[inline(always)]
    fn moves_in(&self, set: &Set, end: impl Fn(Move) -> Square, lanes: Lanes) -> Lanes {
        if lanes == 0 {
            return 0;
        }
        let mut squares = [Bitboard::EMPTY; WIDTH];
        for lane in each(lanes) {
            squares[lane] = self.moves[lane].map_or(Bitboard::EMPTY, |mv| end(mv).into());
        }
        self.narrow(set, &mut squares);
        self.lanes_where(|lane| squares[lane].any())
    }

    fn numbers(&self, number: &Number, lanes: Lanes) -> [u32; WIDTH] {
        match number {
            Number::Constant(constant) => [*constant; WIDTH],
            Number::Ply => std::array::from_fn(|lane| (self.first_ply + lane) as u32),
            Number::Size(set) => {
                let (squares, mut sizes) = (self.squares(set, lanes), [0; WIDTH]);
                self.cpu.run(
                    #[inline(always)]
                    || {
                        for lane in 0..WIDTH {
                            sizes[lane] = squares[lane].count() as u32;
                        }
                    },
                );
                sizes
            }
        }
    }

    /// The set in each of `lanes`, and nothing in the others.
    fn squares(&self, set: &Set, lanes: Lanes) -> [Bitboard; WIDTH] {
        let mut squares = [Bitboard::EMPTY; WIDTH];
        self.cpu.run(
            #[inline(always)]
            || {
                for (lane, squares) in squares.iter_mut().enumerate() {
                    *squares = Bitboard((lanes >> lane & 1).wrapping_neg());
                }
            },
        );
        self.narrow(set, &mut squares);
        squares
    }

    /// Takes out of each lane's squares those that are not in the set.
    fn narrow(&self, set: &Set, squares: &mut [Bitboard; WIDTH]) {
        match *set {
            Set::Squares(named) => self.mask(squares, |_| named),
            Set::Men(Some(color), Some(role)) => self.mask(squares, |it| it.pieces(color, role)),
            Set::Men(Some(color), None) => self.mask(squares, |it| it.by_color(color)),
            Set::Men(None, Some(role)) => self.mask(squares, |it| it.by_role(role)),
            Set::Men(None, None) => self.mask(squares, Board::occupied),
            Set::Empty => self.mask(squares, |it| !it.occupied()),
            Set::OpenFiles => self.mask(squares, Board::open_files),
            Set::Passed => self.mask(squares, |it| of_both(it, Board::passed_pawns)),
            Set::Isolated => self.mask(squares, |it| of_both(it, Board::isolated_pawns)),
            Set::Doubled => self.mask(squares, |it| of_both(it, Board::doubled_pawns)),
            Set::Pinned => self.refine(squares, |_, board, men| pinned(board, men)),
            Set::Intersection(ref sets) => sets.iter().for_each(|set| self.narrow(set, squares)),
            Set::Union(ref sets) => {
                let all = std::mem::replace(squares, [Bitboard::EMPTY; WIDTH]);
                for set in sets {
                    let mut part = all;
                    self.narrow(set, &mut part);
                    squares.iter_mut().zip(part).for_each(|(union, part)| *union |= part);
                }
            }
            Set::Attacks(ref sets) => {
                let targets = self.narrow_and_find(sets, squares);
                self.refine(squares, |lane, it, men| attacking(it, men, targets[lane]));
            }
            Set::AttackedBy(ref sets) => {
                let men = self.narrow_and_find(sets, squares);
                self.refine(squares, |lane, it, targets| attacked(it, men[lane], targets));
            }
        }
    }

    /// Narrows by the first set, and gives the second wherever anything is left.
    fn narrow_and_find(
        &self,
        [first, second]: &[Set; 2],
        squares: &mut [Bitboard; WIDTH],
    ) -> [Bitboard; WIDTH] {
        self.narrow(first, squares);
        self.squares(second, self.lanes_where(|lane| squares[lane].any()))
    }

    /// For what is so cheap that skipping the empty lanes would cost more.
    #[inline(always)]
    fn mask(&self, squares: &mut [Bitboard; WIDTH], set: impl Fn(&Board) -> Bitboard) {
        self.cpu.run(
            #[inline(always)]
            || {
                for (squares, board) in squares.iter_mut().zip(self.boards) {
                    *squares &= set(board);
                }
            },
        );
    }

    #[inline(always)]
    fn refine(
        &self,
        squares: &mut [Bitboard; WIDTH],
        subset: impl Fn(usize, &Board, Bitboard) -> Bitboard,
    ) {
        for lane in each(self.lanes_where(|lane| squares[lane].any())) {
            squares[lane] = subset(lane, &self.boards[lane], squares[lane]);
        }
    }
}

#[inline(always)]
fn of_both(board: &Board, pawns: impl Fn(&Board, Color) -> Bitboard) -> Bitboard {
    pawns(board, Color::White) | pawns(board, Color::Black)
}

#[inline(always)]
fn king(board: &Board, color: Color) -> Square {
    board.pieces(color, Role::King).first_or_a1()
}

/// Those of `men` that alone stand between their king and an enemy slider.
#[inline(always)]
fn pinned(board: &Board, men: Bitboard) -> Bitboard {
    let mut pinned = Bitboard::EMPTY;
    for color in Color::ALL {
        let (king, ours) = (king(board, color), men & board.by_color(color));
        // Only a line with one of the men on it is worth following.
        let lines = |all: Bitboard| if (all & ours).any() { all } else { Bitboard::EMPTY };
        let sliders = lines(attacks::diagonals(king)) & board.diagonal_sliders()
            | lines(attacks::straights(king)) & board.straight_sliders();
        for slider in sliders & board.by_color(!color) {
            let blockers = attacks::between(king, slider) & board.occupied();
            pinned |= if blockers.has_several() { Bitboard::EMPTY } else { blockers & ours };
        }
    }
    pinned
}

/// Those of `men` that attack any of `targets`.
#[inline(always)]
fn attacking(board: &Board, men: Bitboard, targets: Bitboard) -> Bitboard {
    let occupied = board.occupied();
    if targets.has_several() {
        let attacks = |&square: &Square| attacked(board, square.into(), targets).any();
        return (men & occupied).into_iter().filter(attacks).collect();
    }
    let Some(target) = targets.first() else { return Bitboard::EMPTY };
    let attackers = |color| board.attackers(target, color, occupied);
    men & (attackers(Color::White) | attackers(Color::Black))
}

/// Those of `targets` that any of `men` attacks.
#[inline(always)]
fn attacked(board: &Board, men: Bitboard, targets: Bitboard) -> Bitboard {
    let attacks = |square| Some(attacks::of(board.piece_at(square)?, square, board.occupied()));
    targets & men.into_iter().filter_map(attacks).fold(Bitboard::EMPTY, |all, it| all | it)
}
