//! What covers the board: the promotion chooser, and pages of text.

use ratatui::{
    Frame,
    layout::Rect,
    style::Style,
    text::Line,
    widgets::{Block, BorderType, Clear, Paragraph},
};

use super::{
    Screen, Target,
    board::{Highlight, Tile},
    layout::{Layout, wrap},
};
use crate::{Piece, Role};

const KEYS: &str = "\
Click a piece and then its square, or drag it there. Or use the keys:
  arrows, Enter    point at a square; pick a piece up or put it down
  Esc              drop the piece, or clear what you typed
  PgUp, PgDn       scroll the move list, as the mouse wheel does
  Ctrl (^) with    Z undo, Y redo, T hint, F flip, P pause, C quit";

/// Text on the whole screen, with no frame, so that it can be copied.
#[derive(Debug)]
pub(super) struct Page {
    text: String,
    /// The first line shown.
    pub(super) top: usize,
}

impl Page {
    pub(super) fn new(text: &str) -> Page {
        Page { text: text.to_owned(), top: 0 }
    }

    pub(super) fn help(commands: &str) -> Page {
        Page::new(&format!("{KEYS}\n\n{commands}"))
    }

    pub(super) fn draw(&mut self, frame: &mut Frame<'_>) {
        let area = frame.area();
        let lines = wrap(&self.text, area.width);
        let hidden = lines.len().saturating_sub(usize::from(area.height) - 2);
        self.top = self.top.min(hidden);
        let shown: Vec<Line<'_>> = lines.into_iter().skip(self.top).map(Line::from).collect();
        frame.render_widget(Paragraph::new(shown), Rect { height: area.height - 2, ..area });
        let scrolling = if hidden > 0 { "Arrows scroll. " } else { "" };
        let footer = format!(" {scrolling}Esc returns to the board. ");
        frame.buffer_mut().set_string(0, area.bottom() - 1, footer, Style::new().reversed());
    }
}

impl Screen<'_> {
    pub(super) fn draw_promotion_chooser(&mut self, frame: &mut Frame<'_>, layout: &Layout) {
        if self.session.promotion().is_none() {
            return;
        }
        let board = layout.board;
        let (width, height) = (board.width / 8, board.height / 8);
        let (left, top) = (board.x + 2 * width, board.y + (board.height - height - 1) / 2);
        let window = Rect::new(left - 2, top - 1, 4 * width + 4, height + 3);
        frame.render_widget(Clear, window);
        let border = Block::bordered().border_type(BorderType::Rounded);
        frame.render_widget(border.title(Line::from(" Promote to ").centered()), window);
        for (index, role) in Role::PROMOTIONS.into_iter().enumerate() {
            let area = Rect::new(left + index as u16 * width, top, width, height);
            let tile = Tile {
                piece: Some(Piece::new(self.session.game().turn(), role)),
                is_light: index % 2 == 0,
                highlight: if index == self.choice { Highlight::Selected } else { Highlight::None },
                has_cursor: false,
            };
            self.draw_tile(frame.buffer_mut(), area, tile);
            let key = role.char().to_ascii_lowercase();
            frame.buffer_mut()[(area.x + (width - 1) / 2, area.bottom())].set_char(key);
            self.targets.push((Rect { height: height + 1, ..area }, Target::Promotion(role)));
        }
    }
}
