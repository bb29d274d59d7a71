//! Moves, words, clocks and evaluations as the library reads them, for `tabiya.Game` and its nodes.

use std::{sync::Arc, time::Duration};

use pyo3::prelude::*;
use tabiya::pgn::{Annotations, NodeId, VariantTree};

use super::{
    comments::Comments,
    node::{self, Handle, put},
    tree::{move_to, tree_of, unread},
};
use crate::{
    chess::{self, Move},
    errors,
    values::{self, Score},
};

fn along<T>(game: &Handle<'_>, value: impl Fn(&VariantTree, NodeId) -> T) -> PyResult<Vec<T>> {
    let tree = unread(game).map_or_else(|| tree_of(game).map(Arc::new), Ok)?;
    Ok(tree.mainline().map(|id| value(&tree, id)).collect())
}

fn seconds_left(notes: &Annotations) -> Option<f64> {
    notes.clock().map(|time| time.as_millis() as f64 / 1e3)
}

#[pyfunction]
pub fn moves(game: &Handle<'_>) -> PyResult<Vec<Move>> {
    along(game, move_to)
}

#[pyfunction]
pub fn prose(game: &Handle<'_>) -> PyResult<Vec<String>> {
    along(game, |tree, id| tree[id].annotations().prose())
}

#[pyfunction]
pub fn clocks(game: &Handle<'_>) -> PyResult<Vec<Option<f64>>> {
    along(game, |tree, id| seconds_left(tree[id].annotations()))
}

#[pyfunction]
pub fn evals(game: &Handle<'_>) -> PyResult<Vec<Option<Score>>> {
    along(game, |tree, id| tree[id].eval().map(Score::from))
}

/// A copy of the comments after one node's move. Each setter writes them back to the node.
#[pyclass(module = "tabiya._native.pgn")]
pub struct Notes(Annotations);

impl Notes {
    fn store(&self, node: &Handle<'_>) -> PyResult<()> {
        let comments = Comments::from_texts(node.py(), &self.0.comments)?;
        put(node, |it| &mut it.comments, comments);
        Ok(())
    }
}

#[pymethods]
impl Notes {
    #[new]
    fn new(node: &Handle<'_>) -> PyResult<Notes> {
        let mut notes = Annotations::default();
        notes.comments = node::comments(node).texts(node.py())?;
        Ok(Notes(notes))
    }

    fn prose(&self) -> String {
        self.0.prose()
    }

    fn commands(&self, name: &str) -> Vec<String> {
        self.0.commands(name).map(str::to_owned).collect()
    }

    fn clock(&self) -> Option<f64> {
        seconds_left(&self.0)
    }

    fn eval(&self, mover: bool) -> Option<Score> {
        self.0.any_eval(chess::values::color(mover)).map(Score::from)
    }

    fn set_prose(&mut self, node: &Handle<'_>, prose: &str) -> PyResult<()> {
        self.0.set_prose(prose);
        self.store(node)
    }

    fn set_clock(&mut self, node: &Handle<'_>, seconds: Option<f64>) -> PyResult<()> {
        let time = seconds.map(Duration::try_from_secs_f64).transpose();
        self.0.set_clock(time.map_err(|cause| errors::argument("seconds", cause))?);
        self.store(node)
    }

    fn set_eval(
        &mut self,
        node: &Handle<'_>,
        score: Option<&Bound<'_, PyAny>>,
        depth: Option<u32>,
    ) -> PyResult<()> {
        self.0.set_eval(score.map(values::eval).transpose()?);
        let argument = self.0.commands("eval").zip(depth).next();
        if let Some(argument) = argument.map(|(score, depth)| format!("{score},{depth}")) {
            self.0.set_command("eval", Some(argument));
        }
        self.store(node)
    }
}
