//! Tunes search constants by simultaneous perturbation stochastic approximation (SPSA).
//!
//! Each pair of games is between the present values shifted one way and the other, with a random
//! sign for each constant. The values then move a little toward the winner's.

use std::{
    fmt::Write,
    fs, io,
    num::NonZeroUsize,
    path::Path,
    sync::{Mutex, PoisonError},
};

use anyhow::{Context, ensure};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    on_threads,
    player::{Player, play_pair},
    record::GameId,
    write_whole,
};
use crate::engine::{
    eval::Evaluator,
    tuning::{Parameter, Parameters},
};

/// Apart from the seeds of self-play and of matches.
const SEED: u32 = u32::MAX - 1;
const HEADER: &str = "tabiya spsa 1";
const PAIRS_PER_SAVE: u32 = 20;
/// The last shift, as a share of a constant's range.
const LAST_SHIFT: f64 = 0.08;
/// How far one point of lead moves a value at the end, as a share of the shift.
const LAST_RATE: f64 = 0.008;
/// How fast shifts and steps shrink: the exponents that Spall recommends.
const SHIFT_DECAY: f64 = 0.101;
const STEP_DECAY: f64 = 0.602;

pub(crate) struct Spsa {
    pub(crate) evaluator: Evaluator,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) pairs: u32,
    pub(crate) nodes: u64,
    pub(crate) threads: NonZeroUsize,
}

/// How far a run has come.
pub(crate) struct Tuning {
    pairs_started: u32,
    pairs_done: u32,
    pub(crate) values: Vec<(Parameter, f64)>,
}

/// One pair of games to play.
struct Trial {
    index: u32,
    /// For each constant, what the first player adds and the second takes away.
    shifts: Vec<f64>,
    players: [Parameters; 2],
}

impl Spsa {
    /// Goes on from the file `state` if it exists, and saves there. `progress` hears the pairs done.
    pub(crate) fn run(
        &self,
        state: &Path,
        progress: impl Fn(u32) + Sync,
    ) -> anyhow::Result<Tuning> {
        let tuning = self
            .resume(state)
            .with_context(|| format!("cannot resume from {}", state.display()))?;
        let tuning = Mutex::new(tuning);
        let lock = || tuning.lock().unwrap_or_else(PoisonError::into_inner);
        let outcomes = on_threads(self.threads, |_| {
            let mut players = [(); 2].map(|()| Player::new(self.evaluator.clone(), self.nodes));
            let next_trial = || lock().next_trial(self.pairs);
            while let Some(trial) = next_trial() {
                for (player, parameters) in players.iter_mut().zip(trial.players) {
                    player.set_parameters(parameters);
                }
                let half_points =
                    play_pair(GameId { seed: SEED, index: trial.index }, &mut players);
                let mut tuning = lock();
                tuning.learn(&trial, f64::from(half_points) - 2.0, self.pairs);
                progress(tuning.pairs_done);
                if tuning.pairs_done.is_multiple_of(PAIRS_PER_SAVE)
                    || tuning.pairs_done == self.pairs
                {
                    write_whole(state, tuning.to_text().as_bytes())?;
                }
            }
            anyhow::Ok(())
        });
        outcomes.into_iter().collect::<anyhow::Result<()>>()?;
        Ok(tuning.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn resume(&self, state: &Path) -> anyhow::Result<Tuning> {
        let tuning = match fs::read_to_string(state) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Tuning::new(&self.parameters),
            text => Tuning::parse(&text?).context("it is not the state of a tuning run")?,
        };
        let tuned = tuning.values.iter().map(|(parameter, _)| parameter);
        ensure!(tuned.eq(&self.parameters), "it tunes other constants");
        Ok(tuning)
    }
}

impl Tuning {
    fn new(parameters: &[Parameter]) -> Tuning {
        let start = |&parameter: &Parameter| (parameter, parameter.definition().value.into());
        Tuning { pairs_started: 0, pairs_done: 0, values: parameters.iter().map(start).collect() }
    }

    fn next_trial(&mut self, pairs: u32) -> Option<Trial> {
        let index = Some(self.pairs_started).filter(|&index| index < pairs)?;
        self.pairs_started += 1;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(index.into());
        let scale = LAST_SHIFT * (f64::from(pairs) / f64::from(index + 1)).powf(SHIFT_DECAY);
        let mut trial = Trial { index, shifts: Vec::new(), players: Default::default() };
        for &(parameter, value) in &self.values {
            let range = &parameter.definition().range;
            let size = (scale * f64::from(range.end() - range.start())).max(0.5);
            let shift = if rng.random() { size } else { -size };
            // Rounding at random lets a fraction of a whole number have its share of the effect.
            let dither: f64 = rng.random();
            trial.players[0].set(parameter, (value + shift + dither).floor() as i32);
            trial.players[1].set(parameter, (value - shift + dither).floor() as i32);
            trial.shifts.push(shift);
        }
        Some(trial)
    }

    /// `lead` is the first player's points less the second's.
    fn learn(&mut self, trial: &Trial, lead: f64, pairs: u32) {
        let (now, end) = (f64::from(trial.index + 1), f64::from(pairs));
        let damping = end / 10.0;
        let rate = LAST_RATE
            * ((damping + end) / (damping + now)).powf(STEP_DECAY)
            * (now / end).powf(2.0 * SHIFT_DECAY);
        for ((parameter, value), shift) in self.values.iter_mut().zip(&trial.shifts) {
            let range = &parameter.definition().range;
            *value = (*value + rate * shift * lead)
                .clamp((*range.start()).into(), (*range.end()).into());
        }
        self.pairs_done += 1;
    }

    fn to_text(&self) -> String {
        let mut text = format!("{HEADER}\npairs {}\n", self.pairs_done);
        for (parameter, value) in &self.values {
            let _ = writeln!(text, "{} {value}", parameter.definition().name);
        }
        text
    }

    fn parse(text: &str) -> Option<Tuning> {
        let mut lines = text.lines();
        lines.next().filter(|&line| line == HEADER)?;
        let pairs = lines.next()?.strip_prefix("pairs ")?.parse().ok()?;
        let row = |line: &str| {
            let (name, value) = line.split_once(' ')?;
            Some((
                Parameter::named(name)?,
                value.parse().ok().filter(|value: &f64| value.is_finite())?,
            ))
        };
        let values = lines.map(row).collect::<Option<_>>()?;
        Some(Tuning { pairs_started: pairs, pairs_done: pairs, values })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_move_to_where_the_games_are_won() {
        let names = ["razoring_base", "probcut_margin"];
        let mut tuning = Tuning::new(&names.map(|name| Parameter::named(name).unwrap()));
        let best = [260.0, 120.0];
        while let Some(trial) = tuning.next_trial(3000) {
            let error = |sign: f64| -> f64 {
                let shifted = |row: usize| tuning.values[row].1 + sign * trial.shifts[row];
                (0..2).map(|row| (shifted(row) - best[row]).powi(2)).sum()
            };
            tuning.learn(&trial, (error(-1.0) - error(1.0)).signum(), 3000);
        }
        for (&(_, value), best) in tuning.values.iter().zip(best) {
            assert!((value - best).abs() < 5.0, "{value}");
        }
    }
}
