//! What keys and the mouse do.

use crossterm::event::KeyCode;
use tabiya::pgn::VariantTree;

use super::Screen;
use crate::cli::widgets::{Input, Page};

const PAGE_STEP: isize = 8;

impl Screen<'_> {
    pub(super) fn respond_to(&mut self, input: Input) {
        if input.is_quit() {
            return self.command("quit");
        }
        // Whoever starts to type the next move should not lose its first letter.
        let is_typing = matches!(input, Input::Key(KeyCode::Char(it)) if it.is_alphanumeric());
        if Page::takes(&mut self.page, input) && !is_typing {
            return;
        }
        if let Some(command) = input.clicked(&self.buttons).or_else(|| self.shortcut(input)) {
            return self.command(command);
        }
        if !self.board.is_promoting() && self.look_back(input) {
            return;
        }
        match input {
            Input::Key(KeyCode::PageUp) => self.moves.scroll(-PAGE_STEP),
            Input::Key(KeyCode::PageDown) => self.moves.scroll(PAGE_STEP),
            Input::Wheel(_, down) => self.moves.scroll(down),
            _ if self.board.is_promoting() => self.use_board(input),
            Input::Key(KeyCode::Enter) if !self.prompt.is_empty() => {
                let line = self.prompt.take();
                self.command(&line);
            }
            Input::Key(KeyCode::Esc) if self.session.resignation_question().is_some() => {
                self.prompt.take();
                self.command("no");
            }
            Input::Key(KeyCode::Esc) => {
                self.board.reset();
                self.prompt.take();
                self.messages.clear();
            }
            _ if self.prompt.handle(input) => self.board.shows_cursor = false,
            _ => self.use_board(input),
        }
    }

    /// Steps through the game if `input` asks for that, and says whether it does.
    fn look_back(&mut self, input: Input) -> bool {
        let is_looking_back = self.session.looks_back_to.is_some();
        // The arrows point at squares while there is a move to make.
        let arrows_step = is_looking_back || self.session.game().outcome().is_some();
        if let Some(clicked) = input.clicked(&self.moves.places) {
            let ply =
                VariantTree::from(self.session.game()).mainline().position(|it| it == clicked);
            self.act(|session| session.look_at(ply.map_or(0, |ply| ply + 1)));
            return true;
        }
        let plies = match input {
            Input::Wheel(point, down) if self.board.covers(point) => down,
            _ if !self.prompt.is_empty() => return false,
            Input::Key(KeyCode::Char('<' | ',')) => -1,
            Input::Key(KeyCode::Char('>' | '.')) => 1,
            Input::Key(KeyCode::Left) if arrows_step => -1,
            Input::Key(KeyCode::Right) if arrows_step => 1,
            Input::Key(KeyCode::Home) => isize::MIN,
            Input::Key(KeyCode::End) => isize::MAX,
            Input::Key(KeyCode::Esc) if is_looking_back => isize::MAX,
            _ => return false,
        };
        self.act(|session| session.step(plies));
        true
    }

    /// The command that a key stands for.
    fn shortcut(&self, input: Input) -> Option<&'static str> {
        let is_over = self.session.game().outcome().is_some();
        Some(match input {
            Input::Control('z') => "undo",
            Input::Control('y') => "redo",
            Input::Control('t') => "hint",
            Input::Control('f') => "flip",
            Input::Control('p') => "pause",
            // A slip of the finger must not abandon a game.
            Input::Control('n') if is_over => "new",
            Input::Control('g') if is_over => "rematch",
            Input::Control('r') => "review",
            Input::Control('o') => "view",
            Input::Key(KeyCode::F(1)) => "help",
            Input::Key(KeyCode::Char('?')) if self.prompt.is_empty() => "help",
            _ => return None,
        })
    }

    fn use_board(&mut self, input: Input) {
        let selected = self.board.selected;
        let response = self.board.handle(input, &self.session.shown().0);
        if let Ok(Some(mv)) = response {
            self.act(|session| session.move_piece(mv));
        } else if self.board.selected != selected || response.is_err() {
            self.messages.clear();
            let turn = self.session.require_humans_turn().inspect_err(|_| self.board.reset());
            if let Err(refusal) = turn.and(response) {
                self.messages.warn(&refusal);
            }
        }
    }

    fn command(&mut self, line: &str) {
        self.act(|session| session.enter(line));
    }
}
