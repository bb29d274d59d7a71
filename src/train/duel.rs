//! A match between two evaluations at a fixed number of nodes, which a busy machine cannot skew.

use std::{fmt, num::NonZeroUsize};

use super::{
    on_threads,
    player::{Player, play_game},
    record::GameId,
};
use crate::{Color, engine::eval::Evaluator};

/// Apart from the seeds that people give to self-play, so that the openings are unseen.
const SEED: u32 = u32::MAX;

/// The first evaluation's half points in each pair of games.
pub(crate) struct Standing(Vec<u8>);

/// Plays each of `pairs` openings with both colours.
pub(crate) fn duel(
    evaluators: &[Evaluator; 2],
    nodes: u64,
    pairs: u32,
    threads: NonZeroUsize,
    pair_done: impl Fn() + Sync,
) -> Standing {
    let results = on_threads(threads, |thread| {
        let [mut first, mut second] =
            evaluators.clone().map(|evaluator| Player::new(evaluator, nodes));
        let play_pair = |index| {
            let id = GameId { seed: SEED, index };
            let as_white = play_game(id, &mut [&mut first, &mut second]).half_points(Color::White);
            let as_black = play_game(id, &mut [&mut second, &mut first]).half_points(Color::Black);
            pair_done();
            as_white + as_black
        };
        (0..pairs).skip(thread).step_by(threads.get()).map(play_pair).collect::<Vec<u8>>()
    });
    Standing(results.concat())
}

/// The score and the Elo difference, with its 95% interval.
impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.0.len() as f64;
        let shares = || self.0.iter().map(|&half_points| f64::from(half_points) / 4.0);
        let mean = shares().sum::<f64>() / pairs;
        let margin =
            1.96 * shares().map(|share| (share - mean).powi(2)).sum::<f64>().sqrt() / pairs;
        let elo = |share: f64| -400.0 * (1.0 / share.clamp(0.001, 0.999) - 1.0).log10();
        write!(
            f,
            "{:.1}% of {} games, Elo {:+.0} ({:+.0} to {:+.0})",
            100.0 * mean,
            2.0 * pairs,
            elo(mean),
            elo(mean - margin),
            elo(mean + margin)
        )
    }
}
