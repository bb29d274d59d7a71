//! `tabiya pgn check` and `tabiya pgn fmt`, as a user runs them.

use std::{
    fs::{self, File},
    process::{Command, Stdio},
};

use tempfile::TempDir;

const GOOD: &str = "1. e4 {[%clk 0:05:00] fine} e5 *\n\n";
const BAD: &str = "[White \"Ada\u{202e}\"]\n[Black \"Tobin\"]\n\n1. e4 e5 2. Bb6 *\n\n";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Folder {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        Folder(folder)
    }

    /// Standard input is the file `in.pgn`.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(crate::TABIYA);
        command.current_dir(&self.0).arg("pgn").args(arguments.split(' '));
        command.stdin(File::open(self.0.path().join("in.pgn")).unwrap());
        command
    }

    fn run(&self, arguments: &str) -> (i32, String, String) {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        (output.status.code().unwrap(), stdout, stderr)
    }
}

#[test]
fn check_counts_and_reports() {
    let folder = Folder::with(&[
        ("in.pgn", GOOD.as_bytes()),
        ("bad.pgn", [GOOD, BAD, GOOD].concat().as_bytes()),
    ]);
    assert_eq!(folder.run("check"), (0, "1 valid games, 2 plies, 0 invalid\n".into(), "".into()));
    let error =
        "bad.pgn:6:13: game 2 (Ada\\u{202e} - Tobin): move 2. Bb6: no such bishop can move to b6\n";
    assert_eq!(
        folder.run("check - bad.pgn"),
        (1, "3 valid games, 6 plies, 1 invalid\n".into(), error.into())
    );
}

#[test]
fn warnings_fail_only_a_strict_check() {
    let folder = Folder::with(&[("in.pgn", b"1. e4 (1. e5) *")]);
    let (status, _, stderr) = folder.run("check");
    assert!(
        status == 0 && stderr.starts_with("<stdin>:1:11: warning: game 1: move 1. e5"),
        "{stderr}"
    );
    let (status, stdout, stderr) = folder.run("check --strict");
    assert!(
        status == 1 && stdout.starts_with("1 valid") && stderr.contains("the Event tag is missing")
    );
    assert_eq!(folder.run("fmt -o tidy.pgn").0, 0);
    assert_eq!(folder.run("check --strict tidy.pgn"), (0, stdout, "".into()));
}

#[test]
fn a_bad_file_is_reported_and_the_others_are_read() {
    let files = [
        ("in.pgn", GOOD.as_bytes()),
        ("a.pdf", b"%PDF-1.4"),
        ("b.txt", b"Dear all"),
        ("c", b""),
        ("d.gz", b"\x1f\x8b\x08"),
    ];
    let (status, stdout, stderr) = Folder::with(&files).run("check a.pdf b.txt c d.gz in.pgn");
    assert_eq!((status, &*stdout), (1, "1 valid games, 2 plies, 0 invalid\n"));
    let causes = [
        "a.pdf: this is a PDF",
        "b.txt: no game found",
        "c: no game found",
        "d.gz: the gzip archive is cut off",
    ];
    assert_eq!(stderr.lines().count(), causes.len());
    assert!(stderr.lines().zip(causes).all(|(line, cause)| line.starts_with(cause)), "{stderr}");
}

#[test]
fn usage_and_file_errors_exit_with_2_and_destroy_nothing() {
    let folder = Folder::with(&[("in.pgn", GOOD.as_bytes())]);
    for (arguments, cause) in [
        ("check in.pgn missing.pgn", "missing.pgn"),
        ("check -j 0", "--jobs"),
        ("check --encoding klingon", "expected a known encoding"),
        ("fmt in.pgn -o in.pgn", "also an input"),
        ("fmt -o in.pgn", "also an input"),
        ("fmt missing.pgn -o in.pgn", "missing.pgn"),
        ("fmt -o out.xz", "can be written"),
    ] {
        let (status, stdout, stderr) = folder.run(arguments);
        assert!(
            status == 2 && stdout.is_empty() && stderr.contains(cause),
            "{arguments}: {stderr}"
        );
    }
    assert_eq!(fs::read_to_string(folder.0.path().join("in.pgn")).unwrap(), GOOD);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
fn a_guess_is_reported_once() {
    let folder = Folder::with(&[("in.pgn", &b"[White \"M\xfcller\"]\n1. e4 *\n".repeat(9000))]);
    let (status, stdout, stderr) = folder.run("fmt");
    assert_eq!((status, stdout.matches("Müller").count(), stderr.lines().count()), (0, 9000, 1));
    assert!(stderr.contains("windows-1252"));
    assert_eq!(folder.run("check --encoding latin1").2, "");
}

#[test]
fn fmt_gives_the_same_for_any_thread_count_and_processor() {
    let folder = Folder::with(&[("in.pgn", [GOOD, BAD].concat().repeat(4000).as_bytes())]);
    let alone = folder.run("fmt -j 1 --strip clocks");
    assert_eq!(alone.1.matches("1. e4 { fine } 1... e5 *").count(), 4000);
    assert!(folder.run("fmt -j 5 --strip clocks") == alone);
    let portable =
        folder.command("fmt --strip clocks").env("TABIYA_PORTABLE", "1").output().unwrap();
    assert!(portable.stdout == alone.1.as_bytes());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[("in.pgn", GOOD.repeat(20_000).as_bytes())]);
    let mut child =
        folder.command("fmt").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

fn sample(name: &str) -> Folder {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/cases/values");
    Folder::with(&[("in.pgn", &fs::read(format!("{folder}/{name}.pgn")).unwrap())])
}

#[test]
fn the_values_beside_the_moves_are_right() {
    let export = "export --format csv --per move --select";
    for (name, arguments, output, warning) in [
        ("eval-in-centipawns", &*format!("{export} san,eval"), "e4,0.31\nc5,-0.12", ""),
        ("mate-eval-with-m", &format!("{export} san,mate"), "f4,-1", ""),
        ("clock-wrapped", &format!("{export} san,clock"), "e4,5380.0\ne5,5285.0", ""),
        ("draw-offer", "fmt", "d5 { Draw offered. } 2. c4", ""),
        ("kingless-diagram", "fmt --add-opening", "Learn this pawn skeleton", ""),
        ("move-given-to-other-side", "check", "1 valid", "move number 5 comes too early"),
    ] {
        let (status, stdout, stderr) = sample(name).run(arguments);
        assert!(status == 0 && stdout.contains(output), "{name}: {stdout}");
        assert!(stderr.contains(warning) && stderr.is_empty() == warning.is_empty(), "{stderr}");
    }
}
