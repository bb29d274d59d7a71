//! Playing below full strength.
//!
//! A weak person plays natural moves, does not look far, now and then forgets to ask what the
//! opponent can take, and can still finish a won game. A level does the same.

mod instinct;

use std::{fmt, str::FromStr};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{exchange::worth, value::Value};
use crate::{Color, Move, ParseValueError, Position};

/// A playing strength from 400 to 2800, on an approximate rating scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Elo(u16);

impl Elo {
    /// The weakest level: a beginner who leaves pieces hanging.
    pub const MIN: Elo = Elo(LEVELS[0].rating);
    /// The strongest limited level.
    pub const MAX: Elo = Elo(LEVELS[LEVELS.len() - 1].rating);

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

#[derive(Clone, Copy)]
struct Level {
    rating: u16,
    nodes: f64,
    /// The spread, in centipawns, of the error in judging each move.
    spread: f64,
    /// The share of turns on which the opponent's captures are overlooked.
    carelessness: f64,
    /// How much a move's natural look counts.
    instinct: f64,
}

const fn level(rating: u16, nodes: f64, spread: f64, carelessness: f64, instinct: f64) -> Level {
    Level { rating, nodes, spread, carelessness, instinct }
}

/// From 1350 on, each scores about half against Stockfish 15.1 at the same `UCI_Elo`.
const LEVELS: [Level; 9] = [
    level(400, 1.0, 235.0, 0.9, 2.5),
    level(800, 11.0, 110.0, 0.46, 1.6),
    level(1350, 75.0, 70.0, 0.18, 0.97),
    level(1600, 165.0, 58.5, 0.125, 0.79),
    level(1800, 385.0, 47.0, 0.072, 0.6),
    level(2000, 1_400.0, 24.5, 0.015, 0.24),
    level(2200, 4_800.0, 10.3, 6e-4, 0.074),
    level(2400, 18_000.0, 3.3, 4e-6, 0.013),
    level(2800, 40_000.0, 1.5, 1e-7, 0.004),
];

/// How often the most careless player misses a capture. It fades faster than carelessness.
const BLINDNESS: f64 = 0.2;

/// A side that is this far ahead of an opponent with this little has only to finish the game.
const FINISHING_LEAD: Value = 500;
const FINISHING_RESISTANCE: Value = 450;
/// The nodes for finishing, for each point of rating.
const FINISHING_NODES: f64 = 1.5;
/// Driving a king to the edge gains a few centipawns a move, which a larger error would drown.
const FINISHING_SPREAD: f64 = 3.0;

impl Level {
    fn at(Elo(rating): Elo) -> Level {
        let upper =
            LEVELS.iter().position(|level| level.rating >= rating).unwrap_or_default().max(1);
        let (low, high) = (LEVELS[upper - 1], LEVELS[upper]);
        let share = f64::from(rating - low.rating) / f64::from(high.rating - low.rating);
        let between = |of: fn(Level) -> f64| of(low) * (of(high) / of(low)).powf(share);
        Level {
            rating,
            nodes: between(|level| level.nodes),
            spread: between(|level| level.spread),
            carelessness: between(|level| level.carelessness),
            instinct: between(|level| level.instinct),
        }
    }

    fn finishing(self) -> Level {
        Level {
            nodes: self.nodes.max(FINISHING_NODES * f64::from(self.rating)),
            spread: self.spread.min(FINISHING_SPREAD),
            carelessness: 0.0,
            instinct: 0.0,
            ..self
        }
    }
}

/// What a level takes away on one turn.
#[derive(Clone, Copy)]
pub(super) struct Handicap {
    pub(super) soft_nodes: u64,
    /// Whether quiet moves are judged as they look, with no thought of the reply.
    pub(super) is_careless: bool,
    /// Whether the side's own captures go unseen.
    pub(super) is_blind: bool,
    level: Level,
    seed: u64,
}

impl Handicap {
    pub(super) fn new(elo: Elo, position: &Position, seed: u64) -> Handicap {
        let level =
            if is_finishing(position) { Level::at(elo).finishing() } else { Level::at(elo) };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Handicap {
            soft_nodes: level.nodes.round() as u64,
            is_careless: rng.random_bool(level.carelessness),
            is_blind: rng.random_bool(BLINDNESS * level.carelessness.powi(2)),
            level,
            seed: rng.random(),
        }
    }

    /// How much `mv` is overrated: by its natural look, and by a bell-shaped random error.
    pub(super) fn misjudgement(self, position: &Position, mv: Move) -> Value {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed ^ u64::from(mv.bits()));
        let bell: f64 = (0..3).map(|_| rng.random_range(-1.0..1.0)).sum();
        let appeal = f64::from(instinct::appeal(position, mv));
        (bell * self.level.spread + appeal * self.level.instinct) as Value
    }
}

fn is_finishing(position: &Position) -> bool {
    let board = position.board();
    let material = |color: Color| -> Value {
        board.by_color(color).into_iter().map(|man| worth(board.role_or_pawn_at(man))).sum()
    };
    let (ours, theirs) = (material(position.turn()), material(!position.turn()));
    theirs <= FINISHING_RESISTANCE && ours - theirs >= FINISHING_LEAD
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rating_searches_more_and_errs_less_than_the_one_below() {
        for rating in Elo::MIN.get()..Elo::MAX.get() {
            let (weaker, stronger) = (Level::at(Elo(rating)), Level::at(Elo(rating + 1)));
            assert!(weaker.nodes < stronger.nodes && weaker.spread > stronger.spread);
            assert!(weaker.carelessness > stronger.carelessness);
        }
    }
}
