//! The index of any text gives the answers of a plain reading, and no damage to it causes a panic.
//!
//! Fuzzing builds do not test the index's checksums, so the damage reaches the code behind them.

#![no_main]

use std::{fs, ops::ControlFlow, path::Path};

use libfuzzer_sys::fuzz_target;
use tabiya::{
    Position,
    analysis::{Criterion, Filter, Index, Indexer, Scan, Speed},
    toolkit::{Event, Pipeline},
};

/// Each three of an input's last bytes name a byte of the index, and the bits to flip in it.
const DAMAGE_BYTES: usize = 9;

fn filters() -> [Filter; 8] {
    [
        Criterion::player("?"),
        Criterion::date("2024.03".parse::<tabiya::analysis::Date>().unwrap()),
        Criterion::speed(Speed::Blitz),
        Criterion::reaches(Position::default()),
        Criterion::starts_with("e4").unwrap(),
        Criterion::material("KQvK".parse().unwrap()),
        Criterion::pattern("pinned or check next capture or stalemate".parse().unwrap()),
        Criterion::plies(3..),
    ]
    .map(|criterion| Filter::default().require(criterion))
}

fn events(scan: &Scan, filter: &Filter) -> Option<Vec<String>> {
    let mut events = Vec::new();
    let run = scan.clone().query(filter.clone()).run(
        |game, _| Ok(Some(format!("{game:?}"))),
        |event| {
            events.extend((!matches!(event, Event::Progress(_))).then(|| format!("{event:?}")));
            Ok(ControlFlow::Continue(()))
        },
    );
    run.ok().map(|_| events)
}

fn damage(path: &Path, flips: &[u8]) {
    let mut bytes = fs::read(path).unwrap();
    for &[low, high, bits] in flips.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high])) % bytes.len();
        bytes[at] ^= bits;
    }
    fs::write(path, bytes).unwrap();
}

fuzz_target!(|bytes: &[u8]| {
    let (text, flips) = bytes.split_at(bytes.len().saturating_sub(DAMAGE_BYTES));
    let folder = tempfile::tempdir().unwrap();
    let (path, one) = (folder.path().join("games.pgn"), 1.try_into().unwrap());
    fs::write(&path, text).unwrap();
    let pipeline = Pipeline::new([&path]).threads(one);
    let indexer = Indexer::for_files(&pipeline).unwrap().remove(0);
    if indexer.write(|_| {}).is_err() {
        return;
    }
    let (scan, filters) = (Scan::from(pipeline), filters());
    for filter in &filters {
        assert_eq!(events(&scan, filter), events(&scan.clone().use_index(false), filter));
    }
    damage(&Index::path_for(&path), flips);
    for filter in &filters {
        events(&scan, filter);
    }
    let _ = indexer.write(|_| {});
});
