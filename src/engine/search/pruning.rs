//! The nodes and the moves that are not searched at all.

use super::{
    Expect, Window, Worker,
    node::{Candidate, Node},
    reduction::base_reduction,
};
use crate::{
    Bitboard, Position, Role,
    engine::{
        exchange,
        history::Arrival,
        parameters as param,
        picker::Picker,
        table::Bound,
        value::{Depth, INFINITE, Value, is_decisive, when},
    },
};

/// The bound of a pruned move about which nothing is known.
const NO_BOUND: Value = -INFINITE;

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

        let is_unthreatened = (node.context.threats & pieces(node.position)).is_empty();
        let reverse_futility_margin = param::reverse_futility_base()
            + param::reverse_futility_per_ply() * (node.depth - Depth::from(node.improving))
            + node.doubt * param::reverse_futility_correction_percent() / 100
            + when(node.was_pv, param::reverse_futility_was_pv())
            - when(is_unthreatened, param::reverse_futility_unthreatened());
        if node.depth <= param::reverse_futility_depth()
            && estimate - reverse_futility_margin.max(0) >= beta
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

    /// If passing still reaches beta, so will a move, zugzwang aside.
    #[inline(always)]
    fn null_move_cutoff(&mut self, node: &Node, estimate: Value) -> Option<Value> {
        let (position, beta) = (node.position, node.window.beta);
        if self.frame().plies_since_null == 0 || pieces(position).is_empty() {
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
}

/// A bound on the value of a move that is too late, too futile or too costly to search.
#[inline(always)]
pub(super) fn prune_move(
    node: &Node,
    alpha: Value,
    candidate: &Candidate,
    picker: &mut Picker,
) -> Option<Value> {
    if pieces(node.position).is_empty() {
        return None;
    }
    let is_hopeful = node.improving || node.is_pv();
    let last = (param::late_move_base() + node.depth * node.depth) / (2 - Depth::from(is_hopeful))
        + when(candidate.is_quiet, candidate.merit / param::late_move_history_divisor());
    if candidate.count as Depth >= last {
        picker.skip_quiet_moves();
    }
    let reduced = (node.depth - base_reduction(node.depth, candidate.count) / 1024
        + candidate.merit / param::futility_history_divisor())
    .max(0);
    if candidate.is_quiet {
        prune_quiet(node, alpha, candidate, reduced, picker)
    } else if picker.gave_good_noisy() {
        None
    } else {
        prune_bad_noisy(node, alpha, candidate, reduced)
    }
}

#[inline(always)]
fn prune_quiet(
    node: &Node,
    alpha: Value,
    candidate: &Candidate,
    reduced: Depth,
    picker: &mut Picker,
) -> Option<Value> {
    let (position, mv) = (node.position, candidate.mv);
    let hope =
        node.eval.map(|eval| eval + param::futility_base() + param::futility_per_ply() * reduced);
    let futile_hope = hope.filter(|&hope| reduced <= param::futility_depth() && hope <= alpha);
    let has_bad_history = node.depth <= param::history_pruning_depth()
        && candidate.merit < -param::history_pruning_per_ply() * node.depth;
    if (futile_hope.is_some() || has_bad_history) && !position.gives_check(mv) {
        if picker.gave_ordinary_quiet(candidate.merit) {
            picker.skip_quiet_moves();
        }
        return Some(futile_hope.unwrap_or(NO_BOUND));
    }
    let allowed_loss = param::quiet_exchange_per_ply_squared() * reduced * reduced;
    (node.context.may_be_taken(mv) && !exchange::wins_at_least(position, mv, -allowed_loss))
        .then_some(NO_BOUND)
}

#[inline(always)]
fn prune_bad_noisy(
    node: &Node,
    alpha: Value,
    candidate: &Candidate,
    reduced: Depth,
) -> Option<Value> {
    let (position, mv) = (node.position, candidate.mv);
    let hope = node.eval.map(|eval| {
        eval + param::noisy_futility_base() + param::noisy_futility_per_ply() * node.depth
    });
    if reduced < param::noisy_futility_depth()
        && hope.is_some_and(|hope| hope <= alpha)
        && !position.gives_check(mv)
    {
        return hope;
    }
    let allowed_loss = param::noisy_exchange_per_ply() * node.depth
        + candidate.merit / param::noisy_exchange_history_divisor();
    (!exchange::wins_at_least(position, mv, -allowed_loss.max(0))).then_some(NO_BOUND)
}

/// The mover's men other than king and pawns. With any, it is rarely in zugzwang.
#[inline(always)]
fn pieces(position: &Position) -> Bitboard {
    let board = position.board();
    board.by_color(position.turn()) & !(board.by_role(Role::Pawn) | board.by_role(Role::King))
}
