//! Judging the moves of a game with an engine.

mod analyst;
mod fault_list;
mod page;

use std::fmt;

pub(crate) use analyst::Analyst;
use analyst::analyse;
pub(crate) use page::ReviewPage;

use super::facts::numbered;
use crate::{
    Color, Move, Position,
    engine::{Limits, Score},
    pgn::{Eval, GameTree, Nag, NodeId, Ply},
    uci::ClientError,
};

const LONGEST_BETTER_LINE: usize = 8;

/// How bad a move is, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub(crate) enum Fault {
    #[value(name = "inaccuracies", alias = "inaccuracy")]
    Inaccuracy,
    #[value(name = "mistakes", alias = "mistake")]
    Mistake,
    #[value(name = "blunders", alias = "blunder")]
    Blunder,
}

impl Fault {
    pub(super) const ALL: [Fault; 3] = [Fault::Inaccuracy, Fault::Mistake, Fault::Blunder];

    fn of_loss(loss: f64) -> Option<Fault> {
        match loss {
            15.0.. => Some(Fault::Blunder),
            10.0.. => Some(Fault::Mistake),
            5.0.. => Some(Fault::Inaccuracy),
            _ => None,
        }
    }

    fn nag(self) -> Nag {
        [Nag::DUBIOUS, Nag::MISTAKE, Nag::BLUNDER][self as usize]
    }

    pub(super) fn symbol(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    pub(super) fn counted(self, count: usize) -> String {
        match count {
            1 => format!("1 {self}").to_lowercase(),
            _ => format!("{count} {}", ["inaccuracies", "mistakes", "blunders"][self as usize]),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Inaccuracy", "Mistake", "Blunder"][*self as usize])
    }
}

/// An engine's view of a position, from White's side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    /// There is none once mate is on the board.
    pub(super) eval: Option<Eval>,
    /// White's expected share of the points, from 0 to 100.
    pub(super) chances: f64,
}

impl Standing {
    fn new(score: Score, turn: Color) -> Standing {
        let sign = if turn == Color::White { 1 } else { -1 };
        let (eval, chances) = match score {
            Score::Mate(0) => (None, 0.0),
            Score::Mate(moves) => {
                (Some(Eval::Mate(moves.saturating_mul(sign))), if moves > 0 { 100.0 } else { 0.0 })
            }
            // Lichess's published fit to rated human games, which turn more often than engines' do.
            Score::Centipawns(lead) => (
                Some(Eval::Centipawns(lead.saturating_mul(sign))),
                100.0 / (1.0 + (-0.003_682_08 * f64::from(lead)).exp()),
            ),
        };
        Standing { eval, chances: if turn == Color::White { chances } else { 100.0 - chances } }
    }
}

/// Such as `+0.35`, `#-2` or `checkmate`.
impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.eval {
            None => "checkmate".to_owned(),
            Some(eval @ Eval::Centipawns(1..)) => format!("+{eval}"),
            Some(eval) => eval.to_string(),
        })
    }
}

/// One ply of the main line, judged.
#[derive(Clone, Debug)]
pub(super) struct Step {
    node: NodeId,
    pub(super) position: Position,
    pub(super) ply: Ply,
    pub(super) before: Standing,
    pub(super) after: Standing,
    /// What the engine would have played instead.
    pub(super) better: Vec<Move>,
}

impl Step {
    /// The points of winning chances that the move gave away.
    fn loss(&self) -> f64 {
        if self.ply == Ply::Null || self.better.first().is_none_or(|&best| self.ply == best.into())
        {
            return 0.0;
        }
        let change = self.after.chances - self.before.chances;
        (if self.position.turn() == Color::White { -change } else { change }).max(0.0)
    }

    pub(super) fn fault(&self) -> Option<Fault> {
        Fault::of_loss(self.loss())
    }

    /// The ply with its number and its mark, such as `12... Nf6?!`.
    pub(super) fn marked(&self) -> String {
        numbered(&self.position, self.ply) + self.fault().map_or("", Fault::symbol)
    }
}

/// A game with an engine's verdict on each move of its main line.
///
/// A move that loses 5, 10 or 15 points of winning chances is an inaccuracy, a mistake or a blunder.
#[derive(Clone, Debug)]
pub(crate) struct Review {
    pub(super) tree: GameTree,
    pub(super) steps: Vec<Step>,
    pub(super) engine: String,
}

impl Review {
    /// Searches every position within `limits`, on a thread for each of the analysts.
    ///
    /// `progress` is called after each position. Unless the limit is a time, the number of
    /// analysts does not change the result.
    pub(crate) fn new(
        tree: GameTree,
        analysts: &mut [Analyst],
        limits: &Limits,
        progress: impl Fn() + Sync,
    ) -> Result<Review, ClientError> {
        let engine = analysts[0].name().to_owned();
        let nodes: Vec<_> = [GameTree::ROOT].into_iter().chain(tree.mainline()).collect();
        let lines = analyse(&tree, &nodes, analysts, limits, &progress)?;
        let standing =
            |at: usize| Standing::new(lines[at].score, tree[nodes[at]].position().turn());
        let step = |at: usize| Step {
            node: nodes[at],
            position: *tree[nodes[at - 1]].position(),
            ply: tree[nodes[at]].ply().unwrap_or(Ply::Null),
            before: standing(at - 1),
            after: standing(at),
            better: lines[at - 1].moves.iter().copied().take(LONGEST_BETTER_LINE).collect(),
        };
        let steps = (1..nodes.len()).map(step).collect();
        Ok(Review { tree, steps, engine })
    }

    /// How closely a side kept its winning chances, from 0 to 100, if it moved at all.
    pub(crate) fn accuracy(&self, side: Color) -> Option<f64> {
        // Lichess's published curve for one move.
        let of_move =
            |step: &Step| (103.1668 * (-0.04354 * step.loss()).exp() - 3.1668).clamp(0.0, 100.0);
        let moves: Vec<_> = self.steps_of(side).map(of_move).collect();
        let count = moves.len() as f64;
        // The plain mean alone would hide the one move that lost the game.
        let harmonic = count / moves.iter().map(|it| it.max(10.0).recip()).sum::<f64>();
        (count > 0.0).then(|| f64::midpoint(moves.iter().sum::<f64>() / count, harmonic))
    }

    /// A tag of the game, unless it only says that its value is unknown.
    pub(super) fn tag(&self, name: &str) -> Option<&str> {
        self.tree.tags().get(name).filter(|value| value.contains(char::is_alphanumeric))
    }

    fn steps_of(&self, side: Color) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(move |step| step.position.turn() == side)
    }

    pub(super) fn count(&self, side: Color, fault: Fault) -> usize {
        self.steps_of(side).filter(|step| step.fault() == Some(fault)).count()
    }

    /// The game with evaluations, marks, better lines and accuracy tags. People's notes stay.
    pub(crate) fn annotated(&self) -> GameTree {
        let mut tree = self.tree.clone();
        let annotator = if tree.tags().get("Annotator").is_some_and(|it| it != self.engine) {
            "Analyzer"
        } else {
            "Annotator"
        };
        tree.tags_mut().set(annotator, &*self.engine);
        for (side, tag) in Color::ALL.into_iter().zip(["WhiteAccuracy", "BlackAccuracy"]) {
            if let Some(accuracy) = self.accuracy(side) {
                tree.tags_mut().set(tag, format!("{accuracy:.1}"));
            }
        }
        for step in &self.steps {
            tree.annotations_mut(step.node).set_eval(step.after.eval);
            if let Some(fault) = step.fault() {
                mark(&mut tree, step, fault);
            }
        }
        tree
    }
}

fn mark(tree: &mut GameTree, step: &Step, fault: Fault) {
    let notes = tree.annotations_mut(step.node);
    if !notes.nags.iter().any(|nag| (Nag::GOOD..=Nag::DUBIOUS).contains(nag)) {
        notes.nags.insert(0, fault.nag());
    }
    let best = step.position.san(step.better[0]);
    let verdict = format!("{fault}. {best} was better.");
    if !notes.comments.iter().any(|comment| comment.contains(&verdict)) {
        notes.comments.push(verdict);
    }
    let Some(parent) = tree[step.node].parent() else { return };
    let is_best = |&child: &NodeId| tree[child].ply() == Some(step.better[0].into());
    if !tree[parent].children().iter().any(is_best) {
        let end = step.better.iter().try_fold(parent, |node, &mv| tree.add_move(node, mv));
        end.into_iter().for_each(|end| tree.annotations_mut(end).set_eval(step.before.eval));
    }
}
