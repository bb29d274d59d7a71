//! What a node of a game holds, and how nodes are linked.

mod comment_commands;
mod methods;

use std::{
    cell::{Ref, RefMut},
    mem,
    sync::Arc,
};

use pyo3::{
    intern,
    prelude::*,
    types::{PyList, PySet},
};
use tabiya::pgn::VariantTree;

use super::{
    boards::{KeptLine, Place},
    classes::{classes, is_exactly, new_node},
    comments::Comments,
    mainline::PlainMove,
};
use crate::guarded::Guarded;

#[derive(Default)]
pub enum Children {
    #[default]
    None,
    /// Most nodes have one child, and nobody ever asks for their list.
    One(Py<Node>),
    List(Py<PyList>),
    /// The moves of a game that the library has read, until a node is asked for.
    Unread(Arc<VariantTree>),
    /// The same for a game that `read_game` has read, if it has only moves and comments.
    Plain(Vec<PlainMove>),
}

/// The base of `GameNode`.
///
/// Making or freeing any Python object may run code that comes back to a node, so neither is done
/// while one is borrowed. Python's subclasses free a long chain of nodes without deep recursion.
#[pyclass(frozen, subclass, module = "tabiya._native.pgn")]
#[derive(Default)]
pub struct Node(Guarded<Fields>);

#[derive(Default)]
pub struct Fields {
    pub parent: Option<Py<Node>>,
    pub mv: Option<Py<PyAny>>,
    pub children: Children,
    pub comments: Comments,
    pub starting_comments: Comments,
    /// A set, once it is needed.
    pub nags: Option<Py<PyAny>>,
    /// The same for those before the move.
    pub starting_nags: Option<Py<PyAny>>,
    pub place: Option<Place>,
    pub line: Option<Box<KeptLine>>,
}

pub type Handle<'py> = Bound<'py, Node>;

impl Fields {
    /// The move as Python has it, which is `None` at the root.
    pub fn played<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        self.mv.as_ref().map_or_else(|| py.None(), |it| it.clone_ref(py)).into_bound(py)
    }
}

pub trait HasFields {
    fn fields(&self) -> Ref<'_, Fields>;
    fn fields_mut(&self) -> RefMut<'_, Fields>;
}

impl HasFields for Handle<'_> {
    #[inline(always)]
    fn fields(&self) -> Ref<'_, Fields> {
        self.get().0.borrow(self.py())
    }

    #[inline(always)]
    fn fields_mut(&self) -> RefMut<'_, Fields> {
        self.get().0.borrow_mut(self.py())
    }
}

/// Sets a field, and frees its old value after the borrow has ended.
pub fn put<T>(node: &Handle<'_>, field: impl FnOnce(&mut Fields) -> &mut T, value: T) {
    let old = mem::replace(field(&mut node.fields_mut()), value);
    drop(old);
}

pub fn parent<'py>(node: &Handle<'py>) -> Option<Handle<'py>> {
    node.fields().parent.as_ref().map(|it| it.bind(node.py()).clone())
}

pub fn child<'py>(node: &Handle<'py>, index: usize) -> PyResult<Option<Handle<'py>>> {
    let py = node.py();
    match &node.fields().children {
        Children::None => return Ok(None),
        Children::One(child) => return Ok((index == 0).then(|| child.bind(py).clone())),
        Children::List(_) | Children::Unread(_) | Children::Plain(_) => {}
    }
    let list = Node::variations(node)?;
    (index < list.len()).then(|| Ok(list.get_item(index)?.cast_into()?)).transpose()
}

pub fn played<'py>(node: &Handle<'py>) -> Bound<'py, PyAny> {
    node.fields().played(node.py())
}

pub fn comments(node: &Handle<'_>) -> Comments {
    node.fields().comments.clone_ref(node.py())
}

pub fn starting_comments(node: &Handle<'_>) -> Comments {
    node.fields().starting_comments.clone_ref(node.py())
}

pub fn add_comment(node: &Handle<'_>, comment: &Bound<'_, PyAny>) -> PyResult<()> {
    comments(node).and(comment).map(|comments| put(node, |it| &mut it.comments, comments))
}

/// One of a node's two sets of glyphs.
pub type Glyphs = fn(&mut Fields) -> &mut Option<Py<PyAny>>;
pub const NAGS: Glyphs = |it| &mut it.nags;
pub const STARTING_NAGS: Glyphs = |it| &mut it.starting_nags;

fn made_nags<'py>(node: &Handle<'py>, which: Glyphs) -> Option<Bound<'py, PyAny>> {
    which(&mut node.fields_mut()).as_ref().map(|it| it.bind(node.py()).clone())
}

fn own_nags<'py>(node: &Handle<'py>, which: Glyphs) -> PyResult<Bound<'py, PyAny>> {
    if let Some(nags) = made_nags(node, which) {
        return Ok(nags);
    }
    let nags = PySet::empty(node.py())?.into_any();
    put(node, which, Some(nags.clone().unbind()));
    Ok(nags)
}

/// The glyphs' numbers, from the lowest.
#[inline]
pub fn sorted_nags<'py>(node: &Handle<'py>, which: Glyphs) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let py = node.py();
    let Some(nags) = made_nags(node, which) else { return Ok(Vec::new()) };
    let list = PyList::new(py, nags.try_iter()?.collect::<PyResult<Vec<_>>>()?)?;
    list.sort()?;
    Ok(list.iter().collect())
}

pub fn set_origin(node: &Handle<'_>, parent: &Handle<'_>, mv: &Bound<'_, PyAny>) {
    let mut fields = node.fields_mut();
    let old =
        (fields.parent.replace(parent.clone().unbind()), fields.mv.replace(mv.clone().unbind()));
    drop((fields, old));
}

/// Makes a new node the last child of `parent`.
pub fn link(parent: &Handle<'_>, node: &Handle<'_>, mv: &Bound<'_, PyAny>) -> PyResult<()> {
    set_origin(node, parent, mv);
    if matches!(parent.fields().children, Children::None) {
        put(parent, |it| &mut it.children, Children::One(node.clone().unbind()));
        return Ok(());
    }
    Node::variations(parent)?.append(node)
}

fn new_child<'py>(parent: &Handle<'py>, mv: &Bound<'py, PyAny>) -> PyResult<Handle<'py>> {
    let node = new_node(parent.py(), &classes(parent.py())?.child)?;
    link(parent, &node, mv).map(|()| node)
}

/// `parent.add_variation(mv)`, which a subclass may have overridden.
pub fn extend<'py>(parent: &Bound<'py, PyAny>, mv: &Bound<'py, PyAny>) -> PyResult<Handle<'py>> {
    let (py, classes) = (parent.py(), classes(parent.py())?);
    if is_exactly(parent, &classes.child) || is_exactly(parent, &classes.game) {
        return new_child(parent.cast()?, mv);
    }
    Ok(parent.call_method1(intern!(py, "add_variation"), (mv,))?.cast_into()?)
}
