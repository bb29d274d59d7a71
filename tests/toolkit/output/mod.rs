//! The rules that every output follows, as a user meets them in a shell.
//!
//! Every link and pipe here is made in a temporary folder.

mod extensions;
mod files;
mod split;
mod streams;
mod warnings;

use std::{fs, path::PathBuf, process::Command};

use tempfile::TempDir;

const GAME: &str = "[White \"Ada\"]\n[Black \"Tobin\"]\n\n1. e4 e5 *\n\n";
/// Each `tabiya pgn` command that writes one output.
const WRITERS: [&str; 12] = [
    "check",
    "fmt",
    "filter",
    "filter --count",
    "export",
    "dedup",
    "stats",
    "tree",
    "list",
    "merge",
    "book",
    "review --depth 1 -j 1",
];

/// A folder that starts with [`GAME`] in `in.pgn`.
struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    errors: String,
}

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        folder.write("in.pgn", GAME);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self, inner: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(inner)).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs a shell script, in which `pgn` is `tabiya pgn`.
    fn run(&self, script: &str) -> Run {
        let output = Command::new("sh")
            .args(["-c", &format!("pgn() {{ \"$TABIYA\" pgn \"$@\"; }}; {script}")])
            .env("TABIYA", env!("CARGO_BIN_EXE_tabiya"))
            .current_dir(&self.0)
            .output()
            .unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let [out, errors] = [output.stdout, output.stderr].map(text);
        Run { status: output.status.code().unwrap(), out, errors }
    }

    fn succeed(&self, script: &str) -> String {
        let run = self.run(script);
        assert_eq!(run.status, 0, "{script}: {run:?}");
        run.out
    }

    fn assert_refuses(&self, script: &str, cause: &str) {
        let run = self.run(script);
        assert!(run.status == 2 && run.errors.contains(cause), "{script}: {run:?}");
    }
}
