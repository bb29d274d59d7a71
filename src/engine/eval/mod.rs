//! Static evaluation.

mod bare_king;
pub(crate) mod handwritten;

use super::value::{MAX_EVAL, Value};
use crate::{Move, Position, cpu::Cpu};

/// Evaluates the positions along the line being searched.
#[derive(Clone, Default)]
pub(crate) struct Evaluator(handwritten::Weights);

impl Evaluator {
    pub(super) fn reset(&mut self, _: &Position) {}

    pub(super) fn push(&mut self, _: &Position, _: Move) {}

    pub(super) fn pop(&mut self) {}

    #[inline(never)]
    pub(super) fn evaluate(&mut self, cpu: Cpu, position: &Position) -> Value {
        cpu.run(
            #[inline(always)]
            move || {
                bare_king::evaluate(position)
                    .unwrap_or_else(
                        #[inline(always)]
                        || self.0.evaluate(position),
                    )
                    .clamp(-MAX_EVAL, MAX_EVAL)
            },
        )
    }
}
