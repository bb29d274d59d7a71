//! Outside engines that misbehave, as shell scripts.

use std::{
    io::{self, Read},
    process::Stdio,
};

use super::*;

const GAME: &str = "1. e4 e5 *";

/// Writes an engine that does `go`. It and a child of its own hold the pipe `alive` open.
fn install(folder: &Folder, go: &str) -> fs::File {
    let script = format!(
        "#!/bin/sh\nexec 3>alive\nsleep 600 &\nwhile read -r command rest; do case $command in \
         uci) echo uciok;; isready) echo readyok;; position) last=$rest;; go) {go};; esac; done\nwait\n"
    );
    folder.write("script", &script);
    // Another program makes the executable, which a fork of this one could keep busy.
    let make = "mkfifo alive && cp script engine && chmod +x engine";
    assert!(
        Command::new("sh").args(["-c", make]).current_dir(&folder.0).status().unwrap().success()
    );
    fs::File::options().read(true).write(true).open(folder.0.path().join("alive")).unwrap()
}

/// Returns once no process holds the pipe but `ours`, so a survivor keeps the test from ending.
fn await_last_process(folder: &Folder, ours: fs::File) {
    let mut pipe = fs::File::open(folder.0.path().join("alive")).unwrap();
    drop(ours);
    let (has_ended, ended) = std::sync::mpsc::channel();
    std::thread::spawn(move || has_ended.send(io::copy(&mut pipe, &mut io::sink())));
    ended.recv_timeout(std::time::Duration::from_secs(120)).expect("a process is left").unwrap();
}

#[test]
fn an_engine_that_hangs_dies_or_floods_ends_the_review_and_leaves_nothing() {
    for (go, timeout, cause) in [
        (":", 2, "did not answer \"stop\" in time"),
        ("exit 7", 120, "ended unexpectedly (exit status: 7)"),
        ("yes info string $(printf %09000d 1)", 120, "floods its output"),
        ("yes | tr -d '\\n'", 120, "a line of over 64 KiB"),
    ] {
        let folder = Folder::new();
        let pipe = install(&folder, go);
        folder.write("old.pgn", "old");
        let command =
            format!("pgn review --engine ./engine --engine-timeout {timeout} -j 2 -o old.pgn");
        folder.refuses(&command, GAME, 2, cause);
        assert_eq!(folder.read("old.pgn"), "old");
        await_last_process(&folder, pipe);
    }
}

#[test]
fn a_killed_review_takes_its_engine_along() {
    let folder = Folder::new();
    let mut pipe = install(&folder, "echo >&3; sleep 600");
    folder.write("game.pgn", GAME);
    let arguments = "pgn review -j 1 --engine ./engine game.pgn".split(' ');
    let mut review = Command::new(TABIYA);
    let mut review =
        review.args(arguments).current_dir(&folder.0).stdout(Stdio::null()).spawn().unwrap();
    pipe.read_exact(&mut [0]).unwrap();
    review.kill().and_then(|()| review.wait()).unwrap();
    await_last_process(&folder, pipe);
}

#[test]
fn a_long_game_sends_the_engine_only_its_last_hundred_plies() {
    let folder = Folder::new();
    let go = "echo \"$last\" >>log; echo info score cp 0; \
        case $last in *g1f3|*f3g1) echo bestmove a7a6;; *) echo bestmove a2a3;; esac";
    let _pipe = install(&folder, go);
    let run =
        folder.run("pgn review -j 1 --engine ./engine", &("Nf3 Nf6 Ng1 Ng8 ".repeat(100) + "*"));
    assert_eq!(run.out.matches("[%eval").count(), 401, "{}", run.errors);
    let plies = |line: &str| line.split_once("moves ").map_or(0, |(_, it)| it.split(' ').count());
    assert_eq!(folder.read("log").lines().map(plies).max(), Some(100));
}
