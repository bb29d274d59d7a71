//! Reads a game into a tree.

use std::mem;

use super::node::{Node, NodeId};
use crate::pgn::{
    Error, ErrorKind, GamePosition, GameTree, MAX_TREE_ITEMS, Nag, RawGame, Tags, Tree,
    replay::{
        position::ply_index,
        sink::{Line, Sink},
        walk::walk,
    },
    syntax::characters::{Markup, comment_text},
    write::writer::variation_as_comment,
};

struct Builder<'a, P: GamePosition> {
    tree: Tree<P>,
    markup: Markup,
    current: NodeId,
    /// For each open variation, the node that it interrupts and the first node that it may add.
    outer: Vec<(NodeId, NodeId)>,
    /// The comments of a variation that has no move yet.
    waiting: Vec<String>,
    /// Once past the limit, the builder does nothing more.
    items: usize,
    /// The [`ply_index`] of the positions that get no children.
    last_ply: u64,
    /// How many open lines lie beyond those positions, and are only checked.
    cut_lines: usize,
    warn: &'a mut dyn FnMut(Error),
}

impl<P: GamePosition> Builder<'_, P> {
    fn has_room(&mut self) -> bool {
        self.items += 1;
        self.items <= MAX_TREE_ITEMS
    }

    fn awaits_move(&self) -> bool {
        self.outer.last().is_some_and(|&(_, first)| self.current.0 < first.0)
    }

    /// Whether the variation that ends began beyond the last ply.
    fn leaves_cut_line(&mut self) -> bool {
        self.cut_lines = self.cut_lines.saturating_sub(1);
        self.cut_lines > 0
    }

    #[inline(never)]
    fn add_ply(&mut self, before: &P, ply: P::Ply) {
        if self.has_room() {
            self.current = self.tree.attach(self.current, ply, before.after_ply(ply));
            self.tree.annotations_mut(self.current).comments_before = mem::take(&mut self.waiting);
        }
    }

    fn add_comment(&mut self, text: String) {
        if text.is_empty() || !self.has_room() {
        } else if self.awaits_move() {
            self.waiting.push(text);
        } else {
            self.tree.annotations_mut(self.current).comments.push(text);
        }
    }
}

impl<P: GamePosition> Sink<P> for Builder<'_, P> {
    fn play_tidy<'a>(&mut self, line: &mut Line<P>, input: &'a [u8]) -> &'a [u8] {
        P::play_tidy(self, line, input)
    }

    #[inline(always)]
    fn ply(&mut self, before: &P, ply: P::Ply) {
        if self.cut_lines > 0 || ply_index(before) >= self.last_ply {
            self.cut_lines = self.cut_lines.max(1);
        } else {
            self.add_ply(before, ply);
        }
    }

    #[inline(never)]
    fn comment(&mut self, text: &[u8]) {
        if self.cut_lines == 0 {
            self.add_comment(comment_text(text, self.markup).into_owned());
        }
    }

    fn nag(&mut self, nag: Nag) {
        if self.cut_lines > 0 {
        } else if self.awaits_move() {
            // A node has no place for a glyph before its move.
            self.add_comment(nag.to_string());
        } else {
            self.tree.annotations_mut(self.current).nags.push(nag);
        }
    }

    fn open(&mut self) -> bool {
        if self.cut_lines > 0 {
            self.cut_lines += 1;
            return true;
        }
        let awaited_move = self.awaits_move();
        self.outer.push((self.current, NodeId(self.tree.nodes.len())));
        if !awaited_move {
            self.current = self.tree[self.current].parent().unwrap_or(self.current);
        }
        true
    }

    fn close(&mut self) {
        if self.leaves_cut_line() {
            return;
        }
        self.current = self.outer.pop().map_or(self.current, |(interrupted, _)| interrupted);
        if !self.awaits_move() {
            self.tree.annotations_mut(self.current).comments.append(&mut self.waiting);
        }
    }

    fn abandon(&mut self, text: &[u8]) {
        if self.leaves_cut_line() {
            return;
        }
        let Some((interrupted, first)) = self.outer.pop() else { return };
        if let Some(parent) = self.tree.nodes.get(first.0).and_then(|node| node.parent()) {
            let siblings = &mut self.tree.nodes[parent.0].children;
            siblings.truncate(siblings.partition_point(|child| child.0 < first.0));
            self.tree.nodes.truncate(first.0);
        }
        self.current = interrupted;
        if !self.awaits_move() {
            self.waiting.clear();
        }
        self.add_comment(variation_as_comment(text, self.markup));
    }

    fn copies_abandoned_text(&self) -> bool {
        true
    }

    fn warning(&mut self, warning: Error) {
        (self.warn)(warning);
    }
}

impl RawGame<'_> {
    /// The game with its comments and variations. A variation with a fault becomes a comment.
    ///
    /// # Errors
    /// The first fault that makes the game invalid.
    pub fn tree(&self) -> Result<GameTree, Error> {
        self.tree_with_warnings(drop)
    }

    /// [`RawGame::tree`], which also gives `warn` what [`RawGame::check`] would.
    ///
    /// # Errors
    /// The first fault that makes the game invalid.
    pub fn tree_with_warnings(&self, mut warn: impl FnMut(Error)) -> Result<GameTree, Error> {
        self.build_standard(usize::MAX, &mut warn)
    }

    /// As [`RawGame::tree_with_warnings`], but each line ends after `depth` plies of the game. What
    /// follows is only checked, which is much quicker.
    ///
    /// # Errors
    /// As for [`RawGame::tree`].
    pub fn tree_to_depth(
        &self,
        depth: usize,
        mut warn: impl FnMut(Error),
    ) -> Result<GameTree, Error> {
        self.build_standard(depth, &mut warn)
    }

    /// Not generic, so that no other crate compiles the walk again.
    #[inline(never)]
    fn build_standard(&self, depth: usize, warn: &mut dyn FnMut(Error)) -> Result<GameTree, Error> {
        self.build_to(depth, warn)
    }

    pub(crate) fn build<P: GamePosition>(
        &self,
        warn: &mut dyn FnMut(Error),
    ) -> Result<Tree<P>, Error> {
        self.build_to(usize::MAX, warn)
    }

    fn build_to<P: GamePosition>(
        &self,
        depth: usize,
        warn: &mut dyn FnMut(Error),
    ) -> Result<Tree<P>, Error> {
        let start = P::start_of(self)?;
        // Few games have more than one ply in six bytes.
        let mut nodes = Vec::with_capacity(1 + (self.movetext().len() / 6).min(depth).min(128));
        nodes.push(Node::new(start, None));
        let mut builder = Builder {
            tree: Tree { tags: Tags::default(), nodes },
            markup: self.frame.markup,
            current: GameTree::ROOT,
            outer: Vec::new(),
            waiting: Vec::new(),
            items: 0,
            last_ply: ply_index(&start).saturating_add(depth as u64),
            cut_lines: 0,
            warn,
        };
        let marker = walk(self, &start, &mut builder)?.marker.unwrap_or_default();
        if builder.items > MAX_TREE_ITEMS {
            return Err(self.error(self.frame.start, None, ErrorKind::TooLargeForTree));
        }
        let mut tree = builder.tree;
        let spans = || self.frame.tags.iter();
        let pairs = spans().map(|tag| (&self.text[tag.name.clone()], self.value(tag)));
        tree.tags = Tags::read(pairs, spans().map(|tag| tag.value.len()).sum());
        if Tags::is_blank_result(tree.tags.get("Result")) {
            tree.set_result(marker);
        }
        Ok(tree)
    }
}
