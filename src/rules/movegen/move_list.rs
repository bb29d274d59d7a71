//! A list of moves on the stack.

#![allow(unsafe_code)]

use std::{
    iter::FusedIterator,
    ops::{Deref, DerefMut},
};

use arrayvec::ArrayVec;

use crate::{Bitboard, Move, Square};

/// Fifteen queens with 27 moves each and a king with ten: no accepted position has more.
const MOST_MOVES: usize = 15 * 27 + 10;

/// Moves, stored without allocation. It dereferences to a slice.
///
/// ```
/// use tabiya::{Position, Role};
///
/// let mut moves = Position::default().legal_moves();
/// moves.retain(|mv| mv.role() == Role::Knight);
/// assert_eq!(moves.len(), 4);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoveList(ArrayVec<Move, { MoveList::CAPACITY }>);

impl MoveList {
    pub(crate) const CAPACITY: usize = MOST_MOVES + 64;

    /// Keeps only the moves that `keep` accepts, in their order.
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        self.0.retain(|mv| keep(*mv));
    }

    /// Adds one move for each target, with one capacity check for all of them.
    #[inline(always)]
    pub(crate) fn add(&mut self, targets: Bitboard, make: impl Fn(Square) -> Move) {
        let mut len = self.0.len();
        // Only a board garbled by illegal unchecked moves gets this far.
        if len > MOST_MOVES {
            return;
        }
        for to in targets {
            // SAFETY: a bitboard has at most 64 squares, and that many slots are free.
            unsafe { self.0.as_mut_ptr().add(len).write(make(to)) };
            len += 1;
        }
        // SAFETY: every slot below `len` has been written.
        unsafe { self.0.set_len(len) };
    }

    /// Adds the first `count` of `moves`, with one wide store for all of them.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn add_first<const N: usize>(&mut self, count: usize, moves: [Move; N]) {
        const { assert!(MOST_MOVES + N <= MoveList::CAPACITY) };
        let len = self.0.len();
        if len > MOST_MOVES || count > N {
            std::hint::cold_path();
            return;
        }
        // SAFETY: `N` slots are free, and all are written before `count` of them join the list.
        unsafe {
            self.0.as_mut_ptr().add(len).cast::<[Move; N]>().write(moves);
            self.0.set_len(len + count);
        }
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl AsRef<[Move]> for MoveList {
    #[inline(always)]
    fn as_ref(&self) -> &[Move] {
        self
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[inline(always)]
    fn into_iter(self) -> Moves {
        Moves(self.0.into_iter())
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
#[must_use]
pub struct Moves(arrayvec::IntoIter<Move, { MoveList::CAPACITY }>);

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl DoubleEndedIterator for Moves {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Move> {
        self.0.next_back()
    }
}

impl ExactSizeIterator for Moves {}
impl FusedIterator for Moves {}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
