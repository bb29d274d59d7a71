//! What the pairs of games in a match say about a difference in strength.

use std::fmt;

/// Each kind of wrong decision is made one time in twenty: the logarithm of 0.95 / 0.05.
const DECISIVE_RATIO: f64 = 2.944;
/// The test is an approximation, which needs about this many pairs to hold.
const FEWEST_PAIRS: u32 = 30;

/// How many pairs gave the first player 0, 1, 2, 3 and 4 half points. Counting pairs and not games
/// takes the luck of the openings out of the error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pentanomial([u32; 5]);

impl Pentanomial {
    pub(super) fn add(&mut self, half_points: u8) {
        self.0[usize::from(half_points)] += 1;
    }

    fn pairs(self) -> u32 {
        self.0.iter().sum()
    }

    /// The first player's share of the points, and the variance of that estimate.
    fn mean_and_variance(self) -> (f64, f64) {
        let pairs = f64::from(self.pairs());
        let average = |of: &dyn Fn(f64) -> f64| -> f64 {
            (0..)
                .zip(self.0)
                .map(|(half_points, count)| {
                    of(f64::from(half_points) / 4.0) * f64::from(count) / pairs
                })
                .sum()
        };
        let mean = average(&|share| share);
        (mean, average(&|share| (share - mean).powi(2)) / pairs)
    }
}

/// The score and the Elo difference, with its 95% interval.
impl fmt::Display for Pentanomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mean, variance) = self.mean_and_variance();
        let margin = 1.96 * variance.sqrt();
        let elo = |share: f64| {
            let share = share.clamp(0.001, 0.999);
            400.0 * (share / (1.0 - share)).log10()
        };
        write!(
            f,
            "{:.1}% of {} games, Elo {:+.0} ({:+.0} to {:+.0})",
            100.0 * mean,
            2 * self.pairs(),
            elo(mean),
            elo(mean - margin),
            elo(mean + margin)
        )
    }
}

/// A sequential probability ratio test: is the first player ahead by `high` Elo, or only by `low`?
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    /// The lead at which the test should fail.
    pub low: f64,
    /// The lead at which it should pass.
    pub high: f64,
}

impl Sprt {
    fn log_likelihood_ratio(self, results: Pentanomial) -> f64 {
        let share = |elo: f64| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
        let (low, high) = (share(self.low), share(self.high));
        let (mean, variance) = results.mean_and_variance();
        // Pairs that all end alike, as between equal players, would leave no variance at all.
        let least_variance = (0.25 / f64::from(results.pairs())).powi(2);
        (high - low) * (2.0 * mean - low - high) / (2.0 * variance.max(least_variance))
    }

    /// Once the results decide: whether they speak for `high`.
    pub(super) fn decision(self, results: Pentanomial) -> Option<bool> {
        let ratio = self.log_likelihood_ratio(results);
        (results.pairs() >= FEWEST_PAIRS && ratio.abs() >= DECISIVE_RATIO).then_some(ratio > 0.0)
    }

    /// The verdict so far, and the figures behind it.
    #[must_use]
    pub fn summary(self, results: Pentanomial) -> String {
        let verdict = match self.decision(results) {
            Some(true) => "passed",
            Some(false) => "failed",
            None => "undecided",
        };
        let ratio = self.log_likelihood_ratio(results);
        format!("SPRT {verdict}: LLR {ratio:+.2} of ±{DECISIVE_RATIO:.2}, pairs {:?}", results.0)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn a_known_score_has_its_known_elo() {
        let text = Pentanomial([0, 0, 50, 0, 50]).to_string();
        assert_eq!(text, "75.0% of 200 games, Elo +191 (+148 to +240)");
    }

    #[test]
    fn the_test_errs_about_one_time_in_twenty_at_either_bound() {
        let (test, mut rng) = (Sprt { low: 0.0, high: 35.0 }, Xoshiro256PlusPlus::seed_from_u64(1));
        let mut passes = |share: f64| {
            let run = |_: &u32| {
                let mut results = Pentanomial::default();
                loop {
                    results.add((0..4).map(|_| u8::from(rng.random_bool(share))).sum());
                    if let Some(has_passed) = test.decision(results) {
                        return has_passed;
                    }
                }
            };
            (0..400).filter(run).count()
        };
        // A share of 55% is 35 Elo.
        let (equal, stronger) = (passes(0.5), passes(0.55));
        assert!((8..=32).contains(&equal) && (368..=392).contains(&stronger), "{equal} {stronger}");
    }
}
