//! What is said about a ply: comments, glyphs, the clock and an evaluation.

use std::time::Duration;

use crate::{
    Color, ParseValueError, Score,
    diagram::Mark,
    pgn::{
        Comment, Nag,
        comments::{commands, eval},
    },
};

/// What is said about one ply of a [`GameTree`](super::GameTree).
///
/// The clock and the evaluation are commands inside `comments`, as they are in PGN, so clearing the
/// comments clears them too. PGN cannot quote a `}`, which is written as `)`.
///
/// ```
/// use tabiya::{Score, pgn::Annotations};
///
/// let mut notes = Annotations::default();
/// notes.set_eval(Some(Score::Mate(2)));
/// notes.set_prose("There is no defence.");
/// assert_eq!(notes.comments, ["[%eval #2]", "There is no defence."]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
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
        self.comments.iter().find_map(|comment| Comment::new(comment).clock())
    }

    /// Sets or removes `[%clk]`, to the millisecond.
    pub fn set_clock(&mut self, time: Option<Duration>) {
        self.set_command("clk", time.map(commands::write_clock));
    }

    /// The evaluation for White, from `[%eval]`. [`Node::eval`](super::Node::eval) reads other programs' too.
    #[must_use]
    pub fn eval(&self) -> Option<Score> {
        eval::from_command(self.commands("eval").next()?)
    }

    /// [`Annotations::eval`], or else a score after a move by `mover` that [`Comment::eval`] reads.
    #[must_use]
    pub fn any_eval(&self, mover: Color) -> Option<Score> {
        self.eval().or_else(|| self.comments.iter().find_map(|it| Comment::new(it).eval(mover)))
    }

    /// Sets or removes `[%eval]`.
    pub fn set_eval(&mut self, eval: Option<Score>) {
        self.set_command("eval", eval.map(|eval| eval.to_string().replace('+', "")));
    }

    /// What people wrote after the ply: the comments, without commands such as `[%clk]`.
    #[must_use]
    pub fn prose(&self) -> String {
        let notes = self.comments.iter().map(|comment| commands::without(comment, |_| true));
        notes.filter(|note| !note.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// Replaces what people wrote after the ply, and keeps the commands.
    pub fn set_prose(&mut self, prose: &str) {
        self.comments.iter_mut().for_each(|comment| *comment = commands::only(comment));
        self.comments.push(prose.trim().to_owned());
        self.comments.retain(|comment| !comment.is_empty());
    }

    /// The argument of each command of this name, such as `Ge2e4` for `cal` in `[%cal Ge2e4]`.
    pub fn commands<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.comments.iter().flat_map(move |comment| commands::arguments(comment, name))
    }

    /// Whether the ply is marked `?!`, `?` or `??`.
    #[must_use]
    pub fn has_bad_mark(&self) -> bool {
        self.nags.iter().any(|nag| [Nag::DUBIOUS, Nag::MISTAKE, Nag::BLUNDER].contains(nag))
    }

    /// Sets or removes the command of this name, such as `emt`.
    pub fn set_command(&mut self, name: &str, argument: Option<String>) {
        for comment in &mut self.comments {
            *comment = commands::without(comment, |it| it.argument(name).is_some());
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

impl Mark {
    /// The squares and then the arrows in the comments after a ply.
    pub fn all_in(notes: &Annotations) -> impl Iterator<Item = Result<Mark, ParseValueError>> {
        let lists = notes.commands("csl").chain(notes.commands("cal"));
        let items = lists.flat_map(|list| list.split(|it: char| it == ',' || it.is_whitespace()));
        items.filter(|item| !item.is_empty()).map(str::parse)
    }
}
