//! Principal variation search. Threads run the same search and share the hash table and the corrections.

mod deepening;
mod extension;
mod learning;
mod misjudgement;
mod node;
mod pruning;
mod quiescence;
mod reduction;
mod repetition;
mod root;
mod short_mate;
mod task;
mod verdicts;

use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

pub(super) use task::{Probes, Task};

use super::{
    corrections::Slots,
    eval::Evaluator,
    history::{Arrival, Context, Earlier, History},
    parameters as param,
    picker::Picker,
    stack::Stack,
    value::{DRAW, Depth, MAX_EVAL, MAX_PLY, Ply, Value},
};
use crate::{Bitboard, Move, Position, ZobristHash, cpu::Cpu};

/// The limits are checked once in this many nodes.
const POLL_INTERVAL: u64 = 512;

/// What a thread keeps from one search to the next. It shares no cache line with another thread.
#[repr(align(128))]
pub(super) struct Memory {
    pub(super) history: History,
    pub(super) evaluator: Evaluator,
    /// The value that the last search found.
    pub(super) last_value: Option<Value>,
    frames: Stack<Frame>,
    lines: Stack<Line>,
}

impl Memory {
    pub(super) fn new(evaluator: Evaluator) -> Memory {
        Memory {
            history: History::new(),
            evaluator,
            last_value: None,
            frames: Stack::new(Frame::new()),
            lines: Stack::new(Line::new()),
        }
    }
}

/// The best play from a ply on.
type Line = ArrayVec<Move, MAX_PLY>;

/// The state of one ply of the line being searched.
#[derive(Clone)]
#[repr(align(64))]
struct Frame {
    /// The corrected static evaluation; none in check.
    eval: Option<Value>,
    /// The move being searched from here, and the same again if it is a quiet one.
    arrival: Arrival,
    quiet_move: Option<Move>,
    /// Its place among the moves from here, from 1.
    count: usize,
    /// What the opponent attacks.
    threats: Bitboard,
    occupied: Bitboard,
    was_pv: bool,
    killer: Option<Move>,
    /// By how many plies the move being searched from here was reduced.
    reduction: Depth,
    /// How many plies back a repetition can lie: up to the last null move.
    plies_since_null: usize,
    /// How often nodes at this ply have failed high under the present grandparent.
    cutoffs: i32,
}

impl Frame {
    fn new() -> Frame {
        Frame {
            eval: None,
            arrival: Arrival::NONE,
            quiet_move: None,
            threats: Bitboard::EMPTY,
            count: 0,
            occupied: Bitboard::EMPTY,
            was_pv: false,
            killer: None,
            reduction: 0,
            plies_since_null: 0,
            cutoffs: 0,
        }
    }
}

/// The values between which a search must be exact.
#[derive(Clone, Copy)]
struct Window {
    alpha: Value,
    beta: Value,
}

impl Window {
    /// Asks only whether the value is above `alpha`.
    #[inline(always)]
    fn above(alpha: Value) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// The same window as the opponent sees it.
    #[inline(always)]
    fn flipped(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What a node is expected to turn out as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    /// On the principal variation: its exact value and line are wanted.
    Pv,
    /// Some move will reach beta.
    Cut,
    /// No move will reach alpha.
    All,
}

impl Expect {
    /// The expectation for a child that is searched with a null window.
    #[inline(always)]
    fn opposite(self) -> Expect {
        if self == Expect::Cut { Expect::All } else { Expect::Cut }
    }
}

/// One thread's search.
pub(super) struct Worker<'a> {
    task: &'a Task<'a>,
    cpu: Cpu,
    history: &'a mut History,
    evaluator: &'a mut Evaluator,
    last_value: &'a mut Option<Value>,
    frames: &'a mut Stack<Frame>,
    lines: &'a mut Stack<Line>,
    /// The positions before the current one, in the game and then in the search.
    trail: Vec<ZobristHash>,
    ply: Ply,
    root_depth: Depth,
    /// The width of the window at the root.
    root_width: Value,
    /// How often the best move has changed lately.
    best_move_changes: f64,
    selective_depth: Ply,
    nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    /// Once set, every value returned is meaningless.
    stopped: bool,
}

impl<'a> Worker<'a> {
    pub(super) fn new(task: &'a Task<'a>, memory: &'a mut Memory) -> Worker<'a> {
        let Memory { history, evaluator, last_value, frames, lines } = memory;
        evaluator.reset();
        let mut trail = Vec::with_capacity(task.trail.len() + MAX_PLY);
        trail.extend(&task.trail);
        frames[0].plies_since_null = trail.len();
        frames[1].killer = None;
        Worker {
            task,
            cpu: Cpu::detect(),
            history,
            evaluator,
            last_value,
            frames,
            lines,
            trail,
            ply: 0,
            root_depth: 0,
            root_width: 1,
            best_move_changes: 0.0,
            selective_depth: 0,
            nodes: 0,
            published_nodes: 0,
            next_poll: POLL_INTERVAL.min(task.most_nodes),
            stopped: false,
        }
    }

    #[inline(always)]
    fn frame(&mut self) -> &mut Frame {
        &mut self.frames[self.ply]
    }

    /// The frame that many plies up the line. Before the root it is empty.
    #[inline(always)]
    fn before(&self, plies: Ply) -> &Frame {
        &self.frames[self.ply.wrapping_sub(plies)]
    }

    /// Steps down a ply by playing `mv` on `next`, a copy of `position`. Returning a position instead
    /// would copy it again just after it was written, which stalls the processor.
    #[inline(always)]
    fn enter(&mut self, position: &Position, next: &mut Position, mv: Move, is_quiet: bool) {
        next.play_unchecked(mv);
        self.task.table.prefetch(next.zobrist());
        self.evaluator.push(position, mv);
        let frame = self.frame();
        frame.arrival = Arrival::new(position.turn(), mv);
        frame.quiet_move = is_quiet.then_some(mv);
        let plies_since_null = frame.plies_since_null + 1;
        self.descend(position, plies_since_null);
    }

    #[inline(always)]
    fn leave(&mut self) {
        self.evaluator.pop();
        self.ascend();
    }

    #[inline(always)]
    fn descend(&mut self, position: &Position, plies_since_null: usize) {
        self.trail.push(position.zobrist());
        self.frame().occupied = position.board().occupied();
        self.ply += 1;
        self.frame().plies_since_null = plies_since_null;
        self.lines[self.ply].clear();
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[inline(always)]
    fn ascend(&mut self) {
        self.trail.pop();
        self.ply -= 1;
    }

    #[cold]
    fn poll(&mut self) {
        let total = self.publish_nodes();
        let allowed = self.task.most_nodes.saturating_sub(total);
        self.next_poll = self.nodes + allowed.clamp(1, POLL_INTERVAL);
        self.stopped |= allowed == 0 || self.task.must_stop();
    }

    /// Adds this thread's new nodes to the total, and returns that.
    fn publish_nodes(&mut self) -> u64 {
        let fresh = self.nodes - self.published_nodes;
        self.published_nodes = self.nodes;
        self.task.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    /// Makes `mv`, followed by the line just found after it, the best line from here.
    #[inline(always)]
    fn extend_pv(&mut self, mv: Move) {
        let rest = self.lines[self.ply + 1].clone();
        let line = &mut self.lines[self.ply];
        line.clear();
        line.push(mv);
        line.extend(rest);
    }

    /// The value of a node that needs no search: a draw by rule, or one too deep to go on.
    #[inline(always)]
    fn terminal_value(&mut self, position: &Position) -> Option<Value> {
        if self.stopped || position.is_drawn(1) || self.is_repetition(position) {
            return Some(DRAW);
        }
        (self.ply >= MAX_PLY - 1).then(|| self.evaluator.evaluate(self.cpu, position))
    }

    #[inline(always)]
    fn earlier_moves(&self) -> Earlier {
        [self.before(1).arrival, self.before(2).arrival]
    }

    #[inline(always)]
    fn context(&self, position: &Position, threats: Bitboard) -> Context {
        Context::new(position.turn(), threats, self.earlier_moves())
    }

    /// The move that led to `position`, with its context, if it is a quiet one.
    #[inline(always)]
    fn last_quiet_move(&self, position: &Position) -> Option<(Move, Context)> {
        let (parent, earlier) = (self.before(1), [self.before(2).arrival, self.before(3).arrival]);
        Some((parent.quiet_move?, Context::new(!position.turn(), parent.threats, earlier)))
    }

    /// Where the corrections of `position` are, which start on their way from memory.
    #[inline(always)]
    fn correction_slots(&self, position: &Position) -> Slots {
        let slots = Slots::new(position, &self.earlier_moves());
        self.task.corrections.prefetch(slots);
        slots
    }

    #[inline(always)]
    fn next_move(
        &self,
        picker: &mut Picker,
        position: &Position,
        context: &Context,
    ) -> Option<Move> {
        picker.next(self.cpu, position, self.history, context, self.task.table)
    }
}

/// A dead draw has no error to mend.
#[inline(always)]
fn applicable(correction: Value, raw_eval: Value) -> Value {
    if raw_eval == DRAW { 0 } else { correction }
}

/// Fades the evaluation as the fifty-move rule nears, and mends its known errors.
#[inline(always)]
fn corrected(position: &Position, raw_eval: Value, correction: Value) -> Value {
    let correction = applicable(correction, raw_eval);
    let (fade, clock) = (param::fifty_move_fade(), position.halfmove_clock().min(100) as Value);
    (raw_eval * (fade - clock) / fade + correction).clamp(-MAX_EVAL, MAX_EVAL)
}

/// The hash table does not know how near the fifty-move rule was when it stored a value.
#[inline(always)]
fn trusts_hashed_values(position: &Position) -> bool {
    position.halfmove_clock() < param::hash_cutoff_halfmoves() as u32
}
