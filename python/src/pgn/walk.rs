//! Takes a visitor through a game's nodes in the order of PGN, without recursion.

use pyo3::{intern, prelude::*};

use super::{
    comments::Comments,
    cursor::Cursor,
    node::{self, Glyphs, Handle, NAGS, STARTING_NAGS, child, played},
    trail::Trail,
    visitor::Visitor,
};

enum Task<'py> {
    /// The main continuation of a node, its alternatives and what follows.
    Continue(Handle<'py>),
    /// The continuations of a node from this index on, each as a variation.
    Alternatives(Handle<'py>, usize),
    /// Makes a node's move again, and continues from there.
    Resume(Handle<'py>),
    Undo,
    EndVariation,
}

struct Walk<'py> {
    visitor: Visitor<'py>,
    cursor: Cursor<'py>,
    tasks: Vec<Task<'py>>,
    trail: Trail<'py>,
}

impl<'py> Walk<'py> {
    fn new(board: Bound<'py, PyAny>, visitor: Bound<'py, PyAny>) -> PyResult<Walk<'py>> {
        let visitor = Visitor::new(visitor)?;
        Ok(Walk {
            cursor: visitor.cursor(board)?,
            visitor,
            tasks: Vec::new(),
            trail: Trail::default(),
        })
    }

    fn comment(&self, comments: Comments) -> PyResult<()> {
        if comments.0.is_none() {
            return Ok(());
        }
        let text = comments.text(self.visitor.object.py())?;
        if text.is_truthy()? { self.visitor.comment(&text) } else { Ok(()) }
    }

    #[inline]
    fn nags(&self, node: &Handle<'py>, which: Glyphs) -> PyResult<()> {
        node::sorted_nags(node, which)?.into_iter().try_for_each(|nag| self.visitor.nag(nag))
    }

    fn play(&mut self, node: &Handle<'py>, mv: &Bound<'py, PyAny>) -> PyResult<()> {
        self.trail.enter(node)?;
        self.cursor.push(mv)
    }

    fn undo(&mut self) -> PyResult<()> {
        self.trail.leave();
        self.cursor.pop()
    }

    /// Visits a node, and leaves its move on the board.
    fn enter(&mut self, node: &Handle<'py>) -> PyResult<()> {
        node.py().check_signals()?;
        let mv = played(node);
        self.comment(node::starting_comments(node))?;
        self.nags(node, STARTING_NAGS)?;
        self.visitor.mv(&self.cursor, &mv)?;
        self.play(node, &mv)?;
        self.visitor.board(&self.cursor)?;
        self.nags(node, NAGS)?;
        self.comment(node::comments(node))
    }

    /// Visits a node, and then all that follows it.
    fn descend(&mut self, node: Handle<'py>) -> PyResult<()> {
        self.enter(&node)?;
        self.tasks.extend([Task::Undo, Task::Continue(node)]);
        Ok(())
    }

    fn run(mut self) -> PyResult<()> {
        let py = self.visitor.object.py();
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Continue(parent) => match (child(&parent, 0)?, child(&parent, 1)?) {
                    (Some(main), Some(_)) => {
                        self.enter(&main)?;
                        self.undo()?;
                        self.tasks.extend([Task::Resume(main), Task::Alternatives(parent, 1)]);
                    }
                    (Some(main), None) => self.descend(main)?,
                    (None, _) => {}
                },
                Task::Alternatives(parent, index) => {
                    let Some(first) = child(&parent, index)? else { continue };
                    self.tasks.extend([Task::Alternatives(parent, index + 1), Task::EndVariation]);
                    if !self.visitor.call(intern!(py, "begin_variation"))? {
                        self.descend(first)?;
                    }
                }
                Task::Resume(node) => {
                    self.play(&node, &played(&node))?;
                    self.tasks.extend([Task::Undo, Task::Continue(node)]);
                }
                Task::Undo => self.undo()?,
                Task::EndVariation => drop(self.visitor.call(intern!(py, "end_variation"))?),
            }
        }
        Ok(())
    }
}

/// Visits all that follows a node. `board` is the node's.
#[pyfunction]
pub fn walk_children<'py>(
    node: Handle<'py>,
    board: Bound<'py, PyAny>,
    visitor: Bound<'py, PyAny>,
) -> PyResult<()> {
    Walk { tasks: vec![Task::Continue(node)], ..Walk::new(board, visitor)? }.run()
}

/// Visits a node and all that follows it. `board` is its parent's.
#[pyfunction]
pub fn walk_node<'py>(
    node: Handle<'py>,
    board: Bound<'py, PyAny>,
    visitor: Bound<'py, PyAny>,
) -> PyResult<()> {
    let mut walk = Walk::new(board, visitor)?;
    walk.descend(node)?;
    walk.run()
}

/// Visits the main line after a node. `board` is the node's.
#[pyfunction]
pub fn walk_mainline<'py>(
    mut node: Handle<'py>,
    board: Bound<'py, PyAny>,
    visitor: Bound<'py, PyAny>,
) -> PyResult<()> {
    let mut walk = Walk::new(board, visitor)?;
    while let Some(next) = child(&node, 0)? {
        walk.enter(&next)?;
        node = next;
    }
    Ok(())
}
