//! A small language for what happens on the board during a game.
//!
//! [`grammar`] reads a pattern into a [`tree`]. A [`Matcher`] then follows the game through a
//! [`window`] of positions at a time.

mod designator;
mod error;
mod grammar;
mod matcher;
mod structure;
mod tree;
mod window;

use std::str::FromStr;

pub use error::PatternError;
pub(super) use matcher::Matcher;
use tree::Sequence;

use crate::{
    Game, Position,
    pgn::{Error, GameTree, NodeId, RawGame},
};

/// Something to look for in the main lines of games, such as `[Qq] & pinned`.
///
/// `FromStr` reads the language of `--where`, which `docs/patterns.md` describes. A search takes
/// time in proportion to the length of the game, whatever the pattern.
///
/// ```
/// use tabiya::{analysis::Pattern, pgn::Reader};
///
/// let fork: Pattern = "flipcolor (N attacks k) & (N attacks r)".parse()?;
/// let mut games = Reader::new(&b"1. Nc3 e6 2. Nb5 Qe7 3. Nxc7+ Kd8 *"[..]);
/// assert_eq!(fork.find(&games.next_game()?.unwrap())?, Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Sequence);

impl Pattern {
    /// The most characters that a pattern may have.
    pub const MAX_LENGTH: usize = 2_000;
    /// How deeply parentheses, `not` and `flipcolor` may be nested.
    pub const MAX_NESTING: usize = 32;
    /// How deeply `flipcolor` may be nested, each level of which doubles the work.
    pub const MAX_FLIPS: usize = 3;

    /// A pattern that matches wherever this one or `other` does.
    #[must_use]
    pub fn or(self, other: Pattern) -> Pattern {
        Pattern(self.0.or(other.0))
    }

    /// The number of plies that have been played when the pattern is first complete.
    ///
    /// # Errors
    /// The game is invalid, be it before or after the match.
    pub fn find(&self, game: &RawGame<'_>) -> Result<Option<usize>, Error> {
        let mut matcher = self.matcher(&game.start()?);
        let end = game.replay_shared(&mut |position, ply| matcher.push(position, ply))?;
        Ok(matcher.finish(&end))
    }

    /// [`Pattern::find`] for the moves that have been played in a [`Game`].
    #[must_use]
    pub fn find_in_game(&self, game: &Game) -> Option<usize> {
        let mut matcher = self.matcher(game.start());
        for (position, &mv) in game.positions().iter().zip(game.moves()) {
            matcher.push(position, mv.into());
        }
        matcher.finish(game.position())
    }

    /// The node of the main line at whose position the pattern is first complete.
    #[must_use]
    pub fn find_in_tree(&self, tree: &GameTree) -> Option<NodeId> {
        let (mut matcher, mut nodes) = (self.matcher(tree.start()), vec![GameTree::ROOT]);
        let mut position = tree.start();
        for (node, ply) in tree.mainline().filter_map(|node| Some((node, tree[node].ply()?))) {
            matcher.push(position, ply);
            nodes.push(node);
            position = tree[node].position();
        }
        matcher.finish(position).map(|ply| nodes[ply])
    }

    /// As [`Pattern::find_in_tree`] or, if the main line has no match, the node in a variation. Each
    /// variation counts as a game of its own, with the moves that lead to it.
    #[must_use]
    pub fn find_in_variations(&self, tree: &GameTree) -> Option<NodeId> {
        if let found @ Some(_) = self.find_in_tree(tree) {
            return found;
        }
        // Each entry has a line's last node, its plies and the children still to be followed. The
        // main child comes last and takes the entry over, so only nesting makes the list longer.
        let children = |node: NodeId| tree[node].children().iter().rev();
        // A matcher holds a window of boards, which is too much to move at each ply.
        let matcher = Box::new(self.matcher(tree.start()));
        let mut lines = vec![(GameTree::ROOT, 0, children(GameTree::ROOT), matcher)];
        while let Some((node, plies, mut rest, mut matcher)) = lines.pop() {
            let Some(&child) = rest.next() else {
                let Some(ply) = matcher.finish(tree[node].position()) else { continue };
                return std::iter::successors(Some(node), |&it| tree[it].parent()).nth(plies - ply);
            };
            if rest.len() > 0 {
                lines.push((node, plies, rest, matcher.clone()));
            }
            matcher.push(tree[node].position(), tree[child].ply()?);
            lines.push((child, plies + 1, children(child), matcher));
        }
        None
    }

    fn matcher(&self, start: &Position) -> Matcher<'_> {
        let mut matcher = Matcher::new(self);
        matcher.start(start.turn());
        matcher
    }
}

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Pattern, PatternError> {
        grammar::pattern(text).map(Pattern).map_err(|fault| PatternError::new(text, fault))
    }
}
