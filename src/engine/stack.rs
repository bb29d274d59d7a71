//! A value for each ply, without bounds checks.

use std::ops::{Index, IndexMut};

use super::value::{MAX_PLY, Ply};

const SLOTS: usize = 2 * MAX_PLY;

/// Plies wrap around, so those just before the root are slots that no search reaches.
#[derive(Clone)]
pub(super) struct Stack<T>(Box<[T; SLOTS]>);

impl<T: Clone> Stack<T> {
    pub(super) fn new(element: T) -> Stack<T> {
        Stack(boxed(element))
    }
}

/// An array that is never on the call stack.
pub(super) fn boxed<T: Clone, const N: usize>(element: T) -> Box<[T; N]> {
    vec![element; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N elements"))
}

impl<T> Index<Ply> for Stack<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, ply: Ply) -> &T {
        &self.0[ply % SLOTS]
    }
}

impl<T> IndexMut<Ply> for Stack<T> {
    #[inline(always)]
    fn index_mut(&mut self, ply: Ply) -> &mut T {
        &mut self.0[ply % SLOTS]
    }
}
