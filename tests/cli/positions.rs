//! `tabiya perft` and `tabiya fen`.

use std::{
    io::{self, Write},
    process::{Command, Stdio},
};

use crate::TABIYA;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const ROOK: &str = "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1";

fn tabiya(arguments: &[&str]) -> Command {
    let mut command = Command::new(TABIYA);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The exit status, stdout and stderr.
fn finish(command: &mut Command, input: &[u8]) -> (i32, String, String) {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn run(arguments: &[&str]) -> (i32, String, String) {
    finish(&mut tabiya(arguments), b"")
}

#[test]
fn perft_prints_the_count_alone() {
    let (status, out, err) = run(&["perft", "4"]);
    assert_eq!((status, out.as_str()), (0, "197281\n"));
    assert!(err.contains("leaves a second"));
    assert_eq!(run(&["perft", "4", "-j", "3"]).1, out);
    assert_eq!(finish(tabiya(&["perft", "4"]).env("TABIYA_PORTABLE", "1"), b"").1, out);
    assert_eq!(run(&["perft", "0"]).1, "1\n");
}

#[test]
fn perft_divides_by_first_move() {
    let (_, out, _) = run(&["perft", "2", "--divide", "--fen", ROOK]);
    assert_eq!(out.lines().count(), 17);
    assert!(out.contains("\ne1c1: 3\n") && out.ends_with("\n71\n"), "{out}");
}

#[test]
fn fen_checks_lists_and_applies() {
    assert_eq!(run(&["fen", "check", "4k3/8/8/8/8/8/8/R3K3 w KQ"]).1, format!("{ROOK}\n"));
    let moves = run(&["fen", "moves", ROOK]).1;
    assert_eq!(moves.lines().count(), 16);
    assert!(moves.lines().any(|line| line == "Ra8+"));
    assert_eq!(run(&["fen", "apply", ROOK, "O-O-O", "e8e7"]).1, "8/4k3/8/8/8/8/8/2KR4 w - - 2 2\n");
}

#[test]
fn fen_check_goes_on_after_a_bad_line() {
    let input = [ROOK.as_bytes(), b"\r\n\n\xff\n", START.as_bytes()].concat();
    let (status, out, err) = finish(&mut tabiya(&["fen", "check"]), &input);
    assert_eq!((status, out), (1, format!("{ROOK}\n{START}\n")));
    assert!(err.contains("3: "), "{err}");
}

#[test]
fn fen_check_says_what_it_could_not_use() {
    let line = "4k3/8/8/8/8/8/8/R3K3 w - - bm Ra7; id \"a long name for a short test\"; c0 \"open;";
    let (status, _, err) = finish(&mut tabiya(&["fen", "check"]), line.as_bytes());
    assert!(status == 1 && err.contains(r#""c0 \"open;""#), "{err}");
    let (status, _, err) = finish(&mut tabiya(&["fen", "check"]), b"# only a remark\n");
    assert!(status == 0 && err.contains("no position"), "{err}");
}

#[test]
fn a_right_that_may_be_stale_gets_a_note() {
    let notes = |rights| {
        let fen = format!("r4rk1/8/8/8/8/8/8/R3K2R b {rights} - 0 12");
        run(&["fen", "moves", &fen]).2.contains("Chess960")
    };
    assert_eq!(["KQq", "HAa", "KQ", "KQkq"].map(notes), [true, false, false, true]);
}

#[test]
fn invalid_input_is_status_1_and_misuse_is_2() {
    for (arguments, expected, cause) in [
        (&["perft", "1", "--fen", "8/8 w"][..], 1, "8 ranks"),
        (&["fen", "moves", "8/8 w"], 1, "8 ranks"),
        (&["fen", "apply", ROOK, "O-O"], 1, "kingside castling rights are lost"),
        (&["perft", "deep"], 2, "invalid value"),
        (&["perft", "1", "-j", "0"], 2, "invalid value"),
        (&["fen", "apply", ROOK], 2, "required"),
    ] {
        let (status, out, err) = run(arguments);
        assert_eq!((status, out.as_str()), (expected, ""), "{arguments:?}");
        assert!(err.contains(cause), "{err}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let (status, _, err) = finish(tabiya(&["fen", "moves", START]).stdout(writer), b"");
    assert_eq!((status, err.as_str()), (0, ""));
}

#[test]
fn help_shows_examples() {
    for arguments in [&["--help"][..], &["perft", "--help"], &["fen", "--help"]] {
        assert!(run(arguments).1.contains("Examples:"), "{arguments:?}");
    }
}

#[test]
fn fen_check_reads_any_line_end_and_utf_16() {
    const FEN: &str = "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1";
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("\u{feff}{FEN}{end}{end}[FEN \"{FEN}\"]{end}\x1a");
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect();
        for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), text.clone().into_bytes()] {
            let (status, out, _) = finish(&mut tabiya(&["fen", "check"]), &bytes);
            assert_eq!((status, out), (0, format!("{FEN}\n{FEN}\n")));
        }
    }
}
