//! Lines of moves that share their beginnings.

use std::{
    num::NonZeroU32,
    ops::{Index, IndexMut},
};

use crate::{Color, pgn::Ply};

/// A tree in vectors, so that no depth overflows the stack. A node is named by its index.
#[derive(Clone, Debug)]
pub(super) struct Trie<T> {
    /// Apart from the values, so that a search among siblings stays in the cache.
    links: Vec<Link>,
    values: Vec<T>,
}

/// No link leads to node 0, which is the first at the root.
#[derive(Clone, Debug)]
struct Link {
    key: u32,
    first_child: Option<NonZeroU32>,
    next_sibling: Option<NonZeroU32>,
}

impl<T> Default for Trie<T> {
    fn default() -> Trie<T> {
        Trie { links: Vec::new(), values: Vec::new() }
    }
}

impl<T> Trie<T> {
    /// The children of a node or, for `None`, of the root, the oldest first.
    pub(super) fn children(&self, parent: Option<u32>) -> impl Iterator<Item = u32> {
        let first = match parent {
            Some(parent) => self.links[parent as usize].first_child.map(u32::from),
            None => self.links.first().map(|_| 0),
        };
        std::iter::successors(first, |&node| self.links[node as usize].next_sibling.map(u32::from))
    }

    pub(super) fn len(&self) -> usize {
        self.links.len()
    }

    /// The child for this ply of `mover`, which is made if there is none.
    #[inline]
    pub(super) fn child(
        &mut self,
        parent: Option<u32>,
        (mover, ply): (Color, Option<Ply>),
        make: impl FnOnce() -> T,
    ) -> u32 {
        let bits = ply.map_or(0, |ply| ply.to_move().map_or(1, |mv| mv.bits()));
        let key = 2 * u32::from(bits) + mover.index() as u32;
        let mut last = None;
        for node in self.children(parent) {
            if self.links[node as usize].key == key {
                return node;
            }
            last = Some(node);
        }
        let node = u32::try_from(self.links.len()).expect("memory ends long before this");
        self.links.push(Link { key, first_child: None, next_sibling: None });
        self.values.push(make());
        match (last, parent) {
            (Some(elder), _) => self.links[elder as usize].next_sibling = NonZeroU32::new(node),
            (None, Some(parent)) => self.links[parent as usize].first_child = NonZeroU32::new(node),
            (None, None) => {}
        }
        node
    }
}

impl<T> Index<u32> for Trie<T> {
    type Output = T;

    fn index(&self, node: u32) -> &T {
        &self.values[node as usize]
    }
}

impl<T> IndexMut<u32> for Trie<T> {
    fn index_mut(&mut self, node: u32) -> &mut T {
        &mut self.values[node as usize]
    }
}
