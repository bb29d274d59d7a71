//! One position of a game tree, with its annotations.

use std::time::Duration;

use super::{Eval, Nag, Ply, commands};
use crate::Position;

/// Names a node of one [`GameTree`](super::GameTree), which it indexes. With another tree it may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub(super) usize);

/// A position in a [`GameTree`](super::GameTree), with the ply that led to it and what was said about that ply.
#[derive(Clone, Debug)]
pub struct Node {
    /// The comments after the ply or, at the root, before the game.
    pub comments: Vec<String>,
    /// The comments before the ply, as at the start of a variation.
    pub comments_before: Vec<String>,
    /// The glyphs after the ply.
    pub nags: Vec<Nag>,
    pub(super) position: Position,
    pub(super) origin: Option<(NodeId, Ply)>,
    pub(super) children: Vec<NodeId>,
}

impl Node {
    pub(super) fn new(position: Position, origin: Option<(NodeId, Ply)>) -> Node {
        let (comments, comments_before, nags, children) = Default::default();
        Node { comments, comments_before, nags, position, origin, children }
    }

    /// The position after the ply.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What was played. The root has none.
    #[must_use]
    pub fn ply(&self) -> Option<Ply> {
        self.origin.map(|(_, ply)| ply)
    }

    /// The node before this one. The root has none.
    #[must_use]
    pub fn parent(&self) -> Option<NodeId> {
        self.origin.map(|(parent, _)| parent)
    }

    /// The continuations: the main one, and then its alternatives.
    #[must_use]
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// The time that the player had left, from `[%clk]`.
    #[must_use]
    pub fn clock(&self) -> Option<Duration> {
        self.command("clk").and_then(commands::read_clock)
    }

    /// Sets or removes `[%clk]`, to the millisecond.
    pub fn set_clock(&mut self, time: Option<Duration>) {
        self.set_command("clk", time.map(commands::write_clock));
    }

    /// The evaluation, from `[%eval]`.
    #[must_use]
    pub fn eval(&self) -> Option<Eval> {
        self.command("eval")?.parse().ok()
    }

    /// Sets or removes `[%eval]`.
    pub fn set_eval(&mut self, eval: Option<Eval>) {
        self.set_command("eval", eval.map(|eval| eval.to_string()));
    }

    /// What people wrote after the ply: the comments, without commands such as `[%clk]`.
    #[must_use]
    pub fn notes(&self) -> String {
        let notes = self.comments.iter().map(|comment| commands::without(comment, |_| true));
        notes.filter(|note| !note.is_empty()).collect::<Vec<_>>().join(" ")
    }

    fn command(&self, wanted: &str) -> Option<&str> {
        let mut all = self.comments.iter().flat_map(|comment| commands::commands(comment));
        all.find(|(_, name, _)| *name == wanted).map(|(_, _, argument)| argument)
    }

    fn set_command(&mut self, name: &str, argument: Option<String>) {
        for comment in &mut self.comments {
            *comment = commands::without(comment, |it| it == name);
        }
        self.comments.retain(|comment| !comment.is_empty());
        let Some(argument) = argument else { return };
        let command = format!("[%{name} {argument}]");
        match self.comments.iter_mut().find(|comment| comment.starts_with("[%")) {
            Some(others) => *others = format!("{command} {others}"),
            None => self.comments.push(command),
        }
    }
}
