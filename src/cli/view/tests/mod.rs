//! The analysis board, on ratatui's test backend.

mod board;
mod files;
mod tools;

use std::{fs, path::PathBuf, thread, time::Duration};

use clap::Parser;
use tempfile::TempDir;

use super::{Arguments, Viewer};
use crate::cli::widgets::{
    Program,
    testing::{Window, look},
};

const ANNOTATED: &str = r#"[White "Ann"]
[Black "Bob"]
[WhiteElo "1850"]
[Result "1-0"]

1. e4 {[%clk 0:04:58] Best by test.} c5 {[%clk 0:04:41] [%eval 0.3]} (1... e5 2. Nf3 (2. f4 exf4) Nc6)
(1... e6) 2. Nf3!? d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6?! $14 1-0
"#;

#[derive(Parser)]
struct CommandLine {
    #[command(flatten)]
    arguments: Arguments,
}

struct Folder(TempDir);

impl Folder {
    /// A folder that holds `games.pgn`.
    fn with(games: impl AsRef<[u8]>) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        fs::write(folder.path("games.pgn"), games).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn view(&self, flags: &[&str]) -> Window<Viewer> {
        self.try_view(flags).unwrap()
    }

    fn try_view(&self, flags: &[&str]) -> Result<Window<Viewer>, String> {
        view(&[&[self.path("games.pgn").to_str().unwrap()], flags].concat(), true)
    }
}

fn view(arguments: &[&str], has_color: bool) -> Result<Window<Viewer>, String> {
    let arguments = CommandLine::parse_from(["view"].iter().chain(arguments)).arguments;
    let mut look = look(has_color);
    look.language = arguments.reading.language;
    let mut window = Window::new(arguments.viewer(look).map_err(|it| format!("{it:#}"))?);
    window.wait_until(|screen| !screen.contains("Reading:"));
    Ok(window)
}

impl Window<Viewer> {
    /// Lets the work in the background go on. The bound only keeps a failure from hanging.
    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&str) -> bool) {
        for _ in 0..12_000 {
            self.program.tick(Duration::ZERO);
            if is_done(&self.text()) {
                return;
            }
            thread::sleep(Duration::from_millis(10));
        }
        panic!("still waiting at:\n{}", self.text());
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) -> (u16, u16) {
        self.wait_until(|screen| screen.contains(text));
        self.shows(text)
    }

    fn keys(&mut self, letters: &str) {
        self.press(letters.chars().map(crossterm::event::KeyCode::Char));
    }

    /// The moves of the edited game, on one line.
    fn edited(&self) -> String {
        let game = self.program.unsaved().unwrap_or_default();
        let moves = game.split_once("\n\n").unwrap_or_default().1;
        moves.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
