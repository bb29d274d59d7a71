//! What the generator's moves go into: a list, a count, or a test for any at all.

use super::MoveList;
use crate::{
    board::{Bitboard, Direction, Square},
    rules::{Move, MoveKind},
};

/// The targets of promotions, each set with the direction of its moves.
pub(super) type Promotions = [(Direction, Bitboard); 3];

/// Receives moves a set at a time.
pub(super) trait Sink: Sized {
    fn add(&mut self, targets: Bitboard, make: impl Fn(Square) -> Move);

    /// The moves of one piece.
    #[inline(always)]
    fn add_piece(&mut self, kind: MoveKind, from: Square, targets: Bitboard) {
        self.add(targets, |to| Move::new(kind, from, to));
    }

    /// The moves of pawns that each add `stride` to the number of their square.
    #[inline(always)]
    fn add_pawns(&mut self, kind: MoveKind, stride: i8, targets: Bitboard) {
        self.add(targets, |to| Move::of_pawn(kind, stride, to));
    }

    /// Four moves to each target, for each way that pawns reach the last rank.
    #[inline(always)]
    fn add_promotions(&mut self, ways: Promotions) {
        add_each_promotion(self, ways);
    }

    /// Whether the rest of the moves may be left out.
    #[inline(always)]
    fn is_satisfied(&self) -> bool {
        false
    }
}

#[inline(always)]
fn add_each_promotion(sink: &mut impl Sink, ways: Promotions) {
    use MoveKind::*;
    for kind in [PromoteQueen, PromoteKnight, PromoteRook, PromoteBishop] {
        for (direction, targets) in ways {
            sink.add_pawns(kind, direction.stride(), targets);
        }
    }
}

impl Sink for MoveList {
    // Promotions are rare, and their twelve loops would be a third of every generator's code.
    #[cold]
    #[inline(never)]
    fn add_promotions(&mut self, ways: Promotions) {
        add_each_promotion(self, ways);
    }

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
