//! `go`, and what ends it.

use tabiya::{Game, UciMove};

use crate::session::{CHECKMATE, MATE_IN_ONE, STALEMATE, Session, after, best_moves, notes, talk};

fn has_best_move(lines: &[String]) -> bool {
    lines.iter().any(|line| line.starts_with("bestmove"))
}

#[test]
fn every_go_gets_one_move() {
    let limits = [
        "depth 3",
        "depth 0",
        "nodes 1",
        "nodes 0",
        "movetime 0",
        "movetime 20",
        "mate 1 depth 4",
        "wtime 0 btime 0",
        "wtime -50 btime -50 winc -1",
        "btime 600000 binc 5000",
        "winc 10",
        "binc 0 movestogo 0 winc 0 btime 100 wtime 100",
        "wtime 100.5 btime 100",
        "wtime 99999999999999999999999 winc 99999999999999999999999 movestogo 1 depth 2",
        "depth 99999999999 nodes 500",
        "movetime 99999999999999999999 mate 99999999999 depth 2",
    ];
    let lines = talk(limits.map(|limit| format!("go {limit}\n")).concat());
    assert_eq!(best_moves(&lines).len(), limits.len());
    assert!(!best_moves(&lines).contains(&"(none)"));
    assert_eq!(notes(&lines), [""; 0]);
}

#[test]
fn a_forced_move_has_a_score() {
    let lines = talk("position fen k7/8/8/8/8/8/1r6/K6r w - - 0 1\ngo wtime 60000 btime 60000");
    assert_eq!(best_moves(&lines), ["a1b2"]);
}

#[test]
fn without_a_legal_move_there_is_none() {
    for (fen, score) in [(CHECKMATE, "mate 0"), (STALEMATE, "cp 0")] {
        let lines = talk(format!("position fen {fen}\ngo depth 5"));
        assert_eq!(lines, [&format!("info depth 0 score {score}"), "bestmove (none)"]);
    }
}

#[test]
fn info_has_its_fields_in_order() {
    let lines = talk(format!("position fen {MATE_IN_ONE}\ngo depth 2"));
    let words = lines[0].split(' ').filter(|word| word.parse::<i64>().is_err());
    assert_eq!(
        words.collect::<Vec<_>>().join(" "),
        "info depth seldepth multipv score mate nodes nps hashfull tbhits time pv a1a8"
    );
    assert_eq!(lines.last().unwrap(), "bestmove a1a8");
}

#[test]
fn lines_are_legal_and_stop_where_the_game_ends() {
    for fen in [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "8/8/8/4k3/8/8/8/KR6 w - - 96 80",
        "8/8/8/8/8/2k5/1p6/K7 w - - 0 1",
        "k7/8/2K5/8/8/8/8/7R w - - 0 1",
    ] {
        let lines = talk(format!("position fen {fen}\ngo nodes 20000"));
        let [infos @ .., answer] = &lines[..] else { panic!("no output") };
        for info in infos {
            let mut game = Game::new(fen.parse().unwrap());
            for text in after(info, "pv") {
                assert_eq!((game.outcome(), game.claimable_draw()), (None, None), "{info}");
                game.play(text.parse::<UciMove>().unwrap().to_move(game.position()).unwrap())
                    .unwrap();
            }
        }
        let pv = after(infos.last().unwrap(), "pv");
        assert_eq!(*answer, format!("bestmove {}", pv[..pv.len().min(2)].join(" ponder ")));
    }
}

#[test]
fn searchmoves_narrows_the_choice() {
    let lines = talk("go searchmoves a2a3 e2e5 depth 3\ngo depth 3 searchmoves h2h4");
    assert_eq!(best_moves(&lines), ["a2a3", "h2h4"]);
    assert_eq!(notes(&lines), ["searchmoves e2e5: a pawn does not move from e2 to e5"]);
}

#[test]
fn mate_finds_the_mate() {
    let lines = talk("position fen k7/8/2K5/8/8/8/8/7R w - - 0 1\ngo mate 2");
    assert!(lines[lines.len() - 2].contains("score mate 2 "), "{lines:#?}");
}

#[test]
fn isready_does_not_stop_a_search() {
    let mut engine = Session::start();
    assert!(!has_best_move(&engine.send("go infinite\nisready").until("readyok")));
    assert!(!has_best_move(&engine.until("info depth")));
    assert!(!has_best_move(&engine.send("d").until("Status")));
    assert!(has_best_move(&engine.send("stop\nisready").until("readyok")));
    assert_eq!(engine.send("stop\nponderhit\nstop").finish(), [""; 0]);
}

#[test]
fn a_finished_search_waits_when_it_must() {
    for (go, release) in [
        ("infinite", "stop"),
        ("ponder", "stop"),
        ("ponder", "ponderhit"),
        ("ponder infinite", "stop"),
    ] {
        for (fen, expected) in [(MATE_IN_ONE, "bestmove a1a8"), (CHECKMATE, "bestmove (none)")] {
            let mut engine = Session::start();
            engine.send(format!("position fen {fen}\ngo {go} depth 1")).until("info depth");
            for _ in 0..20 {
                assert!(!has_best_move(&engine.send("isready").until("readyok")), "{go}");
            }
            assert_eq!(engine.send(release).until("bestmove").last().unwrap(), expected);
            assert_eq!(engine.finish(), [""; 0]);
        }
    }
}

#[test]
fn ponderhit_starts_the_clock() {
    let mut engine = Session::start();
    assert!(!has_best_move(&engine.send("go ponder wtime 1 btime 1").until("info depth 7")));
    engine.send("ponderhit").until("bestmove");
}

#[test]
fn the_end_of_input_finishes_a_bounded_search_and_stops_an_endless_one() {
    let lines = talk("go depth 8");
    assert!(lines[lines.len() - 2].starts_with("info depth 8 "));
    for go in ["go", "go infinite", "go ponder wtime 600000 btime 600000"] {
        assert_eq!(best_moves(&talk(go)).len(), 1, "{go}");
    }
}

#[test]
fn a_second_go_ends_an_endless_search() {
    let lines = talk(format!("go infinite\nposition fen {MATE_IN_ONE}\ngo depth 2"));
    assert!(matches!(best_moves(&lines)[..], [_, "a1a8"]));
}

#[test]
fn quit_ends_any_search() {
    let lines = Session::start().send("go depth 100\ngo movetime 9999999\nquit").rest();
    assert_eq!(best_moves(&lines).len(), 2);
}

#[test]
fn piped_commands_are_answered_in_order() {
    let lines = talk("setoption name Hash value 32\nuci\ngo infinite\nisready");
    let place = |wanted| lines.iter().position(|line| line == wanted).unwrap();
    assert!(place("uciok") < place("readyok"));
}

#[test]
fn a_new_game_repeats_a_search_exactly() {
    for reset in ["ucinewgame", "setoption name Clear Hash"] {
        let lines = talk(format!("go depth 6\n{reset}\ngo depth 6"));
        let deepest = lines.iter().filter(|line| line.starts_with("info depth 6 "));
        let nodes: Vec<&str> = deepest.map(|line| after(line, "nodes")[0]).collect();
        assert!(nodes.len() >= 2 && nodes[0] == nodes[nodes.len() - 1], "{lines:#?}");
    }
}
