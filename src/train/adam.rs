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
    #[inline(always)]
    pub(super) fn apply(&mut self, parameters: &mut [f32], gradient: &mut [f32], step: Step) {
        self.steps += 1;
        let warmed = |decay: f32| 1.0 - decay.powf(self.steps as f32);
        let rate = step.rate * warmed(VARIANCE_DECAY).sqrt() / warmed(MOMENTUM_DECAY);
        let kept = 1.0 - step.rate * step.decay;
        let moments = self.momentum.iter_mut().zip(&mut self.variance);
        for ((parameter, slope), (momentum, variance)) in
            parameters.iter_mut().zip(gradient).zip(moments)
        {
            // The trace keeps the moments of unused parameters from turning subnormal, which is slow.
            let slope = std::mem::take(slope) + 1e-15;
            *momentum += (1.0 - MOMENTUM_DECAY) * (slope - *momentum);
            *variance += (1.0 - VARIANCE_DECAY) * (slope * slope - *variance);
            *parameter = (*parameter * kept - rate * *momentum / (variance.sqrt() + 1e-6))
                .clamp(-step.limit, step.limit);
        }
    }
}
