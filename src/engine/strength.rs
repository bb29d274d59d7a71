//! Playing below full strength.

use std::{fmt, str::FromStr};

use rand::RngExt;

use super::value::Value;
use crate::ParseValueError;

/// A playing strength from 400 to 2800, on an approximate rating scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Elo(u16);

impl Elo {
    /// The weakest level: a beginner who leaves pieces hanging.
    pub const MIN: Elo = Elo(LEVELS[0].0);
    /// The strongest limited level.
    pub const MAX: Elo = Elo(LEVELS[LEVELS.len() - 1].0);

    /// The level with this rating, if it lies from [`Elo::MIN`] to [`Elo::MAX`].
    #[must_use]
    pub fn new(rating: u16) -> Option<Elo> {
        (Elo::MIN..=Elo::MAX).contains(&Elo(rating)).then_some(Elo(rating))
    }

    /// The rating.
    #[must_use]
    pub const fn get(self) -> u16 {
        self.0
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Elo {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Elo, ParseValueError> {
        const _: () = assert!(Elo::MIN.0 == 400 && Elo::MAX.0 == 2800);
        let level = text.parse().ok().and_then(Elo::new);
        level.ok_or(ParseValueError::expected("a rating from 400 to 2800"))
    }
}

/// Rating, nodes a move, and the spread in centipawns of the error in judging each move.
const LEVELS: [(u16, f64, f64); 7] = [
    (400, 1.0, 620.0),
    (800, 45.0, 210.0),
    (1350, 480.0, 77.0),
    (1600, 1_050.0, 47.0),
    (2000, 4_800.0, 13.0),
    (2400, 15_000.0, 4.0),
    (2800, 80_000.0, 1.0),
];

/// What a level takes away: depth, and the accuracy with which moves are compared.
#[derive(Clone, Copy)]
pub(super) struct Handicap {
    pub(super) soft_nodes: u64,
    spread: f64,
}

impl Handicap {
    pub(super) fn new(Elo(rating): Elo) -> Handicap {
        let upper = LEVELS.iter().position(|level| level.0 >= rating).unwrap_or_default().max(1);
        let (low, high) = (LEVELS[upper - 1], LEVELS[upper]);
        let share = f64::from(rating - low.0) / f64::from(high.0 - low.0);
        let between = |low: f64, high: f64| low * (high / low).powf(share);
        Handicap {
            soft_nodes: between(low.1, high.1).round() as u64,
            spread: between(low.2, high.2),
        }
    }

    /// A bell-shaped random error.
    pub(super) fn misjudgement(self) -> Value {
        let mut rng = rand::rng();
        let bell: f64 = (0..3).map(|_| rng.random_range(-1.0..1.0)).sum();
        (bell * self.spread) as Value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rating_searches_no_less_and_errs_less_than_the_one_below() {
        for rating in Elo::MIN.get()..Elo::MAX.get() {
            let (weaker, stronger) = (Handicap::new(Elo(rating)), Handicap::new(Elo(rating + 1)));
            assert!(weaker.soft_nodes <= stronger.soft_nodes && weaker.spread > stronger.spread);
        }
    }
}
