//! The first ply: aspiration windows around a list of moves that is kept between depths.

use super::{
    Expect, Window, Worker, corrected,
    learning::Tried,
    node::Candidate,
    reduction::{base_reduction, forcing_relief},
};
use crate::{
    Move, Position,
    engine::{
        parameters as param,
        picker::Picker,
        value::{Depth, INFINITE, MAX_EVAL, Value, is_decisive, is_mate, when},
    },
    sort,
};

pub(super) struct RootMove {
    pub(super) mv: Move,
    /// The value when the move was last the best; before that, the static evaluation.
    pub(super) value: Value,
    has_been_best: bool,
    /// The best play after the move.
    pub(super) replies: Vec<Move>,
    /// The nodes spent below this move, over all depths.
    pub(super) nodes: u64,
    /// How much a limited level overrates the move.
    bias: Value,
    /// Its rank by the tablebases. A move competes only with those of its own rank.
    rank: usize,
}

impl RootMove {
    fn biased(&self, value: Value) -> Value {
        if is_decisive(value) { value } else { (value + self.bias).clamp(-MAX_EVAL, MAX_EVAL) }
    }

    fn unbiased(&self, window: Window) -> Window {
        let shift = |bound: Value| if is_decisive(bound) { bound } else { bound - self.bias };
        let alpha = shift(window.alpha);
        Window { alpha, beta: shift(window.beta).max(alpha + 1) }
    }
}

impl Worker<'_> {
    /// The candidates, in the order in which any other node would try them.
    pub(super) fn root_moves(&mut self) -> Vec<RootMove> {
        let (task, position) = (self.task, self.task.position);
        let raw_eval = self.evaluator.evaluate(self.cpu, position);
        let value =
            corrected(position, raw_eval, task.corrections.get(self.correction_slots(position)));
        self.frame().eval = (!position.is_check()).then_some(value);
        let context = self.context(position, position.threats());
        let mut picker =
            Picker::all(task.table.probe(position.zobrist(), 0).and_then(|entry| entry.mv), None);
        let mut moves = Vec::with_capacity(task.candidates.len());
        while let Some(mv) = self.next_move(&mut picker, position, &context) {
            if task.candidates.contains(&mv) {
                let (bias, rank) = (self.bias(mv), task.verdicts.rank(mv));
                moves.push(RootMove {
                    mv,
                    value,
                    has_been_best: false,
                    replies: Vec::new(),
                    nodes: 0,
                    bias,
                    rank,
                });
            }
        }
        sort::by_key(&mut moves, |root| root.rank);
        moves
    }

    /// Brings the best `lines` moves to the front, each with its value and line.
    pub(super) fn search_depth(&mut self, moves: &mut [RootMove], lines: usize, depth: Depth) {
        self.root_depth = depth;
        self.selective_depth = 0;
        for line in 0..lines {
            let rivals = moves[line..].partition_point(|root| root.rank == moves[line].rank);
            let moves = &mut moves[line..][..rivals];
            if depth > 1 && line + 1 == lines {
                self.reorder(moves);
            }
            self.aspire(moves, depth);
            moves[0].has_been_best = true;
        }
    }

    /// After the best move and the last ones that were, puts the moves in any other node's order.
    fn reorder(&mut self, moves: &mut [RootMove]) {
        let position = self.task.position;
        let context = self.context(position, position.threats());
        let mut picker = Picker::all(None, None);
        let former = moves[1..].iter().take(param::root_former_best_moves() as usize);
        let mut placed = 1 + former.take_while(|root| root.has_been_best).count();
        while let Some(mv) = self.next_move(&mut picker, position, &context) {
            if let Some(found) = moves[placed..].iter().position(|root| root.mv == mv) {
                moves.swap(placed, placed + found);
                placed += 1;
            }
        }
    }

    /// Guesses that the value is near the last one, and widens the window until that holds.
    fn aspire(&mut self, moves: &mut [RootMove], depth: Depth) {
        let guess = moves[0].biased(moves[0].value);
        let mut margin = if depth < param::aspiration_depth() {
            2 * INFINITE
        } else {
            param::aspiration_margin() + guess.abs() / param::aspiration_score_divisor()
        };
        let mut window =
            Window { alpha: (guess - margin).max(-INFINITE), beta: (guess + margin).min(INFINITE) };
        let mut shortcut = 0;
        while !self.stopped {
            let value = self.search_root(moves, window, (depth - shortcut).max(1));
            if value <= window.alpha {
                window = Window {
                    alpha: (value - margin).max(-INFINITE),
                    beta: (window.alpha + window.beta) / 2 + 1,
                };
                shortcut = 0;
            } else if value >= window.beta {
                window.beta = (value + margin).min(INFINITE);
                shortcut = if is_decisive(value) {
                    0
                } else {
                    (shortcut + 1).min(param::aspiration_most_reduction())
                };
            } else {
                return;
            }
            margin += (margin * param::aspiration_growth_percent() / 100).max(1);
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut window: Window, depth: Depth) -> Value {
        let position = self.task.position;
        let context = self.context(position, position.threats());
        let (mut best, mut best_move, mut tried) = (-INFINITE, None, Tried::new());
        self.frame().threats = context.threats;
        self.root_width = window.beta - window.alpha;
        self.frames[2].cutoffs = 0;
        for index in 0..moves.len() {
            let root = &mut moves[index];
            let candidate = Candidate::new(position, root.mv, index + 1, self.history, &context);
            let nodes_before = self.nodes;
            self.frame().count = candidate.count;
            let mut next = *position;
            self.enter(position, &mut next, root.mv, candidate.is_quiet);
            let own_window = root.unbiased(window);
            let mut value = INFINITE;
            if index > 0 {
                let probe = Window::above(own_window.alpha).flipped();
                let reduced =
                    (depth - 1 - root_reduction(depth, &candidate, &next)).max(1).min(depth - 1);
                value = -self.search(&next, probe, reduced, Expect::Cut);
                if value > own_window.alpha && reduced < depth - 1 {
                    value = -self.search(&next, probe, depth - 1, Expect::Cut);
                }
            }
            if value > own_window.alpha {
                value = -self.search(&next, own_window.flipped(), depth - 1, Expect::Pv);
            }
            self.leave();
            root.nodes += self.nodes - nodes_before;
            if self.stopped {
                break;
            }
            let biased = root.biased(value);
            best = best.max(biased);
            if biased > window.alpha {
                // A bound on a mate has no whole line to show, so it is reported as less.
                root.value = if biased >= window.beta && is_mate(value) {
                    value.signum() * MAX_EVAL
                } else {
                    value
                };
                best_move = Some(root.mv);
                self.best_move_changes += f64::from(index > 0);
                root.replies.clear();
                root.replies.extend(&self.lines[1]);
                moves[..=index].rotate_right(1);
                window.alpha = biased;
                if biased >= window.beta {
                    break;
                }
            } else {
                let _ = tried.try_push(root.mv);
            }
        }
        if let Some(mv) = best_move {
            self.reward_best(position, &context, depth, mv, &tried);
        }
        best
    }
}

fn root_reduction(depth: Depth, candidate: &Candidate, next: &Position) -> Depth {
    let reduction = base_reduction(depth, candidate.count)
        - param::root_reduction_relief()
        - forcing_relief(candidate, next)
        - when(candidate.is_quiet, candidate.merit / param::root_history_divisor());
    reduction / 1024
}
