//! The engine's play, through its typed interface.
#![cfg(feature = "engine")]

mod commands;
mod levels;
mod networks;
mod tablebases;

use std::{num::NonZeroUsize, thread};

use tabiya::{
    Color, Game, Outcome, WinReason,
    engine::{Control, Elo, Engine, Limits, Report, Score},
};

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

fn search(game: &Game, limits: &Limits) -> Report {
    Engine::new().search(game, limits, &Control::new(), |_| {})
}

fn best_move(game: &Game, report: &Report) -> String {
    game.position().san(report.best_move().unwrap()).to_string()
}

#[test]
fn mates_a_bare_king_with_a_queen_or_a_rook() {
    // Far fewer nodes than 100 ms give, so that the test needs no clock.
    let limits = Limits::default().nodes(15_000);
    for fen in
        ["8/8/8/4k3/8/8/8/KQ6 w - -", "8/8/8/3k4/8/8/8/KR6 w - -", "7K/8/8/8/4k3/8/8/R7 b - -"]
    {
        let (mut game, mut engine) = (game(fen, ""), Engine::new());
        while game.outcome().is_none() && game.claimable_draw().is_none() {
            let report = engine.search(&game, &limits, &Control::new(), |_| {});
            game.play(report.best_move().unwrap()).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Win(Color::White, WinReason::Checkmate)), "{fen}");
    }
}

#[test]
fn a_won_ending_is_searched_deeply_however_large_the_corrections() {
    let report =
        search(&game("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - -", ""), &Limits::default().nodes(500_000));
    assert!(report.depth >= 18, "depth {}", report.depth);
}

#[test]
fn a_mate_comes_with_its_whole_line() {
    let mut game = game("5r1k/6pp/7N/8/2Q5/8/8/K7 w - -", "");
    let report = search(&game, &Limits::default().mate(2));
    assert_eq!(report.lines[0].score, Score::Mate(2));
    for &mv in &report.lines[0].moves {
        game.play(mv).unwrap();
    }
    assert!(game.position().is_checkmate());
}

#[test]
fn a_short_mate_is_found_where_pruning_hides_it() {
    for (fen, moves) in [
        ("8/8/R7/Pk2p2p/2RpP3/1B1P3P/1PP3P1/6K1 w - -", 2),
        ("8/8/5K2/3qPp2/1P2kP2/8/1r5q/8 b - -", 2),
        ("4K1Q1/8/5P2/7k/8/8/8/8 w - -", 3),
    ] {
        let mut game = game(fen, "");
        let line = search(&game, &Limits::default().mate(moves)).lines.remove(0);
        assert_eq!(
            (line.score, line.moves.len()),
            (Score::Mate(moves as i32), 2 * moves as usize - 1)
        );
        line.moves.into_iter().for_each(|mv| game.play(mv).unwrap());
        assert!(game.position().is_checkmate(), "{fen}");
    }
}

#[test]
fn a_lost_side_takes_the_third_repetition_and_the_line_ends_there() {
    let game = game("6k1/8/8/8/8/8/q7/6NK b - -", "Kh8 Nf3 Kg8 Ng1 Kh8 Nf3 Kg8");
    let report = search(&game, &Limits::default().depth(8));
    assert_eq!(
        (best_move(&game, &report).as_str(), report.lines[0].score),
        ("Ng1", Score::Centipawns(0))
    );
    assert_eq!(report.lines[0].moves.len(), 1);
}

#[test]
fn a_shallow_search_sees_that_an_attacked_queen_can_move_away() {
    let game = game("startpos", "e4 e5 Qh5 Nc6 Bc4");
    for depth in 1..=4 {
        let score = search(&game, &Limits::default().depth(depth)).lines[0].score;
        assert!(score < Score::Centipawns(300), "{score} at depth {depth}");
    }
}

#[test]
fn the_fifty_move_rule_draws_unless_the_last_move_mates() {
    let score = |fen| search(&game(fen, ""), &Limits::default().depth(6)).lines[0].score;
    assert_eq!(score("7k/8/8/8/8/8/8/KR6 w - - 99 80"), Score::Centipawns(0));
    assert_eq!(score("7k/8/6K1/8/8/8/8/1R6 w - - 99 80"), Score::Mate(1));
}

#[test]
fn one_thread_repeats_itself_after_a_new_game() {
    let (mut engine, limits) = (Engine::new(), Limits::default().depth(9));
    let [first, second] = [(); 2].map(|()| {
        engine.new_game();
        let report = engine.search(&Game::default(), &limits, &Control::new(), |_| {});
        (report.nodes, report.lines)
    });
    assert_eq!(first, second);
}

#[test]
fn the_handle_stops_an_endless_search_on_several_threads() {
    let (mut engine, control) = (Engine::new(), Control::new());
    engine.set_threads(NonZeroUsize::new(3).unwrap());
    let report = engine.search(&Game::default(), &Limits::default(), &control, |report| {
        if report.depth == 7 {
            thread::scope(|scope| drop(scope.spawn(|| control.stop())));
        }
    });
    assert!(report.depth >= 7, "a helper may be deeper, but not {}", report.depth);
    assert!(Game::default().position().is_legal(report.best_move().unwrap()));
}

#[test]
fn the_weakest_level_varies_its_moves_and_a_strong_one_takes_a_queen() {
    let game = game("rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq -", "");
    let mut engine = Engine::new();
    let mut choices = |level| {
        engine.set_strength(Some(level));
        let choose = |_| {
            best_move(
                &game,
                &engine.search(&game, &Limits::default().depth(4), &Control::new(), |_| {}),
            )
        };
        (0..200).map(choose).collect::<std::collections::BTreeSet<_>>()
    };
    assert!(choices(Elo::MIN).len() > 1);
    assert_eq!(Vec::from_iter(choices(Elo::MAX)), ["Nxh4"]);
}

#[test]
fn scores_order_from_being_mated_to_mating_and_chances_follow() {
    use Score::{Centipawns, Mate};
    let scores = [
        Mate(0),
        Mate(-1),
        Mate(-9),
        Centipawns(-300),
        Centipawns(0),
        Centipawns(300),
        Mate(9),
        Mate(1),
    ];
    assert!(
        scores.is_sorted_by(
            |worse, better| worse < better && worse.chances()[0] <= better.chances()[0]
        )
    );
    for chances in scores.map(Score::chances) {
        assert_eq!(chances.iter().sum::<u16>(), 1000);
    }
}

#[test]
fn dead_draws_score_as_draws_and_their_won_neighbours_do_not() {
    let score = |fen| search(&game(fen, ""), &Limits::default().depth(8)).lines[0].score;
    for fen in [
        "8/8/8/3k4/8/8/8/KNN5 w - -",
        "8/8/8/3k4/8/7b/8/KNN5 w - -",
        "7k/8/8/7P/8/3B4/8/K7 w - -",
        "7k/8/8/7P/7P/3B4/8/K7 b - -",
        "7k/8/4b3/8/p7/8/8/1K6 b - -",
    ] {
        assert_eq!(score(fen), Score::Centipawns(0), "{fen}");
    }
    for fen in
        ["7k/8/8/7P/8/4B3/8/K7 w - -", "8/8/8/7P/8/3B4/8/K3k3 w - -", "7k/8/8/6P1/8/3B4/8/K7 w - -"]
    {
        assert!(score(fen) > Score::Centipawns(100), "{fen}");
    }
}
