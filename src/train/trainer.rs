//! Trains a network: epochs of shuffled batches, with a checkpoint after each.

use std::{
    fs,
    num::NonZeroUsize,
    path::Path,
    sync::{Mutex, PoisonError},
};

use anyhow::{Context, ensure};

use super::{
    adam::{Adam, Step},
    dataset::{Dataset, Sample},
    model::{Model, WEIGHT_LIMIT},
    on_threads, write_atomically,
};
use crate::{cpu::Cpu, engine::eval::network::Network};

const BATCH: usize = 8192;
const WEIGHT_DECAY: f32 = 0.03;
/// How fast the weights of neighbouring squares are drawn together, relative to the learning rate.
const SMOOTHING: f32 = 0.2;
const CHECKPOINT_MAGIC: &[u8] = b"TBC\x01";

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) epochs: u32,
    /// The first learning rate. It falls in a straight line to zero.
    pub(crate) rate: f32,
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
        while self.epochs_done < schedule.epochs {
            dataset.shuffle(self.epochs_done.into());
            let training_loss = self.train_epoch(&dataset.training, schedule);
            self.epochs_done += 1;
            write_atomically(checkpoint, &self.to_bytes())?;
            let held_out_loss = self.model.loss(&dataset.held_out) / dataset.held_out.len() as f64;
            progress(&Epoch { number: self.epochs_done, training_loss, held_out_loss });
        }
        Ok(self.model.quantised())
    }

    fn train_epoch(&mut self, samples: &[Sample], schedule: Schedule) -> f64 {
        let threads = schedule.threads.get();
        let mut gradients: Vec<_> =
            (0..threads).map(|_| Mutex::new(vec![0.0; self.model.parameters.len()])).collect();
        let mut loss = 0.0;
        for (index, batch) in samples.chunks(BATCH).enumerate() {
            let losses = on_threads(schedule.threads, |thread| {
                let share =
                    batch.chunks(batch.len().div_ceil(threads)).nth(thread).unwrap_or_default();
                let mut gradient = gradients[thread].lock().unwrap_or_else(PoisonError::into_inner);
                self.model.learn(share, &mut gradient)
            });
            loss += losses.iter().sum::<f64>();
            let done = (self.epochs_done as f32 + (index * BATCH) as f32 / samples.len() as f32)
                / schedule.epochs as f32;
            let step = Step {
                rate: schedule.rate * (1.0 - done),
                decay: WEIGHT_DECAY,
                limit: WEIGHT_LIMIT,
            };
            Cpu::detect().run(
                #[inline(always)]
                || self.descend(&mut gradients, step),
            );
        }
        loss / samples.len() as f64
    }

    #[inline(always)]
    fn descend(&mut self, gradients: &mut [Mutex<Vec<f32>>], step: Step) {
        let mut gradients = gradients
            .iter_mut()
            .map(|gradient| gradient.get_mut().unwrap_or_else(PoisonError::into_inner));
        let Some(total) = gradients.next() else { return };
        for gradient in gradients {
            for (sum, slope) in total.iter_mut().zip(gradient) {
                *sum += std::mem::take(slope);
            }
        }
        self.adam.apply(&mut self.model.parameters, total, step);
        self.model.smooth(step.rate * SMOOTHING);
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
