//! True tables of three to five men.

use std::fs;

use tabiya::{
    Color, Game, Position,
    syzygy::{Tablebases, Wdl},
};

pub fn directory() -> String {
    format!("{}/syzygy", std::env::var("TABIYA_TEST_DATA").expect("TABIYA_TEST_DATA is not set"))
}

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn best(tables: &Tablebases, fen: &str) -> (Wdl, Vec<String>) {
    let (wdl, moves) = crate::best_moves(tables, &position(fen)).unwrap();
    let mut moves: Vec<String> = moves.iter().map(ToString::to_string).collect();
    moves.sort();
    (wdl, moves)
}

fn open() -> Tablebases {
    Tablebases::open(&directory()).unwrap()
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn each_set_answers_from_its_own_files() {
    let all = open();
    let small = tempfile::tempdir().unwrap();
    fs::copy(format!("{}/KRvK.rtbw", directory()), small.path().join("KRvK.rtbw")).unwrap();
    let small = Tablebases::open(small.path().to_str().unwrap()).unwrap();
    assert_eq!((all.max_pieces(), small.max_pieces()), (4, 3));
    let rook = position("8/8/8/8/8/2k5/8/KR6 w - - 0 1");
    assert_eq!(small.probe_wdl(&rook), Some(Wdl::Win));
    assert_eq!(crate::best_moves(&small, &rook), None);
    let queen = position("8/8/8/8/8/2k5/8/KQ6 w - - 0 1");
    assert_eq!((all.probe_wdl(&queen), small.probe_wdl(&queen)), (Some(Wdl::Win), None));
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn results_are_known() {
    let tables = &open();
    for (fen, expected) in [
        ("8/8/8/8/8/2k5/8/KR6 w - - 7 9", Some(Wdl::Win)),
        ("8/8/8/8/8/2k5/8/KR6 b - - 0 1", Some(Wdl::Loss)),
        ("8/8/8/2k5/8/8/8/KNN5 w - - 0 1", Some(Wdl::Draw)),
        ("8/8/8/8/8/2k5/8/K7 w - - 0 1", Some(Wdl::Draw)),
        ("7k/8/8/8/Pp6/8/8/7K b - a3 0 1", Some(Wdl::Win)),
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", None),
        ("4k3/pp6/8/8/8/8/8/4K2R w - - 0 1", None),
        // Five men, but a capture wins.
        ("8/8/4k3/8/8/2K5/P2r4/R7 w - - 0 1", Some(Wdl::Win)),
    ] {
        assert_eq!(tables.probe_wdl(&position(fen)), expected, "{fen}");
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn root_moves_keep_the_result() {
    let tables = &open();
    assert_eq!(best(tables, "8/k1P5/8/K7/8/8/8/8 w - - 0 1"), (Wdl::Win, vec!["c7c8r".into()]));
    assert_eq!(best(tables, "8/8/8/8/8/8/1r6/K6k w - - 0 1"), (Wdl::Draw, vec!["a1b2".into()]));
    assert_eq!(best(tables, "k7/8/1K6/8/8/8/8/7R w - - 99 80"), (Wdl::Win, vec!["h1h8".into()]));
    assert_eq!(best(tables, "8/8/8/8/8/2k5/8/KR6 w - - 95 80").0, Wdl::CursedWin);
    assert_eq!(best(tables, "8/8/8/8/8/2k5/8/KR6 b - - 300 200").0, Wdl::BlessedLoss);
    assert_eq!(crate::best_moves(tables, &position("k6R/8/1K6/8/8/8/8/8 b - - 0 1")), None);
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn any_best_move_wins() {
    let tables = &open();
    for fen in ["8/8/8/4k3/8/8/8/KBN5 w - - 0 1", "3rk3/8/8/8/8/8/8/KQ6 w - - 0 1"] {
        let mut game = Game::new(position(fen));
        while let Some((_, moves)) = crate::best_moves(tables, game.position()) {
            game.play(moves[game.moves().len() % moves.len()]).unwrap();
            assert_eq!(game.claimable_draw(), None);
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(Color::White));
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn distances_and_ranks_agree_with_each_other() {
    let tables = &open();
    for (fen, plies) in [
        ("k7/8/1K6/8/8/8/8/7R w - - 0 1", 1),
        ("k6R/8/1K6/8/8/8/8/8 b - - 0 1", 0),
        ("8/8/8/2k5/8/8/8/KNN5 w - - 0 1", 0),
        ("7k/8/8/8/Pp6/8/8/7K b - a3 0 1", 1),
        ("k7/8/1K6/8/8/8/8/7R b - - 0 1", -2),
    ] {
        assert_eq!(tables.probe_dtz(&position(fen)), Some(plies), "{fen}");
    }
    let start = position("8/8/8/4k3/8/8/8/KBN5 w - - 0 1");
    let moves = tables.ranked_moves(&start).unwrap();
    assert_eq!(moves.len(), start.legal_moves().len());
    assert!(moves.is_sorted_by_key(|ranked| ranked.rank) && moves[moves.len() - 1].rank > 0);
    for ranked in moves.iter().filter(|ranked| ranked.result == Wdl::Win) {
        let after = tables.probe_dtz(&start.after(ranked.mv)).unwrap();
        assert_eq!(ranked.plies_to_zeroing, Some(after.unsigned_abs() + 1));
    }
}

/// Each row has a random position with python-chess's `probe_wdl` and `probe_dtz`, where there is one.
#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn five_men_agree_with_python_chess() {
    let paths = std::env::join_paths([directory(), directory() + "5"]).unwrap();
    let tables = Tablebases::open(paths.to_str().unwrap()).unwrap();
    let results = [Wdl::Loss, Wdl::BlessedLoss, Wdl::Draw, Wdl::CursedWin, Wdl::Win];
    for row in include_str!("fixtures/five_men.tsv").lines() {
        let [fen, wdl, dtz] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let result = results[(wdl.parse::<i32>().unwrap() + 2) as usize];
        assert_eq!(tables.probe_wdl(&position(fen)), Some(result), "{fen}");
        if let Ok(plies) = dtz.parse() {
            assert_eq!(tables.probe_dtz(&position(fen)), Some(plies), "{fen}");
        }
    }
}
