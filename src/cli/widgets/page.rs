//! A page of text in place of the board.

use crossterm::event::KeyCode;
use ratatui::{Frame, layout::Rect, style::Style, text::Line, widgets::Paragraph};
use tabiya::text::printable_lines;

use super::{Input, layout::wrap};

/// Text on the whole screen, with no frame, so that it can be copied.
#[derive(Debug)]
pub(crate) struct Page {
    text: String,
    /// The first line shown.
    top: usize,
    height: u16,
}

impl Page {
    pub(crate) fn new(text: &str) -> Page {
        Page { text: printable_lines(text), top: 0, height: 1 }
    }

    /// Scrolls the page if one is open, and says whether one was. Any other key or a click closes it.
    pub(crate) fn takes(open: &mut Option<Page>, input: Input) -> bool {
        let Some(page) = open else { return false };
        let mut scroll = |down| page.top = page.top.saturating_add_signed(down);
        match input {
            Input::Key(KeyCode::Up) => scroll(-1),
            Input::Key(KeyCode::Down) => scroll(1),
            Input::Key(KeyCode::PageUp) => scroll(-(page.height as isize)),
            Input::Key(KeyCode::PageDown) => scroll(page.height as isize),
            Input::Wheel(_, down) => scroll(down),
            _ if input.follows_click() => {}
            _ => *open = None,
        }
        true
    }

    pub(crate) fn draw(&mut self, frame: &mut Frame<'_>) {
        let area = frame.area();
        self.height = area.height.saturating_sub(2);
        let lines = wrap(&self.text, area.width);
        let hidden = lines.len().saturating_sub(self.height.into());
        self.top = self.top.min(hidden);
        let shown: Vec<Line<'_>> = lines.into_iter().skip(self.top).map(Line::from).collect();
        frame.render_widget(Paragraph::new(shown), Rect { height: self.height, ..area });
        let scrolling = if hidden > 0 { "Arrows scroll. " } else { "" };
        let footer = format!(" {scrolling}Esc returns. ");
        if let Some(row) = area.rows().next_back() {
            frame.buffer_mut().set_string(row.x, row.y, footer, Style::new().reversed());
        }
    }
}
