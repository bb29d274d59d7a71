//! Trains a network: epochs of shuffled batches, with a checkpoint after each.

use std::{fs, num::NonZeroUsize, path::Path};

use anyhow::{Context, ensure};
use rayon::prelude::*;

use super::{
    adam::{Adam, Step},
    dataset::{Dataset, Sample},
    model::{Model, WEIGHT_LIMIT, smooth},
    write_whole,
};
use crate::{
    Square,
    cpu::Cpu,
    engine::eval::network::{INPUTS, Network},
};

const BATCH: usize = 8192;
const WEIGHT_DECAY: f32 = 0.03;
const CHECKPOINT_MAGIC: &[u8] = b"TBC\x01";

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) epochs: u32,
    /// The first learning rate. It falls in a straight line to zero.
    pub(crate) rate: f32,
    /// How fast the weights of neighbouring squares are drawn together, relative to the rate.
    pub(crate) smoothing: f32,
    pub(crate) threads: NonZeroUsize,
}

pub(crate) struct Epoch {
    pub(crate) number: u32,
    pub(crate) training_loss: f64,
    pub(crate) held_out_loss: f64,
}

pub(crate) struct Trainer {
    model: Model,
    adam: Adam,
    epochs_done: u32,
}

impl Trainer {
    pub(crate) fn new(model: Model) -> Trainer {
        Trainer { adam: Adam::new(model.parameters.len()), model, epochs_done: 0 }
    }

    /// Goes on from `checkpoint` if it exists, and saves there after each epoch.
    pub(crate) fn run(
        mut self,
        dataset: &mut Dataset,
        schedule: Schedule,
        checkpoint: &Path,
        mut progress: impl FnMut(&Epoch),
    ) -> anyhow::Result<Network> {
        if checkpoint.exists() {
            self.restore(&fs::read(checkpoint)?)
                .with_context(|| format!("cannot resume from {}", checkpoint.display()))?;
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(schedule.threads.get()).build()?;
        while self.epochs_done < schedule.epochs {
            dataset.shuffle(self.epochs_done.into());
            let training_loss = pool.install(|| self.train_epoch(&dataset.training, schedule));
            self.epochs_done += 1;
            write_whole(checkpoint, &self.to_bytes())?;
            let held_out_loss = self.model.loss(&dataset.held_out) / dataset.held_out.len() as f64;
            progress(&Epoch { number: self.epochs_done, training_loss, held_out_loss });
        }
        Ok(self.model.quantised())
    }

    fn train_epoch(&mut self, samples: &[Sample], schedule: Schedule) -> f64 {
        let threads = schedule.threads.get();
        let mut gradients = vec![vec![0.0; self.model.parameters.len()]; threads];
        let mut loss = 0.0;
        for (index, batch) in samples.chunks(BATCH).enumerate() {
            let shares = batch.par_chunks(batch.len().div_ceil(threads)).zip(&mut gradients);
            loss += shares.map(|(share, gradient)| self.model.learn(share, gradient)).sum::<f64>();
            let done = (self.epochs_done as f32 + (index * BATCH) as f32 / samples.len() as f32)
                / schedule.epochs as f32;
            let step = Step {
                rate: schedule.rate * (1.0 - done),
                decay: WEIGHT_DECAY,
                limit: WEIGHT_LIMIT,
            };
            self.descend(&mut gradients, step, schedule.smoothing);
        }
        loss / samples.len() as f64
    }

    /// Adds up the threads' gradients and steps against them, each piece's weights as one job.
    fn descend(&mut self, gradients: &mut [Vec<f32>], step: Step, smoothing: f32) {
        let length = self.model.plane_length();
        let mut gradients: Vec<_> =
            gradients.iter_mut().map(|gradient| gradient.chunks_mut(length)).collect();
        let planes =
            self.model.parameters.chunks_mut(length).zip(self.adam.step_in_parts(step, length));
        let jobs: Vec<(_, Vec<_>)> = planes
            .map(|plane| (plane, gradients.iter_mut().filter_map(Iterator::next).collect()))
            .collect();
        jobs.into_par_iter().enumerate().for_each(|(plane, ((weights, part), mut slopes))| {
            Cpu::detect().run(
                #[inline(always)]
                || {
                    let Some((total, others)) = slopes.split_first_mut() else { return };
                    for other in others {
                        for (sum, slope) in total.iter_mut().zip(other.iter_mut()) {
                            *sum += std::mem::take(slope);
                        }
                    }
                    part.apply(weights, total);
                    if plane < INPUTS / Square::ALL.len() {
                        smooth(weights, step.rate * smoothing);
                    }
                },
            );
        });
    }

    fn to_bytes(&self) -> Vec<u8> {
        let numbers =
            self.model.parameters.iter().chain(&self.adam.momentum).chain(&self.adam.variance);
        let words = [self.epochs_done, self.adam.steps]
            .into_iter()
            .chain(numbers.map(|number| number.to_bits()));
        CHECKPOINT_MAGIC.iter().copied().chain(words.flat_map(u32::to_le_bytes)).collect()
    }

    fn restore(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let body = bytes.strip_prefix(CHECKPOINT_MAGIC).context("it is not a checkpoint")?;
        ensure!(
            body.len() == 4 * (2 + 3 * self.model.parameters.len()),
            "it is of a network of another width"
        );
        let mut words = body.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        self.epochs_done = words.next().unwrap_or_default();
        self.adam.steps = words.next().unwrap_or_default();
        let numbers = self
            .model
            .parameters
            .iter_mut()
            .chain(&mut self.adam.momentum)
            .chain(&mut self.adam.variance);
        numbers.zip(words).for_each(|(number, word)| *number = f32::from_bits(word));
        Ok(())
    }
}
