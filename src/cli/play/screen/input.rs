//! What keys and the mouse do.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::{Screen, Target};
use crate::{Color, Role, Square, cli::play::wording};

/// Room for any file name.
const LONGEST_LINE: usize = 4096;
const PAGE_STEP: isize = 8;

impl Screen<'_> {
    /// Takes a key press or a mouse event.
    pub(crate) fn handle(&mut self, event: &Event) {
        match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Mouse(mouse) => self.point(mouse),
            _ => {}
        }
    }

    fn press(&mut self, key: KeyEvent) {
        // AltGr arrives as Ctrl and Alt on Windows, and makes ordinary characters.
        let is_control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        match key.code {
            KeyCode::Char('c' | 'd' | 'q') if is_control => self.command("quit"),
            KeyCode::PageUp => self.scroll(-PAGE_STEP),
            KeyCode::PageDown => self.scroll(PAGE_STEP),
            code if self.page.is_some() => self.press_on_page(code),
            KeyCode::Char(letter) if is_control => self.press_with_control(letter),
            code if self.session.promotion().is_some() => self.press_in_chooser(code),
            code => self.press_on_board(code),
        }
    }

    fn press_on_page(&mut self, code: KeyCode) {
        match code {
            KeyCode::Up => self.scroll(-1),
            KeyCode::Down => self.scroll(1),
            _ => self.page = None,
        }
        // Whoever starts to type the next move should not lose its first letter.
        if matches!(code, KeyCode::Char(letter) if letter.is_alphanumeric()) {
            self.press_on_board(code);
        }
    }

    fn press_with_control(&mut self, letter: char) {
        match letter {
            'z' => self.command("undo"),
            'y' => self.command("redo"),
            't' => self.command("hint"),
            'f' => self.command("flip"),
            'p' => self.command("pause"),
            // A slip of the finger must not abandon a game.
            'n' if self.session.game().outcome().is_some() => self.command("new"),
            'u' | 'w' => self.typed.clear(),
            // What some terminals send for Backspace, and for a pasted line end.
            'h' => self.press_on_board(KeyCode::Backspace),
            'j' => self.press(KeyCode::Enter.into()),
            _ => {}
        }
    }

    fn press_in_chooser(&mut self, code: KeyCode) {
        let count = Role::PROMOTIONS.len();
        match code {
            KeyCode::Left | KeyCode::Up => self.choice = (self.choice + count - 1) % count,
            KeyCode::Right | KeyCode::Down | KeyCode::Tab => {
                self.choice = (self.choice + 1) % count
            }
            KeyCode::Enter | KeyCode::Char(' ') => {
                self.promote(Some(Role::PROMOTIONS[self.choice]))
            }
            KeyCode::Esc | KeyCode::Backspace => self.promote(None),
            KeyCode::Char(letter) => {
                let mut roles = Role::PROMOTIONS.into_iter();
                if let Some(role) = roles.find(|role| role.char().eq_ignore_ascii_case(&letter)) {
                    self.promote(Some(role));
                }
            }
            _ => {}
        }
    }

    fn press_on_board(&mut self, code: KeyCode) {
        match code {
            KeyCode::Left => self.move_cursor(-1, 0),
            KeyCode::Right => self.move_cursor(1, 0),
            KeyCode::Up => self.move_cursor(0, 1),
            KeyCode::Down => self.move_cursor(0, -1),
            KeyCode::Enter | KeyCode::Char(' ') if self.typed.is_empty() => {
                if self.shows_cursor {
                    self.touch(self.cursor());
                }
                self.shows_cursor = true;
            }
            KeyCode::Enter => self.submit(),
            KeyCode::F(1) => self.command("help"),
            KeyCode::Char('?') if self.typed.is_empty() => self.command("help"),
            KeyCode::Char(letter) if !letter.is_control() && self.typed.len() < LONGEST_LINE => {
                self.typed.push(letter);
                self.shows_cursor = false;
            }
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Esc => {
                (self.selected, self.hint) = (None, None);
                self.typed.clear();
                self.messages.clear();
            }
            _ => {}
        }
    }

    fn submit(&mut self) {
        let line = std::mem::take(&mut self.typed);
        self.command(&line);
    }

    fn point(&mut self, mouse: MouseEvent) {
        let place = (mouse.column, mouse.row).into();
        let target = self.targets.iter().rfind(|(area, _)| area.contains(place));
        match (mouse.kind, target.map(|&(_, target)| target)) {
            (MouseEventKind::ScrollUp, _) => self.scroll(-1),
            (MouseEventKind::ScrollDown, _) => self.scroll(1),
            (MouseEventKind::Down(_), _) if self.page.is_some() => self.page = None,
            (MouseEventKind::Down(MouseButton::Left), Some(Target::Promotion(role))) => {
                self.promote(Some(role));
            }
            (MouseEventKind::Down(MouseButton::Left), Some(Target::Command(command))) => {
                self.command(command);
            }
            (MouseEventKind::Down(_), _) if self.session.promotion().is_some() => {
                self.promote(None)
            }
            (MouseEventKind::Down(MouseButton::Left), Some(Target::Square(square))) => {
                self.set_cursor(square, false);
                self.touch(square);
            }
            (MouseEventKind::Down(_), _) => self.selected = None,
            (MouseEventKind::Drag(MouseButton::Left), Some(Target::Square(square)))
                if self.selected.is_some() =>
            {
                self.set_cursor(square, Some(square) != self.selected);
            }
            (MouseEventKind::Up(MouseButton::Left), target) => {
                self.shows_cursor = false;
                if let (Some(from), Some(Target::Square(to))) = (self.selected, target)
                    && from != to
                {
                    self.move_piece(from, to);
                }
            }
            _ => {}
        }
    }

    /// Picks up the piece on `square`, or puts the selected one there.
    fn touch(&mut self, square: Square) {
        self.messages.clear();
        if let Err(refusal) = self.session.require_humans_turn() {
            return self.say(&refusal, true);
        }
        let position = *self.session.game().position();
        let owner = position.board().piece_at(square).map(|piece| piece.color);
        let is_own = owner == Some(position.turn());
        match self.selected {
            Some(from) if from == square => self.selected = None,
            // A king castles by going to its own rook.
            Some(from) if !is_own || self.destinations().contains(square) => {
                self.move_piece(from, square);
            }
            _ => {
                self.selected = is_own.then_some(square);
                if owner.is_some() && self.destinations().is_empty() {
                    self.say(&wording::legal_moves(&position, Some(square)), true);
                }
            }
        }
    }

    fn move_piece(&mut self, from: Square, to: Square) {
        self.selected = None;
        self.act(|session| session.move_piece(from, to, None));
    }

    fn promote(&mut self, role: Option<Role>) {
        self.act(|session| session.promote(role));
    }

    fn command(&mut self, line: &str) {
        self.act(|session| session.enter(line));
    }

    /// Moves the cursor right and up as the player sees the board.
    fn move_cursor(&mut self, right: i8, up: i8) {
        let sign = if self.bottom() == Color::White { 1 } else { -1 };
        let cursor = self.cursor();
        self.set_cursor(cursor.offset(sign * right, sign * up).unwrap_or(cursor), true);
    }

    fn scroll(&mut self, down: isize) {
        match &mut self.page {
            Some(page) => page.top = page.top.saturating_add_signed(down),
            None => self.scrollback = self.scrollback.saturating_add_signed(-down),
        }
    }
}
