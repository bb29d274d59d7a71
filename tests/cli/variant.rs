//! `--variant` of `tabiya perft`, `fen` and `show`.

use crate::{Run, tabiya};

const POCKETS: &str = "2k5/8/8/8/8/8/8/4K3[Qn] w - - 0 1";

/// The exit status, stdout and stderr.
fn run_on(input: &str, arguments: &[&str]) -> (i32, String, String) {
    let Run { status, out, errors } = tabiya(arguments, input);
    (status, out, errors)
}

fn run(arguments: &[&str]) -> (i32, String, String) {
    run_on("", arguments)
}

#[test]
fn perft_counts_under_the_named_rules() {
    assert_eq!(run(&["perft", "4", "--variant", "horde"]).1, "23310\n");
    assert_eq!(run(&["perft", "3", "--variant", "Racing Kings", "-j2"]).1, "11264\n");
    assert_eq!(run(&["perft", "0", "--variant", "atomic"]).1, "1\n");
    let divided = run(&["perft", "2", "--divide", "--fen", POCKETS]).1;
    assert!(divided.starts_with("Q@a1: ") && divided.ends_with("\n3083\n"), "{divided}");
    let chess960 =
        ["perft", "1", "--divide", "--fen", "k7/8/8/8/8/8/8/5K1R w K", "--variant", "960"];
    assert!(run(&chess960).1.contains("f1h1: 1"));
}

#[test]
fn an_unknown_variant_gets_the_list() {
    let (status, _, err) = run(&["perft", "1", "--variant", "bughouse"]);
    assert!(status == 2 && err.contains("bughouse") && err.contains("kingofthehill"), "{err}");
}

#[test]
fn fen_lists_and_applies_moves() {
    let moves = run(&["fen", "moves", "--variant", "antichess", "n7/8/8/8/8/8/8/R3K3 w"]);
    assert_eq!(moves, (0, "Rxa8#\n".into(), String::new()));
    let after = run(&["fen", "apply", POCKETS, "Q@c7", "Kxc7"]).1;
    assert_eq!(after, "8/2k5/8/8/8/8/8/4K3[qn] w - - 0 2\n");
    let refusal = run(&["fen", "--variant", "racingkings", "apply", "startpos", "Nc3"]);
    let reason = "move \"Nc3\": no move may give check in Racing Kings\n";
    assert_eq!(refusal, (1, String::new(), reason.into()));
}

#[test]
fn only_check_refuses_an_invalid_placement() {
    let (fen, faults) = ("8/8/8/8/8/8/8/N7 w", "white has no king; black has no king\n");
    let checked = run(&["fen", "check", "--variant", "chess", fen]);
    assert_eq!(checked, (1, String::new(), format!("invalid FEN: {faults}")));
    let warning = format!("warning: the position is invalid: {faults}");
    assert_eq!(
        run(&["fen", "moves", "--variant", "chess", fen]),
        (0, "Nc2\nNb3\n".into(), warning)
    );
    assert_eq!(run(&["fen", "moves", fen]).0, 1);
    assert!(run(&["fen", "check", "k7/8/8/8/8/8/8/K7/PPPPPPPP w"]).2.contains("but has 9"));
    assert!(run(&["fen", "check", "8/8/8/8/8/8/8/8[X] w"]).2.contains("'X' in the pockets"));
}

#[test]
fn check_reads_lines() {
    let input =
        "# Two\nk7/8/8/8/8/8/8/K7 w - - 0 1 +1+0\r\n\nk7/8/8/8/8/8/8/8 w\nk7/8/8/8/8/8/8/K7 b - e3";
    let (status, out, err) = run_on(input, &["fen", "check", "--variant", "3check"]);
    assert_eq!(out, "k7/8/8/8/8/8/8/K7 w - - 2+3 0 1\nk7/8/8/8/8/8/8/K7 b - - 3+3 0 1\n");
    assert_eq!((status, &*err), (1, "line 4: white has no king\n"));
    assert!(run(&["fen", "check", "--variant", "atomic"]).2.contains("holds no position"));
}

#[test]
fn show_draws_the_pockets_and_tells_the_outcome() {
    let text = run(&["show", POCKETS]).1;
    assert!(text.starts_with("   [n]\n") && text.contains("   [Q]\n\nWhite to move\n"), "{text}");
    assert!(run(&["show", "--svg", POCKETS]).1.contains(r#"class="black knight""#));
    let hill = run(&["show", "--variant", "koth", "k7/8/8/8/4K3/8/8/8 b"]).1;
    assert!(hill.contains("\nWhite wins by reaching the hill\n"), "{hill}");
    let (status, _, err) = run_on("1. e4 *", &["show", "--variant", "atomic", "-"]);
    assert!(status == 2 && err.contains("--variant needs a FEN"), "{err}");
}
