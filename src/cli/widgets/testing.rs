//! A program on ratatui's test backend, with a user to press its keys.

use crossterm::event::KeyCode;
use ratatui::{Terminal, backend::TestBackend, buffer::Buffer, style::Color as Ink};
use tabiya::Square;

use super::{Input, Look, Program};

pub(crate) struct Window<P> {
    pub(crate) program: P,
    pub(crate) size: (u16, u16),
}

pub(crate) fn look(has_color: bool) -> Look {
    Look { has_color, ..Look::default() }
}

/// A square's top left corner at 80x24, with White at the bottom.
pub(crate) fn corner(square: Square) -> (u16, u16) {
    (2 + 6 * square.file().index() as u16, 21 - 3 * square.rank().index() as u16)
}

impl<P: Program> Window<P> {
    pub(crate) fn new(program: P) -> Window<P> {
        Window { program, size: (80, 24) }
    }

    pub(crate) fn frame(&mut self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal.draw(|frame| self.program.draw(frame)).unwrap().buffer.clone()
    }

    pub(crate) fn text(&mut self) -> String {
        let frame = self.frame();
        let rows = frame.content.chunks(self.size.0.into());
        rows.flat_map(|row| row.iter().map(|cell| cell.symbol()).chain(["\n"])).collect()
    }

    /// Where `text` stands on the screen.
    #[track_caller]
    pub(crate) fn shows(&mut self, text: &str) -> (u16, u16) {
        let screen = self.text();
        let column = |row: &str| Some(row[..row.find(text)?].chars().count() as u16);
        let place = screen.lines().zip(0..).find_map(|(row, y)| Some((column(row)?, y)));
        place.unwrap_or_else(|| panic!("no {text:?} in:\n{screen}"))
    }

    /// As on a terminal, a frame is drawn before each input.
    pub(crate) fn send(&mut self, input: Input) {
        self.frame();
        self.program.handle(input);
    }

    pub(crate) fn press(&mut self, keys: impl IntoIterator<Item = KeyCode>) {
        keys.into_iter().for_each(|key| self.send(Input::Key(key)));
    }

    pub(crate) fn control(&mut self, letter: char) {
        self.send(Input::Control(letter));
    }

    pub(crate) fn type_lines(&mut self, lines: &str) {
        for line in lines.lines() {
            line.chars().for_each(|letter| self.program.handle(Input::Key(KeyCode::Char(letter))));
            self.press([KeyCode::Enter]);
        }
    }

    pub(crate) fn click(&mut self, squares: &[Square]) {
        for &square in squares {
            self.send(Input::Click(corner(square).into()));
            self.send(Input::Release(corner(square).into()));
        }
    }

    #[track_caller]
    pub(crate) fn click_on(&mut self, text: &str) {
        let place = self.shows(text);
        self.send(Input::Click(place.into()));
    }

    /// The squares that have neither of the board's two plain colours.
    pub(crate) fn highlighted(&mut self) -> Vec<Square> {
        let (frame, plain) = (self.frame(), [Ink::Indexed(180), Ink::Indexed(137)]);
        let is_highlighted = |&square: &Square| !plain.contains(&frame[corner(square)].bg);
        Square::ALL.into_iter().filter(is_highlighted).collect()
    }
}
