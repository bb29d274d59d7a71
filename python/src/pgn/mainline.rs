//! Along the main line, also where its nodes have not been made.
//!
//! Many programs want only a game's moves. Nodes cost more than reading those, since they refer to
//! each other and only Python's collector can free them.

use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit, prelude::*, types::PyList};
use tabiya::pgn::{NodeId, VariantTree};

use super::{
    classes::{classes, new_node},
    comments::Comments,
    node::{Children, Fields, Handle, HasFields, Node, child, played, put},
    trail::Trail,
    tree::move_to,
};
use crate::guarded::Guarded;

/// A move of a game that has neither variations nor glyphs.
pub struct PlainMove {
    pub mv: Py<PyAny>,
    pub comments: Comments,
}

impl PlainMove {
    pub fn clone_ref(&self, py: Python<'_>) -> PlainMove {
        PlainMove { mv: self.mv.clone_ref(py), comments: self.comments.clone_ref(py) }
    }
}

/// Makes the nodes of such a game, and returns the one that is to be its child.
pub fn first_nodes<'py>(game: &Handle<'py>, moves: Vec<PlainMove>) -> PyResult<Bound<'py, PyList>> {
    let (py, class) = (game.py(), &classes(game.py())?.child);
    let (first, mut parent) = (PyList::empty(py), game.clone());
    for PlainMove { mv, comments } in moves {
        let node = new_node(py, class)?;
        let fields = Fields {
            parent: Some(parent.clone().unbind()),
            mv: Some(mv),
            comments,
            ..Fields::default()
        };
        put(&node, |it| it, fields);
        if parent.is(game) {
            first.append(&node)?;
        } else {
            put(&parent, |it| &mut it.children, Children::One(node.clone().unbind()));
        }
        parent = node;
    }
    Ok(first)
}

/// The node so many plies down the main line, or else its last. And the plies to that.
pub fn descend<'py>(start: &Handle<'py>, most: usize) -> PyResult<(Handle<'py>, usize)> {
    let (mut node, mut plies, mut trail) = (start.clone(), 0, Trail::default());
    while plies < most
        && let Some(next) = child(&node, 0)?
    {
        trail.enter(&next)?;
        (node, plies) = (next, plies + 1);
    }
    Ok((node, plies))
}

/// The plies in the main line after a node.
#[pyfunction]
pub fn mainline_length(start: &Handle<'_>) -> PyResult<usize> {
    match &start.fields().children {
        Children::Plain(moves) => return Ok(moves.len()),
        Children::Unread(tree) => return Ok(tree.mainline().count()),
        Children::None | Children::One(_) | Children::List(_) => {}
    }
    Ok(descend(start, usize::MAX)?.1)
}

/// The nodes of the main line after one, or their moves. It follows edits that are made on the way.
#[pyclass(frozen, module = "tabiya._native.pgn")]
pub struct Descent(Guarded<Progress>);

struct Progress {
    node: Option<Py<Node>>,
    gives_moves: bool,
    /// How far it has gone beyond `node` without nodes, and where that is in an unread tree.
    ahead: (usize, NodeId),
}

impl Progress {
    /// The next move if the game has no nodes, or `None` if it has.
    fn unmade<'py>(&mut self, game: &Handle<'py>) -> Option<Option<PyResult<Bound<'py, PyAny>>>> {
        let (py, (plies, id)) = (game.py(), self.ahead);
        let mv = match &game.fields().children {
            Children::Plain(moves) => moves.get(plies).map(|it| Ok(it.mv.bind(py).clone())),
            Children::Unread(tree) => tree[id].children().first().map(|&next| {
                self.ahead.1 = next;
                move_to(tree, next).into_bound_py_any(py)
            }),
            Children::None | Children::One(_) | Children::List(_) => return None,
        };
        self.ahead.0 += usize::from(mv.is_some());
        Some(mv)
    }

    fn next<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(node) = self.node.take().map(|it| it.into_bound(py)) else { return Ok(None) };
        if self.gives_moves
            && let Some(mv) = self.unmade(&node)
        {
            self.node = mv.is_some().then(|| node.unbind());
            return mv.transpose();
        }
        let wanted = 1 + std::mem::take(&mut self.ahead.0);
        let (next, plies) = descend(&node, wanted)?;
        if plies < wanted {
            return Ok(None);
        }
        self.node = Some(next.clone().unbind());
        Ok(Some(if self.gives_moves { played(&next) } else { next.into_any() }))
    }
}

#[pymethods]
impl Descent {
    #[new]
    fn new(start: Py<Node>, gives_moves: bool) -> Descent {
        Descent(Guarded::new(Progress {
            node: Some(start),
            gives_moves,
            ahead: (0, VariantTree::ROOT),
        }))
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        py.check_signals()?;
        self.0.try_borrow_mut(py)?.next(py)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.0.for_collector(&visit).map_or(Ok(()), |progress| visit.call(&progress.node))
    }

    fn __clear__(&self, py: Python<'_>) -> PyResult<()> {
        let node = self.0.try_borrow_mut(py)?.node.take();
        drop(node);
        Ok(())
    }
}
