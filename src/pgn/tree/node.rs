//! One position of a game tree.

use crate::{
    Position,
    pgn::{Annotations, Ply},
};

/// Names a node of one [`GameTree`](super::GameTree), which it indexes. With another tree it may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub(super) usize);

/// A position in a [`GameTree`](super::GameTree), with the ply that led to it and what was said about that ply.
#[derive(Clone, Debug)]
pub struct Node {
    pub(super) annotations: Annotations,
    pub(super) position: Position,
    pub(super) origin: Option<(NodeId, Ply)>,
    pub(super) children: Vec<NodeId>,
}

impl Node {
    pub(super) fn new(position: Position, origin: Option<(NodeId, Ply)>) -> Node {
        Node { annotations: Annotations::default(), position, origin, children: Vec::new() }
    }

    /// The position after the ply.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What was played. The root has none.
    #[must_use]
    pub fn ply(&self) -> Option<Ply> {
        self.origin.map(|(_, ply)| ply)
    }

    /// The node before this one. The root has none.
    #[must_use]
    pub fn parent(&self) -> Option<NodeId> {
        self.origin.map(|(parent, _)| parent)
    }

    /// The continuations: the main one, and then its alternatives.
    #[must_use]
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// What is said about the ply. [`GameTree::annotations_mut`](super::GameTree::annotations_mut) edits it.
    #[must_use]
    pub fn annotations(&self) -> &Annotations {
        &self.annotations
    }
}
