//! A line that is being typed.

use std::{env, path::PathBuf};

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Input;
use crate::text::{printable, steers};

#[derive(Debug, Default)]
pub(in crate::cli) struct Prompt {
    text: String,
    /// The byte before which typing goes in.
    caret: usize,
}

impl Prompt {
    /// Room for any file name. Nothing more can be typed.
    pub(in crate::cli) const LONGEST_BYTES: usize = 4096;

    /// A prompt that starts with `text`.
    pub(in crate::cli) fn with(text: &str) -> Prompt {
        let text = printable(text).into_owned();
        Prompt { caret: text.len(), text }
    }

    pub(in crate::cli) fn text(&self) -> &str {
        &self.text
    }

    pub(in crate::cli) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub(in crate::cli) fn is_full(&self) -> bool {
        self.text.len() >= Prompt::LONGEST_BYTES
    }

    /// Hands over the line, and leaves the prompt empty.
    pub(in crate::cli) fn take(&mut self) -> String {
        std::mem::take(self).text
    }

    /// Types or edits, and says whether `input` does either.
    ///
    /// An empty prompt takes only characters other than Space, and leaves all else to its owner.
    pub(in crate::cli) fn handle(&mut self, input: Input) -> bool {
        let before = self.text.floor_char_boundary(self.caret.saturating_sub(1));
        let after = self.text.ceil_char_boundary(self.caret + 1);
        match input {
            Input::Key(KeyCode::Char(letter)) if letter != ' ' || !self.is_empty() => {
                if !steers(letter) && !self.is_full() {
                    self.text.insert(self.caret, letter);
                    self.caret += letter.len_utf8();
                }
            }
            _ if self.is_empty() => return false,
            Input::Key(KeyCode::Left) => self.caret = before,
            Input::Key(KeyCode::Right) => self.caret = after,
            Input::Key(KeyCode::Home) | Input::Control('a') => self.caret = 0,
            Input::Key(KeyCode::End) | Input::Control('e') => self.caret = self.text.len(),
            Input::Key(KeyCode::Backspace) => self.erase_back_to(before),
            Input::Key(KeyCode::Delete) => self.text.replace_range(self.caret..after, ""),
            Input::Control('u') => self.erase_back_to(0),
            Input::Control('w') => {
                let space = self.text[..self.caret].trim_end().rfind(' ');
                self.erase_back_to(space.map_or(0, |space| space + 1));
            }
            _ => return false,
        }
        true
    }

    fn erase_back_to(&mut self, start: usize) {
        self.text.replace_range(start..self.caret, "");
        self.caret = start;
    }

    /// Draws `label` and as much of the line as fits in one row, and puts the cursor there.
    pub(in crate::cli) fn draw(&self, frame: &mut Frame<'_>, area: Rect, label: &str) {
        let room = usize::from(area.width).saturating_sub(label.width() + 1);
        let mut used = 0;
        let hidden = self.text[..self.caret].char_indices().rev().find(|(_, character)| {
            used += character.width().unwrap_or(0);
            used > room
        });
        let start = hidden.map_or(0, |(at, character)| at + character.len_utf8());
        let column = label.width() + self.text[start..self.caret].width();
        let spans = [Span::styled(label, Style::new().bold()), Span::raw(&self.text[start..])];
        frame.render_widget(Line::from_iter(spans), area);
        frame.set_cursor_position((area.x + column as u16, area.y));
    }
}

/// A file name as people type it at a shell: perhaps in quotes, perhaps under `~`.
pub(in crate::cli) fn typed_path(text: &str) -> PathBuf {
    let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let text = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text);
    let at_home = text.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest)));
    at_home.unwrap_or_else(|| text.into())
}
