//! A home directory to play in, with the real program or with a session.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, ChildStdout, Command, Stdio},
};

use tempfile::TempDir;

pub const FOOLS_MATE: &str = "f3\ne5\ng4\nQh4\n";
/// Brings the starting position about once more.
pub const SHUFFLE: &str = "Nf3\nNf6\nNg1\nNg8\n";
pub const PROMOTION: &str = "8/4P3/8/8/8/8/k6p/4K3 w - - 0 1";

pub struct Home(TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Home {
        Home(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// The default save.
    pub fn save(&self) -> String {
        self.read("tabiya/game.pgn")
    }

    /// The games in the default save's archive.
    pub fn archive(&self) -> Vec<String> {
        self.games_in("tabiya/game-archive")
    }

    pub fn games_in(&self, folder: &str) -> Vec<String> {
        let files = fs::read_dir(self.path(folder)).into_iter().flatten();
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
    }

    pub fn play(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        let mut child = self.spawn(arguments);
        // A program that refuses to start reads nothing.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Starts the program, and waits for its first prompt.
    pub fn converse(&self, arguments: &[&str]) -> Conversation {
        let mut child = self.spawn(arguments);
        let out = BufReader::new(child.stdout.take().unwrap());
        let mut conversation = Conversation { child, out };
        conversation.until_prompt();
        conversation
    }

    fn spawn(&self, arguments: &[&str]) -> Child {
        let home = self.0.path();
        let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
        command.arg("play").args(arguments).current_dir(home);
        command.envs(["HOME", "XDG_DATA_HOME", "APPDATA"].map(|name| (name, home)));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }
}

impl Run {
    #[track_caller]
    pub fn says(&self, text: &str) -> &Run {
        assert_eq!(self.code, Some(0), "{}", self.err);
        assert!(self.out.contains(text), "no {text:?} in:\n{}", self.out);
        self
    }

    #[track_caller]
    pub fn fails(&self, code: i32, text: &str) -> &Run {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        assert!(self.err.contains(text), "no {text:?} in:\n{}", self.err);
        self
    }
}

/// A running program. Dropping it is a `kill -9`.
pub struct Conversation {
    pub child: Child,
    out: BufReader<ChildStdout>,
}

impl Conversation {
    pub fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn enter(&mut self, line: &str) -> String {
        self.send(line);
        self.until_prompt()
    }

    pub fn until_prompt(&mut self) -> String {
        let mut text = Vec::new();
        self.out.read_until(b'>', &mut text).unwrap();
        String::from_utf8(text).unwrap()
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
