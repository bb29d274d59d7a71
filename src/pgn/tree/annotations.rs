//! What is said about a ply: comments, glyphs, the clock and an evaluation.

use std::time::Duration;

use super::commands;
use crate::pgn::{Eval, Nag};

/// What is said about one ply of a [`GameTree`](super::GameTree).
///
/// The clock and the evaluation are commands inside `comments`, as they are in PGN, so clearing the
/// comments clears them too. PGN cannot quote a `}`, which is written as `)`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Annotations {
    /// The comments after the ply or, at the root, before the game.
    pub comments: Vec<String>,
    /// The comments before the ply, as at the start of a variation.
    pub comments_before: Vec<String>,
    /// The glyphs after the ply.
    pub nags: Vec<Nag>,
}

impl Annotations {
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
    pub fn prose(&self) -> String {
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
