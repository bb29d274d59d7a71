//! Where the search looks less deeply, or more: every margin and reduction is here.

use std::sync::LazyLock;

use super::{Expect, Window, Worker, node::Node};
use crate::{
    Move, Position, Role,
    engine::{
        exchange,
        history::{Arrival, Merit},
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
    static LOG: LazyLock<[Depth; 64]> =
        LazyLock::new(|| std::array::from_fn(|n| ((n.max(1) as f64).ln() * 32.0) as Depth));
    let log = &*LOG;
    850 + log[(depth as usize).min(63)] * log[count.min(63)] * 27 / 64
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

        let reverse_futility_margin = 20 + 62 * (node.depth - Depth::from(node.improving));
        if node.depth <= 8 && estimate - reverse_futility_margin >= beta {
            return Some((estimate + beta) / 2);
        }
        if node.depth <= 4 && estimate + 100 + 200 * node.depth < alpha {
            let value = self.quiesce(node.position, node.window, node.expect);
            if value <= alpha {
                return Some(value);
            }
        }
        if node.depth >= 3
            && estimate >= beta
            && eval + 20 * node.depth >= beta + 100
            && let Some(value) = self.null_move_cutoff(node, estimate)
        {
            return Some(value);
        }
        if node.depth >= 5 { self.capture_cutoff(node, eval) } else { None }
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
        let depth = node.depth - 4 - node.depth / 3 - ((estimate - beta) / 180).min(3);
        self.frame().arrival = Arrival::NONE;
        self.frame().quiet_move = None;
        self.descend(position, 0);
        let value = -self.search(&next, node.window.flipped(), depth, node.expect.opposite());
        self.ascend();
        (value >= beta).then_some(if is_decisive(value) { beta } else { value })
    }

    /// A capture that beats beta by a wide margin in a shallow search will beat it in a deep one.
    #[inline(always)]
    fn capture_cutoff(&mut self, node: &Node, eval: Value) -> Option<Value> {
        let (position, depth) = (node.position, node.depth - 4);
        let target = node.window.beta + 190 - 50 * Value::from(node.improving);
        if node.entry.is_some_and(|entry| entry.depth > depth && entry.value < target) {
            return None;
        }
        let probe = Window::above(target - 1).flipped();
        let mut picker = Picker::all(node.hashed_move(), None);
        picker.restrict_to_winning(target - eval);
        while let Some(mv) = picker.next(self.cpu, position, self.history, &node.context) {
            let mut next = *position;
            self.enter(position, &mut next, mv, None);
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
        if candidate.count as Depth >= (4 + depth * depth) / (2 - Depth::from(is_hopeful)) {
            picker.skip_quiet_moves();
        }
        if !candidate.is_quiet {
            let allowed_loss = 95 * depth + candidate.merit / 64;
            return !picker.gave_good_noisy()
                && !exchange::wins_at_least(position, mv, -allowed_loss.max(0));
        }
        let reduced =
            (depth - base_reduction(depth, candidate.count) / 1024 + candidate.merit / 8192).max(0);
        let is_futile =
            reduced <= 8 && node.eval.is_some_and(|eval| eval + 90 + 85 * reduced <= alpha);
        if is_futile || depth <= 4 && candidate.merit < -3500 * depth {
            picker.skip_quiet_moves();
            return true;
        }
        !exchange::wins_at_least(position, mv, -22 * reduced * reduced)
    }

    /// Extends the hashed move if every other move falls well short of it.
    #[inline(always)]
    pub(super) fn singularity(&mut self, node: &Node, mv: Move) -> Singularity {
        let is_worth_testing = node.depth >= 6 && (self.ply as Depth) < 2 * self.root_depth;
        let Some(entry) = node.entry.filter(|entry| {
            is_worth_testing
                && entry.mv == Some(mv)
                && entry.depth >= node.depth - 3
                && matches!(entry.bound, Bound::Lower | Bound::Exact)
                && !is_decisive(entry.value)
        }) else {
            return Singularity::Extend(0);
        };
        let bar = entry.value - node.depth;
        let expect = if node.is_pv() { Expect::All } else { node.expect };
        let others = self.search_without(
            Some(mv),
            node.position,
            Window::above(bar - 1),
            (node.depth - 1) / 2,
            expect,
        );
        if others < bar {
            Singularity::Extend(1 + Depth::from(!node.is_pv() && others < bar - 18))
        } else if others >= node.window.beta && !node.is_pv() && !is_decisive(others) {
            Singularity::ManyCutoffs(others)
        } else if entry.value >= node.window.beta || node.expect == Expect::Cut {
            Singularity::Extend(-2)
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
            + when(node.expect == Expect::Cut, 1500)
            + when(!node.improving, 600)
            + when(hashed_is_noisy && candidate.is_quiet, 700)
            + when(self.frames[self.ply].cutoffs > 2, 700)
            - when(node.was_pv, 1000)
            - when(next.is_check(), 900)
            - when(!candidate.is_quiet, 1100)
            - candidate.merit / 10;
        reduction / 1024
    }
}

/// Whether the side to move has more than king and pawns, and so is rarely in zugzwang.
#[inline(always)]
fn has_pieces(position: &Position) -> bool {
    let board = position.board();
    (board.by_color(position.turn()) & !board.by_role(Role::Pawn)).has_several()
}
