//! A scan and its query, called as a program would call them.

use std::{fs, ops::ControlFlow, path::PathBuf};

use tabiya::{
    analysis::{Criterion, Filter, Indexer, Miss, Per, Query, Scan, ScanSummary, Table, Value},
    toolkit::Event,
};
use tempfile::TempDir;

/// Two files of 3,000 games each. Ada has White in every third, and game 3,003 is invalid.
fn files(folder: &TempDir, is_indexed: bool) -> [PathBuf; 2] {
    [0, 3_000].map(|before| {
        let game = |number| {
            let white = if number % 3 == 0 { "Ada" } else { "Tobin" };
            let moves = if number == 3_003 { "1. e5" } else { "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6" };
            format!("[Round \"{number}\"]\n[White \"{white}\"]\n\n{moves} *\n\n")
        };
        let path = folder.path().join(format!("{before}-{is_indexed}.pgn"));
        fs::write(&path, (before + 1..=before + 3_000).map(game).collect::<String>()).unwrap();
        if is_indexed {
            Indexer::new(&path).write(|_| {}).unwrap();
        }
        path
    })
}

fn numbers(scan: &Scan) -> (Vec<u64>, ScanSummary) {
    let mut numbers = Vec::new();
    let summary = scan.run(
        |game, _| Ok(game.tag("Round").unwrap().parse::<u64>().ok()),
        |event| {
            if let Event::Game(round, origin) = event {
                assert_eq!(round, origin.overall_number);
                numbers.push(round);
            }
            Ok(ControlFlow::Continue(()))
        },
    );
    (numbers, summary.unwrap())
}

fn ada() -> Query {
    Filter::default().require(Criterion::player("Ada")).into()
}

#[test]
fn numbers_run_through_all_files_and_a_count_agrees() {
    let folder = TempDir::new().unwrap();
    let cases: [(Query, &[u64], u64); 5] = [
        (ada().numbers(2_996..=3_007), &[2_997, 3_000, 3_006], 1),
        (ada().numbers(5_998..).numbers(3), &[3, 6_000], 0),
        (ada().numbers(3_000..).limit(2), &[3_000, 3_006], 1),
        (ada().limit(2), &[3, 6], 0),
        (ada().limit(0), &[], 0),
    ];
    for scan in [false, true].map(|is_indexed| Scan::new(files(&folder, is_indexed))) {
        for (query, expected, invalid) in &cases {
            let scan = scan.clone().query(query.clone());
            let (found, summary) = numbers(&scan);
            assert_eq!((&found[..], summary.invalid_games), (*expected, *invalid), "{query:?}");
            let counted = scan.count(|_| Ok(ControlFlow::Continue(()))).unwrap();
            assert_eq!((counted.games, counted.invalid_games), (summary.games, *invalid));
        }
        let unchecked = scan.clone().query(ada().numbers(3_003)).validate(false);
        assert_eq!(numbers(&unchecked).0, [3_003]);
        let beyond = numbers(&scan.query(Query::default().numbers(6_001))).1;
        assert_eq!(beyond.misses, [Miss::Game { number: 6_001, games: 6_000 }]);
    }
}

#[test]
fn shards_have_each_game_once_and_share_a_limit() {
    let folder = TempDir::new().unwrap();
    let scan = Scan::new(files(&folder, true));
    for query in [ada(), ada().limit(1_500)] {
        let shard = |index| numbers(&scan.clone().query(query.clone().shard(index, 3))).0;
        let shards = [0, 1, 2].map(shard);
        assert!(shards.iter().all(|shard| shard.len() > 400));
        let mut all = shards.concat();
        all.sort_unstable();
        assert_eq!(all, numbers(&scan.clone().query(query)).0);
    }
}

#[test]
fn a_table_is_numbered_across_batches_and_names_what_is_missing() {
    let folder = TempDir::new().unwrap();
    let scan = Scan::new(files(&folder, false)).query(ada().limit(1_002));
    let table = Table::new(Per::Game, ["game", "number", "speed", "Whit"]).unwrap();
    let (mut all, mut waiting) = (table.batch(), 0..0);
    let summary = table.scan(&scan, |batch, event| {
        match event {
            Event::Game(rows, _) => waiting.end = rows.end,
            Event::Progress(_) => all.extend_from(batch, std::mem::take(&mut waiting)),
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    });
    let last = |name| all.column(name).unwrap().get(all.len() - 1);
    assert_eq!([last("game"), last("number")], [1_002, 3_009].map(Value::Integer));
    let misses: Vec<_> = summary.unwrap().misses.iter().map(Miss::to_string).collect();
    assert!(misses[0].ends_with("\"White\"") && misses[1].ends_with("column \"speed\""));
}

#[test]
fn flags_are_read_in_any_order_and_a_fault_names_its_flag() {
    let query = |flags: &[(&str, &str)]| Query::from_flags(flags.iter().copied());
    assert!(query(&[("result", "win"), ("player", "Ada")]).is_ok());
    assert!(query(&[("with_clocks", "true")]).unwrap().filter().has_criteria());
    assert!(!query(&[("with-clocks", "false")]).unwrap().filter().has_criteria());
    for flag in [("result", "win"), ("seed", "1"), ("rest", "true"), ("players", "Ada")] {
        assert_eq!(query(&[flag]).unwrap_err().flag, flag.0);
    }
}

#[test]
fn of_a_game_that_is_not_chosen_only_a_cut_is_reported() {
    let folder = TempDir::new().unwrap();
    let (path, tags) = (folder.path().join("a.pgn"), "[Round \"1\"]\n[Result \"1-0\"]\n\n");
    fs::write(&path, format!("{tags}1. e4 e5 0-1\n\n{tags}1. e4 e5 2.")).unwrap();
    assert_eq!(numbers(&Scan::new([&path]).query(ada())).1.warnings, 1);
    assert_eq!(Scan::new([&path]).count(|_| Ok(ControlFlow::Continue(()))).unwrap().warnings, 2);
}
