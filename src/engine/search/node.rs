//! The search of one inner node, as a sequence of named steps.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    Expect, Window, Worker, applicable, corrected, extension::Singularity, learning::Tried,
    pruning::prune_move, trusts_hashed_values,
};
use crate::{
    Move, Position,
    engine::{
        corrections::Slots,
        history::{Context, History, Merit},
        parameters as param,
        picker::{Picker, is_noisy},
        table::{Bound, Entry},
        value::{DRAW, Depth, INFINITE, TABLEBASE_WIN, Value, is_decisive, is_loss, mated_at},
    },
    syzygy::Wdl,
};

/// What is known of a node before its moves are tried.
pub(super) struct Node<'a> {
    pub(super) position: &'a Position,
    pub(super) window: Window,
    pub(super) depth: Depth,
    pub(super) expect: Expect,
    /// The move to leave out, in the test of whether it is the only good one.
    pub(super) excluded: Option<Move>,
    pub(super) entry: Option<Entry>,
    pub(super) was_pv: bool,
    pub(super) context: Context,
    pub(super) slots: Slots,
    pub(super) raw_eval: Value,
    /// The corrected static evaluation; none in check.
    pub(super) eval: Option<Value>,
    /// The size of its correction: how little the evaluation is to be trusted here.
    pub(super) doubt: Value,
    /// Whether the evaluation is higher than at our last turn.
    pub(super) improving: bool,
}

impl Node<'_> {
    #[inline(always)]
    pub(super) fn is_pv(&self) -> bool {
        self.expect == Expect::Pv
    }

    #[inline(always)]
    pub(super) fn hashed_move(&self) -> Option<Move> {
        self.entry.and_then(|entry| entry.mv)
    }

    #[inline(always)]
    pub(super) fn entry(
        &self,
        mv: Option<Move>,
        value: Value,
        depth: Depth,
        bound: Bound,
    ) -> Entry {
        Entry { mv, value, eval: self.raw_eval, depth, bound, was_pv: self.was_pv }
    }
}

/// A move about to be searched.
pub(super) struct Candidate {
    pub(super) mv: Move,
    /// Its place among the node's moves, from 1.
    pub(super) count: usize,
    pub(super) is_quiet: bool,
    pub(super) merit: Merit,
}

impl Candidate {
    #[inline(always)]
    pub(super) fn new(
        position: &Position,
        mv: Move,
        count: usize,
        history: &History,
        context: &Context,
    ) -> Candidate {
        let is_quiet = !is_noisy(position, mv);
        let merit = if is_quiet {
            history.quiet_merits(context).of(mv)
        } else {
            history.capture(position, mv)
        };
        Candidate { mv, count, is_quiet, merit }
    }
}

impl Worker<'_> {
    /// The value of `position` for the side to move; outside the window, only a bound on it.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        position: &Position,
        window: Window,
        depth: Depth,
        expect: Expect,
    ) -> Value {
        if depth <= 0 {
            self.quiesce(position, window, expect)
        } else {
            self.search_without(None, position, window, depth, expect)
        }
    }

    #[inline(never)]
    pub(super) fn search_without(
        &mut self,
        excluded: Option<Move>,
        position: &Position,
        window: Window,
        depth: Depth,
        expect: Expect,
    ) -> Value {
        self.cpu.run(
            #[inline(always)]
            move || self.search_node(excluded, position, window, depth, expect),
        )
    }

    #[inline(always)]
    fn search_node(
        &mut self,
        excluded: Option<Move>,
        position: &Position,
        window: Window,
        depth: Depth,
        expect: Expect,
    ) -> Value {
        if let Some(value) = self.terminal_value(position) {
            return value;
        }
        let is_pv = expect == Expect::Pv;
        if !is_pv && let Some(value) = self.mate_distance_bound(window) {
            return value;
        }
        if window.beta <= DRAW && excluded.is_none() && self.can_repeat(position) {
            return DRAW;
        }
        // Work that needs no entry comes first, while the entry is on its way from memory.
        let slots = self.correction_slots(position);
        let context = self.context(position, position.threats());
        let entry =
            self.task.table.probe(position.zobrist(), self.ply).filter(|_| excluded.is_none());
        if let Some(entry) = entry
            && !is_pv
            && entry.depth >= depth
            && entry.bound.settles(entry.value, window.beta)
            && trusts_hashed_values(position)
        {
            self.learn_from_hash_cutoff(position, &context, entry, window.beta, depth);
            return entry.value;
        }
        if excluded.is_none()
            && let Some(value) = self.tablebase_value(position, window)
        {
            return value;
        }

        let mut node = Node {
            position,
            window,
            depth,
            expect,
            excluded,
            entry,
            was_pv: is_pv
                || entry.is_some_and(|entry| entry.was_pv)
                || excluded.is_some() && self.frame().was_pv,
            context,
            slots,
            raw_eval: 0,
            eval: None,
            doubt: 0,
            improving: false,
        };
        if let Some(mv) = node.hashed_move() {
            self.task.table.prefetch(position.likely_zobrist_after(mv));
        }
        self.frame().was_pv = node.was_pv;
        self.assess(&mut node);
        if !is_pv && excluded.is_none() {
            node.depth += self.hindsight(&node);
        }
        self.frames[self.ply + 1].killer = None;
        self.frames[self.ply + 2].cutoffs = 0;
        if !is_pv
            && excluded.is_none()
            && let Some(value) = self.prune_node(&node)
        {
            return value;
        }
        // Without a hashed move the ordering is poor, and a shallower search will supply one.
        if node.depth >= param::internal_reduction_depth()
            && expect != Expect::All
            && excluded.is_none()
            && node.hashed_move().is_none()
        {
            node.depth -= 1;
        }
        self.search_moves(&node)
    }

    /// No line from here can beat a shorter mate that is already known.
    #[inline(always)]
    fn mate_distance_bound(&self, window: Window) -> Option<Value> {
        let (worst, best) = (mated_at(self.ply), -mated_at(self.ply + 1));
        if worst >= window.beta { Some(worst) } else { (best <= window.alpha).then_some(best) }
    }

    #[inline(always)]
    fn tablebase_value(&self, position: &Position, window: Window) -> Option<Value> {
        let probes = self.task.probes?;
        if position.halfmove_clock() != 0 || !probes.cover(position) {
            return None;
        }
        let result = probes.tablebases.probe_wdl(position)?;
        self.task.tablebase_hits.fetch_add(1, Relaxed);
        let win = TABLEBASE_WIN - self.ply as Value;
        // A window beyond the tablebase values asks for a mate, which only the search can show.
        match result {
            Wdl::Win => (window.alpha < TABLEBASE_WIN).then_some(win),
            Wdl::Loss => (window.beta > -TABLEBASE_WIN).then_some(-win),
            _ => Some(DRAW),
        }
    }

    /// Fills in the static evaluation and its trend.
    #[inline(always)]
    fn assess(&mut self, node: &mut Node) {
        let position = node.position;
        if node.excluded.is_some() {
            node.eval = self.frame().eval;
        } else if !node.context.threats.contains(position.king(position.turn())) {
            node.raw_eval = match node.entry {
                Some(entry) => entry.eval,
                None => self.evaluator.evaluate(self.cpu, position),
            };
            if node.entry.is_none() {
                self.task.table.store(
                    position.zobrist(),
                    self.ply,
                    node.entry(None, DRAW, 0, Bound::None),
                );
            }
            let correction = self.task.corrections.get(node.slots);
            node.eval = Some(corrected(position, node.raw_eval, correction));
            node.doubt = applicable(correction, node.raw_eval).abs();
            self.learn_from_eval_swing(node);
        }
        (self.frame().eval, self.frame().threats) = (node.eval, node.context.threats);
        let before = self.before(2).eval.or(self.before(4).eval);
        node.improving = node.eval.is_some_and(|eval| before.is_none_or(|before| eval > before));
    }

    #[inline(always)]
    fn search_moves(&mut self, node: &Node) -> Value {
        let (position, mut window) = (node.position, node.window);
        let mut picker = Picker::all(node.hashed_move(), self.frame().killer);
        let (mut best, mut best_move, mut count) = (-INFINITE, None, 0);
        let mut tried = Tried::new();
        while let Some(mv) = self.next_move(&mut picker, position, &node.context) {
            if Some(mv) == node.excluded {
                continue;
            }
            count += 1;
            let candidate = Candidate::new(position, mv, count, self.history, &node.context);
            if !is_loss(best)
                && let Some(bound) = prune_move(node, window.alpha, &candidate, &mut picker)
            {
                best = best.max(bound);
                continue;
            }
            let extension = match self.singularity(node, &candidate) {
                Singularity::Extend(plies) => plies,
                Singularity::ManyCutoffs(value) => return value,
            };
            let value =
                self.search_move(node, window, &candidate, node.depth - 1 + extension, best);
            if self.stopped {
                return DRAW;
            }
            best = best.max(value);
            if value > window.alpha {
                (window.alpha, best_move) = (value, Some(mv));
                if node.is_pv() {
                    self.extend_pv(mv);
                }
                if value >= window.beta {
                    break;
                }
            } else {
                let _ = tried.try_push(mv);
            }
        }
        if count == 0 {
            return match (node.excluded, node.eval) {
                (Some(_), _) => window.alpha,
                (None, None) => mated_at(self.ply),
                (None, Some(_)) => DRAW,
            };
        }
        // A shallow cutoff overshoots, so it is pulled toward beta.
        if best >= window.beta && !is_decisive(best) && !is_decisive(window.beta) {
            best = (best * node.depth + window.beta) / (node.depth + 1);
        }
        self.conclude(node, best, best_move, &tried);
        best
    }

    /// Tries a late move shallowly and with a null window, and in full only if it surprises.
    #[inline(always)]
    fn search_move(
        &mut self,
        node: &Node,
        window: Window,
        candidate: &Candidate,
        mut depth: Depth,
        best: Value,
    ) -> Value {
        self.frame().count = candidate.count;
        let mut next = *node.position;
        self.enter(node.position, &mut next, candidate.mv, candidate.is_quiet);
        let probe = Window::above(window.alpha).flipped();
        let mut value = INFINITE;
        if node.depth >= 2 && candidate.count > 1 {
            let reduced = (depth - self.reduction(node, window, candidate, &next)).max(1);
            self.frames[self.ply - 1].reduction = depth - reduced;
            value = -self.search(&next, probe, reduced, Expect::Cut);
            self.frames[self.ply - 1].reduction = 0;
            if value > window.alpha && reduced < depth {
                let is_far_better =
                    value > best + param::deeper_base() + param::deeper_per_ply() * depth;
                depth += Depth::from(is_far_better) - Depth::from(value < best + depth);
                if reduced < depth {
                    value = -self.search(&next, probe, depth, node.expect.opposite());
                }
            }
        } else if !node.is_pv() || candidate.count > 1 {
            value = -self.search(&next, probe, depth, node.expect.opposite());
        }
        if node.is_pv() && value > window.alpha {
            value = -self.search(&next, window.flipped(), depth, Expect::Pv);
        }
        self.leave();
        value
    }
}
