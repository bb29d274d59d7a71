//! The real binary at the other end of two pipes.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

pub const TABIYA: &str = env!("CARGO_BIN_EXE_tabiya");
pub const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
pub const CHECKMATE: &str = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1";
pub const STALEMATE: &str = "k7/2Q5/8/8/8/8/8/K7 b - - 0 1";
/// Turns a hang into a failure. No test relies on anything being quick.
const WATCHDOG: Duration = Duration::from_secs(120);

pub struct Session {
    child: Child,
    lines: Receiver<String>,
}

impl Session {
    pub fn start() -> Session {
        Session::of(&mut Command::new(TABIYA))
    }

    pub fn of(command: &mut Command) -> Session {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Session { child, lines }
    }

    pub fn send(&mut self, commands: impl AsRef<[u8]>) -> &mut Session {
        let input = self.child.stdin.as_mut().unwrap();
        input.write_all(&[commands.as_ref(), b"\n"].concat()).unwrap();
        self
    }

    fn next_line(&self) -> Option<String> {
        let line = self.lines.recv_timeout(WATCHDOG);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the engine hangs");
        line.ok()
    }

    /// The lines up to and including the first that starts with `start`.
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(start)) {
            lines.push(self.next_line().unwrap_or_else(|| panic!("no {start} in {lines:#?}")));
        }
        lines
    }

    /// The remaining lines, of an engine that must exit by itself and with success.
    pub fn rest(&mut self) -> Vec<String> {
        let lines = std::iter::from_fn(|| self.next_line()).collect();
        assert!(self.child.wait().unwrap().success(), "{lines:#?}");
        lines
    }

    /// Closes the input, and returns the remaining lines.
    pub fn finish(&mut self) -> Vec<String> {
        self.child.stdin = None;
        self.rest()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// All that the engine says to piped commands.
pub fn talk(commands: impl AsRef<[u8]>) -> Vec<String> {
    Session::start().send(commands).finish()
}

/// The words that follow `keyword` in `line`.
pub fn after<'a>(line: &'a str, keyword: &str) -> Vec<&'a str> {
    line.split(' ').skip_while(|&word| word != keyword).skip(1).collect()
}

/// The move of each `bestmove`, which must follow a line with a score.
pub fn best_moves(lines: &[String]) -> Vec<&str> {
    let searches = lines.split_inclusive(|line| line.starts_with("bestmove"));
    searches
        .filter_map(|search| {
            let mv = *after(search.last()?, "bestmove").first()?;
            assert!(search.iter().any(|line| line.contains(" score ")), "{search:#?}");
            Some(mv)
        })
        .collect()
}

pub fn notes(lines: &[String]) -> Vec<&str> {
    lines.iter().filter_map(|line| line.strip_prefix("info string ")).collect()
}
