//! A line that is being typed.

use std::{env, path::PathBuf};

use crossterm::event::KeyCode;
use ratatui::{Frame, layout::Rect, style::Style, widgets::Paragraph};
use tabiya::text::{printable, steers};
use tui_input::InputRequest::*;

use super::Input;

#[derive(Debug, Default)]
pub(crate) struct Prompt(tui_input::Input);

impl Prompt {
    /// Room for any file name. Nothing more can be typed.
    pub(crate) const LONGEST_BYTES: usize = 4096;

    /// A prompt that starts with `text`.
    pub(crate) fn with(text: &str) -> Prompt {
        Prompt(printable(text).into_owned().into())
    }

    pub(crate) fn text(&self) -> &str {
        self.0.value()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.text().is_empty()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.text().len() >= Prompt::LONGEST_BYTES
    }

    /// Hands over the line, and leaves the prompt empty.
    pub(crate) fn take(&mut self) -> String {
        self.0.value_and_reset()
    }

    /// Types or edits, and says whether `input` does either.
    ///
    /// An empty prompt takes only characters other than Space, and leaves all else to its owner.
    pub(crate) fn handle(&mut self, input: Input) -> bool {
        let request = match input {
            Input::Key(KeyCode::Char(letter)) if steers(letter) || self.is_full() => return true,
            Input::Key(KeyCode::Char(letter)) if letter != ' ' || !self.is_empty() => {
                InsertChar(letter)
            }
            _ if self.is_empty() => return false,
            Input::Key(KeyCode::Left) => GoToPrevChar,
            Input::Key(KeyCode::Right) => GoToNextChar,
            Input::Key(KeyCode::Home) | Input::Control('a') => GoToStart,
            Input::Key(KeyCode::End) | Input::Control('e') => GoToEnd,
            Input::Key(KeyCode::Backspace) => DeletePrevChar,
            Input::Key(KeyCode::Delete) => DeleteNextChar,
            Input::Control('u') => DeleteFromStart,
            Input::Control('w') => DeletePrevWord,
            _ => return false,
        };
        self.0.handle(request);
        true
    }

    /// Draws `label` and as much of the line as fits in one row, and puts the cursor there.
    pub(crate) fn draw(&self, frame: &mut Frame<'_>, area: Rect, label: &str) {
        if area.intersection(frame.area()).is_empty() {
            return;
        }
        let (x, y) = frame.buffer_mut().set_stringn(
            area.x,
            area.y,
            label,
            area.width.into(),
            Style::new().bold(),
        );
        let line = Rect { x, width: area.right() - x, ..area };
        let hidden = self.0.visual_scroll(line.width.saturating_sub(1).into());
        frame.render_widget(Paragraph::new(self.text()).scroll((0, hidden as u16)), line);
        frame.set_cursor_position((x + self.0.visual_cursor().saturating_sub(hidden) as u16, y));
    }
}

/// A file name as people type it at a shell: perhaps in quotes, perhaps under `~`.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let text = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text);
    let at_home = text
        .strip_prefix('~')
        .and_then(|rest| rest.strip_prefix(std::path::is_separator))
        .and_then(|rest| Some(env::home_dir()?.join(rest)));
    at_home.unwrap_or_else(|| text.into())
}
