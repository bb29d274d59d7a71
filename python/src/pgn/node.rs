//! `Node`: the attributes of every node of a game, and the ways from one node to another.

use std::{
    cell::{Ref, RefMut},
    mem,
    ops::Range,
    sync::Arc,
};

use pyo3::{
    PyTraverseError, PyVisit,
    exceptions::{PyKeyError, PyTypeError},
    intern,
    prelude::*,
    types::{PyDict, PyList, PySet, PyTuple},
};
use tabiya::pgn::VariantTree;

use super::{
    boards::{self, KeptLine, Place},
    classes::{classes, is_exactly, new_node},
    commands::{self, Eval},
    comments::Comments,
    mainline::{self, PlainMove},
    text,
    trail::Trail,
    tree,
};
use crate::{
    chess::{self, Move},
    guarded::Guarded,
};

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

/// The first valid command of this name.
fn command<T>(
    node: &Handle<'_>,
    name: &str,
    read: fn(&str) -> Option<T>,
) -> PyResult<Option<(Range<usize>, T)>> {
    let comment = Node::comment(node)?;
    Ok(commands::find(&text::bytes(&comment)?, &[name], read).next())
}

fn edit_comment(node: &Handle<'_>, edit: impl FnOnce(&[u8]) -> Vec<u8>) -> PyResult<()> {
    let edited = edit(&text::bytes(&Node::comment(node)?)?);
    Node::set_comment(node, &text::string(node.py(), &edited)?)
}

fn set_command<T>(
    node: &Handle<'_>,
    name: &str,
    read: fn(&str) -> Option<T>,
    new: Option<&str>,
) -> PyResult<()> {
    edit_comment(node, |comment| {
        let old = commands::find(comment, &[name], read).next();
        commands::replaced(comment, old.map(|(place, _)| place), new)
    })
}

fn set_time(node: &Handle<'_>, name: &str, seconds: Option<f64>) -> PyResult<()> {
    let new = seconds.map(|seconds| commands::time_command(name, seconds)).transpose()?;
    set_command(node, name, commands::time, new.as_deref())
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
    fn variations<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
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
    fn comment<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        comments(this).text(this.py())
    }

    #[setter]
    fn set_comment(this: &Bound<'_, Self>, comment: &Bound<'_, PyAny>) -> PyResult<()> {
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

    /// The seconds that the mover had left, from `[%clk]`.
    fn clock(this: &Bound<'_, Self>) -> PyResult<Option<f64>> {
        Ok(command(this, "clk", commands::time)?.map(|(_, seconds)| seconds))
    }

    /// Sets or removes `[%clk]`.
    fn set_clock(this: &Bound<'_, Self>, seconds: Option<f64>) -> PyResult<()> {
        set_time(this, "clk", seconds)
    }

    /// The seconds that the move took, from `[%emt]`.
    fn emt(this: &Bound<'_, Self>) -> PyResult<Option<f64>> {
        Ok(command(this, "emt", commands::time)?.map(|(_, seconds)| seconds))
    }

    /// Sets or removes `[%emt]`.
    fn set_emt(this: &Bound<'_, Self>, seconds: Option<f64>) -> PyResult<()> {
        set_time(this, "emt", seconds)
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

    fn _eval(this: &Bound<'_, Self>) -> PyResult<Option<Eval>> {
        Ok(command(this, "eval", commands::eval)?.map(|(_, eval)| eval))
    }

    fn _set_eval(this: &Bound<'_, Self>, command: Option<&str>) -> PyResult<()> {
        set_command(this, "eval", commands::eval, command)
    }

    fn _arrows(this: &Bound<'_, Self>) -> PyResult<Vec<String>> {
        let comment = Node::comment(this)?;
        let comment = text::bytes(&comment)?;
        let lists = commands::find(&comment, &commands::ARROWS, commands::arrows);
        Ok(lists.flat_map(|(_, list)| list.split(',')).map(str::to_owned).collect())
    }

    fn _set_arrows(this: &Bound<'_, Self>, new: &str) -> PyResult<()> {
        edit_comment(this, |comment| {
            let old = commands::find(comment, &commands::ARROWS, commands::arrows);
            let rest = commands::without(comment, old.map(|(place, _)| place));
            let is_apart = new.is_empty() || matches!(rest[..], [] | [b' ' | b'\n', ..]);
            [new.as_bytes(), if is_apart { b"" } else { b" " }, &rest].concat()
        })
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
