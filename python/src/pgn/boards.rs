//! What follows from the way to a node: its root, its depth and its board.
//!
//! A node keeps them once they are known, so that asking along a game is not quadratic. They hold
//! until any node gets another move or parent, or the game's headers name another start.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pyo3::{exceptions::PyNotImplementedError, intern, prelude::*, types::PyDict};
use tabiya::variant::Rules;

use super::{
    classes::{classes, is_exactly},
    node::{Fields, Handle, HasFields, Node, played, put},
    trail::Trail,
};
use crate::chess::{
    BoardClass, Line,
    play::{self, is_identical},
};

/// Counts the edits after which nothing that is kept can be trusted.
static EPOCH: AtomicU64 = AtomicU64::new(0);
/// Numbers the starts from which lines were played.
static STARTS: AtomicU64 = AtomicU64::new(0);

/// Of the nodes on the way to the one that is asked about, one in so many keeps its answer too.
const STRIDE: usize = 16;

/// Says that a node may now have another move or parent.
pub fn forget_boards() {
    EPOCH.fetch_add(1, Relaxed);
}

pub struct Place {
    epoch: u64,
    pub root: Py<Node>,
    depth: i64,
}

pub struct KeptLine {
    epoch: u64,
    start: u64,
    line: Line,
}

/// The nearest node at or above `node` for which something is `known`, or else the root. And the
/// nodes from there, without it, down to `node`, each with whether it is to keep its answer.
fn climb<'py, T>(
    node: &Handle<'py>,
    known: impl Fn(&Fields) -> Option<T>,
) -> PyResult<(Result<T, Handle<'py>>, impl Iterator<Item = (Handle<'py>, bool)>)> {
    let (mut node, mut way) = (node.clone(), Vec::<Handle<'py>>::new());
    let mut trail = Trail::default();
    let top = loop {
        trail.enter(&node)?;
        let fields = node.fields();
        if let Some(value) = known(&fields) {
            break Ok(value);
        }
        let parent = fields.parent.as_ref().map(|it| it.bind(node.py()).clone());
        drop(fields);
        match parent {
            Some(parent) => way.push(std::mem::replace(&mut node, parent)),
            None => break Err(node),
        }
    };
    Ok((top, way.into_iter().enumerate().rev().map(|(above, node)| (node, above % STRIDE == 0))))
}

/// The root, and the plies from it.
pub fn place<'py>(node: &Handle<'py>) -> PyResult<(Handle<'py>, i64)> {
    let (py, epoch) = (node.py(), EPOCH.load(Relaxed));
    let (top, way) = climb(node, |node| {
        let place = node.place.as_ref().filter(|place| place.epoch == epoch)?;
        Some((place.root.bind(py).clone(), place.depth))
    })?;
    let (root, mut depth) = top.unwrap_or_else(|root| (root, 0));
    for (node, keeps) in way {
        depth += 1;
        if keeps {
            let place = Place { epoch, root: root.clone().unbind(), depth };
            put(&node, |it| &mut it.place, Some(place));
        }
    }
    Ok((root, depth))
}

/// The root of a node that is not one itself.
pub fn root_above<'py>(node: &Handle<'py>) -> PyResult<Handle<'py>> {
    match place(node)? {
        (_, 0) => Err(PyNotImplementedError::new_err("this node has no parent, and is no game")),
        (root, _) => Ok(root),
    }
}

/// Whether a game surely has the usual start. Asking it takes longer than finding a node's board.
fn starts_as_usual(root: &Handle<'_>) -> PyResult<bool> {
    let (py, classes) = (root.py(), classes(root.py())?);
    if !is_exactly(root, &classes.game) {
        return Ok(false);
    }
    let headers = root.getattr(intern!(py, "headers"))?;
    let has = |name| headers.cast::<PyDict>()?.contains(name);
    Ok(is_exactly(&headers, &classes.headers)
        && !has(intern!(py, "FEN"))?
        && !has(intern!(py, "Variant"))?)
}

/// The class of the board that the `root` gives, and the line from that to `node`.
pub fn line<'py>(node: &Handle<'py>, root: Handle<'py>) -> PyResult<(BoardClass, Line)> {
    let (class, first) = if starts_as_usual(&root)? {
        (BoardClass::plain(node.py()), Line::new(play::start(Rules::Standard)))
    } else {
        let board = root.call_method0(intern!(node.py(), "board"))?;
        (BoardClass::of(&board)?, board.extract()?)
    };
    let epoch = EPOCH.load(Relaxed);
    let still_holds = |kept: &&KeptLine| {
        (kept.epoch, kept.line.len(), first.len()) == (epoch, 0, 0)
            && is_identical(&kept.line.position, &first.position)
    };
    let start = root.fields().line.as_deref().filter(still_holds).map(|kept| kept.start);
    let keep = |node: &Handle<'_>, start: u64, line: &Line| {
        put(node, |it| &mut it.line, Some(Box::new(KeptLine { epoch, start, line: line.clone() })));
    };
    let start = start.unwrap_or_else(|| {
        let start = STARTS.fetch_add(1, Relaxed);
        keep(&root, start, &first);
        start
    });
    let (top, way) = climb(node, |node| {
        node.line.as_ref().filter(|kept| kept.start == start).map(|kept| kept.line.clone())
    })?;
    let mut line = top.unwrap_or(first);
    for (node, keeps) in way {
        line.push(played(&node).extract()?)?;
        if keeps {
            keep(&node, start, &line);
        }
    }
    Ok((class, line))
}
