//! A game with its comments and variations, to be edited and written.

pub(super) mod annotations;
mod build;
pub(super) mod node;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "variants")]
pub(super) mod variants;

use std::{fmt, ops::Index};

use self::node::{Node, NodeId};
use crate::{
    Game, IllegalMove, Language, Move, Position,
    pgn::{
        Annotations, GamePosition, GameResult, Ply, Tags,
        syntax::characters::{Markup, comment_text},
        write::writer::Writer,
    },
    sort,
};

/// The [`Tree`] of a game of standard chess or Chess960.
pub type GameTree = Tree<Position>;

/// A game's tags and its moves, as a tree in which every line is legal: a [`GameTree`] or, with the
/// feature `variants`, a `VariantTree`.
///
/// `FromStr` reads the first game of a text, and `Display` writes the standard's export format,
/// ending with the blank line that separates games. The `FEN`, `SetUp` and `Variant` tags are
/// written as the starting position requires.
///
/// ```
/// use std::time::Duration;
/// use tabiya::pgn::{GameTree, Nag};
///
/// let mut tree: GameTree = "1. e4 e5 *".parse()?;
/// tree.tags_mut().set("White", "Ada");
/// let e4 = tree.mainline().next().unwrap();
/// tree.annotations_mut(e4).set_clock(Some(Duration::from_secs(299)));
/// let c5 = tree.add_move(e4, tree[e4].position().parse_move("c5")?)?;
/// tree.annotations_mut(c5).nags.push(Nag::GOOD);
/// assert!(tree.to_string().ends_with("1. e4 { [%clk 0:04:59] } 1... e5 (1... c5 $1) *\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree<P: GamePosition> {
    tags: Tags,
    nodes: Vec<Node<P>>,
}

impl<P: GamePosition> Tree<P> {
    /// The node of the starting position.
    pub const ROOT: NodeId = NodeId(0);

    /// A game without tags or moves.
    #[must_use]
    pub fn new(start: P) -> Tree<P> {
        Tree { tags: Tags::default(), nodes: vec![Node::new(start, None)] }
    }

    /// The tags.
    #[must_use]
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The tags, for editing. Changing `FEN` does not change the starting position.
    pub fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }

    /// The result, which the `Result` tag holds.
    #[must_use]
    pub fn result(&self) -> GameResult {
        self.tags.get("Result").and_then(GameResult::from_text).unwrap_or_default()
    }

    /// Sets the `Result` tag.
    pub fn set_result(&mut self, result: GameResult) {
        self.tags.set("Result", result.as_str());
    }

    /// The position before the first move.
    #[must_use]
    pub fn start(&self) -> &P {
        self[Self::ROOT].position()
    }

    /// The node after each ply of the main line.
    pub fn mainline(&self) -> impl Iterator<Item = NodeId> {
        let next = |&node: &NodeId| self[node].children.first().copied();
        std::iter::successors(next(&Self::ROOT), next)
    }

    /// The last node of the main line.
    #[must_use]
    pub fn end(&self) -> NodeId {
        self.mainline().last().unwrap_or(Self::ROOT)
    }

    /// What is said about the ply that leads to `node`, for editing.
    pub fn annotations_mut(&mut self, node: NodeId) -> &mut Annotations {
        &mut self.nodes[node.0].annotations
    }

    /// Adds a move or a pass as [`GameTree::add_move`] does, if it is legal.
    #[must_use]
    pub fn add_ply(&mut self, parent: NodeId, ply: P::Ply) -> Option<NodeId> {
        let before = self[parent].position;
        before.allows(ply).then(|| self.attach(parent, ply, before.after_ply(ply)))
    }

    fn attach(&mut self, parent: NodeId, ply: P::Ply, position: P) -> NodeId {
        let node = NodeId(self.nodes.len());
        self.nodes.push(Node::new(position, Some((parent, ply))));
        self.nodes[parent.0].children.push(node);
        node
    }

    /// Takes a node and all that follows it out of the game. The root stays.
    ///
    /// The removed nodes can still be read and edited, but no longer count.
    pub fn remove(&mut self, node: NodeId) {
        if let Some(parent) = self[node].parent() {
            self.nodes[parent.0].children.retain(|child| *child != node);
        }
    }

    /// Makes a node the main continuation of its parent.
    pub fn promote(&mut self, node: NodeId) {
        if let Some(parent) = self[node].parent() {
            sort::by_key(&mut self.nodes[parent.0].children, |&child| child != node);
        }
    }

    /// Makes the main line run through a node.
    pub fn promote_to_mainline(&mut self, mut node: NodeId) {
        while let Some(parent) = self[node].parent() {
            self.promote(node);
            node = parent;
        }
    }

    /// The last `most` plies that lead to `node`, and the position before them.
    fn line_to(&self, node: NodeId, most: usize) -> (P, impl Iterator<Item = P::Ply>) {
        let (mut first, mut plies) = (node, Vec::new());
        while let Some((parent, ply)) = self[first].origin
            && plies.len() < most
        {
            plies.push(ply);
            first = parent;
        }
        (self[first].position, plies.into_iter().rev())
    }

    /// The game as `Display` writes it, but with the piece letters of `language`.
    #[must_use]
    pub fn in_language(&self, language: Language) -> impl fmt::Display + use<P> {
        let mut text = Vec::new();
        let tags = self.tags.iter().map(|(name, value)| (name.into(), value.into()));
        let mut writer = Writer::new(&mut text, tags.collect(), &self.start().to_start(), language);
        self.write_moves(&mut writer);
        writer.finish();
        String::from_utf8_lossy(&text).into_owned()
    }

    fn write_node(&self, writer: &mut Writer<'_>, node: &Node<P>) {
        let write_all = |writer: &mut Writer<'_>, comments: &[String]| {
            for comment in comments {
                writer.comment(&comment_text(comment.as_bytes(), Markup::default()));
            }
        };
        write_all(writer, &node.annotations.comments_before);
        if let Some((parent, ply)) = node.origin {
            writer.ply(self[parent].position(), ply);
        }
        node.annotations.nags.iter().for_each(|&nag| writer.nag(nag));
        write_all(writer, &node.annotations.comments);
    }

    fn write_moves(&self, writer: &mut Writer<'_>) {
        enum Task {
            Continue(NodeId),
            Variation(NodeId),
            Close,
        }
        self.write_node(writer, &self[Self::ROOT]);
        let mut tasks = vec![Task::Continue(Self::ROOT)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Continue(parent) => {
                    let [main, others @ ..] = self[parent].children() else { continue };
                    self.write_node(writer, &self[*main]);
                    tasks.push(Task::Continue(*main));
                    tasks.extend(others.iter().rev().map(|&other| Task::Variation(other)));
                }
                Task::Variation(first) => {
                    writer.open();
                    self.write_node(writer, &self[first]);
                    tasks.extend([Task::Close, Task::Continue(first)]);
                }
                Task::Close => writer.close(),
            }
        }
    }
}

impl GameTree {
    /// Adds a continuation to `parent`: the main one if it is the first, and otherwise a variation,
    /// even if that repeats a move that is there already.
    ///
    /// # Errors
    /// Says why the move is illegal.
    pub fn add_move(&mut self, parent: NodeId, mv: Move) -> Result<NodeId, IllegalMove> {
        let mut position = self[parent].position;
        position.play(mv)?;
        Ok(self.attach(parent, Ply::Move(mv), position))
    }

    /// The moves that lead to `node`, null moves included. [`GameTree::end`] gives the main line.
    #[must_use]
    pub fn game_to(&self, node: NodeId) -> Game {
        self.last_moves_to(node, usize::MAX)
    }

    /// As [`GameTree::game_to`], with no more than the last `most` moves.
    pub(crate) fn last_moves_to(&self, node: NodeId, most: usize) -> Game {
        let (start, mut plies) = self.line_to(node, most);
        let mut game = Game::new(start);
        // Every line of a tree is legal.
        let _ = plies.all(|ply| game.play_ply(ply));
        game
    }
}

impl<P: GamePosition> Default for Tree<P> {
    fn default() -> Tree<P> {
        Tree::new(P::default())
    }
}

/// Trees are equal if their tags, moves and annotations are, however they were built. Writing fills
/// in the seven standard tags and sorts the others, so what is read back may differ in its tags.
impl<P: GamePosition> PartialEq for Tree<P> {
    fn eq(&self, other: &Tree<P>) -> bool {
        let mut pairs = vec![(Self::ROOT, Self::ROOT)];
        while let Some((ours, theirs)) = pairs.pop() {
            let (a, b) = (&self[ours], &other[theirs]);
            if (a.position, a.ply(), &a.annotations) != (b.position, b.ply(), &b.annotations)
                || a.children.len() != b.children.len()
            {
                return false;
            }
            pairs.extend(a.children.iter().copied().zip(b.children.iter().copied()));
        }
        self.tags == other.tags
    }
}

impl<P: GamePosition> Eq for Tree<P> {}

/// The moves played, and the result if the game has ended by itself.
impl From<&Game> for GameTree {
    fn from(game: &Game) -> GameTree {
        let mut tree = GameTree::new(*game.root());
        game.plies()
            .fold(Self::ROOT, |node, (before, ply)| tree.attach(node, ply, ply.after(before)));
        tree.set_result(game.outcome().map_or(GameResult::Unknown, GameResult::from));
        tree
    }
}

impl<P: GamePosition> Index<NodeId> for Tree<P> {
    type Output = Node<P>;

    fn index(&self, node: NodeId) -> &Node<P> {
        &self.nodes[node.0]
    }
}

impl<P: GamePosition> fmt::Display for Tree<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.in_language(Language::English))
    }
}
