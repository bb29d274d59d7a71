//! One game of a page.

use std::fmt;

use tabiya::{
    Color, Language,
    analysis::review::Review,
    diagram::SvgDiagram,
    pgn::{Annotations, GameResult, GameTree, NodeId, Tags, Tree},
};

use super::drawn::Drawn;
use crate::cli::{
    html::escaped,
    sides::{oriented, solver},
};

/// In a comment, ChessBase asks for a diagram so.
pub(super) const DIAGRAM_SIGN: &str = "[#]";

/// What people wrote after a move.
pub(super) fn prose(notes: &Annotations) -> String {
    let prose = notes.prose();
    if prose.is_empty() { prose } else { prose.replace(DIAGRAM_SIGN, "").trim().to_owned() }
}

/// How a game is to be shown.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    /// That of the player whom the page is for, which is at the bottom of the board.
    pub(crate) side: Option<Color>,
    pub(crate) language: Language,
}

/// A game's share of the page. Any thread can make it, since it does not know its number.
pub(crate) struct Section {
    /// The players, or what the game is called.
    pub(super) name: Option<String>,
    pub(super) event: Option<String>,
    /// The event, the round and the date.
    pub(super) place: String,
    result: GameResult,
    pub(super) side: Option<Color>,
    /// HTML. It is empty for a puzzle without moves.
    pub(super) body: String,
    pub(super) task: Option<Task>,
}

/// What a sheet shows of a puzzle, as HTML.
pub(super) struct Task {
    pub(super) diagram: String,
    pub(super) question: String,
}

impl Section {
    pub(crate) fn of_game<P: Drawn>(tree: &Tree<P>, look: Look) -> Section {
        Game::new(tree, None, look).section(None)
    }

    /// Nothing, if the game is played from the start.
    pub(super) fn of_puzzle<P: Drawn>(tree: &Tree<P>, look: Look) -> Option<Section> {
        let mut game = Game::new(tree, None, look);
        let side = solver(tree, tree[tree.end()].position().is_mate());
        (game.is_puzzle, game.is_flipped) = (true, side == Color::Black);
        (!tree.start().is_initial()).then(|| game.section(Some(game.task(side))))
    }

    pub(crate) fn of_review(review: &Review, look: Look) -> Section {
        Game::new(&review.without_verdicts(), Some(review), look).section(None)
    }

    pub(super) fn is_shown(&self) -> bool {
        !self.body.is_empty()
    }

    pub(super) fn size(&self) -> usize {
        let task = self.task.as_ref().map_or(0, |it| it.diagram.len() + it.question.len());
        self.body.len() + task + 2 * self.name.as_ref().map_or(0, String::len) + self.place.len()
    }

    /// As HTML.
    pub(super) fn heading(&self) -> String {
        let unnamed = if self.task.is_some() { "Puzzle" } else { "Game" };
        let name = escaped(self.name.as_deref().unwrap_or(unnamed));
        match self.result {
            GameResult::Unknown => name,
            result => format!("{name} <span>{result}</span>"),
        }
    }
}

/// A game that is being written.
pub(super) struct Game<'a, P: Drawn> {
    pub(super) tree: &'a Tree<P>,
    /// Its steps are the nodes of the main line.
    pub(super) review: Option<&'a Review>,
    pub(super) language: Language,
    pub(super) is_puzzle: bool,
    side: Option<Color>,
    is_flipped: bool,
}

impl<'a, P: Drawn> Game<'a, P> {
    fn new(tree: &'a Tree<P>, review: Option<&'a Review>, Look { side, language }: Look) -> Self {
        let is_flipped = side.or(oriented(tree.tags())) == Some(Color::Black);
        Game { tree, review, language, is_puzzle: false, side, is_flipped }
    }

    pub(super) fn has_moves(&self) -> bool {
        self.tree.mainline().next().is_some()
    }

    fn tag(&self, name: &str) -> Option<&'a str> {
        self.tree.tags().known(name).filter(|&value| value != "-")
    }

    pub(super) fn player(&self, side: Color) -> &'a str {
        self.tag(Tags::PLAYERS[side]).unwrap_or(Tags::PLAYERS[side])
    }

    fn section(&self, task: Option<Task>) -> Section {
        let name = match Color::ALL.map(|side| self.tag(Tags::PLAYERS[side])) {
            [Some(white), Some(black)] => Some(format!("{white} – {black}")),
            // Lessons often have their title there.
            [Some(name), None] | [None, Some(name)] => Some(name.to_owned()),
            [None, None] => self.tag("ChapterName").or(self.tag("Event")).map(str::to_owned),
        };
        let is_new = |value: &&str| Some(*value) != name.as_deref();
        let round = self.tag("Round").map(|round| format!("round {round}"));
        let date = self.tag("Date").map(|date| date.trim_end_matches(['?', '.']));
        let place = joined([self.tag("Event").filter(is_new), round.as_deref(), date]);
        let has_body = task.is_none() || self.has_moves();
        let body =
            fmt::from_fn(|f| if has_body { self.write(f, &place) } else { Ok(()) }).to_string();
        let event = self.tag("StudyName").or(self.tag("Event")).map(str::to_owned);
        Section { name, event, place, result: self.tree.result(), side: self.side, body, task }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, place: &str) -> fmt::Result {
        let tree = self.tree;
        let opening = tree.mainline().filter_map(|node| tree[node].position().opening()).last();
        let opening = opening.map(ToString::to_string);
        let ratings = self.tag("WhiteElo").zip(self.tag("BlackElo"));
        let ratings = ratings.map(|(white, black)| format!("rated {white} and {black}"));
        let engine = self.review.map(Review::engine);
        let annotator = self.tag("Annotator").filter(|&it| Some(it) != engine && !self.is_puzzle);
        let details = joined([
            Some(place),
            self.tag("Site"),
            ratings.as_deref(),
            self.tag("Variant").filter(|it| !["Standard", "From Position"].contains(it)),
            opening.as_deref(),
            annotator.map(|name| format!("notes by {name}")).as_deref(),
            engine.map(|name| format!("reviewed by {name}")).as_deref(),
        ]);
        writeln!(f, "<p class=\"details\">{}</p>", escaped(&details))?;
        if !self.has_moves() {
            return self.write_moves(f);
        }
        let flipped = if self.is_flipped { " data-flipped" } else { "" };
        writeln!(f, "<div class=\"game\"{flipped}><div class=\"viewer\"></div>")?;
        self.write_overview(f)?;
        self.write_moves(f)?;
        writeln!(f, "</div>")
    }

    /// The position that `side` is to solve, which may come after the other side's move. The
    /// annotator's arrows would give the solution away.
    fn task(&self, side: Color) -> Task {
        let first = self.tree.mainline().next().filter(|_| self.tree.start().turn() != side);
        let node = first.unwrap_or(GameTree::ROOT);
        let turn = Tags::PLAYERS[self.tree[node].position().turn()];
        let said = escaped(&prose(self.tree[GameTree::ROOT].annotations()));
        Task {
            diagram: self.drawn(self.diagram_of(node)).to_string(),
            question: format!("{turn} to move. {said}"),
        }
    }

    pub(super) fn diagram_of(&self, node: NodeId) -> SvgDiagram {
        let position = self.tree[node].position();
        position.diagram(self.tree[node].ply()).title(position.to_string())
    }

    pub(super) fn drawn(&self, diagram: SvgDiagram) -> impl fmt::Display + use<P> {
        diagram.flipped(self.is_flipped).with_shared_parts()
    }
}

fn joined<const N: usize>(parts: [Option<&str>; N]) -> String {
    parts.into_iter().flatten().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" · ")
}
