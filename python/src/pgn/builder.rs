//! The part of `GameBuilder` that runs for each tag, move and comment.

use std::{cell::RefMut, mem};

use pyo3::{
    PyTraverseError, PyVisit,
    exceptions::{PyAttributeError, PyIndexError},
    intern,
    prelude::*,
    types::{PyDict, PyList, PyString, PyTuple},
};

use super::{
    classes::{classes, is_exactly},
    comments::Comments,
    headers,
    mainline::{self, PlainMove},
    node::{self, Children, Handle, HasFields, Node, put},
};
use crate::guarded::Guarded;

/// The base of `GameBuilder`. As with a node, no Python code runs while it is borrowed.
#[pyclass(frozen, subclass, module = "tabiya._native.pgn")]
#[derive(Default)]
pub struct Builder(Guarded<Progress>);

#[derive(Default)]
struct Progress {
    /// For each open line, the node that it has reached.
    variation_stack: Option<Py<PyList>>,
    starting_comments: Comments,
    in_variation: bool,
    /// The game and its plies so far, while nobody has looked at the stack and so no node is needed.
    plain: Option<(Py<Node>, usize)>,
}

#[inline]
fn progress<'a>(builder: &'a Bound<'_, Builder>) -> RefMut<'a, Progress> {
    builder.get().0.borrow_mut(builder.py())
}

impl Builder {
    fn waiting(this: &Bound<'_, Self>) -> Comments {
        progress(this).starting_comments.clone_ref(this.py())
    }

    fn replace_waiting(this: &Bound<'_, Self>, comments: Comments) -> Comments {
        mem::replace(&mut progress(this).starting_comments, comments)
    }

    /// Gives `edit` the game's moves while they have no nodes, and says whether it did its work.
    fn edit_plain(
        this: &Bound<'_, Self>,
        edit: impl FnOnce(&mut Vec<PlainMove>, bool) -> bool,
    ) -> bool {
        let builder = &mut *progress(this);
        let Some((game, plies)) = &mut builder.plain else { return false };
        let children = &mut game.bind(this.py()).fields_mut().children;
        if let (Children::None, 0) = (&*children, *plies) {
            *children = Children::Plain(Vec::with_capacity(128));
        }
        let Children::Plain(moves) = children else { return false };
        let is_done = builder.starting_comments.0.is_none() && edit(moves, builder.in_variation);
        *plies = moves.len();
        builder.in_variation |= is_done;
        is_done
    }

    /// The stack, and the index of its last node.
    fn top<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyList>, usize)> {
        let stack = Builder::variation_stack(this)?;
        let last = stack.len().checked_sub(1);
        Ok((stack, last.ok_or_else(|| PyIndexError::new_err("list index out of range"))?))
    }

    pub fn add_move(this: &Bound<'_, Self>, mv: &Bound<'_, PyAny>) -> PyResult<()> {
        let add = |moves: &mut Vec<PlainMove>, _| {
            moves.push(PlainMove { mv: mv.clone().unbind(), comments: Comments::default() });
            true
        };
        if Builder::edit_plain(this, add) {
            return Ok(());
        }
        let (stack, last) = Builder::top(this)?;
        let node = node::extend(&stack.get_item(last)?, mv)?;
        let waiting = Builder::replace_waiting(this, Comments::default());
        put(&node, |it| &mut it.starting_comments, waiting);
        progress(this).in_variation = true;
        stack.set_item(last, node)
    }
}

#[pymethods]
impl Builder {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(*args, **kwargs)")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Builder {
        Builder::default()
    }

    /// For each open line, the node that it has reached.
    #[getter]
    fn variation_stack<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        let stack = progress(this).variation_stack.as_ref().map(|it| it.bind(this.py()).clone());
        let stack =
            stack.ok_or_else(|| PyAttributeError::new_err("begin_game has not been called"))?;
        let plain = progress(this).plain.take();
        if let Some((game, plies)) = plain {
            stack.set_item(0, mainline::descend(game.bind(this.py()), plies)?.0)?;
        }
        Ok(stack)
    }

    #[setter]
    fn set_variation_stack(this: &Bound<'_, Self>, stack: Py<PyList>) {
        let mut builder = progress(this);
        let old = (builder.variation_stack.replace(stack), builder.plain.take());
        drop((builder, old));
    }

    /// Whether the innermost open line has a move yet.
    #[getter]
    fn in_variation(this: &Bound<'_, Self>) -> bool {
        progress(this).in_variation
    }

    #[setter]
    fn set_in_variation(this: &Bound<'_, Self>, has_move: bool) {
        progress(this).in_variation = has_move;
    }

    /// Starts at a new game.
    fn _begin(this: &Bound<'_, Self>, game: Handle<'_>) -> PyResult<()> {
        let variation_stack = Some(PyList::new(this.py(), [&game])?.unbind());
        // A subclass may want to make the nodes itself.
        let plain = is_exactly(&game, &classes(this.py())?.game).then(|| (game.unbind(), 0));
        let new = Progress { variation_stack, plain, ..Progress::default() };
        let old = mem::replace(&mut *progress(this), new);
        drop(old);
        Ok(())
    }

    /// The comments that wait for the next move.
    #[getter]
    fn starting_comment<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Builder::waiting(this).text(this.py())
    }

    #[setter]
    fn set_starting_comment(this: &Bound<'_, Self>, comment: &Bound<'_, PyAny>) -> PyResult<()> {
        Builder::replace_waiting(this, Comments::default().and(comment)?);
        Ok(())
    }

    /// Sets a tag of the game.
    pub fn visit_header(
        this: &Bound<'_, Self>,
        tagname: &Bound<'_, PyAny>,
        tagvalue: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let game = this.getattr(intern!(this.py(), "game"))?;
        headers::assign(&game.getattr(intern!(this.py(), "headers"))?, tagname, tagvalue)
    }

    /// Adds a node to the innermost open line.
    #[allow(unused_variables, reason = "Python may pass it by name")]
    fn visit_move(
        this: &Bound<'_, Self>,
        board: &Bound<'_, PyAny>,
        r#move: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        Builder::add_move(this, r#move)
    }

    /// Adds a comment to the last node or, at the start of a variation, to the next.
    pub fn visit_comment(this: &Bound<'_, Self>, comment: &Bound<'_, PyAny>) -> PyResult<()> {
        let add = |moves: &mut Vec<PlainMove>, has_move: bool| {
            let last = moves.last_mut().filter(|last| has_move && last.comments.0.is_none());
            last.map(|last| last.comments = Comments(Some(comment.clone().unbind()))).is_some()
        };
        if comment.is_exact_instance_of::<PyString>()
            && comment.is_truthy()?
            && Builder::edit_plain(this, add)
        {
            return Ok(());
        }
        let (stack, last) = Builder::top(this)?;
        let node = stack.get_item(last)?.cast_into()?;
        let has_move = progress(this).in_variation;
        if has_move || node::parent(&node).is_none() && node::child(&node, 0)?.is_none() {
            node::add_comment(&node, comment)?;
        } else {
            Builder::replace_waiting(this, Builder::waiting(this).and(comment)?);
        }
        Ok(())
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        let Some(it) = self.0.for_collector(&visit) else { return Ok(()) };
        visit.call(&it.variation_stack)?;
        visit.call(it.plain.as_ref().map(|(game, _)| game))?;
        visit.call(&it.starting_comments.0)
    }

    fn __clear__(this: &Bound<'_, Self>) {
        let old = mem::take(&mut *progress(this));
        drop(old);
    }
}
