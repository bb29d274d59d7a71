//! Appends self-play games to a sample file.

use std::{
    collections::HashSet,
    fs::{File, OpenOptions},
    io::{Read, Write},
    num::NonZeroUsize,
    path::Path,
    sync::{Mutex, PoisonError},
};

use anyhow::{Context, ensure};

use super::{
    on_threads,
    player::{Player, play_alone},
    record::{self, GameId, Records},
};
use crate::engine::eval::Evaluator;

pub(crate) struct SelfPlay {
    pub(crate) evaluator: Evaluator,
    pub(crate) seed: u32,
    pub(crate) nodes: u64,
    /// Play stops once the file holds this many scored positions.
    pub(crate) positions: u64,
    pub(crate) threads: NonZeroUsize,
}

struct Ledger {
    file: File,
    positions: u64,
    played: HashSet<u32>,
    next_index: u32,
}

impl SelfPlay {
    /// Plays the games of this seed that `path` lacks. `progress` hears the file's position count.
    pub(crate) fn run(&self, path: &Path, progress: impl Fn(u64) + Sync) -> anyhow::Result<()> {
        let ledger =
            self.resume(path).with_context(|| format!("cannot add to {}", path.display()))?;
        progress(ledger.positions);
        let ledger = Mutex::new(ledger);
        let lock = || ledger.lock().unwrap_or_else(PoisonError::into_inner);
        let results = on_threads(self.threads, |_| {
            let mut player = Player::new(self.evaluator.clone(), self.nodes);
            let next_index = || lock().next_index(self.positions);
            while let Some(index) = next_index() {
                let record = play_alone(GameId { seed: self.seed, index }, &mut player);
                let mut ledger = lock();
                ledger.file.write_all(&record.to_bytes())?;
                ledger.positions += record.scored_positions() as u64;
                progress(ledger.positions);
            }
            std::io::Result::Ok(())
        });
        results
            .into_iter()
            .collect::<Result<(), _>>()
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn resume(&self, path: &Path) -> anyhow::Result<Ledger> {
        let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        ensure!(
            !matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)),
            "another run is writing to it"
        );
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        ensure!(record::is_sample_file(&bytes), "it is not a sample file of this version");
        let mut ledger = Ledger { file, positions: 0, played: HashSet::new(), next_index: 0 };
        for record in Records::new(&bytes) {
            ledger.positions += record.scored_positions() as u64;
            if record.id.seed == self.seed {
                ledger.played.insert(record.id.index);
            }
        }
        Ok(ledger)
    }
}

impl Ledger {
    fn next_index(&mut self, wanted_positions: u64) -> Option<u32> {
        let index = (self.next_index..u32::MAX).find(|index| !self.played.contains(index))?;
        self.next_index = index + 1;
        (self.positions < wanted_positions).then_some(index)
    }
}
