//! Tunes search constants by simultaneous perturbation stochastic approximation (SPSA).
//!
//! Each pair of games is between the present values shifted one way and the other, with a random
//! sign for each constant. The values then move a little toward the winner's.

use std::{
    fmt, io,
    num::NonZeroUsize,
    sync::{Mutex, PoisonError},
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Bank, Contender, games::play_pair, invalid, on_threads, player::Player, record::GameId,
};
use crate::engine::tuning::{Parameter, Parameters};

/// Apart from the seeds of self-play and of matches.
const SEED: u32 = u32::MAX - 1;
const HEADER: &str = "tabiya spsa 1";
/// The last shift, as a share of a constant's range.
const LAST_SHIFT: f64 = 0.08;
/// How far one point of lead moves a value at the end, as a share of the shift.
const LAST_RATE: f64 = 0.008;
/// How fast shifts and steps shrink: the exponents that Spall recommends.
const SHIFT_DECAY: f64 = 0.101;
const STEP_DECAY: f64 = 0.602;

/// The terms of a tuning run.
#[derive(Clone, Copy, Debug)]
pub struct Spsa {
    /// The openings to play in all, each with both colours.
    pub pairs: u32,
    /// Each side's nodes.
    pub bank: Bank,
    /// How many games run at once.
    pub threads: NonZeroUsize,
}

/// How far a run has come. `Display` gives the text from which it resumes.
#[derive(Clone, Debug)]
pub struct Tuning {
    pairs_started: u32,
    pairs_done: u32,
    values: Vec<(Parameter, f64)>,
}

/// One pair of games to play.
struct Trial {
    index: u32,
    /// For each constant, what the first player adds and the second takes away.
    shifts: Vec<f64>,
    players: [Parameters; 2],
}

impl Spsa {
    /// Plays the pairs that `tuning` still lacks. `progress` hears of each, and may save the state.
    ///
    /// # Errors
    /// The threads cannot be started, or `progress` fails.
    pub fn run(
        &self,
        contender: &Contender,
        tuning: Tuning,
        progress: impl Fn(&Tuning) -> io::Result<()> + Sync,
    ) -> io::Result<Tuning> {
        let tuning = Mutex::new(tuning);
        let lock = || tuning.lock().unwrap_or_else(PoisonError::into_inner);
        on_threads(self.threads, || {
            let mut players = [(); 2].map(|()| Player::with_bank(contender, self.bank));
            let next_trial = || lock().next_trial(contender.parameters, self.pairs);
            while let Some(trial) = next_trial() {
                for (player, parameters) in players.iter_mut().zip(trial.players) {
                    player.engine.parameters = parameters;
                }
                let half_points =
                    play_pair(GameId { seed: SEED, index: trial.index }, &mut players);
                let mut tuning = lock();
                tuning.learn(&trial, f64::from(half_points) - 2.0, self.pairs);
                progress(&tuning)?;
            }
            Ok(())
        })?;
        Ok(tuning.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Tuning {
    /// The start of a run that tunes these constants.
    #[must_use]
    pub fn new(parameters: &[Parameter]) -> Tuning {
        let start = |&parameter: &Parameter| (parameter, parameter.definition().value.into());
        Tuning { pairs_started: 0, pairs_done: 0, values: parameters.iter().map(start).collect() }
    }

    /// Goes on from a saved state.
    ///
    /// # Errors
    /// The text is no state, or that of other constants.
    pub fn resume(parameters: &[Parameter], text: &str) -> io::Result<Tuning> {
        let tuning =
            Tuning::parse(text).ok_or_else(|| invalid("it is not the state of a tuning run"))?;
        let is_same = tuning.values.iter().map(|(parameter, _)| parameter).eq(parameters);
        if is_same { Ok(tuning) } else { Err(invalid("it tunes other constants")) }
    }

    /// The pairs of games played so far.
    #[must_use]
    pub fn pairs(&self) -> u32 {
        self.pairs_done
    }

    /// Each constant with its present value.
    #[must_use]
    pub fn values(&self) -> &[(Parameter, f64)] {
        &self.values
    }

    fn next_trial(&mut self, others: Parameters, pairs: u32) -> Option<Trial> {
        let index = Some(self.pairs_started).filter(|&index| index < pairs)?;
        self.pairs_started += 1;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(index.into());
        let scale = LAST_SHIFT * (f64::from(pairs) / f64::from(index + 1)).powf(SHIFT_DECAY);
        let mut trial = Trial { index, shifts: Vec::new(), players: [others; 2] };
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

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}\npairs {}", self.pairs_done)?;
        self.values.iter().try_for_each(|(parameter, value)| {
            writeln!(f, "{} {value}", parameter.definition().name)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_move_to_where_the_games_are_won() {
        let names = ["razoring_base", "probcut_margin"];
        let mut tuning = Tuning::new(&names.map(|name| Parameter::named(name).unwrap()));
        let best = [200.0, 110.0];
        while let Some(trial) = tuning.next_trial(Parameters::default(), 3000) {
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
