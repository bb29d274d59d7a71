//! The command, run as its users run it.

#![cfg(feature = "cli")]

mod drill;
#[cfg(unix)]
mod engines;
#[cfg(unix)]
mod in_chromium;
#[cfg(unix)]
mod in_tmux;
mod killed;
mod page;
mod pgn;
mod positions;
mod review;
mod show;
mod variant;
mod wildcards;

use std::{
    fs,
    io::{Seek, Write},
    path::Path,
    process::Command,
};

const TABIYA: &str = env!("CARGO_BIN_EXE_tabiya");
/// Five games, which their `Round` tags number. The first ends in the scholar's mate.
const CLUB: &str = include_str!("fixtures/club.pgn");
const ILLEGAL: &str = "[White \"Bad\"]\n\n\n1. e4 Ke7 *\n\n";

struct Run {
    status: i32,
    out: String,
    errors: String,
}

fn run_in<'a>(folder: &Path, arguments: impl IntoIterator<Item = &'a str>, input: &str) -> Run {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    stdin.rewind().unwrap();
    let done =
        Command::new(TABIYA).current_dir(folder).args(arguments).stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: done.status.code().unwrap(), out: text(done.stdout), errors: text(done.stderr) }
}

fn tabiya(arguments: &[&str], input: &str) -> Run {
    run_in(tempfile::tempdir().unwrap().path(), arguments.iter().copied(), input)
}

/// Runs `tabiya pgn` with arguments that `|` separates or, if there is none, spaces.
fn try_pgn(arguments: &str, input: &str) -> Run {
    let words = arguments.split(if arguments.contains('|') { '|' } else { ' ' });
    tabiya(&["pgn"].into_iter().chain(words).collect::<Vec<_>>(), input)
}

fn pgn(arguments: &str, input: &str) -> String {
    let run = try_pgn(arguments, input);
    assert_eq!(run.status, 0, "{arguments}: {}", run.errors);
    run.out
}

/// A folder to run commands in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn run(&self, arguments: &str, input: &str) -> Run {
        run_in(self.0.path(), arguments.split(' '), input)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, input: &str, status: i32, cause: &str) {
        let Run { status: got, errors, .. } = self.run(arguments, input);
        assert!(got == status && errors.contains(cause), "{arguments}: {got:?}, {errors}");
    }
}
