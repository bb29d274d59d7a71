//! Any bytes are refused as a drill's progress and left alone, or can be added to and read again.

#![no_main]

use std::{fs, time::SystemTime};

use libfuzzer_sys::fuzz_target;
use schedule::{Deck, Grade, Progress, Queue};

#[allow(dead_code, unused_imports, reason = "the command uses the rest")]
#[path = "../../src/cli/drill/schedule/mod.rs"]
mod schedule;
#[path = "../../src/cli/sides.rs"]
mod sides;

/// Where the schedule looks for that module in the command.
mod cli {
    pub(crate) use crate::sides;
}

fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let (path, now) = (folder.path().join("progress"), SystemTime::now());
    fs::write(&path, bytes).unwrap();
    // The seed has a record of this line.
    let mut deck = Deck::default();
    deck.add("1. e4 e5 2. Nf3 *".parse().unwrap(), None).unwrap();
    match Progress::update(&path, |it| it.record(&deck.exercises()[0], Grade::Solved, now)) {
        Ok(progress) => {
            assert_eq!(Queue::due(&deck, &progress, now).len(), 0);
            assert_eq!(Progress::load(&path).unwrap(), progress);
        }
        Err(_) => assert_eq!(fs::read(&path).unwrap(), bytes),
    }
});
