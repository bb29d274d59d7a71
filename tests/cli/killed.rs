//! A command that is killed at any moment leaves a file as it was, or as it was meant to be.

use std::{
    fs::File,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tabiya::{Game, Position, pgn::GameTree};

use super::{CLUB, Folder, TABIYA};

/// Random moments within the time that `run` takes.
fn moments(run: impl FnOnce()) -> impl Iterator<Item = Duration> {
    let start = Instant::now();
    run();
    let whole = start.elapsed();
    (0..12).map(move |_| whole.mul_f64(rand::random_range(0.0..1.1)))
}

fn kill_after(moment: Duration, folder: &Folder, arguments: &str, input: &str) {
    folder.write("input", input);
    let mut child = Command::new(TABIYA)
        .current_dir(folder.0.path())
        .args(arguments.split(' '))
        .stdin(File::open(folder.0.path().join("input")).unwrap())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    thread::sleep(moment);
    child.kill().and_then(|()| child.wait()).unwrap();
}

#[test]
fn a_base_is_old_or_new() {
    let (old, week) = (CLUB.repeat(500), "[White \"New\"]\n\n1. a4 *\n\n");
    for command in ["pgn add --to base.pgn", "pgn edit all.pgn --set Site=Here -o base.pgn"] {
        let folder = Folder::new();
        folder.write("all.pgn", &old);
        folder.write("base.pgn", &old);
        let moments = moments(|| assert_eq!(folder.run(command, week).status, 0));
        let new = folder.read("base.pgn");
        assert!(new != old);
        for moment in moments {
            folder.write("base.pgn", &old);
            kill_after(moment, &folder, command, week);
            assert!([&old, &new].contains(&&folder.read("base.pgn")), "{command}: {moment:?}");
        }
        assert_eq!(folder.run(command, week).status, 0);
        assert!(folder.read("base.pgn") == new, "{command}");
    }
}

#[test]
fn a_save_keeps_its_moves_and_resumes() {
    const PLAY: &str = "play --plain --save game.pgn";
    let game = Game::random(Position::default(), 30, 1);
    let moves: Vec<_> = game.plies().map(|(before, ply)| ply.san(before).to_string()).collect();
    let (folder, rest) = (Folder::new(), moves[4..].join("\n"));
    let saved_plies = || {
        let tree: GameTree = folder.read("game.pgn").parse().unwrap();
        assert_eq!(tree[tree.end()].position(), &game.positions()[tree.mainline().count()]);
        tree.mainline().count()
    };
    folder.run(PLAY, &moves[..4].join("\n"));
    let old = folder.read("game.pgn");
    for moment in moments(|| drop(folder.run(PLAY, &rest))) {
        folder.write("game.pgn", &old);
        kill_after(moment, &folder, PLAY, &rest);
        let plies = saved_plies();
        assert!(plies >= 4, "{moment:?}");
        assert_eq!(folder.run(PLAY, &moves[plies..].join("\n")).status, 0);
        assert_eq!(saved_plies(), 30);
    }
}
