//! The game on the board: the place in it, the edits, and the way back from them.

use std::{collections::VecDeque, iter, mem, ops::RangeInclusive};

use tabiya::{
    Game,
    openings::Opening,
    pgn::{GameResult, Nag, Node, NodeId, Tags, VariantTree},
    variant::{VariantMove, VariantPosition},
};

use crate::cli::widgets::for_engine;

/// Each step holds a copy of the game, so a very large game gets fewer.
const UNDO_STEPS: RangeInclusive<usize> = 3..=200;
/// As PGN. A tree takes about forty times as much memory.
const UNDO_BYTES: usize = 8 << 20;

#[derive(Debug)]
pub(super) struct Editor {
    tree: VariantTree,
    pub(super) node: NodeId,
    /// The game as it was opened or last saved.
    saved: VariantTree,
    is_modified: bool,
    /// Whether it had moves and a result when it was opened. If not, it may be being entered.
    was_finished: bool,
    undoable: VecDeque<(VariantTree, NodeId)>,
    redoable: Vec<(VariantTree, NodeId)>,
}

impl Editor {
    pub(super) fn new(tree: VariantTree) -> Editor {
        Editor {
            saved: tree.clone(),
            was_finished: tree.result() != GameResult::Unknown && tree.end() != VariantTree::ROOT,
            tree,
            node: VariantTree::ROOT,
            is_modified: false,
            undoable: VecDeque::new(),
            redoable: Vec::new(),
        }
    }

    pub(super) fn tree(&self) -> &VariantTree {
        &self.tree
    }

    pub(super) fn current(&self) -> &Node<VariantPosition> {
        &self.tree[self.node]
    }

    pub(super) fn position(&self) -> &VariantPosition {
        self.current().position()
    }

    /// The moves to here as the engine takes them, or the sentence that says why it does not.
    pub(super) fn for_engine(&self) -> Result<Game, String> {
        for_engine(&self.tree.game_to(self.node))
    }

    /// The last position on the way here that has a name.
    pub(super) fn opening(&self) -> Option<&'static Opening> {
        self.path().find_map(|node| Opening::of(&self.tree[node].position().to_standard()?))
    }

    /// The current node, and those before it back to the root.
    pub(super) fn path(&self) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(self.node), |&node| self.tree[node].parent())
    }

    pub(super) fn is_modified(&self) -> bool {
        self.is_modified
    }

    /// Whether an edit stands, saved or not.
    pub(super) fn was_edited(&self) -> bool {
        self.is_modified || !self.undoable.is_empty()
    }

    pub(super) fn mark_saved(&mut self) {
        (self.saved, self.is_modified) = (self.tree.clone(), false);
    }

    /// Goes along the current line, forwards or back, as far as there are moves.
    pub(super) fn step(&mut self, plies: isize) {
        let next = |&node: &NodeId| match plies {
            0.. => self.tree[node].children().first().copied(),
            _ => self.tree[node].parent(),
        };
        let reached = iter::successors(next(&self.node), next).take(plies.unsigned_abs()).last();
        self.node = reached.unwrap_or(self.node);
    }

    /// Goes to the next alternative to the current move, or else to the first one to the next move.
    pub(super) fn enter_variation(&mut self) -> Result<(), &'static str> {
        let later = self.siblings(self.node).iter().skip_while(|&&node| node != self.node).nth(1);
        let variation = later.or(self.current().children().get(1));
        self.node = *variation.ok_or("No further variation starts here.")?;
        Ok(())
    }

    /// Goes to the alternative before the current variation, which in the end is the move played.
    pub(super) fn leave_variation(&mut self) -> Result<(), &'static str> {
        let start = self.variation_start()?;
        let earlier = self.siblings(start).iter().take_while(|&&node| node != start).last();
        self.node = earlier.copied().unwrap_or(start);
        Ok(())
    }

    /// Goes to the next move of the main line that is marked as dubious or worse.
    pub(super) fn go_to_next_mistake(&mut self) -> Result<(), &'static str> {
        let is_marked = |&node: &NodeId| self.tree[node].annotations().has_bad_mark();
        let later = self.tree.mainline().skip(self.path().count() - 1);
        let next = later.chain(self.tree.mainline()).find(is_marked);
        self.node = next.ok_or("No move is marked as a mistake. Press r for a review.")?;
        Ok(())
    }

    /// Follows `mv` if the game has it here, and otherwise adds it.
    pub(super) fn play(&mut self, mv: VariantMove) {
        let is_known = |&&child: &&NodeId| self.tree[child].ply() == Some(mv);
        if let Some(&known) = self.current().children().iter().find(is_known) {
            self.node = known;
            return;
        }
        // A move after the end of a finished game would pass for one that was played. As a
        // variation it needs the last move again before it.
        let is_finished = self.was_finished && self.tree.result() != GameResult::Unknown;
        let is_over = is_finished && self.node == self.tree.end();
        let last = self.current().ply().filter(|_| is_over);
        let is_repeat = |&&other: &&NodeId| {
            other != self.node && self.tree[other].ply() == self.current().ply()
        };
        if let Some(&repeat) = self.siblings(self.node).iter().find(is_repeat).filter(|_| is_over) {
            self.node = repeat;
            return self.play(mv);
        }
        self.edit(|tree, node| {
            if let Some((parent, last)) = tree[*node].parent().zip(last) {
                *node = tree.add_ply(parent, last).unwrap_or(*node);
            }
            *node = tree.add_move(*node, mv).unwrap_or(*node);
        });
    }

    /// Makes the current variation the main one where it branches off, or the game's main line.
    pub(super) fn promote(&mut self, to_main_line: bool) -> Result<(), &'static str> {
        let start = self.variation_start()?;
        self.edit(|tree, node| match to_main_line {
            true => tree.promote_to_mainline(*node),
            false => tree.promote(start),
        });
        Ok(())
    }

    /// Removes the current move and all that follows it.
    pub(super) fn delete(&mut self) -> Result<(), &'static str> {
        let parent = self.current().parent().ok_or("There is no move here to delete.")?;
        self.edit(|tree, node| tree.remove(mem::replace(node, parent)));
        Ok(())
    }

    pub(super) fn set_comment(&mut self, text: &str) {
        if text != self.current().annotations().prose() {
            self.edit(|tree, node| tree.annotations_mut(*node).set_prose(text));
        }
    }

    pub(super) fn set_glyphs(&mut self, glyphs: Vec<Nag>) {
        self.edit(|tree, node| tree.annotations_mut(*node).nags = glyphs);
    }

    pub(super) fn set_tags(&mut self, tags: Tags) {
        self.edit(|tree, _| *tree.tags_mut() = tags);
    }

    /// Puts a version of the game with the same main line in its place.
    pub(super) fn annotate(&mut self, annotated: VariantTree) {
        let on_main_line = self.path().collect::<Vec<_>>().into_iter().rev().skip(1);
        let plies = on_main_line.zip(self.tree.mainline()).filter(|(a, b)| a == b).count();
        let same = annotated.mainline().take(plies).last().unwrap_or(VariantTree::ROOT);
        self.edit(|tree, node| (*tree, *node) = (annotated, same));
    }

    pub(super) fn undo(&mut self) -> Result<(), &'static str> {
        let earlier = self.undoable.pop_back().ok_or("There is no edit to undo.")?;
        let later = self.exchange(earlier);
        self.redoable.push(later);
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<(), &'static str> {
        let later = self.redoable.pop().ok_or("There is no edit to redo.")?;
        let earlier = self.exchange(later);
        self.undoable.push_back(earlier);
        Ok(())
    }

    /// Lets `change` edit a copy of the game, and move the current node.
    fn edit(&mut self, change: impl FnOnce(&mut VariantTree, &mut NodeId)) {
        let (mut tree, mut node) = (self.tree.clone(), self.node);
        change(&mut tree, &mut node);
        if tree != self.tree {
            let earlier = self.exchange((tree, node));
            self.undoable.push_back(earlier);
            let room = UNDO_BYTES / self.tree.to_string().len();
            let steps = room.clamp(*UNDO_STEPS.start(), *UNDO_STEPS.end());
            self.undoable.drain(..self.undoable.len().saturating_sub(steps));
            self.redoable.clear();
        }
    }

    fn exchange(&mut self, (tree, node): (VariantTree, NodeId)) -> (VariantTree, NodeId) {
        self.is_modified = tree != self.saved;
        (mem::replace(&mut self.tree, tree), mem::replace(&mut self.node, node))
    }

    /// The first move of the innermost variation that holds the current one.
    fn variation_start(&self) -> Result<NodeId, &'static str> {
        let is_alternative =
            |&node: &NodeId| self.siblings(node).first().is_some_and(|&main| main != node);
        self.path().find(is_alternative).ok_or("This is the main line.")
    }

    /// `node` and its alternatives.
    fn siblings(&self, node: NodeId) -> &[NodeId] {
        self.tree[node].parent().map_or(&[], |parent| self.tree[parent].children())
    }
}
