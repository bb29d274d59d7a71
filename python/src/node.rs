//! `Node`: one place in a game's tree.

use std::{
    hash::{Hash, Hasher},
    iter::successors,
    sync::{Arc, Mutex},
    time::Duration,
};

use pyo3::{
    prelude::*,
    types::{PyFrozenSet, PyList},
};
use tabiya::{
    CastlingStyle, Color,
    pgn::{Annotations, GameTree, Nag, NodeId, Ply, Variant},
};

use crate::{
    chess::{BoardClass, Line, Move, play},
    errors,
    job::lock,
    values::{self, Score},
};

/// A position in a game, with the move that led to it and what was said about that move.
///
/// Changes to a node are changes to its game.
#[pyclass(frozen, subclass, eq, hash, module = "tabiya")]
#[derive(Clone)]
pub struct Node {
    /// No Python code runs while this is locked, so its holder never waits for the interpreter.
    tree: Arc<Mutex<GameTree>>,
    id: NodeId,
    style: CastlingStyle,
}

impl Node {
    pub fn root(tree: GameTree) -> Node {
        let variant = tree.tags().get("Variant").and_then(|name| name.parse().ok());
        let style = match variant {
            Some(Variant::Chess960) => CastlingStyle::Chess960,
            _ => tree.start().castling_style(),
        };
        Node { tree: Arc::new(Mutex::new(tree)), id: GameTree::ROOT, style }
    }

    pub fn read<T>(&self, read: impl FnOnce(&GameTree) -> T) -> T {
        read(&lock(&self.tree))
    }

    pub fn style(&self) -> CastlingStyle {
        self.style
    }

    /// A value for each ply of the main line after this node.
    pub fn along<T>(&self, value: impl Fn(&GameTree, NodeId) -> T) -> Vec<T> {
        self.read(|tree| {
            let next = |&id: &NodeId| tree[id].children().first().copied();
            successors(next(&self.id), next).map(|id| value(tree, id)).collect()
        })
    }

    fn at(&self, id: NodeId) -> Node {
        Node { id, ..self.clone() }
    }

    fn notes<T>(&self, read: impl FnOnce(&Annotations) -> T) -> T {
        self.read(|tree| read(tree[self.id].annotations()))
    }

    fn edit_notes(&self, edit: impl FnOnce(&mut Annotations)) {
        edit(lock(&self.tree).annotations_mut(self.id));
    }

    fn move_to(&self, tree: &GameTree, id: NodeId) -> Option<Move> {
        Some(Move::of(tree[id].ply()?, tree[tree[id].parent()?].position(), self.style))
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Node) -> bool {
        Arc::ptr_eq(&self.tree, &other.tree) && self.id == other.id
    }
}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (Arc::as_ptr(&self.tree), self.id).hash(state);
    }
}

/// Adds a ply that is known to be legal.
pub fn add_ply(tree: &mut GameTree, parent: NodeId, ply: Ply) -> NodeId {
    tree.add_ply(parent, ply).expect("the ply is legal")
}

pub fn seconds_left(notes: &Annotations) -> Option<f64> {
    notes.clock().map(|time| time.as_millis() as f64 / 1e3)
}

#[pymethods]
impl Node {
    /// The move that led here. The game itself has none.
    #[getter(r#move)]
    fn last_move(&self) -> Option<Move> {
        self.read(|tree| self.move_to(tree, self.id))
    }

    /// The move that led here, in SAN.
    fn san(&self) -> Option<String> {
        self.read(|tree| {
            let node = &tree[self.id];
            Some(node.ply()?.san(tree[node.parent()?].position()).to_string())
        })
    }

    /// The plies since the start of the game, by the move number.
    fn ply(&self) -> u64 {
        self.read(|tree| play::ply(&(*tree[self.id].position()).into()))
    }

    /// The side that moves next.
    fn turn(&self) -> bool {
        self.read(|tree| tree[self.id].position().turn() == Color::White)
    }

    /// Whether no move follows.
    fn is_end(&self) -> bool {
        self.next().is_none()
    }

    /// The node before this one.
    #[getter]
    fn parent(&self) -> Option<Node> {
        self.read(|tree| tree[self.id].parent()).map(|id| self.at(id))
    }

    /// A new list of the continuations: the main one, and then its alternatives.
    #[getter]
    fn variations(&self) -> Vec<Node> {
        self.read(|tree| tree[self.id].children().iter().map(|&id| self.at(id)).collect())
    }

    /// The main continuation.
    fn next(&self) -> Option<Node> {
        self.read(|tree| tree[self.id].children().first().map(|&id| self.at(id)))
    }

    /// The nodes of the main line after this one.
    fn mainline(&self) -> Vec<Node> {
        self.along(|_, id| self.at(id))
    }

    /// The moves of the main line after this node.
    pub fn mainline_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        Move::list(py, self.along(|tree, id| self.move_to(tree, id).unwrap_or(Move::NULL)))
    }

    /// The last node of the main line from here.
    pub fn end(&self) -> Node {
        self.at(self.along(|_, id| id).pop().unwrap_or(self.id))
    }

    /// A new board in this node's position, with the moves that led to it.
    pub fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let line = self.read(|tree| {
            let path = successors(Some(self.id), |&id| tree[id].parent());
            let plies: Vec<Ply> = path.filter_map(|id| tree[id].ply()).collect();
            let mut board = tabiya::Game::new(*tree.start());
            // Every line of a tree is legal.
            let _ = plies.into_iter().rev().all(|ply| board.play_ply(ply));
            Line::from_game(&board, self.style)
        });
        BoardClass::checked(py).make(py, line)
    }

    /// What people wrote after the move, without commands such as `[%clk]`. Setting it keeps those.
    #[getter]
    fn comment(&self) -> String {
        self.notes(Annotations::prose)
    }

    #[setter]
    fn set_comment(&self, comment: &str) {
        self.edit_notes(|notes| notes.set_prose(comment));
    }

    /// What is written before the move, as at the start of a variation.
    #[getter]
    fn starting_comment(&self) -> String {
        self.notes(|notes| notes.comments_before.join(" "))
    }

    #[setter]
    fn set_starting_comment(&self, comment: String) {
        let comments = Some(comment).into_iter().filter(|comment| !comment.is_empty());
        self.edit_notes(|notes| notes.comments_before = comments.collect());
    }

    /// The numbers of the move's glyphs, such as 1 for `!`. Assign to it to change them.
    #[getter]
    fn nags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        let nags = self.notes(|notes| notes.nags.clone());
        PyFrozenSet::new(py, nags.into_iter().map(|nag| nag.0))
    }

    #[setter]
    fn set_nags(&self, nags: &Bound<'_, PyAny>) -> PyResult<()> {
        let read =
            |number: PyResult<Bound<'_, PyAny>>| errors::within("nag", number?.extract()?, 0..=255);
        let nags = nags.try_iter()?.map(|number| read(number).map(Nag)).collect::<PyResult<_>>()?;
        self.edit_notes(|notes| notes.nags = nags);
        Ok(())
    }

    /// The argument of each command of this name, such as `Ge2e4` for `cal` in `[%cal Ge2e4]`.
    fn commands(&self, name: &str) -> Vec<String> {
        self.notes(|notes| notes.commands(name).map(str::to_owned).collect())
    }

    /// The seconds that the mover had left.
    fn clock(&self) -> Option<f64> {
        self.notes(seconds_left)
    }

    /// Sets or removes the clock.
    fn set_clock(&self, seconds: Option<f64>) -> PyResult<()> {
        let time = seconds.map(Duration::try_from_secs_f64).transpose();
        let time = time.map_err(|cause| errors::argument("seconds", cause))?;
        self.edit_notes(|notes| notes.set_clock(time));
        Ok(())
    }

    /// The evaluation after the move, for White.
    fn eval(&self) -> Option<Score> {
        self.read(|tree| tree[self.id].eval()).map(Score::from)
    }

    /// Sets or removes the evaluation, which is for White.
    fn set_eval(&self, score: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let eval = score.map(values::eval).transpose()?;
        self.edit_notes(|notes| notes.set_eval(eval));
        Ok(())
    }

    /// Adds a legal continuation, and returns its node. The first one is the main line.
    #[pyo3(signature = (r#move, *, comment = ""))]
    fn add_variation(&self, r#move: Move, comment: &str) -> PyResult<Node> {
        let ply = r#move.resolve(&self.read(|tree| *tree[self.id].position()))?;
        let node = self.at(add_ply(&mut lock(&self.tree), self.id, ply));
        node.set_comment(comment);
        Ok(node)
    }

    /// Makes this node the main continuation of its parent.
    fn promote(&self) {
        lock(&self.tree).promote(self.id);
    }

    /// Takes this node, and all that follows it, out of the game.
    fn remove(&self) {
        lock(&self.tree).remove(self.id);
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.board(py)?.call_method0("_repr_svg_")
    }

    fn __repr__(&self) -> String {
        format!("<Node {}>", self.san().as_deref().unwrap_or("at the start"))
    }
}
