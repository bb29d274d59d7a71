//! The AdamW optimiser.

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;

pub(super) struct Adam {
    pub(super) momentum: Vec<f32>,
    pub(super) variance: Vec<f32>,
    pub(super) steps: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) rate: f32,
    /// How fast unused parameters shrink, relative to the rate.
    pub(super) decay: f32,
    /// No parameter grows beyond this size.
    pub(super) limit: f32,
}

impl Adam {
    pub(super) fn new(parameters: usize) -> Adam {
        Adam { momentum: vec![0.0; parameters], variance: vec![0.0; parameters], steps: 0 }
    }

    /// Takes one step against `gradient`, and clears that.
    pub(super) fn apply(&mut self, parameters: &mut [f32], gradient: &mut [f32], step: Step) {
        let length = parameters.len();
        self.step_in_parts(step, length).for_each(|part| part.apply(parameters, gradient));
    }

    /// Begins a step, in parts of `length` parameters that can be applied on any thread.
    pub(super) fn step_in_parts(
        &mut self,
        step: Step,
        length: usize,
    ) -> impl Iterator<Item = Part<'_>> {
        self.steps += 1;
        let warmed = |decay: f32| 1.0 - decay.powf(self.steps as f32);
        let rate = step.rate * warmed(VARIANCE_DECAY).sqrt() / warmed(MOMENTUM_DECAY);
        let kept = 1.0 - step.rate * step.decay;
        let moments = self.momentum.chunks_mut(length).zip(self.variance.chunks_mut(length));
        moments.map(move |(momentum, variance)| Part {
            momentum,
            variance,
            rate,
            kept,
            limit: step.limit,
        })
    }
}

/// One step for a run of the parameters.
pub(super) struct Part<'a> {
    momentum: &'a mut [f32],
    variance: &'a mut [f32],
    rate: f32,
    kept: f32,
    limit: f32,
}

impl Part<'_> {
    /// Moves `parameters` against `gradient`, and clears that.
    #[inline(always)]
    pub(super) fn apply(self, parameters: &mut [f32], gradient: &mut [f32]) {
        let Part { momentum, variance, rate, kept, limit } = self;
        let moments = momentum.iter_mut().zip(variance);
        for ((parameter, slope), (momentum, variance)) in
            parameters.iter_mut().zip(gradient).zip(moments)
        {
            // The trace keeps the moments of unused parameters from turning subnormal, which is slow.
            let slope = std::mem::take(slope) + 1e-15;
            *momentum += (1.0 - MOMENTUM_DECAY) * (slope - *momentum);
            *variance += (1.0 - VARIANCE_DECAY) * (slope * slope - *variance);
            *parameter = (*parameter * kept - rate * *momentum / (variance.sqrt() + 1e-6))
                .clamp(-limit, limit);
        }
    }
}
