//! What a searched node leaves behind, in the hash table and the histories.

use arrayvec::ArrayVec;

use super::{Worker, node::Node};
use crate::{
    Move,
    engine::{
        history::Merit,
        picker::is_noisy,
        table::Bound,
        value::{Depth, Value, is_decisive},
    },
};

/// The first moves of a node that failed to raise alpha.
pub(super) type Tried = ArrayVec<Move, 32>;

#[inline(always)]
fn bonus(depth: Depth) -> Merit {
    (260 * depth - 120).min(2200)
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
            Some(mv) if bound == Bound::Lower => self.reward_cutoff(node, mv, tried),
            Some(_) => {}
            None => self.reward_previous_move(bonus(node.depth) / 2),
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
            self.history.learn_correction(position, node.context.earlier, value - eval, node.depth);
        }
    }

    #[inline(always)]
    fn reward_cutoff(&mut self, node: &Node, best: Move, tried: &Tried) {
        let (position, bonus) = (node.position, bonus(node.depth));
        let is_quiet = !is_noisy(position, best);
        self.frame().cutoffs += 1;
        if is_quiet {
            self.frame().killer = Some(best);
            self.history.reward_quiet(&node.context, best, bonus);
        } else {
            self.history.reward_capture(position, best, bonus);
        }
        for &mv in tried {
            if is_noisy(position, mv) {
                self.history.reward_capture(position, mv, -bonus);
            } else if is_quiet {
                self.history.reward_quiet(&node.context, mv, -bonus);
            }
        }
    }

    /// A quiet move that raised its side's evaluation is worth trying earlier.
    #[inline(always)]
    pub(super) fn learn_from_eval_swing(&mut self, node: &Node) {
        let parent = &self.frames[self.ply - 1];
        if let (Some(before), Some(after), Some((mv, context))) =
            (parent.eval, node.eval, &parent.quiet_move)
        {
            self.history.reward_quiet_anywhere(
                context,
                *mv,
                (-6 * (before + after) + 150).clamp(-700, 700),
            );
        }
    }

    #[inline(always)]
    fn reward_previous_move(&mut self, bonus: Merit) {
        if let Some((mv, context)) = &self.frames[self.ply - 1].quiet_move {
            self.history.reward_quiet(context, *mv, bonus);
        }
    }
}
