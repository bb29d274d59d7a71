//! Random openings that leave neither side far ahead, for self-play and for tests of strength.

use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{Engine, Limits, Score};
use crate::{Game, Position};

/// An opening that leaves one side further ahead than this is no contest.
const MOST_ADVANTAGE: u32 = 180;
/// The allowance doubles after this many tries, since lopsided starts would never meet it.
const TRIES_PER_ROUND: u32 = 50;
const ROUNDS: u32 = 8;

/// Plays 6 to 9 random plies from a position that `start` gives, until `judge` finds the outcome
/// open. `None` if those positions lead to none but finished games.
pub(crate) fn random(
    mut start: impl FnMut(&mut Xoshiro256PlusPlus) -> Option<Position>,
    rng: &mut Xoshiro256PlusPlus,
    judge: &mut Engine,
    limits: &Limits,
) -> Option<Game> {
    (0..ROUNDS * TRIES_PER_ROUND).find_map(|attempt| {
        let mut game = Game::new(start(rng)?);
        for _ in 0..rng.random_range(6..=9) {
            game.play(*game.position().legal_moves().choose(rng)?).ok()?;
        }
        let Score::Centipawns(score) = judge.analyse(&game, limits).lines[0].score else {
            return None;
        };
        let is_open = score.unsigned_abs() <= MOST_ADVANTAGE << (attempt / TRIES_PER_ROUND);
        (is_open && game.outcome().is_none()).then_some(game)
    })
}
