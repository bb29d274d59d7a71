//! `tabiya analyse` and `tabiya uci`.

use std::process::Command;

use crate::session::{CHECKMATE, MATE_IN_ONE, Session, TABIYA};

fn run(arguments: &[&str]) -> (i32, String) {
    let output = Command::new(TABIYA).args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn analyse_prints_numbered_lines_from_whites_side() {
    let (status, out) = run(&["analyse", MATE_IN_ONE, "--depth", "3", "--lines", "2"]);
    assert_eq!((status, out.lines().count()), (0, 2));
    assert!(out.starts_with("     #1  1. Ra8#\n"), "{out}");
    let black = "r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 30";
    assert_eq!(run(&["analyse", black, "--time", "0.01"]).1, "    #-1  30... Ra1#\n");
    assert!(run(&["analyse", "startpos", "--depth", "2"]).1.contains("  1. "));
    assert_eq!(run(&["analyse", CHECKMATE]).1, "The game is over: white wins by checkmate.\n");
}

#[test]
fn analyse_refuses_what_it_cannot_use() {
    assert_eq!(run(&["analyse", "8/8 w"]), (1, String::new()));
    for flag in ["--time=-1", "--time=inf", "--depth=0", "--lines=0", "--jobs=0"] {
        assert_eq!(run(&["analyse", "startpos", flag]), (2, String::new()), "{flag}");
    }
}

#[test]
fn uci_can_be_asked_for_by_name() {
    assert_eq!(Session::of(Command::new(TABIYA).arg("uci")).send("isready").finish(), ["readyok"]);
}

#[test]
fn help_shows_examples() {
    for command in ["analyse", "bench", "uci"] {
        assert!(run(&[command, "--help"]).1.contains("Examples:"), "{command}");
    }
}
