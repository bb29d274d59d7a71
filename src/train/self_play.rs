//! Appends self-play games to a sample file.

use std::{
    collections::HashSet,
    fs::{File, OpenOptions},
    io::{self, Read, Write},
    num::NonZeroUsize,
    path::Path,
    sync::{Mutex, PoisonError},
};

use super::{
    Contender,
    games::play_alone,
    invalid, on_threads,
    player::Player,
    record::{self, GameId, Records},
};

/// The terms of games in which one engine has both sides.
#[derive(Clone, Copy, Debug)]
pub struct SelfPlay {
    /// Decides the openings.
    pub seed: u32,
    /// No further depth starts after this many nodes.
    pub nodes: u64,
    /// Play stops once the file holds this many scored positions.
    pub positions: u64,
    /// How many games run at once.
    pub threads: NonZeroUsize,
}

struct Ledger {
    file: File,
    positions: u64,
    played: HashSet<u32>,
    next_index: u32,
}

impl SelfPlay {
    /// Plays the games of this seed that `path` lacks. `progress` hears the file's position count.
    ///
    /// # Errors
    /// The file cannot be written, is no sample file, or is in use.
    pub fn run(
        &self,
        contender: &Contender,
        path: &Path,
        progress: impl Fn(u64) + Sync,
    ) -> io::Result<()> {
        let ledger = self.resume(path)?;
        progress(ledger.positions);
        let ledger = Mutex::new(ledger);
        let lock = || ledger.lock().unwrap_or_else(PoisonError::into_inner);
        on_threads(self.threads, || {
            let mut player = Player::with_nodes(contender, self.nodes);
            let next_index = || lock().next_index(self.positions);
            while let Some(index) = next_index() {
                let record = play_alone(GameId { seed: self.seed, index }, &mut player);
                let mut ledger = lock();
                ledger.file.write_all(&record.to_bytes())?;
                ledger.positions += record.scored_positions() as u64;
                progress(ledger.positions);
            }
            Ok(())
        })
    }

    fn resume(&self, path: &Path) -> io::Result<Ledger> {
        let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(io::Error::other("another run is writing to it"));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        if !record::is_sample_file(&bytes) {
            return Err(invalid("it is not a sample file of this version"));
        }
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
