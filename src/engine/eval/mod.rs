//! Static evaluation: the network, and behind `train` the hand-written one that first taught it.

pub(crate) mod accumulator;
mod bare_king;
mod dead_draws;
#[cfg(feature = "train")]
pub(crate) mod handwritten;
pub(crate) mod network;
mod refresh;
mod simd;

use std::sync::Arc;

use super::value::{MAX_EVAL, Value};
use crate::{Move, Position, cpu::Cpu};
use accumulator::Accumulators;
use network::Network;

/// Evaluates the positions along the line being searched.
#[derive(Clone)]
pub(crate) enum Evaluator {
    Network(Box<Accumulators>),
    #[cfg(feature = "train")]
    Handwritten(handwritten::Weights),
}

impl Default for Evaluator {
    fn default() -> Evaluator {
        Evaluator::new(Network::built_in())
    }
}

impl Evaluator {
    pub(crate) fn new(network: Arc<Network>) -> Evaluator {
        Evaluator::Network(Box::new(Accumulators::new(network)))
    }

    /// Applies `change` if there are accumulators to keep up.
    #[inline(always)]
    fn track(&mut self, change: impl FnOnce(&mut Accumulators)) {
        match self {
            Evaluator::Network(accumulators) => change(accumulators),
            #[cfg(feature = "train")]
            Evaluator::Handwritten(_) => {}
        }
    }

    pub(super) fn reset(&mut self, position: &Position) {
        self.track(|accumulators| accumulators.reset(position));
    }

    #[inline(always)]
    pub(super) fn push(&mut self, position: &Position, mv: Move) {
        self.track(
            #[inline(always)]
            |accumulators| accumulators.push(position, mv),
        );
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.track(Accumulators::pop);
    }

    #[inline(never)]
    pub(super) fn evaluate(&mut self, cpu: Cpu, position: &Position) -> Value {
        simd::run(
            cpu,
            #[inline(always)]
            move || {
                let value = match self {
                    Evaluator::Network(accumulators) => accumulators.evaluate(cpu, position),
                    #[cfg(feature = "train")]
                    Evaluator::Handwritten(weights) => weights.evaluate(position),
                };
                let value = bare_king::evaluate(position).unwrap_or(value);
                dead_draws::limit(position, value).clamp(-MAX_EVAL, MAX_EVAL)
            },
        )
    }
}
