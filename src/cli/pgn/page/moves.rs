//! A game's text: its moves, comments, variations and diagrams, and a review's verdicts.
//!
//! The script numbers the elements that have `data-c`, from 0 for the start. A move follows the
//! element before it, or else the one that `data-p` names. `data-a` has arrows and coloured
//! squares, such as `green e2-e4,red d5`, and `data-i` the evaluation and the clock.

use std::fmt::{self, Write};

use tabiya::{
    Board, Color, Move, Position,
    analysis::review::{Fault, Step},
    diagram::{Mark, SvgDiagram, Tint},
    pgn::{Annotations, Comment, GameResult, GameTree, Nag, Node, NodeId},
};

use super::{
    drawn::Drawn,
    game::{DIAGRAM_SIGN, Game, prose},
};
use crate::cli::html::escaped;

/// ChessBase's other way to ask for a diagram, beside [`DIAGRAM_SIGN`].
const DIAGRAM_GLYPH: Nag = Nag(201);
/// Room for most games with their diagram.
const USUAL_BYTES: usize = 16 << 10;

fn marks(notes: &Annotations) -> impl Iterator<Item = Mark> {
    Mark::all_in(notes).flatten()
}

fn wants_diagram(notes: &Annotations) -> bool {
    notes.nags.contains(&DIAGRAM_GLYPH)
        || notes.comments.iter().any(|it| it.contains(DIAGRAM_SIGN))
        || marks(notes).next().is_some()
}

/// The fault that a review has found or, without one, that a move is marked with.
pub(super) fn fault_of(notes: &Annotations, step: Option<&Step>) -> Option<Fault> {
    let marked = || Fault::ALL.into_iter().find(|fault| notes.nags.contains(&fault.nag()));
    step.map_or_else(marked, Step::fault)
}

/// A red arrow for a faulty move, and a green one for the better move.
fn arrows(step: &Step) -> impl Iterator<Item = Mark> {
    let moves = [(step.ply().to_move(), Tint::Red), (step.better().first().copied(), Tint::Green)];
    let arrow =
        |(mv, tint): (Option<Move>, Tint)| mv.map(|it| Mark::Arrow(it.from(), it.to(), tint));
    moves.into_iter().filter(|_| step.fault().is_some()).filter_map(arrow)
}

impl<P: Drawn> Game<'_, P> {
    pub(super) fn write_moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(USUAL_BYTES);
        Writer { game: self, f: &mut text, last: 0, needs_number: true, has_diagram: false }
            .write()?;
        f.write_str(&text)
    }
}

/// A node, with the number of its element and its place on the main line, if it is on that.
#[derive(Clone, Copy)]
struct Written {
    node: NodeId,
    element: usize,
    plies: Option<usize>,
}

/// What is left to write. Variations may be nested too deeply for recursion.
enum Job {
    Continue(Written),
    Variation { parent: Written, first: NodeId },
    Close,
}

struct Writer<'a, P: Drawn> {
    game: &'a Game<'a, P>,
    f: &'a mut String,
    /// The number of the last element.
    last: usize,
    needs_number: bool,
    has_diagram: bool,
}

impl<'a, P: Drawn> Writer<'a, P> {
    fn write(mut self) -> fmt::Result {
        let tree = self.game.tree;
        let root = Written { node: GameTree::ROOT, element: 0, plies: Some(0) };
        let attributes = self.attributes(root);
        self.f.push_str("<div class=\"moves\"");
        tree.start().write_changes(&Board::default(), self.f);
        write!(self.f, "{attributes}>")?;
        self.write_notes(root, !tree.start().is_initial())?;
        let (mut jobs, mut depth) = (vec![Job::Continue(root)], 0);
        while let Some(job) = jobs.pop() {
            match job {
                Job::Continue(parent) => {
                    let [main, others @ ..] = tree[parent.node].children() else { continue };
                    let plies = parent.plies.map(|plies| plies + 1);
                    jobs.push(Job::Continue(self.write_node(parent, *main, plies)?));
                    jobs.extend(others.iter().rev().map(|&first| Job::Variation { parent, first }));
                }
                Job::Variation { parent, first } => {
                    self.f.write_str(if depth == 0 { "<div class=\"line\">" } else { " (" })?;
                    (depth, self.needs_number) = (depth + 1, true);
                    jobs.extend([Job::Close, Job::Continue(self.write_node(parent, first, None)?)]);
                }
                Job::Close => {
                    (depth, self.needs_number) = (depth - 1, true);
                    self.f.write_str(if depth == 0 { "</div>" } else { ")" })?;
                }
            }
        }
        if tree.result() != GameResult::Unknown {
            write!(self.f, " <b class=\"result\">{}</b>", tree.result())?;
        }
        if !self.has_diagram {
            self.write_diagram(tree.end())?;
        }
        writeln!(self.f, "</div>")
    }

    /// The step that leads to the position after so many plies of the main line.
    fn step(&self, plies: Option<usize>) -> Option<&'a Step> {
        self.game.review?.steps().get(plies?.checked_sub(1)?)
    }

    fn write_node(
        &mut self,
        parent: Written,
        id: NodeId,
        plies: Option<usize>,
    ) -> Result<Written, fmt::Error> {
        let (tree, step) = (self.game.tree, self.step(plies));
        let (node, notes) = (&tree[id], tree[id].annotations());
        let starts_line = tree[parent.node].children().first() != Some(&id);
        self.f.write_str(if starts_line { "" } else { " " })?;
        for comment in notes.comments_before.iter().map(|it| Comment::new(it).prose()) {
            write!(self.f, "<i>{}</i> ", escaped(&comment))?;
        }
        let written = Written { node: id, element: self.last + 1, plies };
        let Some(ply) = node.ply() else { return Ok(written) };
        let moved = (tree[parent.node].position(), ply, node.position());
        // Most moves have nothing to them.
        if notes.comments.is_empty() && notes.nags.is_empty() && self.game.review.is_none() {
            return self.write_move(parent.element, moved, "", "").map(|()| written);
        }
        let mut attributes = self.attributes(written);
        if let Some(fault) = fault_of(notes, step) {
            write!(attributes, " class=\"{fault}\"")?;
        }
        self.write_move(parent.element, moved, &attributes, &glyphs(notes, step))?;
        self.write_notes(written, false)?;
        if let Some((step, fault)) = step.and_then(|step| Some((step, step.fault()?))) {
            self.write_verdict(step, fault, [parent.element, written.element])?;
        }
        Ok(written)
    }

    /// The marks on a position, and what programs have noted of it.
    fn attributes(&self, Written { node, plies, .. }: Written) -> String {
        let (node, mut text) = (&self.game.tree[node], String::new());
        // The better move is drawn where it could be played: before the faulty one.
        let next = self.step(plies.map(|plies| plies + 1)).into_iter().flat_map(arrows);
        let marks: Vec<_> =
            marks(node.annotations()).chain(next).map(|it| it.to_string()).collect();
        if !marks.is_empty() {
            let _ = write!(text, " data-a=\"{}\"", marks.join(","));
        }
        let readings = readings(node, self.step(plies));
        if !readings.is_empty() {
            text.extend([" data-i=\"", &readings, "\""]);
        }
        text
    }

    fn write_move<Q: Drawn>(
        &mut self,
        parent: usize,
        (before, ply, after): (&Q, Q::Ply, &Q),
        attributes: &str,
        glyphs: &str,
    ) -> fmt::Result {
        self.f.push_str("<a");
        after.write_changes(before.board(), self.f);
        self.f.push_str(attributes);
        if parent != self.last {
            write!(self.f, " data-p=\"{parent}\"")?;
        }
        self.f.write_str(">")?;
        if std::mem::take(&mut self.needs_number) || before.turn() == Color::White {
            before.write_number(self.f);
        }
        self.last += 1;
        before.write_ply(ply, self.game.language, self.f)?;
        self.f.push_str(glyphs);
        self.f.write_str("</a>")
    }

    fn write_notes(&mut self, written: Written, needs_diagram: bool) -> fmt::Result {
        let notes = self.game.tree[written.node].annotations();
        if needs_diagram || wants_diagram(notes) {
            self.write_diagram(written.node)?;
        }
        let prose = prose(notes);
        self.needs_number |= !prose.is_empty();
        if prose.is_empty() { Ok(()) } else { write!(self.f, " <i>{}</i>", escaped(&prose)) }
    }

    /// A solution needs none, since the sheet has it.
    fn write_diagram(&mut self, node: NodeId) -> fmt::Result {
        let game = self.game;
        if game.is_puzzle {
            return Ok(());
        }
        (self.needs_number, self.has_diagram) = (true, true);
        let diagram =
            marks(game.tree[node].annotations()).fold(game.diagram_of(node), SvgDiagram::mark);
        write!(self.f, "<figure>{}</figure>", game.drawn(diagram))
    }

    /// The position before a faulty move, how bad that was and why, and the better line. The
    /// elements are those of the positions before and after the move.
    fn write_verdict(
        &mut self,
        step: &Step,
        fault: Fault,
        [before, after]: [usize; 2],
    ) -> fmt::Result {
        let position = step.position();
        self.f.write_str("<div class=\"verdict\">")?;
        // There are too many inaccuracies to give each its diagram.
        if fault > Fault::Inaccuracy {
            let diagram = SvgDiagram::new(position.board()).title(position.to_string());
            write!(self.f, "{}", self.game.drawn(arrows(step).fold(diagram, SvgDiagram::mark)))?;
            self.has_diagram = true;
        }
        write!(self.f, "<p><b class=\"{fault}\">")?;
        position.write_number(self.f);
        position.write_ply(step.ply(), self.game.language, self.f)?;
        write!(
            self.f,
            "{} {fault}</b> <small>{} → {}</small><br>",
            fault.symbol(),
            step.before(),
            step.after()
        )?;
        match (step.proof(), step.explanation()) {
            (Some(proof), _) => {
                self.f.write_str(&escaped(proof.lead))?;
                match step.ply().to_move().filter(|_| proof.is_reply) {
                    Some(played) => self.write_line(after, position.after(played), &proof.moves)?,
                    None => self.write_line(before, *position, &proof.moves)?,
                }
                write!(self.f, "{}<br>", escaped(proof.rest))?;
            }
            (None, Some(why)) => write!(self.f, "{}<br>", escaped(why))?,
            (None, None) => {}
        }
        self.f.write_str("<span class=\"better\"><b>Better:</b> ")?;
        self.write_line(before, *position, step.better())?;
        self.needs_number = true;
        self.f.write_str("</span></p></div>")
    }

    fn write_line(
        &mut self,
        mut parent: usize,
        mut position: Position,
        moves: &[Move],
    ) -> fmt::Result {
        self.needs_number = true;
        for &mv in moves {
            let after = position.after(mv);
            self.f.write_str(if self.needs_number { "" } else { " " })?;
            self.write_move(parent, (&position, mv.into(), &after), "", "")?;
            (parent, position) = (self.last, after);
        }
        Ok(())
    }
}

/// A move's own glyph, or else the review's, and then those that judge the position.
fn glyphs(notes: &Annotations, step: Option<&Step>) -> String {
    let is_of_move = |nag: &&Nag| (Nag::GOOD..=Nag::DUBIOUS).contains(nag);
    let own = notes.nags.iter().find(is_of_move).and_then(|nag| nag.symbol());
    let mut text = own.or(step.and_then(Step::fault).map(Fault::symbol)).unwrap_or("").to_owned();
    for nag in
        notes.nags.iter().filter(|nag| !is_of_move(nag) && ![Nag(0), DIAGRAM_GLYPH].contains(nag))
    {
        let _ = match nag.symbol() {
            // Few fonts have these two.
            Some("⩲") => write!(text, " +="),
            Some("⩱") => write!(text, " =+"),
            Some(symbol) => write!(text, " {symbol}"),
            None => write!(text, " {nag}"),
        };
    }
    text
}

/// The evaluation and the clock, as HTML.
fn readings<P: Drawn>(node: &Node<P>, step: Option<&Step>) -> String {
    let eval = step.map(|it| it.after().to_string()).or_else(|| Some(node.eval()?.to_string()));
    let clock = node.annotations().commands("clk").next().map(escaped);
    match (eval, clock) {
        (Some(eval), Some(clock)) => format!("{eval} · {clock}"),
        (eval, clock) => eval.or(clock).unwrap_or_default(),
    }
}
