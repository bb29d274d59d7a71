//! Static evaluation: the network, and rules for the endings that games teach it nothing about.

mod accumulator;
mod bare_king;
mod dead_draws;
pub(super) mod network;
mod refresh;
mod shape;
mod simd;

pub(super) use accumulator::Evaluator;

use super::value::{MAX_EVAL, Value};
use crate::{Position, cpu::Cpu};

impl Evaluator {
    /// The value of `position`, which the pushed moves lead to. Null moves need no push.
    #[inline(never)]
    pub(super) fn evaluate(&mut self, cpu: Cpu, position: &Position) -> Value {
        simd::run(
            cpu,
            #[inline(always)]
            move || {
                let value = self.network_value(cpu, position);
                let value = bare_king::evaluate(position).unwrap_or(value);
                dead_draws::limit(position, value).clamp(-MAX_EVAL, MAX_EVAL)
            },
        )
    }
}
