//! The full-screen view: a large board for mouse and keys, beside clocks, moves and messages.

mod art;
mod board;
mod input;
mod layout;
mod overlay;
mod panel;
mod terminal;
#[cfg(test)]
mod tests;

use std::time::Duration;

use ratatui::{
    Frame,
    layout::Rect,
    widgets::{Paragraph, Wrap},
};

use self::{layout::Layout, overlay::Page};
use super::{Reply, Session};
use crate::{ByColor, Color, Move, Role, Square, text::printable_lines};

/// An instant answer would hide the person's own move.
const LEAST_THINKING: Duration = Duration::from_millis(400);
/// With less than this on the clock, seconds count.
const TIME_TROUBLE: Duration = Duration::from_secs(20);

/// How pieces are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pieces {
    /// Of block characters, or as symbols where the squares are too small for that.
    Pictures,
    /// As the font's chess symbols.
    Symbols,
    /// As the letters of a FEN.
    Letters,
}

/// Shows a [`Session`] on a whole terminal.
#[derive(Debug)]
pub(crate) struct Screen<'a> {
    session: &'a mut Session,
    pieces: Pieces,
    has_color: bool,
    /// The line being typed.
    typed: String,
    /// Where the arrow keys point. Each side has its own, so nobody has to cross the board first.
    cursors: ByColor<Square>,
    /// The cursor is hidden while the mouse or typing is used.
    shows_cursor: bool,
    selected: Option<Square>,
    hint: Option<Move>,
    /// The promotion chooser's current piece, as an index of `Role::PROMOTIONS`.
    choice: usize,
    messages: Vec<Message>,
    page: Option<Page>,
    /// How many rows the move list is scrolled back from its end.
    scrollback: usize,
    thinking_time: Duration,
    /// What a click means in each part of the last frame. Later ones lie on top.
    targets: Vec<(Rect, Target)>,
}

#[derive(Debug)]
struct Message {
    text: String,
    is_trouble: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Target {
    Square(Square),
    Promotion(Role),
    Command(&'static str),
}

impl<'a> Screen<'a> {
    /// A view of `session`. Without colour, pieces are letters and highlights are marks.
    pub(crate) fn new(session: &'a mut Session, pieces: Pieces, has_color: bool) -> Screen<'a> {
        let mut screen = Screen {
            session,
            pieces: if has_color { pieces } else { Pieces::Letters },
            has_color,
            typed: String::new(),
            cursors: ByColor::new(Square::E2, Square::E7),
            shows_cursor: false,
            selected: None,
            hint: None,
            choice: 0,
            messages: Vec::new(),
            page: None,
            scrollback: 0,
            thinking_time: Duration::ZERO,
            targets: Vec::new(),
        };
        screen.take_replies();
        if screen.messages.is_empty() && screen.session.game().outcome().is_none() {
            screen.say("Click a piece, use the arrows and Enter, or type a move.", false);
        }
        screen
    }

    /// Lets time pass, for the clocks and for the computer.
    pub(crate) fn elapse(&mut self, elapsed: Duration) {
        self.session.elapse(elapsed);
        let game = self.session.game();
        let hurries = game.player(game.turn()).clock.is_some_and(|left| left < TIME_TROUBLE);
        self.thinking_time =
            if self.session.is_thinking() { self.thinking_time + elapsed } else { Duration::ZERO };
        self.session.attend_to_computer(hurries || self.thinking_time >= LEAST_THINKING);
        self.take_replies();
    }

    /// Draws a frame, and remembers where things are for the mouse.
    pub(crate) fn draw(&mut self, frame: &mut Frame<'_>) {
        self.targets.clear();
        let Some(layout) = Layout::new(frame.area(), self.bottom()) else {
            let (width, height) = layout::SMALLEST;
            let advice = format!(
                "The board needs {width}x{height}. Enlarge the window, or press Ctrl-C and use --plain."
            );
            return frame
                .render_widget(Paragraph::new(advice).wrap(Wrap { trim: true }), frame.area());
        };
        if let Some(page) = &mut self.page {
            return page.draw(frame);
        }
        self.draw_board(frame.buffer_mut(), &layout);
        self.draw_panel(frame, &layout);
        self.draw_promotion_chooser(frame, &layout);
    }

    fn cursor(&self) -> Square {
        self.cursors[self.session.game().acting_side()]
    }

    fn set_cursor(&mut self, square: Square, is_shown: bool) {
        self.cursors[self.session.game().acting_side()] = square;
        self.shows_cursor = is_shown;
    }

    fn bottom(&self) -> Color {
        self.session.bottom(self.session.game().lone_human().unwrap_or(Color::White))
    }

    /// Does something for the player, whose replies take the place of the earlier ones.
    fn act(&mut self, action: impl FnOnce(&mut Session)) {
        self.messages.clear();
        self.choice = 0;
        action(self.session);
        self.take_replies();
    }

    fn take_replies(&mut self) {
        for reply in self.session.take_replies() {
            match reply {
                Reply::Board => (self.selected, self.hint, self.scrollback) = (None, None, 0),
                Reply::Note(text) => self.say(&text, false),
                Reply::Refusal(text) | Reply::Warning(text) => self.say(&text, true),
                Reply::Help(commands) => self.page = Some(Page::help(commands)),
                Reply::Text(text) => self.page = Some(Page::new(&printable_lines(&text))),
                Reply::Hint(mv) => (self.selected, self.hint) = (None, Some(mv)),
            }
        }
    }

    fn say(&mut self, text: &str, is_trouble: bool) {
        let text = printable_lines(text);
        self.messages.retain(|earlier| earlier.text != text);
        self.messages.push(Message { text, is_trouble });
    }
}
