//! Judging the moves of a game with an engine.
//!
//! A [`Reviewer`] turns a game into a [`Review`], whose [`Step`]s say how bad each move was and why.
//! Reviews add up to a [`Summary`], and yield puzzles.
//!
//! ```
//! use tabiya::{analysis::review::{Fault, Reviewer}, engine::Limits, uci::AnyEngine};
//!
//! let mut reviewer = Reviewer::new(AnyEngine::default(), Limits::default().nodes(2_000));
//! let review = reviewer.review("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0".parse()?)?;
//! let blunder = review.faults(Fault::Blunder, None).last().unwrap();
//! assert_eq!(blunder.to_string(), "3... Nf6??");
//! assert_eq!(blunder.explanation(), Some("Allows mate in 1: 4. Qxf7#."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod earlier;
mod explain;
mod explanation;
mod notes;
mod puzzle;
mod reviewer;
mod step;
#[cfg(feature = "serde")]
mod stored;
mod summary;

pub use super::facts::Phase;
pub use explain::Proof;
pub use explanation::Cause;
use explanation::Explanation;
pub use reviewer::Reviewer;
pub use step::{Fault, Standing, Step};
pub use summary::{Counts, Summary};

use crate::{Color, engine::Line, notation::time_control::is_daily, pgn::GameTree};

/// A game with an engine's verdict on each move of its main line.
///
/// A move that loses 5, 10 or 15 points of winning chances is an inaccuracy, a mistake or a blunder.
/// Where the game holds an earlier review that went deeper, the verdicts are that one's.
///
/// With the feature `serde`, a review is stored with a `version`, the `engine`, the `game`, the
/// engine's `lines` with their `depths`, and the `faults`. The last are for other readers, and are worked out afresh.
///
/// ```
/// use tabiya::{Color, analysis::review::{Fault, Reviewer}, engine::Limits, uci::AnyEngine};
///
/// let mut reviewer = Reviewer::new(AnyEngine::default(), Limits::default().depth(4));
/// let review = reviewer.review("1. f3 e5 2. g4 Qh4# 0-1".parse()?)?;
/// assert_eq!(review.count(Color::White, Fault::Blunder), 1);
/// assert!(review.annotated().to_string().contains("2. g4 $4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    tree: GameTree,
    engine: String,
    steps: Vec<Step>,
    /// Of the search in each position of the main line, if there was one.
    #[cfg_attr(not(feature = "serde"), allow(dead_code))]
    lines: Vec<Line>,
    /// Of those searches, as far as they are known.
    depths: Vec<u32>,
}

fn has_clocks(tree: &GameTree) -> bool {
    !is_daily(|name| tree.tags().get(name))
}

impl Review {
    /// `lines` has a legal line for each position of the main line, from the first.
    fn new(tree: GameTree, engine: String, lines: Vec<Line>, depths: Vec<u32>) -> Review {
        let (mut steps, mut last_capture) = (Vec::new(), None);
        let has_clocks = has_clocks(&tree);
        for (node, pair) in tree.mainline().zip(lines.windows(2)) {
            let turn = tree[node].position().turn();
            let (before, after) =
                (Standing::new(pair[0].score, !turn), Standing::new(pair[1].score, turn));
            let mut step = Step::new(&tree, node, has_clocks, before, after);
            (step.best, step.reply) = (pair[0].moves.clone(), pair[1].moves.clone());
            step.fault = step.judge();
            step.explanation = step.fault.and_then(|_| explain::explain(&step, last_capture));
            last_capture = step.ply.to_move().filter(|&mv| step.position.is_capture(mv));
            steps.push(step);
        }
        let mut review = Review { tree, engine, steps, lines, depths };
        review.keep_deeper();
        review
    }

    /// Of the search after so many plies, or 0.
    fn depth_after(&self, plies: usize) -> u32 {
        self.depths.get(plies).copied().unwrap_or(0)
    }

    /// The game as it was given.
    #[must_use]
    pub fn tree(&self) -> &GameTree {
        &self.tree
    }

    /// The name of the engine.
    #[must_use]
    pub fn engine(&self) -> &str {
        &self.engine
    }

    /// Each ply of the main line.
    #[must_use]
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The moves of `side`, or of both sides, that are at least as bad as `least`.
    pub fn faults(&self, least: Fault, side: Option<Color>) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(move |step| step.is_by(side) && step.fault() >= Some(least))
    }

    /// How many moves of `side` are exactly this bad.
    #[must_use]
    pub fn count(&self, side: Color, fault: Fault) -> usize {
        self.faults(fault, Some(side)).filter(|step| step.fault() == Some(fault)).count()
    }

    /// How closely a side kept its winning chances, from 0 to 100, if it moved at all.
    #[must_use]
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        // Lichess's published curve for one move.
        let of_move =
            |step: &Step| (103.1668 * (-0.04354 * step.loss()).exp() - 3.1668).clamp(0.0, 100.0);
        let own = self.steps.iter().filter(|step| step.is_by(Some(side)));
        let moves: Vec<_> = own.map(of_move).collect();
        let count = moves.len() as f64;
        // The plain mean alone would hide the one move that lost the game.
        let harmonic = count / moves.iter().map(|it| it.max(10.0).recip()).sum::<f64>();
        let mean = || f64::midpoint(moves.iter().sum::<f64>() / count, harmonic);
        (count > 0.0).then(|| self.stated_accuracy(side).unwrap_or_else(mean))
    }

    /// The game with evaluations, marks, explanations, better lines and accuracy tags. They
    /// replace those of an earlier review. People's notes stay, and so does any evaluation that
    /// may be deeper.
    #[must_use]
    pub fn annotated(&self) -> GameTree {
        let (mut tree, was_reviewed) = (self.tree.clone(), notes::engine_of(&self.tree).is_some());
        notes::name_engine(&mut tree, &self.engine);
        for side in Color::ALL {
            if let Some(accuracy) = self.accuracy(side) {
                tree.tags_mut().set(notes::ACCURACY_TAGS[side], format!("{accuracy:.1}"));
            }
        }
        for (at, step) in self.steps.iter().enumerate().filter(|(_, step)| !step.is_earlier) {
            notes::erase_verdict(&mut tree, step.node);
            let start = (at == 0).then_some((GameTree::ROOT, step.before, 0));
            for (node, standing, plies) in
                start.into_iter().chain([(step.node, step.after, at + 1)])
            {
                let notes = tree.annotations_mut(node);
                notes::write_eval(notes, standing, self.depth_after(plies), was_reviewed);
            }
            notes::write_verdict(&mut tree, step);
        }
        tree
    }

    /// The game without the marks, sentences and better lines that any review has written into it.
    #[must_use]
    pub fn without_verdicts(&self) -> GameTree {
        let mut tree = self.tree.clone();
        self.steps.iter().for_each(|step| notes::erase_verdict(&mut tree, step.node));
        tree
    }
}
