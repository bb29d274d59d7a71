//! Plays out captures and checks at the leaves, so that only calm positions are evaluated.

use super::{Expect, Window, Worker, corrected, trusts_hashed_values};
use crate::{
    Bitboard, Move, Position,
    engine::{
        exchange, parameters as param,
        picker::{Picker, is_noisy},
        table::{Bound, Entry},
        value::{DRAW, Value, is_decisive, is_loss, mated_at},
    },
};

impl Worker<'_> {
    #[inline(never)]
    pub(super) fn quiesce(&mut self, position: &Position, window: Window, expect: Expect) -> Value {
        self.cpu.run(
            #[inline(always)]
            move || self.quiesce_node(position, window, expect),
        )
    }

    #[inline(always)]
    fn quiesce_node(&mut self, position: &Position, mut window: Window, expect: Expect) -> Value {
        self.selective_depth = self.selective_depth.max(self.ply);
        if let Some(value) = self.terminal_value(position) {
            return value;
        }
        if window.beta <= DRAW && self.can_repeat(position) {
            return DRAW;
        }
        let slots = self.correction_slots(position);
        let in_check = position.is_check();
        let hashed = self.task.table.probe(position.zobrist(), self.ply);
        if let Some(entry) = hashed
            && expect != Expect::Pv
            && entry.bound.settles(entry.value, window.beta)
            && trusts_hashed_values(position)
        {
            return entry.value;
        }
        let was_pv = hashed.is_some_and(|entry| entry.was_pv);
        let mut result = Entry {
            mv: None,
            value: mated_at(self.ply),
            eval: 0,
            depth: 0,
            bound: Bound::None,
            was_pv,
        };
        if !in_check {
            result.eval = match hashed {
                Some(entry) => entry.eval,
                None => self.evaluator.evaluate(self.cpu, position),
            };
            let eval = corrected(position, result.eval, self.task.corrections.get(slots));
            let searched = hashed.filter(|entry| {
                entry.bound.settles(entry.value, eval) && !is_decisive(entry.value)
            });
            result.value = searched.map_or(eval, |entry| entry.value);
            if result.value >= window.beta {
                if hashed.is_none() {
                    self.task.table.store(position.zobrist(), self.ply, result);
                }
                return pulled(result.value, window.beta);
            }
            window.alpha = window.alpha.max(result.value);
        }

        let stand_pat = result.value;
        // Only evasions are quiet, and so read the threats.
        let threats = if in_check { position.threats() } else { Bitboard::EMPTY };
        let context = self.context(position, threats);
        let mut picker = Picker::all(hashed.and_then(|entry| entry.mv), None);
        if !in_check {
            picker.restrict_to_winning(-param::quiescence_exchange_loss());
        }
        let mut searched = 0;
        while let Some(mv) = self.next_move(&mut picker, position, &context) {
            if in_check && !is_loss(result.value) && !is_noisy(position, mv) {
                break;
            }
            if !in_check && !is_decisive(window.alpha) && !context.earlier[0].lands_on(mv.to()) {
                if searched >= param::quiescence_moves() {
                    if !position.gives_check(mv) {
                        break;
                    }
                } else if let Some(hope) = futile_hope(position, mv, stand_pat, window.alpha)
                    && !position.gives_check(mv)
                {
                    result.value = result.value.max(hope);
                    continue;
                }
            }
            searched += 1;
            let mut next = *position;
            self.enter(position, &mut next, mv, false);
            let value = -self.quiesce(&next, window.flipped(), expect);
            self.leave();
            if self.stopped {
                return DRAW;
            }
            result.value = result.value.max(value);
            if value > window.alpha {
                (window.alpha, result.mv) = (value, Some(mv));
                if expect == Expect::Pv {
                    self.extend_pv(mv);
                }
                if value >= window.beta {
                    break;
                }
            }
        }
        if result.value >= window.beta {
            result.value = pulled(result.value, window.beta);
        }
        result.bound = if result.value >= window.beta { Bound::Lower } else { Bound::Upper };
        self.task.table.store(position.zobrist(), self.ply, result);
        result.value
    }
}

/// The most that a capture can be expected to reach, if that is no more than `alpha`.
#[inline(always)]
fn futile_hope(position: &Position, mv: Move, stand_pat: Value, alpha: Value) -> Option<Value> {
    let unanswered = stand_pat + exchange::gain(position, mv) + param::quiescence_gain_margin();
    if unanswered <= alpha {
        return Some(unanswered);
    }
    let traded = stand_pat + param::quiescence_futility_margin();
    (traded <= alpha && !exchange::wins_at_least(position, mv, 1)).then_some(traded)
}

/// A cutoff without a search overshoots, so it is pulled toward beta.
#[inline(always)]
fn pulled(value: Value, beta: Value) -> Value {
    if is_decisive(value) || is_decisive(beta) {
        value
    } else {
        value - (value - beta) * param::quiescence_pull_percent() / 100
    }
}
