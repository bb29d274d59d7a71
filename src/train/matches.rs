//! A match between two versions of the engine.

use std::{
    io,
    num::NonZeroUsize,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::{
    Bank, Contender, Pentanomial, Sprt, games::play_pair, on_threads, player::Player,
    record::GameId,
};

/// The terms of a match.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    /// The most openings to play, each with both colours.
    pub pairs: u32,
    /// Decides the openings.
    pub seed: u32,
    /// Each side's nodes.
    pub bank: Bank,
    /// Ends the match as soon as it decides.
    pub test: Option<Sprt>,
    /// How many games run at once.
    pub threads: NonZeroUsize,
}

impl Match {
    /// The first contender's results, which `progress` hears after each pair.
    ///
    /// # Errors
    /// The threads cannot be started.
    pub fn run(
        &self,
        contenders: &[Contender; 2],
        progress: impl Fn(Pentanomial) + Sync,
    ) -> io::Result<Pentanomial> {
        let (results, started) = (Mutex::new(Pentanomial::default()), AtomicU64::new(0));
        on_threads(self.threads, || {
            let mut players =
                contenders.each_ref().map(|contender| Player::with_bank(contender, self.bank));
            while let index = started.fetch_add(1, Relaxed)
                && index < self.pairs.into()
            {
                let half_points =
                    play_pair(GameId { seed: self.seed, index: index as u32 }, &mut players);
                let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
                if self.test.is_some_and(|test| test.decision(*results).is_some()) {
                    break;
                }
                results.add(half_points);
                progress(*results);
            }
            Ok(())
        })?;
        Ok(results.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}
