//! The engine keeps every result that true tables promise, under every setting.

use std::{fs, sync::Arc};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use tabiya::{
    Color, Game, Piece, Position, Role, Setup, Square,
    engine::{Engine, Limits, Score},
    syzygy::{Tablebases, Wdl},
};

use crate::{best_move, game};

fn folders() -> [String; 2] {
    let data = std::env::var("TABIYA_TEST_DATA").expect("TABIYA_TEST_DATA is not set");
    [format!("{data}/syzygy"), format!("{data}/syzygy5")]
}

fn engine_with(paths: &str) -> Engine {
    let mut engine = Engine::new();
    engine.set_tablebases(Some(Arc::new(Tablebases::open(paths).unwrap())));
    engine
}

/// KRBvKR positions in which at most two of many moves keep the result.
fn hard_positions(tables: &Tablebases) -> impl Iterator<Item = Position> {
    let mut rng = StdRng::seed_from_u64(1);
    let men = [Role::King, Role::Rook, Role::Bishop].map(|role| Piece::new(Color::White, role));
    let men =
        [&men[..], &[Role::King, Role::Rook].map(|role| Piece::new(Color::Black, role))].concat();
    let random = std::iter::repeat_with(move || {
        let board = men.iter().map(|&man| (Square::ALL[rng.random_range(0..64)], man)).collect();
        Position::try_from(Setup {
            board,
            turn: Color::ALL[rng.random_range(0..2)],
            ..Setup::empty()
        })
    });
    random.flatten().filter(|position| position.board().occupied().count() == 5).filter(
        |position| {
            let result = tables.probe_wdl(position).unwrap();
            let moves = position.legal_moves();
            let mut keeping = moves
                .iter()
                .filter(|&&mv| -tables.probe_wdl(&position.after(mv)).unwrap() == result);
            moves.len() > 8
                && keeping.clone().count() <= 2
                && keeping.all(|&mv| !position.is_capture(mv))
        },
    )
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn no_setting_gives_a_result_away() {
    let results_alone = tempfile::tempdir().unwrap();
    for file in folders().iter().flat_map(|folder| fs::read_dir(folder).unwrap().flatten()) {
        if file.path().extension().is_some_and(|extension| extension == "rtbw") {
            fs::copy(file.path(), results_alone.path().join(file.file_name())).unwrap();
        }
    }
    let all = folders().join(":");
    let tables = Tablebases::open(&all).unwrap();
    let mut engines = [&all, results_alone.path().to_str().unwrap()].map(engine_with);
    for position in hard_positions(&tables).take(80) {
        let result = |mv| -tables.probe_wdl(&position.after(mv)).unwrap();
        let moves = position.legal_moves();
        let every_other: Vec<_> = moves.iter().copied().step_by(2).collect();
        for (lines, allowed) in [(1, &moves[..]), (2, &moves[..]), (3, &every_other[..])] {
            let mut expected: Vec<Wdl> = allowed.iter().map(|&mv| result(mv)).collect();
            expected.sort_by(|one, other| other.cmp(one));
            for engine in &mut engines {
                let limits = Limits::default().depth(2).lines(lines).moves(allowed.iter().copied());
                let report = engine.analyse(&Game::new(position), &limits);
                let found: Vec<Wdl> =
                    report.lines.iter().map(|line| result(line.moves[0])).collect();
                assert_eq!(found, expected[..lines], "{position}");
            }
        }
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn repetitions_count_for_both_sides() {
    let mut engine = engine_with(&folders()[0]);
    let start = "8/8/8/5Q2/3K4/5k2/8/4r3 b - - 1 1";
    let winning = game(start, "Kg3 Qc8 Kf3 Qf5+ Kg3 Qc8 Kf3");
    let report = engine.analyse(&winning, &Limits::default().depth(4));
    assert_ne!(best_move(&winning, &report), "Qf5+");
    assert!(report.lines[0].score > Score::Centipawns(10_000));

    let losing = game("8/8/8/4k3/8/8/8/KR6 w - - 0 1", "Rb2 Ke4 Rb1 Ke5 Rb2 Ke4 Rb1");
    let report = engine.analyse(&losing, &Limits::default().depth(4));
    assert_eq!(
        (best_move(&losing, &report).as_str(), report.lines[0].score),
        ("Ke5", Score::Centipawns(0))
    );

    // Rb1 is only a second occurrence, but the reply would be a third.
    let trapped = game("8/8/8/4k3/8/8/8/KR6 w - - 0 1", "Rb2 Kd5 Rb1 Ke5 Rb2 Ke4");
    let tables = Tablebases::open(&folders()[0]).unwrap();
    let moves = tables.ranked_moves_in(&trapped).unwrap();
    let rb1 = trapped.position().parse_move("Rb1").unwrap();
    assert_eq!(moves.iter().find(|ranked| ranked.mv == rb1).unwrap().result, Wdl::Draw);
    assert_eq!(moves[0].result, Wdl::Win);
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn the_longest_wins_are_won_in_time_and_cursed_ones_are_held() {
    let paths = folders().join(":");
    let (tables, mut engine) = (Tablebases::open(&paths).unwrap(), engine_with(&paths));
    let long = |position: &Position| tables.probe_dtz(position).filter(|&plies| plies > 30);
    for position in hard_positions(&tables).filter(|position| long(position).is_some()).take(3) {
        let plies = long(&position).unwrap().unsigned_abs();
        // With a ply to spare for rounding the win holds; three plies later it is cursed.
        for (halfmove_clock, is_won) in [(99 - plies, true), (102 - plies, false)] {
            let mut game =
                Game::new(Setup { halfmove_clock, ..position.into() }.try_into().unwrap());
            while game.outcome().is_none() && game.claimable_draw().is_none() {
                let report = engine.analyse(&game, &Limits::default().depth(2).lines(2));
                game.play(report.best_move().unwrap()).unwrap();
            }
            assert_eq!(game.position().is_checkmate(), is_won, "{}", game.start());
        }
    }
}

#[test]
#[ignore = "needs TABIYA_TEST_DATA"]
fn the_probe_limit_keeps_larger_tables_closed() {
    let mut engine = engine_with(&folders()[0]);
    let game = game("8/8/8/4k3/8/8/8/KBN5 w - - 0 1", "");
    let hits = [4, 2].map(|men| {
        engine.set_probe_limit(men);
        engine.analyse(&game, &Limits::default().depth(2)).tablebase_hits
    });
    assert!(hits[0] > 0 && hits[1] == 0, "{hits:?}");
}
