//! One move, judged.

use std::{fmt, time::Duration};

use super::{Cause, Explanation};
use crate::{
    Color, Move, Position,
    engine::Score,
    pgn::{GameTree, Nag, NodeId, Ply},
};

pub(super) const LONGEST_BETTER_LINE: usize = 8;
/// A mate in so many moves is worth a mark, however clearly the game is decided without it.
const SHORT_MATE: i32 = 3;
/// Beyond this many centipawns, a greater lead makes no difference.
const DECISIVE_LEAD: i32 = 1500;

/// How bad a move is, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Fault {
    /// `?!`: loses 5 points of winning chances, or misses or allows a short mate.
    Inaccuracy,
    /// `?`: loses 10.
    Mistake,
    /// `??`: loses 15 or more.
    Blunder,
}

impl Fault {
    /// Every fault, from the least.
    pub const ALL: [Fault; 3] = [Fault::Inaccuracy, Fault::Mistake, Fault::Blunder];

    pub(super) fn of_loss(loss: f64) -> Option<Fault> {
        match loss {
            15.0.. => Some(Fault::Blunder),
            10.0.. => Some(Fault::Mistake),
            5.0.. => Some(Fault::Inaccuracy),
            _ => None,
        }
    }

    /// The glyph that marks such a move.
    #[must_use]
    pub fn nag(self) -> Nag {
        [Nag::DUBIOUS, Nag::MISTAKE, Nag::BLUNDER][self as usize]
    }

    /// `?!`, `?` or `??`.
    #[must_use]
    pub fn symbol(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }
}

/// An engine's view of a position. `Display` gives `+0.35` or `#-2` for White, or `checkmate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// For the side to move.
    pub(super) score: Score,
    turn: Color,
}

impl Standing {
    /// The standing by an engine's `score` for the side whose `turn` it is.
    #[must_use]
    pub fn new(score: Score, turn: Color) -> Standing {
        Standing { score, turn }
    }

    /// The evaluation from White's side. There is none once mate is on the board.
    #[must_use]
    pub fn eval(self) -> Option<Score> {
        Some(self.score.for_side(self.turn)).filter(|&score| score != Score::Mate(0))
    }

    /// The share of the points that `side` can expect, from 0 to 100.
    #[must_use]
    pub fn chances(self, side: Color) -> f64 {
        let own = self.score.winning_chances();
        if side == self.turn { own } else { 100.0 - own }
    }

    fn centipawns(self, side: Color) -> i32 {
        let own = match self.score {
            Score::Centipawns(lead) => lead.clamp(-DECISIVE_LEAD, DECISIVE_LEAD),
            Score::Mate(1..) => DECISIVE_LEAD,
            Score::Mate(_) => -DECISIVE_LEAD,
        };
        if side == self.turn { own } else { -own }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.eval().map_or("checkmate".to_owned(), |eval| eval.to_string()))
    }
}

/// One ply of the main line, judged. `Display` gives it with its mark, such as `12... Nf6?!`.
///
/// ```
/// use tabiya::{analysis::review::{Fault, Reviewer}, engine::Limits, uci::AnyEngine};
///
/// let mut reviewer = Reviewer::new(AnyEngine::default(), Limits::default().depth(4));
/// let review = reviewer.review("1. f3 e5 2. g4 *".parse()?)?;
/// let step = &review.steps()[2];
/// assert_eq!((step.fault(), &*step.to_string()), (Some(Fault::Blunder), "2. g4??"));
/// println!("better: {}", step.position().numbered_line(step.better()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) node: NodeId,
    pub(super) position: Position,
    pub(super) ply: Ply,
    pub(super) clock: Option<Duration>,
    pub(super) before: Standing,
    pub(super) after: Standing,
    /// The engine's whole lines before and after the ply, as far as they are known.
    pub(super) best: Vec<Move>,
    pub(super) reply: Vec<Move>,
    pub(super) fault: Option<Fault>,
    pub(super) explanation: Option<Explanation>,
    /// Whether it was read from the game, where an earlier review had written it.
    pub(super) is_earlier: bool,
}

impl Step {
    /// The ply that leads to `node`, without lines or a verdict.
    pub(super) fn new(
        tree: &GameTree,
        node: NodeId,
        has_clocks: bool,
        before: Standing,
        after: Standing,
    ) -> Step {
        Step {
            node,
            position: *tree[tree[node].parent().unwrap_or(node)].position(),
            ply: tree[node].ply().unwrap_or(Ply::Null),
            clock: tree[node].annotations().clock().filter(|_| has_clocks),
            before,
            after,
            best: Vec::new(),
            reply: Vec::new(),
            fault: None,
            explanation: None,
            is_earlier: false,
        }
    }

    /// The node that the ply leads to, in [`Review::tree`](super::Review::tree) and in
    /// [`Review::annotated`](super::Review::annotated).
    #[must_use]
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The position before the ply.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What was played.
    #[must_use]
    pub fn ply(&self) -> Ply {
        self.ply
    }

    /// The time that the mover had left, if the game records it.
    #[must_use]
    pub fn clock(&self) -> Option<Duration> {
        self.clock
    }

    /// How the game stood before the ply.
    #[must_use]
    pub fn before(&self) -> Standing {
        self.before
    }

    /// How the game stood after the ply.
    #[must_use]
    pub fn after(&self) -> Standing {
        self.after
    }

    /// The start of what the engine would have played, which may be the move that was.
    #[must_use]
    pub fn better(&self) -> &[Move] {
        &self.best[..self.best.len().min(LONGEST_BETTER_LINE)]
    }

    /// The points of winning chances that the move gave away, from 0 to 100.
    #[must_use]
    pub fn loss(&self) -> f64 {
        if !self.has_better_move() {
            return 0.0;
        }
        let mover = self.position.turn();
        (self.before.chances(mover) - self.after.chances(mover)).max(0.0)
    }

    fn has_better_move(&self) -> bool {
        self.ply != Ply::Null && self.best.first().is_none_or(|&best| self.ply != best.into())
    }

    /// Whether the move gives up a short mate, or walks into one when no mate was coming.
    fn overlooks_mate(&self) -> bool {
        let is_mating = |it: Standing| matches!(it.score, Score::Mate(1..=SHORT_MATE));
        let is_mated_in = |it: Standing, most: i32| matches!(it.score, Score::Mate(moves) if (-most..=0).contains(&moves));
        let misses = is_mating(self.before) && !is_mated_in(self.after, SHORT_MATE);
        let allows = is_mating(self.after) && !is_mated_in(self.before, i32::MAX);
        self.has_better_move() && (misses || allows)
    }

    pub(super) fn centipawns_lost(&self) -> i32 {
        let mover = self.position.turn();
        self.before.centipawns(mover) - self.after.centipawns(mover)
    }

    /// The fault that the scores show, if there is a better move to name.
    pub(super) fn judge(&self) -> Option<Fault> {
        self.best.first()?;
        Fault::of_loss(self.loss()).or(self.overlooks_mate().then_some(Fault::Inaccuracy))
    }

    /// How bad the move was, if it was bad.
    #[must_use]
    pub fn fault(&self) -> Option<Fault> {
        self.fault
    }

    /// What kind of thing went wrong, for a fault whose cause the engine's lines prove.
    #[must_use]
    pub fn cause(&self) -> Option<Cause> {
        Some(self.explanation.as_ref()?.cause)
    }

    /// That [cause](Step::cause) in one sentence, with the moves that prove it.
    #[must_use]
    pub fn explanation(&self) -> Option<&str> {
        Some(&self.explanation.as_ref()?.text)
    }

    /// Whether `side` made the move. Without a side, any will do.
    pub(super) fn is_by(&self, side: Option<Color>) -> bool {
        side.is_none_or(|side| side == self.position.turn())
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (number, san) = (self.position.move_number(), self.ply.san(&self.position));
        f.pad(&format!("{number} {san}{}", self.fault().map_or("", Fault::symbol)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Score::{Centipawns, Mate};

    #[test]
    fn a_short_mate_is_marked_however_clear_the_game() {
        let tree: GameTree = "1. a3 *".parse().unwrap();
        let best = tree.start().parse_move("e4").unwrap();
        for (before, after, is_marked) in [
            (Mate(1), Centipawns(-3000), true),
            (Mate(2), Mate(-7), true),
            (Mate(1), Mate(-2), false),
            (Mate(1), Mate(0), false),
            (Mate(9), Centipawns(-3000), false),
            (Centipawns(-3000), Mate(2), true),
            (Centipawns(-3000), Mate(9), false),
            (Mate(-5), Mate(2), false),
        ] {
            let (from, to) =
                (Standing::new(before, Color::White), Standing::new(after, Color::Black));
            let step = Step { best: vec![best], ..Step::new(&tree, tree.end(), false, from, to) };
            assert_eq!(step.judge(), is_marked.then_some(Fault::Inaccuracy), "{before} {after}");
        }
    }
}
