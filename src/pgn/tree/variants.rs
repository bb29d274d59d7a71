//! The tree of a game of any rules.

use super::{
    GameTree, Tree,
    node::{Node, NodeId},
};
use crate::{
    CastlingStyle, IllegalMove, Position, UciMove,
    pgn::{Error, GamePosition, GameResult, Ply, RawGame, Variant},
    variant::{VariantGame, VariantMove, VariantPosition, VariantUci},
};

/// The [`Tree`] of a game of any variant, or from any placement. A pass is [`VariantMove::Null`].
///
/// ```
/// use tabiya::{pgn::VariantTree, variant::Rules};
///
/// let mut tree = VariantTree::new(Rules::Atomic.start());
/// tree.add_move(VariantTree::ROOT, tree.start().parse_move("Nf3")?)?;
/// assert!(tree.to_string().ends_with("[Variant \"Atomic\"]\n\n1. Nf3 *\n\n"));
/// assert_eq!(tree.to_string().parse::<VariantTree>()?.start().rules, Rules::Atomic);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type VariantTree = Tree<VariantPosition>;

impl VariantTree {
    /// As [`GameTree::add_move`].
    ///
    /// # Errors
    /// Says why the move is illegal.
    pub fn add_move(&mut self, parent: NodeId, mv: VariantMove) -> Result<NodeId, IllegalMove> {
        let mut position = self[parent].position;
        position.play(mv)?;
        Ok(self.attach(parent, mv, position))
    }

    /// The moves that lead to `node`, null moves included.
    #[must_use]
    pub fn game_to(&self, node: NodeId) -> VariantGame {
        let (start, moves) = self.line_to(node, usize::MAX);
        let mut game = VariantGame::new(start);
        moves.for_each(|mv| game.play_unchecked(mv));
        game
    }

    /// The same tree with the same [`NodeId`]s, if its start [is standard](VariantPosition::to_standard).
    #[must_use]
    pub fn to_standard(&self) -> Option<GameTree> {
        self.convert(self.start().to_standard()?, |general, before: &Position, mv| {
            let general = VariantPosition { castling_style: CastlingStyle::Chess960, ..*general };
            match general.uci(mv) {
                VariantUci::Move(uci) => uci.to_move(before).ok().map(Ply::Move),
                _ => Some(Ply::Null),
            }
        })
    }
}

impl<P: GamePosition> Tree<P> {
    /// `ply` is given a ply and the position before it in both kinds.
    fn convert<Q: GamePosition>(
        &self,
        start: Q,
        ply: impl Fn(&P, &Q, P::Ply) -> Option<Q::Ply>,
    ) -> Option<Tree<Q>> {
        let mut nodes: Vec<Node<Q>> = Vec::with_capacity(self.nodes.len());
        // A parent is always older than its children.
        for Node { annotations, origin, children, .. } in &self.nodes {
            let (position, origin) = match *origin {
                Some((parent, played)) => {
                    let before = &nodes[parent.0].position;
                    let played = ply(&self[parent].position, before, played)?;
                    (before.after_ply(played), Some((parent, played)))
                }
                None => (start, None),
            };
            let (annotations, children) = (annotations.clone(), children.clone());
            nodes.push(Node { annotations, position, origin, children });
        }
        Some(Tree { tags: self.tags.clone(), nodes })
    }
}

/// The same tree, with the same [`NodeId`]s.
impl From<&GameTree> for VariantTree {
    fn from(tree: &GameTree) -> VariantTree {
        let mut start = VariantPosition::from(*tree.start());
        if tree.tags.get("Variant").is_some_and(|name| name.parse() == Ok(Variant::Chess960)) {
            start.castling_style = CastlingStyle::Chess960;
        }
        let converted = tree.convert(start, |before, general, ply| {
            let Ply::Move(mv) = ply else { return Some(VariantMove::Null) };
            let UciMove { from, to, promotion } = before.uci(mv, CastlingStyle::Chess960);
            general.move_between(from, to, promotion).ok()
        });
        // What is legal in a `Position` is legal in the general one.
        converted.unwrap_or_else(|| Tree::new(start))
    }
}

/// The moves played, and the result if the game has ended by itself.
impl From<&VariantGame> for VariantTree {
    fn from(game: &VariantGame) -> VariantTree {
        let mut tree = Tree::new(game.positions()[0]);
        let plies = game.moves().iter().zip(&game.positions()[1..]);
        plies.fold(Self::ROOT, |node, (&mv, &after)| tree.attach(node, mv, after));
        tree.set_result(game.outcome().map_or(GameResult::Unknown, GameResult::from));
        tree
    }
}

impl RawGame<'_> {
    /// [`RawGame::tree`] for a game of any rules.
    ///
    /// # Errors
    /// The first fault that makes the game invalid.
    pub fn variant_tree(&self) -> Result<VariantTree, Error> {
        self.build(&mut drop)
    }

    /// [`RawGame::tree_with_warnings`] for a game of any rules.
    ///
    /// # Errors
    /// The first fault that makes the game invalid.
    pub fn variant_tree_with_warnings(
        &self,
        mut warn: impl FnMut(Error),
    ) -> Result<VariantTree, Error> {
        self.build(&mut warn)
    }
}
