use std::{io, process::Command};

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::session::{MATE_IN_ONE, Session, TABIYA, best_moves, notes, talk};

#[test]
fn unknown_words_are_skipped() {
    assert_eq!(talk("joho isready\n\n \ndebug on\nregister later"), ["readyok"]);
    assert_eq!(talk("xboard \u{1b}[2J"), [r#"info string unknown command "xboard \u{1b}[2J""#]);
    let lines =
        talk("position startpos now moves f2f3 e7e5 g2g4\nplease go quickly depth 2 thanks");
    assert_eq!(best_moves(&lines), ["d8h4"]);
}

#[test]
fn any_spacing_and_any_bytes_are_read() {
    let input = b"\xef\xbb\xbfisready\r\n\xff\xfe\0 isready\r\n\
        position\tstartpos  moves\tF2F3 e7e5\tg2g4 \r\n\tgo\tdepth\t2\r";
    let lines = talk(input);
    assert_eq!(lines[..2], ["readyok"; 2]);
    assert_eq!(best_moves(&lines), ["d8h4"]);
}

#[test]
fn a_refused_position_is_never_searched() {
    for (position, cause) in [
        ("fen 8/8/8/8/8/8/8/K7 w - - 0 1", "invalid FEN: black has no king"),
        ("fen", "invalid FEN: the FEN is empty"),
        ("", "position needs startpos or fen"),
        ("startpos e2e4", "the word \"moves\" must come before the moves"),
        ("startpos moves e2e4 f8c5", "illegal move \"f8c5\" at ply 2: the path is blocked on e7"),
        ("startpos moves e2", "illegal move \"e2\" at ply 1: \"e2\" is not a move"),
    ] {
        let lines = talk(format!(
            "position {position}\ngo depth 1\nd\ngo perft 1\nposition fen {MATE_IN_ONE}\ngo depth 2"
        ));
        assert_eq!(notes(&lines)[0], cause);
        assert_eq!(best_moves(&lines), ["(none)", "a1a8"]);
    }
}

#[test]
fn a_limit_without_a_number_still_moves() {
    let lines = Session::start().send("go depth deep").until("bestmove");
    assert_eq!(notes(&lines), ["go depth needs a number"]);
}

#[test]
fn a_null_move_passes() {
    let lines = talk("position startpos moves f2f3 e7e5 0000 0000 g2g4\ngo depth 2");
    assert_eq!(best_moves(&lines), ["d8h4"]);
}

#[test]
fn a_game_may_be_very_long() {
    let shuffles = " g1f3 g8f6 f3g1 f6g8".repeat(1250);
    let lines = talk(format!("position startpos moves{shuffles} f2f3 e7e5 g2g4\ngo depth 3"));
    assert_eq!(best_moves(&lines), ["d8h4"]);
}

#[test]
fn a_jumble_of_commands_neither_crashes_nor_hangs() {
    let words: Vec<&str> = "uci isready setoption name value MultiPV UCI_Chess960 true ucinewgame \
        position startpos fen moves e2e4 e7e5 0000 go depth nodes mate wtime movetime infinite \
        ponder searchmoves stop ponderhit d 0 3 -1 1e99 NaN é \n \n \n \n \n \n"
        .split(' ')
        .collect();
    let mut rng = StdRng::seed_from_u64(3);
    let jumble: Vec<&str> = (0..3000).map(|_| *words.choose(&mut rng).unwrap()).collect();
    let mut engine = Session::start();
    let lines = engine.send(jumble.join(" ")).send("stop\nisready").finish();
    assert_eq!(lines.last().unwrap(), "readyok");
    assert!(lines.iter().any(|line| line.starts_with("bestmove")));
}

#[test]
fn a_closed_output_ends_the_engine_quietly() {
    let ((input, mut commands), (reader, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
    io::Write::write_all(&mut commands, b"go depth 100\n").unwrap();
    drop((commands, reader));
    let ended = Command::new(TABIYA).stdin(input).stdout(output).output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
}

#[test]
fn an_endless_line_ends_the_session_with_its_cause() {
    let input = std::io::BufReader::new(std::io::repeat(b'x'));
    let error = tabiya::uci::serve(input, Vec::new()).unwrap_err();
    assert!(error.to_string().contains("longer than the limit"), "{error}");
}
