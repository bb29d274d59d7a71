use std::{fs, thread};

use tabiya::{
    Color, Game, Position,
    syzygy::{OpenError, Tablebases, Wdl},
};

pub fn directory() -> String {
    format!("{}/syzygy", std::env::var("TABIYA_TEST_DATA").expect("TABIYA_TEST_DATA is not set"))
}

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn best(tables: &Tablebases, fen: &str) -> (Wdl, Vec<String>) {
    let (wdl, moves) = tables.best_moves(&position(fen)).unwrap();
    let mut moves: Vec<String> = moves.iter().map(ToString::to_string).collect();
    moves.sort();
    (wdl, moves)
}

#[test]
fn wrong_paths_are_errors() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().to_str().unwrap();
    assert!(matches!(Tablebases::open(&format!("{path}/none")), Err(OpenError::Unreadable(..))));
    assert!(matches!(Tablebases::open("a\0b"), Err(OpenError::Unreadable(..))));
    assert!(matches!(Tablebases::open(""), Err(OpenError::NoTables)));
    fs::write(directory.path().join("._KQvK.rtbw"), "left by macOS").unwrap();
    assert!(matches!(Tablebases::open(path), Err(OpenError::NoTables)));
    for length in [0, 16, 80, 100] {
        fs::write(directory.path().join("KQvK.rtbw"), vec![0; length]).unwrap();
        assert!(matches!(Tablebases::open(path), Err(OpenError::Damaged(_))));
    }
}

/// One test, because a process has one set of tables at a time.
#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn tables_answer_and_can_be_replaced() {
    assert!(Tablebases::open("no such directory").is_err());
    let tables = Tablebases::open(&directory()).unwrap();
    assert_eq!(tables.max_pieces(), 4);
    thread::scope(|scope| {
        scope.spawn(|| results_are_known(&Tablebases::open(&directory()).unwrap()));
        scope.spawn(|| any_best_move_wins(&tables));
        root_moves_keep_the_result(&tables);
    });
    garbled_positions_are_refused(&tables);

    let small = tempfile::tempdir().unwrap();
    fs::copy(format!("{}/KRvK.rtbw", directory()), small.path().join("KRvK.rtbw")).unwrap();
    let path = small.path().to_str().unwrap();
    assert!(matches!(Tablebases::open(path), Err(OpenError::AnotherSetOpen)));
    drop(tables);
    let tables = Tablebases::open(path).unwrap();
    assert_eq!(tables.max_pieces(), 3);
    let rook = position("8/8/8/8/8/2k5/8/KR6 w - - 0 1");
    assert_eq!(tables.probe_wdl(&rook), Some(Wdl::Win));
    assert_eq!(tables.best_moves(&rook), None);
    assert_eq!(tables.probe_wdl(&position("8/8/8/8/8/2k5/8/KQ6 w - - 0 1")), None);
}

fn results_are_known(tables: &Tablebases) {
    for (fen, expected) in [
        ("8/8/8/8/8/2k5/8/KR6 w - - 7 9", Some(Wdl::Win)),
        ("8/8/8/8/8/2k5/8/KR6 b - - 0 1", Some(Wdl::Loss)),
        ("8/8/8/2k5/8/8/8/KNN5 w - - 0 1", Some(Wdl::Draw)),
        ("8/8/8/8/8/2k5/8/K7 w - - 0 1", Some(Wdl::Draw)),
        ("7k/8/8/8/Pp6/8/8/7K b - a3 0 1", Some(Wdl::Win)),
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", None),
        ("4k3/pp6/8/8/8/8/8/4K2R w - - 0 1", None),
    ] {
        assert_eq!(tables.probe_wdl(&position(fen)), expected, "{fen}");
    }
}

fn root_moves_keep_the_result(tables: &Tablebases) {
    assert_eq!(best(tables, "8/k1P5/8/K7/8/8/8/8 w - - 0 1"), (Wdl::Win, vec!["c7c8r".into()]));
    assert_eq!(best(tables, "8/8/8/8/8/8/1r6/K6k w - - 0 1"), (Wdl::Draw, vec!["a1b2".into()]));
    assert_eq!(best(tables, "k7/8/1K6/8/8/8/8/7R w - - 99 80"), (Wdl::Win, vec!["h1h8".into()]));
    assert_eq!(best(tables, "8/8/8/8/8/2k5/8/KR6 w - - 95 80").0, Wdl::CursedWin);
    assert_eq!(best(tables, "8/8/8/8/8/2k5/8/KR6 b - - 300 200").0, Wdl::BlessedLoss);
    assert_eq!(tables.best_moves(&position("k6R/8/1K6/8/8/8/8/8 b - - 0 1")), None);
}

fn any_best_move_wins(tables: &Tablebases) {
    for fen in ["8/8/8/4k3/8/8/8/KBN5 w - - 0 1", "3rk3/8/8/8/8/8/8/KQ6 w - - 0 1"] {
        let mut game = Game::new(position(fen));
        while let Some((_, moves)) = tables.best_moves(game.position()) {
            game.play(moves[game.moves().len() % moves.len()]).unwrap();
            assert_eq!(game.claimable_draw(), None);
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(Color::White));
    }
}

fn garbled_positions_are_refused(tables: &Tablebases) {
    let foreign = Position::default().parse_move("e4").unwrap();
    let garbled = position("8/8/8/8/4K3/2k5/8/8 w - - 0 1").after(foreign);
    assert_eq!(tables.probe_wdl(&garbled), None);
    assert_eq!(tables.best_moves(&garbled), None);
}
