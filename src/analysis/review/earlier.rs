//! Reads back the review that [`Review::annotated`] has written into a game.

use super::{
    Fault, Review, Standing, Step,
    notes::{self, ACCURACY_TAGS, Verdict},
    step::LONGEST_BETTER_LINE,
};
use crate::{
    Color, Move, Score,
    pgn::{GameTree, Node, NodeId},
    sort,
};

/// For a review of ours that states no depth. The usual search goes at least so deep, and a quick one does not.
const UNSTATED_DEPTH: u32 = 10;

impl Review {
    /// The review that [`Review::annotated`] has written into a game, if it covers every move.
    /// Nothing is searched, and only the faults have a [better line](Step::better).
    ///
    /// ```
    /// use tabiya::{analysis::review::{Fault, Review, Reviewer}, engine::Limits, uci::AnyEngine};
    ///
    /// let mut reviewer = Reviewer::new(AnyEngine::default(), Limits::default().depth(4));
    /// let saved = reviewer.review("1. f3 e5 2. g4 *".parse()?)?.annotated().to_string();
    /// let review = Review::written_in(&saved.parse()?).unwrap();
    /// assert_eq!(review.steps()[2].fault(), Some(Fault::Blunder));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn written_in(tree: &GameTree) -> Option<Review> {
        let engine = notes::engine_of(tree)?.to_owned();
        let steps = steps_of(tree).map(|it| Some(it?.0)).collect::<Option<_>>()?;
        Some(Review { tree: tree.clone(), engine, steps, lines: Vec::new(), depths: Vec::new() })
    }

    /// Whether every verdict is that of an earlier review, which the game held.
    #[must_use]
    pub fn is_earlier(&self) -> bool {
        !self.steps.is_empty() && self.steps.iter().all(|step| step.is_earlier)
    }

    /// Takes the verdicts of an earlier review in place of these, if it went deeper.
    pub(super) fn keep_deeper(&mut self) {
        let Some(engine) = notes::engine_of(&self.tree) else { return };
        let earlier: Vec<_> =
            steps_of(&self.tree).enumerate().filter_map(|(at, it)| Some((at, it?))).collect();
        // The depth of one search says little: a mate or a forced move makes it any number.
        let theirs = median(earlier.iter().map(|(_, (_, depth))| *depth));
        if theirs <= median(earlier.iter().map(|(at, _)| self.depth_after(at + 1))) {
            return;
        }
        if 2 * earlier.len() > self.steps.len() {
            self.engine = engine.to_owned();
        }
        for (at, (step, _)) in earlier {
            self.steps[at] = step;
        }
    }

    /// A game does not say which of its good moves were the best, so only its tags have the
    /// accuracy as it was worked out.
    pub(super) fn stated_accuracy(&self, side: Color) -> Option<f64> {
        let accuracy = self.tree.tags().get(ACCURACY_TAGS[side])?.parse().ok()?;
        (self.is_earlier() && (0.0..=100.0).contains(&accuracy)).then_some(accuracy)
    }
}

fn median(depths: impl Iterator<Item = u32>) -> Option<u32> {
    let mut depths: Vec<_> = depths.collect();
    sort::by_key(&mut depths, |&depth| depth);
    depths.get(depths.len() / 2).copied()
}

/// For each ply of the main line, the verdict and the depth of the search after it.
fn steps_of(tree: &GameTree) -> impl Iterator<Item = Option<(Step, u32)>> {
    let has_clocks = super::has_clocks(tree);
    let is_ours = tree.mainline().any(|node| Verdict::of(&tree[node]).is_some());
    tree.mainline().map(move |node| {
        let parent = tree[node].parent()?;
        let (after, depth) = standing(&tree[node])?;
        let before = match standing(&tree[parent]) {
            Some((before, _)) => before,
            // A review that states no depths has no evaluation of the start.
            None if parent == GameTree::ROOT => {
                let turn = tree.start().turn();
                Standing::new(after.eval().map_or(Score::Mate(1), |it| it.for_side(turn)), turn)
            }
            None => return None,
        };
        let step = Step { is_earlier: true, ..Step::new(tree, node, has_clocks, before, after) };
        Some((with_verdict(step, tree, parent, is_ours)?, depth))
    })
}

fn standing(node: &Node) -> Option<(Standing, u32)> {
    let turn = node.position().turn();
    if node.children().is_empty() && node.position().is_checkmate() {
        return Some((Standing::new(Score::Mate(0), turn), 0));
    }
    let (eval, depth) = notes::own_eval(node.annotations())?;
    Some((Standing::new(eval.for_side(turn), turn), depth.unwrap_or(UNSTATED_DEPTH)))
}

/// `is_ours` says that the game has some verdict in our words.
fn with_verdict(mut step: Step, tree: &GameTree, parent: NodeId, is_ours: bool) -> Option<Step> {
    let is_better = |&&first: &&NodeId| notes::is_untouched(tree, first);
    if let Some(verdict) = Verdict::of(&tree[step.node]) {
        step.best = better_line(tree, parent, step.position.parse_move(&verdict.best).ok()?);
        (step.fault, step.explanation) = (Some(verdict.fault), verdict.explanation);
    } else if let Some(&first) = tree[parent].children()[1..].iter().rfind(is_better) {
        // People have put their own words in place of ours.
        step.best = notes::line_from(tree, first).collect();
        step.fault = step.judge();
    } else if Fault::of_loss(step.loss()).is_some() {
        // The score fell though the move was the engine's own, unless another program wrote this.
        step.best.extend(step.ply.to_move());
        return (is_ours || !tree[step.node].annotations().has_bad_mark()).then_some(step);
    }
    Some(step)
}

/// The last variation that starts with `best`, since ours comes after people's.
fn better_line(tree: &GameTree, parent: NodeId, best: Move) -> Vec<Move> {
    let first = tree[parent].children().iter().rfind(|&&it| tree[it].ply() == Some(best.into()));
    match first {
        Some(&first) => notes::line_from(tree, first).take(LONGEST_BETTER_LINE).collect(),
        None => vec![best],
    }
}
