//! What the generator's moves go into.

use super::{VariantMove, VariantPosition};
use crate::{Bitboard, Role, Square};

/// Receives moves a set at a time.
pub(super) trait Sink: Sized {
    /// One move for each of `targets`.
    fn add(&mut self, targets: Bitboard, make: impl Fn(Square) -> VariantMove);

    /// The moves of one piece other than a pawn.
    #[inline(always)]
    fn add_piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        self.add(targets, |to| VariantMove::Normal { role, from, to, promotion: None });
    }

    #[inline(always)]
    fn add_one(&mut self, mv: VariantMove) {
        self.add(Square::A1.into(), |_| mv);
    }
}

/// A sink at the end of the line, which knows how many moves it holds.
pub(super) trait Tally: Sink {
    fn total(&self) -> usize;
}

impl Sink for Vec<VariantMove> {
    #[inline(always)]
    fn add(&mut self, targets: Bitboard, make: impl Fn(Square) -> VariantMove) {
        for to in targets {
            self.push(make(to));
        }
    }
}

impl Tally for Vec<VariantMove> {
    #[inline(always)]
    fn total(&self) -> usize {
        self.len()
    }
}

pub(super) struct Count(pub(super) usize);

impl Sink for Count {
    #[inline(always)]
    fn add(&mut self, targets: Bitboard, _: impl Fn(Square) -> VariantMove) {
        self.0 += targets.count();
    }
}

impl Tally for Count {
    #[inline(always)]
    fn total(&self) -> usize {
        self.0
    }
}

/// The squares that the moves start from.
pub(super) struct Origins(pub(super) Bitboard);

impl Sink for Origins {
    #[inline(always)]
    fn add(&mut self, targets: Bitboard, make: impl Fn(Square) -> VariantMove) {
        self.0.extend(targets.into_iter().filter_map(|to| make(to).from()));
    }
}

/// Passes on those pseudo-legal moves that prove legal when tried, one by one.
pub(super) struct Tried<'a, S>(pub(super) &'a VariantPosition, pub(super) &'a mut S);

impl<S: Sink> Sink for Tried<'_, S> {
    #[inline(always)]
    fn add(&mut self, targets: Bitboard, make: impl Fn(Square) -> VariantMove) {
        for mv in targets.into_iter().map(make) {
            if self.0.judge_effect(mv).is_ok() {
                self.1.add_one(mv);
            }
        }
    }
}
