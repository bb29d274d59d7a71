//! What a searched node leaves behind, in the hash table and the histories.

use arrayvec::ArrayVec;

use super::{Expect, Worker, node::Node};
use crate::{
    Move, Position,
    engine::{
        history::{Context, MERIT_LIMIT, Merit},
        parameters as param,
        picker::is_noisy,
        table::{Bound, Entry},
        value::{Depth, Value, is_decisive, when},
    },
};

/// The first moves of a node that failed to raise alpha.
pub(super) type Tried = ArrayVec<Move, 32>;

#[inline(always)]
fn bonus(depth: Depth) -> Merit {
    (param::bonus_per_ply() * depth - param::bonus_offset()).clamp(0, param::bonus_most())
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn conclude(
        &mut self,
        node: &Node,
        value: Value,
        best_move: Option<Move>,
        tried: &Tried,
    ) {
        let bound = match best_move {
            None => Bound::Upper,
            Some(_) if value >= node.window.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        match best_move {
            Some(mv) => {
                self.reward_best(node.position, &node.context, node.depth, mv, tried);
                if bound == Bound::Lower {
                    self.frame().cutoffs += 1;
                    if !is_noisy(node.position, mv) {
                        self.frame().killer = Some(mv);
                    }
                }
            }
            None => self.reward_previous_move(node, value),
        }
        if node.excluded.is_some() {
            return;
        }
        let position = node.position;
        self.task.table.store(
            position.zobrist(),
            self.ply,
            node.entry(best_move, value, node.depth, bound),
        );
        // A capture explains a gap between evaluation and search without any fault of the former.
        if let Some(eval) = node.eval
            && bound.settles(value, eval)
            && !is_decisive(value)
            && best_move.is_none_or(|mv| !is_noisy(position, mv))
        {
            self.task.corrections.learn(node.slots, value - eval, node.depth);
        }
    }

    /// Moves `best` up in the histories, and the moves that were tried in vain down.
    #[inline(always)]
    pub(super) fn reward_best(
        &mut self,
        position: &Position,
        context: &Context,
        depth: Depth,
        best: Move,
        tried: &Tried,
    ) {
        let (bonus, is_quiet) = (bonus(depth), !is_noisy(position, best));
        let malus = -bonus * param::malus_percent() / 100;
        if is_quiet {
            self.history.reward_quiet(context, best, bonus);
        } else {
            self.history.reward_capture(position, best, bonus);
        }
        for (place, &mv) in (0..).zip(tried) {
            // A late move was searched too shallowly to be blamed in full.
            let malus = malus * 1024 / (1024 + place * param::malus_fade_per_move());
            if is_noisy(position, mv) {
                self.history.reward_capture(position, mv, malus);
            } else if is_quiet {
                self.history.reward_quiet(context, mv, malus);
            }
        }
    }

    /// A quiet move that the hash table knows to cut off is rewarded as if it had been searched.
    #[inline(always)]
    pub(super) fn learn_from_hash_cutoff(
        &mut self,
        position: &Position,
        context: &Context,
        entry: Entry,
        beta: Value,
        depth: Depth,
    ) {
        if let Some(mv) = entry.mv
            && entry.value >= beta
            && !is_noisy(position, mv)
        {
            self.history.reward_quiet(
                context,
                mv,
                bonus(depth) * param::hash_cutoff_bonus_percent() / 100,
            );
        }
    }

    /// A quiet move that raised its side's evaluation is worth trying earlier.
    #[inline(always)]
    pub(super) fn learn_from_eval_swing(&mut self, node: &Node) {
        if let (Some(before), Some(after), Some((mv, context))) =
            (self.before(1).eval, node.eval, self.last_quiet_move(node.position))
        {
            let bonus = param::eval_swing_offset() - param::eval_swing_factor() * (before + after);
            let most = param::eval_swing_most();
            self.history.reward_quiet_anywhere(&context, mv, bonus.clamp(-most, most));
        }
    }

    /// No move here has reached alpha, so the last one was good: the more so, the less it was expected.
    #[inline(always)]
    fn reward_previous_move(&mut self, node: &Node, value: Value) {
        let Some((mv, context)) = self.last_quiet_move(node.position) else { return };
        let (parent, share) = (self.before(1), param::fail_low_surprise_percent());
        let percent = param::fail_low_bonus_percent()
            + when(node.expect != Expect::All, share)
            + when(parent.count > param::fail_low_late_moves() as usize, share)
            + when(parent.eval.is_some_and(|eval| -value > eval + param::fail_low_margin()), share);
        self.history.reward_quiet(
            &context,
            mv,
            (bonus(node.depth) * percent / 100).min(MERIT_LIMIT),
        );
    }
}
