//! The game in real time, on a terminal.

use std::{
    collections::VecDeque,
    io::{self, Write},
    time::{Duration, Instant},
};

use crossterm::{
    cursor,
    event::{self, KeyCode, KeyEvent, KeyModifiers},
    execute, queue,
    style::{Color, Print, Stylize},
    terminal::{self, ClearType},
};
use tabiya::{File, Rank, Square};

use crate::{
    autopilot,
    game::{Game, body, place},
    model::Heading,
};

/// A game with its keyboard.
pub struct Session {
    pub game: Game,
    pub auto: bool,
    pub paused: bool,
    /// Keys typed faster than the snake moves take effect one a step.
    turns: VecDeque<Heading>,
}

impl Session {
    /// A person's game waits for the first key.
    pub fn new(game: Game, auto: bool) -> Session {
        Session { game, auto, paused: !auto, turns: VecDeque::new() }
    }

    /// Returns whether to go on.
    pub fn press(&mut self, key: KeyEvent) -> bool {
        let heading = match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => return false,
            KeyCode::Esc | KeyCode::Char('q' | 'Q') => return false,
            KeyCode::Char(' ' | 'p' | 'P') => {
                self.paused = !self.paused;
                return true;
            }
            KeyCode::Left | KeyCode::Char('a' | 'A') => Heading::Left,
            KeyCode::Right | KeyCode::Char('d' | 'D') => Heading::Right,
            KeyCode::Up | KeyCode::Char('w' | 'W') => Heading::Up,
            KeyCode::Down | KeyCode::Char('s' | 'S') => Heading::Down,
            _ => return true,
        };
        self.paused = false;
        let previous = self.turns.back().copied().unwrap_or(self.game.snake.direction());
        if heading != previous && self.turns.len() < 2 {
            self.turns.push_back(heading);
        }
        true
    }

    pub fn tick(&mut self) {
        match (self.paused, self.auto) {
            (true, _) => {}
            (false, true) => autopilot::step(&mut self.game),
            (false, false) => self.game.step(self.turns.pop_front()),
        }
    }

    fn cell(&self, square: Square, marked: bool) -> String {
        let snake = &self.game.snake;
        // The marks carry the picture where there is no colour.
        let (mark, ink, paper) = if place(snake.head().element).contains(square) {
            (" oo ", 231, 22)
        } else if body(snake).contains(square) {
            (" [] ", 28, 34)
        } else if place(self.game.food.element).contains(square) {
            (" () ", 231, 160)
        } else if square.is_light() {
            (" .  ", 223, 223)
        } else {
            (" .  ", 180, 180)
        };
        let mark = if marked { mark } else { "    " };
        mark.with(Color::AnsiValue(ink)).on(Color::AnsiValue(paper)).to_string()
    }

    fn draw(&self, out: &mut impl Write) -> io::Result<()> {
        let mut lines =
            vec![File::ALL.iter().fold("  ".to_owned(), |line, file| line + &format!(" {file}  "))];
        for rank in Rank::ALL.into_iter().rev() {
            let row =
                |marked| File::ALL.map(|file| self.cell(Square::new(file, rank), marked)).concat();
            // Two rows of four columns look square.
            lines.extend([format!("{rank} {}", row(true)), format!("  {}", row(false))]);
        }
        let waits = self.paused && self.game.ending.is_none();
        lines.push(String::new());
        lines.push(self.game.summary() + if waits { "   Paused: steer to go on" } else { "" });
        lines.push("Arrows or WASD steer, Space pauses, Q quits".to_owned());
        for (row, line) in (0..).zip(lines) {
            queue!(
                out,
                cursor::MoveTo(0, row),
                Print(line),
                terminal::Clear(ClearType::UntilNewLine)
            )?;
        }
        out.flush()
    }

    /// Plays until the player quits, or the autopilot's game is over.
    pub fn run(&mut self) -> io::Result<()> {
        let _screen = Screen::enter()?;
        let mut out = io::BufWriter::new(io::stdout());
        let pace = Duration::from_millis(if self.auto { 40 } else { 260 });
        let mut next_step = Instant::now() + pace;
        while !(self.auto && self.game.ending.is_some()) {
            self.draw(&mut out)?;
            let wait = next_step.saturating_duration_since(Instant::now());
            if wait.is_zero() || !event::poll(wait)? {
                self.tick();
                next_step = Instant::now() + pace;
            } else if event::read()?.as_key_press_event().is_some_and(|key| !self.press(key)) {
                break;
            }
        }
        Ok(())
    }
}

/// Restores the terminal when dropped, so also after an error or a panic.
struct Screen;

impl Screen {
    fn enter() -> io::Result<Screen> {
        terminal::enable_raw_mode()?;
        let screen = Screen;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
