//! Lines of moves that share their beginnings.

use std::ops::{Index, IndexMut};

/// A tree in one vector, so that no depth overflows the stack. A node is named by its index.
#[derive(Clone, Debug)]
pub(super) struct Trie<T> {
    nodes: Vec<Node<T>>,
    first_at_root: Option<u32>,
}

#[derive(Clone, Debug)]
struct Node<T> {
    value: T,
    first_child: Option<u32>,
    next_sibling: Option<u32>,
}

impl<T> Default for Trie<T> {
    fn default() -> Trie<T> {
        Trie { nodes: Vec::new(), first_at_root: None }
    }
}

impl<T> Trie<T> {
    /// The children of a node or, for `None`, of the root, the oldest first.
    pub(super) fn children(&self, parent: Option<u32>) -> impl Iterator<Item = u32> {
        let first = parent.map_or(self.first_at_root, |it| self.nodes[it as usize].first_child);
        std::iter::successors(first, |&node| self.nodes[node as usize].next_sibling)
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The child that `is_wanted`, which is made if there is none.
    pub(super) fn child(
        &mut self,
        parent: Option<u32>,
        is_wanted: impl Fn(&T) -> bool,
        make: impl FnOnce() -> T,
    ) -> u32 {
        let mut last = None;
        for node in self.children(parent) {
            if is_wanted(&self[node]) {
                return node;
            }
            last = Some(node);
        }
        let node = u32::try_from(self.nodes.len()).expect("memory ends long before this");
        self.nodes.push(Node { value: make(), first_child: None, next_sibling: None });
        *match (last, parent) {
            (Some(sibling), _) => &mut self.nodes[sibling as usize].next_sibling,
            (None, Some(parent)) => &mut self.nodes[parent as usize].first_child,
            (None, None) => &mut self.first_at_root,
        } = Some(node);
        node
    }
}

impl<T> Index<u32> for Trie<T> {
    type Output = T;

    fn index(&self, node: u32) -> &T {
        &self.nodes[node as usize].value
    }
}

impl<T> IndexMut<u32> for Trie<T> {
    fn index_mut(&mut self, node: u32) -> &mut T {
        &mut self.nodes[node as usize].value
    }
}
