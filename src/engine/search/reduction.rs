//! How much less deeply a late move is searched.

use super::{
    Expect, Window, Worker,
    node::{Candidate, Node},
};
use crate::{
    Position,
    engine::{
        parameters as param,
        picker::is_noisy,
        table::Bound,
        value::{Depth, when},
    },
};

/// The reduction of a late move, in 1024ths of a ply.
#[inline(always)]
pub(super) fn base_reduction(depth: Depth, count: usize) -> Depth {
    /// 32 times the natural logarithm; whole numbers keep `bench` the same on every machine.
    const LOG: &[u8; 64] = &[
        0, 0, 22, 35, 44, 51, 57, 62, 66, 70, 73, 76, 79, 82, 84, 86, 88, 90, 92, 94, 95, 97, 98,
        100, 101, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118,
        118, 119, 120, 121, 121, 122, 123, 123, 124, 125, 125, 126, 127, 127, 128, 128, 129, 129,
        130, 131, 131, 132, 132,
    ];
    let log = |number: usize| Depth::from(LOG[number.min(63)]);
    param::reduction_base()
        + log(depth as usize) * log(count) * param::reduction_log_factor() / 1024
}

/// What a late move's own kind changes about that, at the root as at any node.
#[inline(always)]
pub(super) fn forcing_relief(candidate: &Candidate, next: &Position) -> Depth {
    when(next.is_check(), param::reduction_check())
        + when(!candidate.is_quiet, param::reduction_noisy())
}

impl Worker<'_> {
    /// How many plies less to give a late move, which has been entered and led to `next`.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        node: &Node,
        window: Window,
        candidate: &Candidate,
        next: &Position,
    ) -> Depth {
        let hashed_is_noisy = node.hashed_move().is_some_and(|mv| is_noisy(node.position, mv));
        let is_deeply_known =
            node.entry.is_some_and(|entry| entry.bound != Bound::None && entry.depth >= node.depth);
        let has_many_cutoffs = self.frames[self.ply].cutoffs > param::reduction_cutoff_count();
        let mut reduction = base_reduction(node.depth, candidate.count)
            + when(node.expect == Expect::Cut, param::reduction_cut_node())
            + when(!node.improving, param::reduction_not_improving())
            + when(hashed_is_noisy && candidate.is_quiet, param::reduction_hashed_capture())
            + when(has_many_cutoffs, param::reduction_many_cutoffs())
            - when(node.was_pv, param::reduction_was_pv())
            - when(node.was_pv && is_deeply_known, param::reduction_hashed_deep())
            - when(Some(candidate.mv) == self.before(1).killer, param::reduction_killer())
            - forcing_relief(candidate, next)
            + param::reduction_trusted_eval()
            - node.doubt.min(param::reduction_most_correction())
                * param::reduction_per_correction()
            - candidate.merit / param::reduction_history_divisor();
        if node.is_pv() {
            // While the window is still wide, no move has yet shown what the node is worth.
            reduction -= param::reduction_wide_window()
                * (window.beta - window.alpha).min(self.root_width)
                / self.root_width;
        }
        (reduction / 1024).max(-param::reduction_most_extension())
    }

    /// The plies to add, now that the evaluation shows whether the last move deserved its reduction.
    #[inline(always)]
    pub(super) fn hindsight(&self, node: &Node) -> Depth {
        let parent = self.before(1);
        let (Some(before), Some(after)) = (parent.eval, node.eval) else { return 0 };
        let our_gain = before + after;
        let was_good = parent.reduction >= param::hindsight_deeper_reduction() && our_gain < 0;
        let was_bad = parent.reduction > 0
            && node.depth >= 2
            && our_gain > param::hindsight_shallower_margin();
        Depth::from(was_good) - Depth::from(was_bad)
    }
}
