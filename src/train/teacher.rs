//! Fits the hand-written evaluation, which teaches the first network.

use super::{
    CENTIPAWNS_PER_LOGIT,
    adam::{Adam, Step},
    dataset::{Dataset, Sample},
    sigmoid,
};
use crate::{
    Position, Setup,
    engine::eval::handwritten::{self, FEATURES, FULL_PHASE, Weights},
};

const BATCH: usize = 2048;
const FIRST_RATE: f32 = 1.0;

/// Starts from material alone. `progress` hears each epoch's number and its loss on held-out games.
pub(crate) fn fit(
    dataset: &mut Dataset,
    epochs: u32,
    mut progress: impl FnMut(u32, f32),
) -> Weights {
    let mut parameters: Vec<f32> =
        Weights::material().0.as_flattened().iter().map(|&weight| weight.into()).collect();
    let (mut adam, mut gradient) = (Adam::new(parameters.len()), vec![0.0; parameters.len()]);
    for epoch in 0..epochs {
        dataset.shuffle(epoch.into());
        let step = Step {
            rate: FIRST_RATE * (1.0 - epoch as f32 / epochs as f32),
            decay: 0.0,
            limit: i16::MAX.into(),
        };
        for batch in dataset.training.chunks(BATCH) {
            for sample in batch {
                learn(&parameters, sample, &mut gradient);
            }
            adam.apply(&mut parameters, &mut gradient, step);
        }
        let loss: f32 =
            dataset.held_out.iter().map(|sample| learn(&parameters, sample, &mut gradient)).sum();
        gradient.fill(0.0);
        progress(epoch + 1, loss / dataset.held_out.len() as f32);
    }
    Weights(Box::new(std::array::from_fn::<_, FEATURES, _>(|feature| {
        [0, 1].map(|stage| parameters[2 * feature + stage].round() as i16)
    })))
}

/// Adds the sample's gradient, up to a constant factor, and returns its loss.
fn learn(parameters: &[f32], sample: &Sample, gradient: &mut [f32]) -> f32 {
    let setup = Setup { board: sample.pieces().collect(), ..Setup::empty() };
    let Ok(position) = Position::try_from(setup) else { return 0.0 };
    let middle = handwritten::phase(&position) as f32 / FULL_PHASE as f32;
    let mut inputs = Vec::with_capacity(512);
    handwritten::features(&position, |feature, count| {
        if count != 0 {
            inputs.extend([
                (2 * feature, count as f32 * middle),
                (2 * feature + 1, count as f32 * (1.0 - middle)),
            ]);
        }
    });
    let value: f32 = inputs.iter().map(|&(index, input)| parameters[index] * input).sum();
    let expected = sigmoid(value / CENTIPAWNS_PER_LOGIT);
    let error = expected - sample.target;
    for (index, input) in inputs {
        gradient[index] += error * expected * (1.0 - expected) * input;
    }
    error * error
}
