//! The exercises that games hold.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tabiya::{
    CastlingStyle, Color, Move, Position, ZobristHash,
    pgn::{GameTree, Node, NodeId, Ply},
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::DrillError;
use crate::cli::sides::{oriented, solver};

/// The solver's moves in all the games of a deck, since a repertoire is often spread over chapters.
type Repertoire = Arc<Mutex<HashSet<(ZobristHash, Move)>>>;

fn lock(moves: &Repertoire) -> MutexGuard<'_, HashSet<(ZobristHash, Move)>> {
    moves.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One line of a game, in which one side's moves are to be found.
#[derive(Clone, Debug)]
pub(crate) struct Exercise {
    pub(crate) tree: Arc<GameTree>,
    /// After the solver's last move.
    end: NodeId,
    pub(crate) side: Color,
    /// A puzzle has none.
    repertoire: Option<Repertoire>,
    /// Names the exercise in progress files, so it must never change. It is a chain of XXH3
    /// hashes of the side, the first four fields of the FEN and each move's coordinates.
    pub(super) key: u64,
}

impl Exercise {
    /// Whether this is a puzzle, where any good move will do, or a line of a repertoire.
    pub(crate) fn is_puzzle(&self) -> bool {
        self.repertoire.is_none()
    }

    /// Whether any line of the deck's repertoire has the solver play `mv` in `position`.
    pub(crate) fn is_in_repertoire(&self, position: &Position, mv: Move) -> bool {
        self.repertoire
            .as_ref()
            .is_some_and(|moves| lock(moves).contains(&(position.zobrist(), mv)))
    }

    /// The nodes of the line, from the root.
    pub(crate) fn nodes(&self) -> Vec<NodeId> {
        let parents = std::iter::successors(Some(self.end), |&node| self.tree[node].parent());
        let mut nodes: Vec<_> = parents.collect();
        nodes.reverse();
        nodes
    }
}

/// The exercises of some games, each once.
///
/// A game from the usual starting position is a repertoire, and each of its lines is an exercise.
/// Any other is a puzzle, with one exercise for each defence. The solver's moves that are marked
/// `?`, `??` or `?!` are never asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deck {
    exercises: Vec<Exercise>,
    keys: HashSet<u64>,
    moves: usize,
    repertoire: Repertoire,
    /// Whether games that start from any other position are a repertoire too.
    pub(crate) has_no_puzzles: bool,
}

impl Deck {
    /// The most moves that a deck's games may have, which bounds its memory.
    pub(crate) const MAX_MOVES: usize = 1_000_000;

    /// Adds the exercises of a game, for `side`.
    ///
    /// Without a side, it is the one that an `Orientation` tag names. Failing that, it is the side
    /// that wins a puzzle, and in a repertoire the side with fewer alternatives, or White.
    ///
    /// # Errors
    /// The deck would grow beyond [`Deck::MAX_MOVES`], and stays as it was.
    pub(crate) fn add(&mut self, tree: GameTree, side: Option<Color>) -> Result<(), DrillError> {
        let moves = self.moves + all_nodes(&tree).count() - 1;
        if moves > Deck::MAX_MOVES {
            return Err(DrillError::TooManyMoves);
        }
        self.moves = moves;
        let is_puzzle = !self.has_no_puzzles && tree.start().board() != Position::default().board();
        let (side, tree) = (side.unwrap_or_else(|| likely_side(&tree, is_puzzle)), Arc::new(tree));
        let repertoire = (!is_puzzle).then(|| self.repertoire.clone());
        for node in all_nodes(&tree).filter(|node| !is_puzzle && node.position().turn() == side) {
            let moves = sound_children(&tree, node).filter_map(|child| child.ply()?.to_move());
            lock(&self.repertoire).extend(moves.map(|mv| (node.position().zobrist(), mv)));
        }
        for (end, key) in line_ends(&tree, side, is_puzzle) {
            if self.keys.insert(key) {
                let (tree, repertoire) = (tree.clone(), repertoire.clone());
                self.exercises.push(Exercise { tree, end, side, repertoire, key });
            }
        }
        Ok(())
    }

    /// The exercises, in the order of the games and their lines.
    pub(crate) fn exercises(&self) -> &[Exercise] {
        &self.exercises
    }
}

fn all_nodes(tree: &GameTree) -> impl Iterator<Item = &Node> {
    let mut waiting = vec![GameTree::ROOT];
    std::iter::from_fn(move || {
        let node = &tree[waiting.pop()?];
        waiting.extend(node.children());
        Some(node)
    })
}

fn sound_children<'a>(tree: &'a GameTree, node: &'a Node) -> impl Iterator<Item = &'a Node> {
    node.children().iter().map(|&it| &tree[it]).filter(|it| !it.annotations().has_bad_mark())
}

fn likely_side(tree: &GameTree, is_puzzle: bool) -> Color {
    let alternatives = |side: Color| -> usize {
        let own = all_nodes(tree).filter(|node| node.position().turn() == side);
        own.map(|node| sound_children(tree, node).skip(1).count()).sum()
    };
    match oriented(tree.tags()) {
        _ if is_puzzle => solver(tree, tree[tree.end()].position().is_checkmate()),
        Some(side) => side,
        None if line_ends(tree, Color::Black, false).is_empty() => Color::White,
        None if alternatives(Color::Black) < alternatives(Color::White) => Color::Black,
        None => Color::White,
    }
}

/// The last of the solver's moves in each line, with the line's key.
fn line_ends(tree: &GameTree, side: Color, is_puzzle: bool) -> Vec<(NodeId, u64)> {
    let chain = |key: u64, text: &str| xxh3_64_with_seed(text.as_bytes(), key);
    let most_answers = if is_puzzle { 1 } else { usize::MAX };
    let continuations = |node: NodeId| {
        let is_solvers = tree[node].position().turn() == side;
        let children = tree[node].children().iter().copied();
        let asked = move |&child: &NodeId| {
            tree[child].ply() != Some(Ply::Null)
                && !(is_solvers && tree[child].annotations().has_bad_mark())
        };
        children.filter(asked).take(if is_solvers { most_answers } else { usize::MAX })
    };
    let fen = tree.start().x_fen();
    let root_key = fen.split(' ').take(4).fold(chain(0, &side.to_string()), chain);
    let (mut ends, mut waiting) = (Vec::new(), vec![(GameTree::ROOT, root_key)]);
    while let Some((node, key)) = waiting.pop() {
        let position = tree[node].position();
        let is_answer = node != GameTree::ROOT && position.turn() != side;
        if is_answer && continuations(node).all(|reply| continuations(reply).next().is_none()) {
            ends.push((node, key));
        }
        let keyed = |child: NodeId| {
            let mv = position.uci(tree[child].ply()?.to_move()?, CastlingStyle::Chess960);
            Some((child, chain(key, &mv.to_string())))
        };
        let first = waiting.len();
        waiting.extend(continuations(node).filter_map(keyed));
        waiting[first..].reverse();
    }
    ends
}
