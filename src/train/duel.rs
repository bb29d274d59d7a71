//! A match between two players at a fixed number of nodes, which a busy machine cannot skew.

use std::{
    num::NonZeroUsize,
    sync::{Mutex, PoisonError},
};

use super::{
    on_threads,
    player::{Player, play_pair},
    record::GameId,
    statistics::{Pentanomial, Sprt},
};

/// Apart from the seeds that people give to self-play, so that the openings are unseen.
const SEED: u32 = u32::MAX;

pub(crate) struct Duel {
    /// The most openings to play, each with both colours.
    pub(crate) pairs: u32,
    /// Ends the match as soon as it decides.
    pub(crate) test: Option<Sprt>,
    pub(crate) threads: NonZeroUsize,
}

impl Duel {
    /// Each thread makes its own `players`. `progress` hears the results after each pair.
    pub(crate) fn run(
        &self,
        players: impl Fn() -> [Player; 2] + Sync,
        progress: impl Fn(Pentanomial) + Sync,
    ) -> Pentanomial {
        let results = Mutex::new(Pentanomial::default());
        on_threads(self.threads, |thread| {
            let mut players = players();
            for index in (0..self.pairs).skip(thread).step_by(self.threads.get()) {
                let half_points = play_pair(GameId { seed: SEED, index }, &mut players);
                let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
                if self.test.is_some_and(|test| test.decision(*results).is_some()) {
                    break;
                }
                results.add(half_points);
                progress(*results);
            }
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
