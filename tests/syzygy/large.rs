//! Made-up tables of five to seven men.
//!
//! The fixtures hold the answers of an independent prober, Fathom, for the very same files.

use tabiya::syzygy::{Tablebases, Wdl};

use crate::{
    open,
    random::{Random, digest},
    synthetic,
};

fn rows(fixture: &str) -> Vec<Vec<&str>> {
    fixture.lines().map(|line| line.split('\t').collect()).collect()
}

fn results(tables: &Tablebases, ending: &str, positions: usize) -> Vec<Wdl> {
    let mut random = Random::new(ending);
    (0..positions).map(|_| tables.probe_wdl(&random.position(ending)).unwrap()).collect()
}

#[test]
fn answers_agree_with_another_prober() {
    let digests = rows(include_str!("fixtures/results.tsv"));
    let endings: Vec<&str> = digests.iter().map(|row| row[0]).collect();
    let directory = synthetic::set(7, &endings);
    let tables = open(directory.path());
    assert_eq!(tables.max_pieces(), 7);

    for row in digests {
        let results = format!("{:?}", results(&tables, row[0], 1000));
        assert_eq!(format!("{:016x}", digest(&results)), row[1], "{}", row[0]);
    }
    for row in rows(include_str!("fixtures/best_moves.tsv")) {
        let (result, moves) = crate::best_moves(&tables, &row[0].parse().unwrap()).unwrap();
        let mut moves: Vec<String> = moves.iter().map(ToString::to_string).collect();
        moves.sort();
        assert_eq!([format!("{result:?}"), moves.join(" ")], row[1..], "{}", row[0]);
    }
}

/// Only where the gaps in a file take no room.
#[cfg(unix)]
#[test]
fn threads_share_more_files_than_stay_open() {
    use std::{
        fs::{self, File},
        thread,
    };

    let endings = synthetic::endings(5);
    let endings: Vec<&str> = endings.iter().map(String::as_str).collect();
    let directory = synthetic::set(5, &endings);
    let all_results = |tables: &Tablebases| -> Vec<_> {
        endings.iter().map(|ending| results(tables, ending, 20)).collect()
    };
    let expected = all_results(&open(directory.path()));

    // With every file as long as the cache, all compete for the same places in it.
    for ending in &endings {
        let path = directory.path().join(format!("{ending}.rtbw"));
        File::options().write(true).open(path).unwrap().set_len((64 << 20) - 48).unwrap();
        fs::remove_file(directory.path().join(format!("{ending}.rtbz"))).unwrap();
    }
    let tables = open(directory.path());
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..3).for_each(|_| assert_eq!(all_results(&tables), expected)));
        }
    });
}
