//! What the generator's moves go into: a list, a count, or a test for any at all.

use super::MoveList;
use crate::{
    board::{Bitboard, Square},
    rules::{Move, MoveKind},
};

/// Receives moves a set at a time.
pub(super) trait Sink {
    fn add(&mut self, targets: Bitboard, make: impl Fn(Square) -> Move);

    /// The moves of one piece.
    #[inline(always)]
    fn add_piece(&mut self, kind: MoveKind, from: Square, targets: Bitboard) {
        self.add(targets, |to| Move::new(kind, from, to));
    }

    /// The moves of pawns that each add `stride` to the number of their square.
    #[inline(always)]
    fn add_pawns(&mut self, kind: MoveKind, stride: i8, targets: Bitboard) {
        let origin = |to: Square| Square::from_low_bits((to as u8).wrapping_add_signed(-stride));
        self.add(targets, |to| Move::new(kind, origin(to), to));
    }

    /// Whether the rest of the moves may be left out.
    #[inline(always)]
    fn is_satisfied(&self) -> bool {
        false
    }
}

impl Sink for MoveList {
    #[inline(always)]
    fn add(&mut self, targets: Bitboard, make: impl Fn(Square) -> Move) {
        MoveList::add(self, targets, make);
    }
}

pub(super) struct Count(pub(super) usize);

impl Sink for Count {
    #[inline(always)]
    fn add(&mut self, targets: Bitboard, _: impl Fn(Square) -> Move) {
        self.0 += targets.count();
    }
}

pub(super) struct AnyMove(pub(super) Bitboard);

impl Sink for AnyMove {
    #[inline(always)]
    fn add(&mut self, targets: Bitboard, _: impl Fn(Square) -> Move) {
        self.0 |= targets;
    }

    #[inline(always)]
    fn is_satisfied(&self) -> bool {
        self.0.any()
    }
}
