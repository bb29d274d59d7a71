//! A node's attributes as Python has them, and the ways from one node to another.

use std::sync::Arc;

use pyo3::{
    PyTraverseError, PyVisit,
    exceptions::{PyKeyError, PyTypeError},
    intern,
    prelude::*,
    types::{PyDict, PyList, PyTuple},
};

use super::{
    Children, Fields, Handle, HasFields, NAGS, Node, STARTING_NAGS, add_comment, child, comments,
    extend, link, new_child, own_nags, parent, played, put, starting_comments,
};
use crate::{
    chess::{self, Move},
    pgn::{boards, comments::Comments, mainline, trail::Trail, tree},
};

fn annotate(
    node: &Handle<'_>,
    starting_comment: Option<Bound<'_, PyAny>>,
    nags: Option<Bound<'_, PyAny>>,
    starting_nags: Option<Bound<'_, PyAny>>,
) -> PyResult<()> {
    if let Some(comment) = starting_comment {
        Node::set_starting_comment(node, &comment)?;
    }
    for (which, nags) in [(NAGS, nags), (STARTING_NAGS, starting_nags)] {
        if let Some(nags) = nags.filter(|it| !it.is_empty().unwrap_or(false)) {
            own_nags(node, which)?.call_method1(intern!(node.py(), "update"), (nags,))?;
        }
    }
    Ok(())
}

#[pymethods]
impl Node {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(*args, **kwargs)")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Node {
        Node::default()
    }

    /// The node before this one. The game itself has none.
    #[getter]
    fn parent<'py>(this: &Bound<'py, Self>) -> Option<Handle<'py>> {
        parent(this)
    }

    #[setter]
    fn set_parent(this: &Bound<'_, Self>, parent: Option<Py<Node>>) {
        put(this, |it| &mut it.parent, parent);
        boards::forget_boards();
    }

    /// The move that led here. The game itself has none.
    #[getter(r#move)]
    fn last_move<'py>(this: &Bound<'py, Self>) -> Bound<'py, PyAny> {
        played(this)
    }

    #[setter(r#move)]
    fn set_last_move(this: &Bound<'_, Self>, mv: Py<PyAny>) {
        put(this, |it| &mut it.mv, Some(mv));
        boards::forget_boards();
    }

    /// The node's own list of continuations: the main one, and then its alternatives.
    #[getter]
    pub(super) fn variations<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        let py = this.py();
        let unmade = match &this.fields().children {
            Children::List(list) => return Ok(list.bind(py).clone()),
            Children::Unread(tree) => Children::Unread(Arc::clone(tree)),
            Children::Plain(moves) => {
                Children::Plain(moves.iter().map(|it| it.clone_ref(py)).collect())
            }
            Children::None | Children::One(_) => Children::None,
        };
        let list = match unmade {
            Children::Unread(tree) => tree::first_nodes(this, &tree)?,
            Children::Plain(moves) => mainline::first_nodes(this, moves)?,
            _ => PyList::empty(py),
        };
        // Another thread may have run meanwhile.
        match &this.fields().children {
            Children::List(list) => return Ok(list.bind(py).clone()),
            Children::One(child) => list.append(child)?,
            Children::None | Children::Unread(_) | Children::Plain(_) => {}
        }
        put(this, |it| &mut it.children, Children::List(list.clone().unbind()));
        Ok(list)
    }

    #[setter]
    fn set_variations(this: &Bound<'_, Self>, nodes: &Bound<'_, PyAny>) -> PyResult<()> {
        let list = match nodes.cast::<PyList>() {
            Ok(list) => list.clone(),
            Err(_) => this.py().get_type::<PyList>().call1((nodes,))?.cast_into()?,
        };
        put(this, |it| &mut it.children, Children::List(list.unbind()));
        Ok(())
    }

    /// All that is written after the move, with commands such as `[%clk]`.
    #[getter]
    pub(super) fn comment<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        comments(this).text(this.py())
    }

    #[setter]
    pub(super) fn set_comment(this: &Bound<'_, Self>, comment: &Bound<'_, PyAny>) -> PyResult<()> {
        Comments::of(comment).map(|comments| put(this, |it| &mut it.comments, comments))
    }

    /// The same as the node's own list, with an item for each pair of braces.
    #[getter]
    fn comments<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        let list = comments(this).list(this.py())?;
        Node::set_comments(this, list.clone().into_any().unbind());
        Ok(list)
    }

    #[setter]
    fn set_comments(this: &Bound<'_, Self>, comments: Py<PyAny>) {
        put(this, |it| &mut it.comments, Comments(Some(comments)));
    }

    /// What is written before the move, as at the start of a variation.
    #[getter]
    fn starting_comment<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        starting_comments(this).text(this.py())
    }

    #[setter]
    fn set_starting_comment(this: &Bound<'_, Self>, comment: &Bound<'_, PyAny>) -> PyResult<()> {
        Comments::of(comment).map(|comments| put(this, |it| &mut it.starting_comments, comments))
    }

    /// The same as the node's own list, with an item for each pair of braces.
    #[getter]
    fn starting_comments<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        let list = starting_comments(this).list(this.py())?;
        Node::set_starting_comments(this, list.clone().into_any().unbind());
        Ok(list)
    }

    #[setter]
    fn set_starting_comments(this: &Bound<'_, Self>, comments: Py<PyAny>) {
        put(this, |it| &mut it.starting_comments, Comments(Some(comments)));
    }

    /// The node's own set of glyphs, such as 1 for `!`.
    #[getter]
    fn nags<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        own_nags(this, NAGS)
    }

    #[setter]
    fn set_nags(this: &Bound<'_, Self>, nags: Py<PyAny>) {
        put(this, NAGS, Some(nags));
    }

    /// The node's own set of the glyphs before the move, such as 142 for "better is".
    #[getter]
    fn starting_nags<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        own_nags(this, STARTING_NAGS)
    }

    #[setter]
    fn set_starting_nags(this: &Bound<'_, Self>, nags: Py<PyAny>) {
        put(this, STARTING_NAGS, Some(nags));
    }

    /// A new board in this node's position, with the moves that led to it.
    fn board<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let (class, line) = boards::line(this, boards::root_above(this)?)?;
        class.make(this.py(), line)
    }

    /// The plies since the start of the game, by the move number.
    fn ply(this: &Bound<'_, Self>) -> PyResult<i64> {
        let first = boards::root_above(this)?.call_method0(intern!(this.py(), "ply"))?;
        Ok(first.extract::<i64>()?.saturating_add(boards::place(this)?.1))
    }

    /// The side that moves next.
    fn turn(this: &Bound<'_, Self>) -> PyResult<bool> {
        Ok(this.call_method0(intern!(this.py(), "ply"))?.extract::<i64>()? % 2 == 0)
    }

    /// The node without a parent that this one comes from.
    fn root<'py>(this: &Bound<'py, Self>) -> PyResult<Handle<'py>> {
        Ok(boards::place(this)?.0)
    }

    /// The last node of the main line from here.
    fn end<'py>(this: &Bound<'py, Self>) -> PyResult<Handle<'py>> {
        Ok(mainline::descend(this, usize::MAX)?.0)
    }

    /// The main continuation, if a move follows.
    fn next<'py>(this: &Bound<'py, Self>) -> PyResult<Option<Handle<'py>>> {
        child(this, 0)
    }

    /// Whether no move follows.
    fn is_end(this: &Bound<'_, Self>) -> PyResult<bool> {
        Ok(child(this, 0)?.is_none())
    }

    /// Whether this is the main continuation of its parent, or the game itself.
    fn is_main_variation(this: &Bound<'_, Self>) -> PyResult<bool> {
        let Some(parent) = parent(this) else { return Ok(true) };
        Ok(child(&parent, 0)?.is_none_or(|main| main.is(this)))
    }

    /// Whether this is an alternative to its parent's main continuation.
    fn starts_variation(this: &Bound<'_, Self>) -> PyResult<bool> {
        Ok(!Node::is_main_variation(this)?)
    }

    /// Whether the game's main line runs through this node.
    fn is_mainline(this: &Bound<'_, Self>) -> PyResult<bool> {
        let (mut node, mut trail) = (this.clone(), Trail::default());
        while let Some(parent) = parent(&node) {
            trail.enter(&parent)?;
            if !child(&parent, 0)?.is_some_and(|main| main.is(&node)) {
                return Ok(false);
            }
            node = parent;
        }
        Ok(true)
    }

    /// The continuation with this index or this move, or this very node.
    fn variation<'py>(
        this: &Bound<'py, Self>,
        r#move: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if !r#move.is_instance_of::<chess::PyMove>() && !r#move.is_instance_of::<Node>() {
            match Node::variations(this)?.as_any().get_item(r#move) {
                Err(error) if error.is_instance_of::<PyTypeError>(this.py()) => {}
                found => return found,
            }
        }
        let mut index = 0;
        while let Some(node) = child(this, index)? {
            if node.is(r#move) || played(&node).eq(r#move)? {
                return Ok(node.into_any());
            }
            index += 1;
        }
        Err(PyKeyError::new_err((r#move.clone().unbind(),)))
    }

    /// Whether `variation` would find a continuation.
    fn has_variation(this: &Bound<'_, Self>, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        match Node::variation(this, r#move) {
            Err(error) if error.is_instance_of::<PyKeyError>(this.py()) => Ok(false),
            found => found.map(|_| true),
        }
    }

    /// Adds a continuation, and returns its node. The first one is the main line.
    #[pyo3(signature = (r#move, *, comment = None, starting_comment = None, nags = None, starting_nags = None))]
    fn add_variation<'py>(
        this: &Bound<'py, Self>,
        r#move: &Bound<'py, PyAny>,
        comment: Option<Bound<'py, PyAny>>,
        starting_comment: Option<Bound<'py, PyAny>>,
        nags: Option<Bound<'py, PyAny>>,
        starting_nags: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Handle<'py>> {
        let node = new_child(this, r#move)?;
        comment.iter().try_for_each(|comment| Node::set_comment(&node, comment))?;
        annotate(&node, starting_comment, nags, starting_nags).map(|()| node)
    }

    fn __getitem__<'py>(
        this: &Bound<'py, Self>,
        key: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        Node::variation(this, key)
    }

    fn __contains__(this: &Bound<'_, Self>, key: &Bound<'_, PyAny>) -> PyResult<bool> {
        Node::has_variation(this, key)
    }

    fn _link(
        this: &Bound<'_, Self>,
        parent: &Handle<'_>,
        r#move: &Bound<'_, PyAny>,
        starting_comment: Option<Bound<'_, PyAny>>,
        nags: Option<Bound<'_, PyAny>>,
        starting_nags: Option<Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        if this.fields().parent.is_some() {
            boards::forget_boards();
        }
        annotate(this, starting_comment, nags, starting_nags)?;
        link(parent, this, r#move)
    }

    fn _add_moves<'py>(
        this: &Bound<'py, Self>,
        moves: &Bound<'py, PyAny>,
    ) -> PyResult<Handle<'py>> {
        moves.try_iter()?.try_fold(this.clone(), |node, mv| extend(&node, &mv?))
    }

    fn _add_comment(this: &Bound<'_, Self>, comment: &Bound<'_, PyAny>) -> PyResult<()> {
        add_comment(this, comment)
    }

    fn _san(this: &Bound<'_, Self>) -> PyResult<String> {
        let root = boards::root_above(this)?;
        let (_, before) = boards::line(&parent(this).unwrap_or_else(|| root.clone()), root)?;
        chess::san::write(&before.position, played(this).extract::<Move>()?)
    }

    /// The comments and the glyphs, after and before the move, each `None` until it is made.
    fn _notes(this: &Bound<'_, Self>) -> [Option<Py<PyAny>>; 4] {
        let it = this.fields();
        [&it.comments.0, &it.starting_comments.0, &it.nags, &it.starting_nags]
            .map(|field| field.as_ref().map(|it| it.clone_ref(this.py())))
    }

    fn _set_notes(this: &Bound<'_, Self>, notes: [Option<Py<PyAny>>; 4]) {
        let [comments, starting_comments, nags, starting_nags] = notes;
        put(this, |it| &mut it.comments, Comments(comments));
        put(this, |it| &mut it.starting_comments, Comments(starting_comments));
        put(this, NAGS, nags);
        put(this, STARTING_NAGS, starting_nags);
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        let Some(node) = self.0.for_collector(&visit) else { return Ok(()) };
        visit.call(&node.parent)?;
        match &node.children {
            Children::One(child) => visit.call(child)?,
            Children::List(list) => visit.call(list)?,
            Children::Plain(moves) => moves.iter().try_for_each(|it| visit.call(&it.mv))?,
            Children::None | Children::Unread(_) => {}
        }
        visit.call(node.place.as_ref().map(|place| &place.root))?;
        let others = [
            &node.mv,
            &node.comments.0,
            &node.starting_comments.0,
            &node.nags,
            &node.starting_nags,
        ];
        others.into_iter().try_for_each(|field| visit.call(field))
    }

    fn __clear__(this: &Bound<'_, Self>) {
        put(this, |it| it, Fields::default());
    }
}
