//! From the library's tree to Python's nodes, and back.

use std::sync::Arc;

use pyo3::{
    IntoPyObjectExt,
    exceptions::PyTypeError,
    intern,
    prelude::*,
    types::{PyDict, PyList, PySet},
};
use tabiya::{
    CastlingStyle,
    pgn::{Annotations, Nag, NodeId, Tags, VariantTree},
    variant::{VariantMove, VariantPosition},
};

use super::{
    classes::{checked, classes, new_headers, new_node},
    comments::Comments,
    node::{self, Children, Handle, HasFields, NAGS, STARTING_NAGS, child, put},
    trail::Trail,
};
use crate::{
    chess::{Line, Move, play},
    errors::{self, IllegalMoveError},
};

/// The move that leads to a node other than the root.
pub fn move_to(tree: &VariantTree, id: NodeId) -> Move {
    let origin = tree[id].ply().zip(tree[id].parent());
    origin.map_or(Move::NULL, |(mv, parent)| Move::written(mv, tree[parent].position()))
}

fn set_annotations(node: &Handle<'_>, notes: &Annotations) -> PyResult<()> {
    let py = node.py();
    put(node, |it| &mut it.comments, Comments::from_texts(py, &notes.comments)?);
    put(node, |it| &mut it.starting_comments, Comments::from_texts(py, &notes.comments_before)?);
    if !notes.nags.is_empty() {
        let nags = PySet::new(py, notes.nags.iter().map(|nag| nag.0))?;
        put(node, NAGS, Some(nags.into_any().unbind()));
    }
    Ok(())
}

fn annotations(node: &Handle<'_>) -> PyResult<Annotations> {
    let nag = |number: Bound<'_, PyAny>| errors::within("nag", number.extract()?, 0..=255).map(Nag);
    let mut notes = Annotations::default();
    notes.comments = node::comments(node).texts(node.py())?;
    notes.comments_before = node::starting_comments(node).texts(node.py())?;
    // The standard has no glyph before a move.
    let nags = [node::sorted_nags(node, STARTING_NAGS)?, node::sorted_nags(node, NAGS)?];
    notes.nags = nags.into_iter().flatten().map(nag).collect::<PyResult<_>>()?;
    Ok(notes)
}

/// Makes the nodes of an unread game, and returns those that are to be its children.
pub fn first_nodes<'py>(game: &Handle<'py>, tree: &VariantTree) -> PyResult<Bound<'py, PyList>> {
    let (py, class) = (game.py(), &checked(game.py())?.child);
    let (first, mut waiting) = (PyList::empty(py), vec![(game.clone(), VariantTree::ROOT)]);
    while let Some((parent, id)) = waiting.pop() {
        for &next in tree[id].children() {
            let (node, mv) = (new_node(py, class)?, move_to(tree, next).into_bound_py_any(py)?);
            if id == VariantTree::ROOT {
                node::set_origin(&node, game, &mv);
                first.append(&node)?;
            } else {
                node::link(&parent, &node, &mv)?;
            }
            if *tree[next].annotations() != Annotations::default() {
                set_annotations(&node, tree[next].annotations())?;
            }
            waiting.push((node, next));
        }
    }
    Ok(first)
}

/// Makes a tree what its nodes will be in Python, so that making them changes nothing.
fn settle(tree: &mut VariantTree) {
    // Glyphs are a set there.
    let mut waiting = vec![VariantTree::ROOT];
    while let Some(id) = waiting.pop() {
        waiting.extend(tree[id].children());
        let nags = &mut tree.annotations_mut(id).nags;
        nags.sort_unstable();
        nags.dedup();
    }
    // The tags alone give the start there, whereas a reader may know Chess960 by a move.
    let start = *tree.start();
    if start.castling_style == CastlingStyle::Chess960 && tree.tags().start().ok() != Some(start) {
        tree.tags_mut().set("FEN", start.shredder_fen());
    }
}

/// The last value of each tag, and the earlier ones for `Tags._repeated`.
fn headers<'py>(py: Python<'py>, tags: &Tags) -> PyResult<Bound<'py, PyAny>> {
    let headers = new_headers(py, &checked(py)?.headers)?.cast_into::<PyDict>()?;
    tags.iter().try_for_each(|(name, value)| headers.set_item(name, value))?;
    if headers.len() < tags.len() {
        headers.call_method1("_remember", (tags.iter().collect::<Vec<_>>(),))?;
    }
    Ok(headers.into_any())
}

/// Gives an empty `tabiya.Game` the contents of a tree.
pub fn fill(game: &Handle<'_>, mut tree: VariantTree) -> PyResult<()> {
    let py = game.py();
    settle(&mut tree);
    game.setattr(intern!(py, "headers"), headers(py, tree.tags())?)?;
    game.setattr(intern!(py, "errors"), PyList::empty(py))?;
    set_annotations(game, tree[VariantTree::ROOT].annotations())?;
    put(game, |it| &mut it.children, Children::Unread(Arc::new(tree)));
    Ok(())
}

/// A `tabiya.Game`.
pub fn game_of(py: Python<'_>, tree: VariantTree) -> PyResult<Bound<'_, PyAny>> {
    let game = new_node(py, &checked(py)?.game)?;
    fill(&game, tree).map(|()| game.into_any())
}

/// The moves of a game as they were read, if no node has been made of them.
pub fn unread(game: &Handle<'_>) -> Option<Arc<VariantTree>> {
    if let Children::Unread(tree) = &game.fields().children { Some(Arc::clone(tree)) } else { None }
}

fn start(game: &Bound<'_, PyAny>, tags: &Tags) -> PyResult<VariantPosition> {
    let mut start = game.call_method0(intern!(game.py(), "board"))?.extract::<Line>()?.position;
    // Python's boards do not tell all kinds of Antichess apart.
    if start.rules.is_antichess() {
        start.rules = tags.start().map_or(start.rules, |stated| stated.rules);
    }
    Ok(start)
}

/// Takes castling in either style, and a null move out of check.
fn legal(before: &VariantPosition, mv: Move) -> PyResult<VariantMove> {
    let ply = match mv {
        Move::NULL => Some(VariantMove::Null).filter(|_| !before.is_check()),
        _ => play::legal(before, play::respelled(before, mv, before.castling_style)),
    };
    ply.ok_or_else(|| {
        let explained = before.to_standard().and_then(|standard| mv.resolve(&standard).err());
        explained
            .unwrap_or_else(|| IllegalMoveError::new_err(format!("{mv} is illegal in {before}")))
    })
}

/// The move as the board writes it, or an error that says why it is illegal.
#[pyfunction]
pub fn checked_move(board: Line, r#move: Move) -> PyResult<Move> {
    Ok(Move::written(legal(&board.position, r#move)?, &board.position))
}

fn add_nodes(tree: &mut VariantTree, game: &Handle<'_>) -> PyResult<()> {
    let mut waiting = vec![(game.clone(), VariantTree::ROOT, 0)];
    let mut trail = Trail::default();
    while let Some((parent, id, index)) = waiting.pop() {
        if index == 0 {
            trail.enter(&parent)?;
        }
        let Some(node) = child(&parent, index)? else {
            trail.leave();
            continue;
        };
        game.py().check_signals()?;
        let ply = legal(tree[id].position(), node::played(&node).extract()?)?;
        let added = tree.add_ply(id, ply).expect("the ply is legal");
        *tree.annotations_mut(added) = annotations(&node)?;
        waiting.extend([(parent, id, index + 1), (node, added, 0)]);
    }
    Ok(())
}

/// A copy of a game of either class as it now is. Every move must be legal.
pub fn tree_of(game: &Bound<'_, PyAny>) -> PyResult<VariantTree> {
    let py = game.py();
    if !game.is_instance(classes(py)?.game.bind(py))? {
        return Err(PyTypeError::new_err(format!(
            "expected a Game, not {}",
            game.get_type().name()?
        )));
    }
    let tags = game.getattr(intern!(py, "headers"))?.call_method0(intern!(py, "_tags"))?;
    let tags: Tags = tags.extract::<Vec<(String, String)>>()?.into_iter().collect();
    let (start, game) = (start(game, &tags)?, game.cast()?);
    let mut tree = match unread(game).filter(|tree| *tree.start() == start) {
        Some(tree) => VariantTree::clone(&tree),
        None => {
            let mut tree = VariantTree::new(start);
            add_nodes(&mut tree, game).map(|()| tree)?
        }
    };
    *tree.annotations_mut(VariantTree::ROOT) = annotations(game)?;
    *tree.tags_mut() = tags;
    Ok(tree)
}
