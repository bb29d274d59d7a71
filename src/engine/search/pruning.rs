//! Where the search looks less deeply, or more.

use super::{Expect, Window, Worker, node::Node};
use crate::{
    Move, Position, Role,
    engine::{
        exchange,
        history::{Arrival, Merit},
        parameters as param,
        picker::{Picker, is_noisy},
        table::Bound,
        value::{Depth, Value, is_decisive},
    },
};

/// A move about to be searched.
pub(super) struct Candidate {
    pub(super) mv: Move,
    /// Its place among the node's moves, from 1.
    pub(super) count: usize,
    pub(super) is_quiet: bool,
    pub(super) merit: Merit,
}

pub(super) enum Singularity {
    /// Search the move this much deeper, or less deep.
    Extend(Depth),
    /// Another move reaches beta too, so the node can return this at once.
    ManyCutoffs(Value),
}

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

impl Worker<'_> {
    /// A value for a node that is so far outside the window that its moves need no full search.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node) -> Option<Value> {
        let (eval, Window { alpha, beta }) = (node.eval?, node.window);
        if is_decisive(beta) {
            return None;
        }
        let searched = node
            .entry
            .filter(|entry| entry.bound.settles(entry.value, eval) && !is_decisive(entry.value));
        let estimate = searched.map_or(eval, |entry| entry.value);

        let reverse_futility_margin = param::reverse_futility_base()
            + param::reverse_futility_per_ply() * (node.depth - Depth::from(node.improving))
            + node.doubt * param::reverse_futility_correction_percent() / 100;
        if node.depth <= param::reverse_futility_depth()
            && estimate - reverse_futility_margin >= beta
        {
            return Some((estimate + beta) / 2);
        }
        let razoring_margin = param::razoring_base() + param::razoring_per_ply() * node.depth;
        if node.depth <= param::razoring_depth() && estimate + razoring_margin < alpha {
            let value = self.quiesce(node.position, node.window, node.expect);
            if value <= alpha {
                return Some(value);
            }
        }
        if node.depth >= param::null_move_depth()
            && node.expect == Expect::Cut
            && estimate >= beta
            && eval + param::null_move_per_ply() * node.depth >= beta + param::null_move_base()
            && let Some(value) = self.null_move_cutoff(node, estimate)
        {
            return Some(value);
        }
        if node.depth >= param::probcut_depth() { self.probcut(node, eval) } else { None }
    }

    /// The plies to add, now that the evaluation shows whether the last move deserved its reduction.
    #[inline(always)]
    pub(super) fn hindsight(&self, node: &Node) -> Depth {
        let parent = &self.frames[self.ply - 1];
        let (Some(before), Some(after)) = (parent.eval, node.eval) else { return 0 };
        let our_gain = before + after;
        let was_good = parent.reduction >= param::hindsight_deeper_reduction() && our_gain < 0;
        let was_bad = parent.reduction > 0
            && node.depth >= 2
            && our_gain > param::hindsight_shallower_margin();
        Depth::from(was_good) - Depth::from(was_bad)
    }

    /// If passing still reaches beta, so will a move, zugzwang aside.
    #[inline(always)]
    fn null_move_cutoff(&mut self, node: &Node, estimate: Value) -> Option<Value> {
        let (position, beta) = (node.position, node.window.beta);
        if self.frame().plies_since_null == 0 || !has_pieces(position) {
            return None;
        }
        let next = position.after_null_move()?;
        self.task.table.prefetch(next.zobrist());
        let reduction =
            param::null_move_reduction() + param::null_move_reduction_per_ply() * node.depth;
        let surplus_plies = (estimate - beta) / param::null_move_surplus_per_ply();
        let depth = node.depth
            - reduction / 1024
            - surplus_plies.min(param::null_move_most_surplus_plies());
        self.frame().arrival = Arrival::NONE;
        self.frame().quiet_move = None;
        self.descend(position, 0);
        let value = -self.search(&next, node.window.flipped(), depth, node.expect.opposite());
        self.ascend();
        (value >= beta).then_some(if is_decisive(value) { beta } else { value })
    }

    /// A capture that beats beta by a wide margin in a shallow search will beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node, eval: Value) -> Option<Value> {
        let (position, depth) = (node.position, node.depth - param::probcut_reduction());
        let target = node.window.beta + param::probcut_margin()
            - param::probcut_improving() * Value::from(node.improving);
        if node.entry.is_some_and(|entry| entry.depth > depth && entry.value < target) {
            return None;
        }
        let probe = Window::above(target - 1).flipped();
        let mut picker = Picker::all(node.hashed_move(), None);
        picker.restrict_to_winning(target - eval);
        while let Some(mv) = self.next_move(&mut picker, position, &node.context) {
            let mut next = *position;
            self.enter(position, &mut next, mv, false);
            let mut value = -self.quiesce(&next, probe, Expect::All);
            if value >= target {
                value = -self.search(&next, probe, depth, node.expect.opposite());
            }
            self.leave();
            if value >= target && !self.stopped {
                self.task.table.store(
                    position.zobrist(),
                    self.ply,
                    node.entry(Some(mv), value, depth + 1, Bound::Lower),
                );
                return Some(value);
            }
        }
        None
    }

    /// Whether a move is too late, too futile or too costly to search.
    #[inline(always)]
    pub(super) fn prune_move(
        &self,
        node: &Node,
        alpha: Value,
        candidate: &Candidate,
        picker: &mut Picker,
    ) -> bool {
        let (position, depth, mv) = (node.position, node.depth, candidate.mv);
        if !has_pieces(position) {
            return false;
        }
        let is_hopeful = node.improving || node.is_pv();
        if candidate.count as Depth
            >= (param::late_move_base() + depth * depth) / (2 - Depth::from(is_hopeful))
        {
            picker.skip_quiet_moves();
        }
        if !candidate.is_quiet {
            let allowed_loss = param::noisy_exchange_per_ply() * depth
                + candidate.merit / param::noisy_exchange_history_divisor();
            return !picker.gave_good_noisy()
                && !exchange::wins_at_least(position, mv, -allowed_loss.max(0));
        }
        let reduced = (depth - base_reduction(depth, candidate.count) / 1024
            + candidate.merit / param::futility_history_divisor())
        .max(0);
        let futility_margin = param::futility_base() + param::futility_per_ply() * reduced;
        let is_futile = reduced <= param::futility_depth()
            && node.eval.is_some_and(|eval| eval + futility_margin <= alpha);
        let has_bad_history = depth <= param::history_pruning_depth()
            && candidate.merit < -param::history_pruning_per_ply() * depth;
        if (is_futile || has_bad_history) && !position.gives_check(mv) {
            if picker.gave_ordinary_quiet(candidate.merit) {
                picker.skip_quiet_moves();
            }
            return true;
        }
        let allowed_loss = param::quiet_exchange_per_ply_squared() * reduced * reduced;
        node.context.may_be_taken(mv) && !exchange::wins_at_least(position, mv, -allowed_loss)
    }

    /// Extends the hashed move if every other move falls well short of it.
    #[inline(always)]
    pub(super) fn singularity(&mut self, node: &Node, mv: Move) -> Singularity {
        let is_worth_testing =
            node.depth >= param::singular_depth() && (self.ply as Depth) < 2 * self.root_depth;
        let Some(entry) = node.entry.filter(|entry| {
            is_worth_testing
                && entry.mv == Some(mv)
                && entry.depth >= node.depth - param::singular_entry_shortfall()
                && matches!(entry.bound, Bound::Lower | Bound::Exact)
                && !is_decisive(entry.value)
        }) else {
            return Singularity::Extend(0);
        };
        let bar = entry.value - node.depth * param::singular_margin_percent() / 100;
        let expect = if node.is_pv() { Expect::All } else { node.expect };
        let others = self.search_without(
            Some(mv),
            node.position,
            Window::above(bar - 1),
            (node.depth - 1) / 2,
            expect,
        );
        if others < bar {
            Singularity::Extend(
                1 + Depth::from(!node.is_pv() && others < bar - param::double_extension_margin()),
            )
        } else if others >= node.window.beta && !node.is_pv() && !is_decisive(others) {
            Singularity::ManyCutoffs(others)
        } else if entry.value >= node.window.beta || node.expect == Expect::Cut {
            Singularity::Extend(-param::negative_extension())
        } else {
            Singularity::Extend(0)
        }
    }

    /// How many plies less to give a late move, which has been entered and led to `next`.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node, candidate: &Candidate, next: &Position) -> Depth {
        let when = |condition: bool, amount: Depth| Depth::from(condition) * amount;
        let hashed_is_noisy = node.hashed_move().is_some_and(|mv| is_noisy(node.position, mv));
        let reduction = base_reduction(node.depth, candidate.count)
            + when(node.expect == Expect::Cut, param::reduction_cut_node())
            + when(!node.improving, param::reduction_not_improving())
            + when(hashed_is_noisy && candidate.is_quiet, param::reduction_hashed_capture())
            + when(
                self.frames[self.ply].cutoffs > param::reduction_cutoff_count(),
                param::reduction_many_cutoffs(),
            )
            - when(node.was_pv, param::reduction_was_pv())
            - when(next.is_check(), param::reduction_check())
            - when(!candidate.is_quiet, param::reduction_noisy())
            + param::reduction_trusted_eval()
            - node.doubt * param::reduction_per_correction()
            - candidate.merit / param::reduction_history_divisor();
        reduction / 1024
    }
}

/// Whether the side to move has more than king and pawns, and so is rarely in zugzwang.
#[inline(always)]
fn has_pieces(position: &Position) -> bool {
    let board = position.board();
    (board.by_color(position.turn()) & !board.by_role(Role::Pawn)).has_several()
}
