//! One position of a game tree.

use smallvec::SmallVec;

use crate::{
    Position, Score,
    pgn::{Annotations, GamePosition},
};

/// Names a node of one [`Tree`](super::Tree), which it indexes. With another tree it may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub(super) usize);

/// A position in a [`Tree`](super::Tree), with the ply that led to it and what was said about that ply.
///
/// ```
/// use tabiya::{Score, pgn::GameTree};
///
/// let tree: GameTree = "1. e4 e5 {-0.25/18 2s} (1... c5) *".parse()?;
/// let e5 = &tree[tree.end()];
/// assert_eq!(e5.eval(), Some(Score::Centipawns(25)));
/// assert_eq!(tree[e5.parent().unwrap()].children().len(), 2);
/// # Ok::<(), tabiya::pgn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Node<P: GamePosition = Position> {
    pub(super) annotations: Annotations,
    pub(super) position: P,
    pub(super) origin: Option<(NodeId, P::Ply)>,
    /// Most nodes have one, which then needs no allocation.
    pub(super) children: SmallVec<[NodeId; 2]>,
}

impl<P: GamePosition> Node<P> {
    pub(super) fn new(position: P, origin: Option<(NodeId, P::Ply)>) -> Node<P> {
        Node { annotations: Annotations::default(), position, origin, children: SmallVec::new() }
    }

    /// The position after the ply.
    #[must_use]
    pub fn position(&self) -> &P {
        &self.position
    }

    /// What was played. The root has none.
    #[must_use]
    pub fn ply(&self) -> Option<P::Ply> {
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

    /// The evaluation for White after the ply: from `[%eval]`, or else in any form that [`Comment::eval`](crate::pgn::Comment::eval) reads.
    #[must_use]
    pub fn eval(&self) -> Option<Score> {
        self.annotations.any_eval(!self.position.turn())
    }

    /// What is said about the ply. [`Tree::annotations_mut`](super::Tree::annotations_mut) edits it.
    #[must_use]
    pub fn annotations(&self) -> &Annotations {
        &self.annotations
    }
}
