//! How much more deeply the hashed move is searched, if it stands alone.

use super::{
    Expect, Window, Worker,
    node::{Candidate, Node},
};
use crate::engine::{
    parameters as param,
    table::Bound,
    value::{Depth, Value, is_decisive, when},
};

pub(super) enum Singularity {
    /// Search the move this much deeper, or less deep.
    Extend(Depth),
    /// Another move reaches beta too, so the node can return this at once.
    ManyCutoffs(Value),
}

impl Worker<'_> {
    /// Extends the hashed move if every other move falls well short of it.
    #[inline(always)]
    pub(super) fn singularity(&mut self, node: &Node, candidate: &Candidate) -> Singularity {
        let Some(entry) = node.entry.filter(|entry| {
            entry.mv == Some(candidate.mv)
                && matches!(entry.bound, Bound::Lower | Bound::Exact)
                && (self.ply as Depth) < 2 * self.root_depth
        }) else {
            return Singularity::Extend(0);
        };
        if node.depth < param::singular_depth() {
            // Too shallow for the test, but a cutoff from so far below alpha is rarely one of many.
            let is_far_below = node
                .eval
                .is_some_and(|eval| eval + param::shallow_extension_margin() <= node.window.alpha);
            return Singularity::Extend(Depth::from(node.expect == Expect::Cut && is_far_below));
        }
        if entry.depth < node.depth - param::singular_entry_shortfall() || is_decisive(entry.value)
        {
            return Singularity::Extend(0);
        }
        let margin = param::singular_margin_percent()
            + when(node.was_pv && !node.is_pv(), param::singular_was_pv_percent());
        let bar = entry.value - node.depth * margin / 100;
        let expect = if node.is_pv() { Expect::All } else { node.expect };
        let others = self.search_without(
            entry.mv,
            node.position,
            Window::above(bar - 1),
            (node.depth - 1) / 2,
            expect,
        );
        if others < bar {
            let is_double = others < bar - param::double_extension_margin();
            let is_triple = candidate.is_quiet && others < bar - param::triple_extension_margin();
            Singularity::Extend(
                1 + when(!node.is_pv(), Depth::from(is_double) + Depth::from(is_triple)),
            )
        } else if others >= node.window.beta && !node.is_pv() && !is_decisive(others) {
            Singularity::ManyCutoffs(others)
        } else if entry.value >= node.window.beta || node.expect == Expect::Cut {
            Singularity::Extend(-param::negative_extension())
        } else {
            Singularity::Extend(0)
        }
    }
}
