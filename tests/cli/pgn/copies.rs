//! `dedup` and `split`.

use std::{fs, io::Write, path::Path, process::Command};

use super::*;

const COPIES: &str = "\
[White \"lind,ada\"]\n[Black \"Tobin\"]\n[Date \"2023-12-31\"]\n[Round \"6\"]\n\n1. e2-e4 {!} c5 2. Nf3 g6 *\n\n\
[White \"Lind, Ada\"]\n[Black \"Tobin\"]\n[Date \"2022.12.31\"]\n[Round \"7\"]\n\n1. e4 c5 2. Nf3 g6 *\n\n\
[White \"Lind, Ada\"]\n[Black \"Tobin\"]\n[Date \"2023.12.31\"]\n[Round \"8\"]\n\n1. Nf3 c5 2. e4 g6 *\n\n";

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn dedup_keeps_the_first_copy_and_can_save_the_others() {
    let (folder, games) = (tempfile::tempdir().unwrap(), format!("{CLUB}{COPIES}"));
    let path = folder.path().join("dropped.pgn");
    let run = try_pgn(&format!("dedup|--dropped|{}", path.display()), &games);
    assert_eq!(
        (&*rounds(&run.out), &*run.errors),
        ("1234578", "7 games kept, 1 duplicate dropped\n")
    );
    assert_eq!(rounds(&fs::read_to_string(&path).unwrap()), "6");
    assert_eq!(rounds(&pgn("dedup --by moves", &games)), "123458");
    for clash in ["dedup|--dropped|FILE|FILE", "dedup|--dropped|FILE|-o|FILE"] {
        assert_eq!(try_pgn(&clash.replace("FILE", path.to_str().unwrap()), &games).status, 2);
    }
    assert_eq!(rounds(&fs::read_to_string(&path).unwrap()), "6");
}

#[test]
fn split_by_count_loses_nothing_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let split =
        |games| try_pgn(&format!("split|--games|{games}|-o|{}", folder.path().display()), CLUB);
    assert_eq!(split(2).status, 0);
    let again = split(1);
    assert!(again.status == 2 && again.errors.contains("exists already"));
    assert_eq!(names(folder.path()), ["00001.pgn", "00002.pgn", "00003.pgn"]);
    let read = |name: &String| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(names(folder.path()).iter().map(read).collect::<String>(), CLUB);
}

#[test]
fn a_tag_cannot_steer_split_or_merge_two_files() {
    let long = "я".repeat(300);
    let values =
        ["../../up", "/abs/path", "C:\\\\x", "..", "NUL", "-rf", "a b", "a/b", "A B", "a b", &long];
    let games = values.map(|value| format!("[Event \"{value}\"]\n\n*\n\n")).concat();
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("in").join("here");
    pgn(&format!("split|--by|Event|-o|{}", folder.display()), &games);
    let cut = "я".repeat(50);
    let stems = ["A_B~9", "C_x", "_NUL", "a_b", "a_b~8", "abs_path", "rf", "unknown", "up", &cut];
    assert_eq!(names(&folder), stems.map(|stem| format!("{stem}.pgn")));
    assert_eq!(names(outer.path()), ["in"]);
    assert_eq!(fs::read_to_string(folder.join("a_b.pgn")).unwrap().matches("[Event").count(), 2);
}

#[test]
fn split_compresses_on_request() {
    let folder = tempfile::tempdir().unwrap();
    for format in ["zst", "gz"] {
        pgn(&format!("split|--by|event|--compress|{format}|-o|{}", folder.path().display()), CLUB);
        let part = folder.path().join(format!("Club_Open.pgn.{format}"));
        assert!(fs::read_to_string(&part).is_err());
        assert_eq!(rounds(&pgn(&format!("filter|{}", part.display()), "")), "12");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_no_draft() {
    use std::{os::unix::process::ExitStatusExt, process::Stdio};

    for command in [&["fmt", "-o", "out.pgn"][..], &["split", "--games", "1"]] {
        let folder = tempfile::tempdir().unwrap();
        let mut program = Command::new(env!("CARGO_BIN_EXE_tabiya"));
        program.arg("pgn").args(command).current_dir(&folder).stdin(Stdio::piped());
        let mut child = program.spawn().unwrap();
        // More than a pipe holds, so the program is at work by the time that this returns.
        let mut input = child.stdin.take().unwrap();
        input.write_all(CLUB.repeat(200).as_bytes()).unwrap();
        let entries = || std::fs::read_dir(&folder).unwrap().count();
        assert_eq!(entries(), 1);
        Command::new("sh").args(["-c", "kill $0", &child.id().to_string()]).status().unwrap();
        assert_eq!((child.wait().unwrap().signal(), entries()), (Some(15), 0));
    }
}
