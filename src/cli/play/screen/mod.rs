//! The full-screen view: a large board for mouse and keys, beside clocks, moves and messages.

mod input;
mod panel;
#[cfg(test)]
mod tests;

use std::time::Duration;

use ratatui::{Frame, layout::Rect};
use tabiya::{Color, variant::Rules};

use super::{Reply, Session};
use crate::cli::{
    play::sides,
    view::{self, Viewer},
    widgets::{
        Board, Input, Layout, Look, Messages, MoveList, Page, Program, Prompt, TIME_TROUBLE,
        Terminal, clock_face,
    },
};

/// An instant answer would hide the person's own move.
const LEAST_THINKING: Duration = Duration::from_millis(400);

const KEYS: &str = "\
Click a piece and then its square, or drag it there. Or use the keys:
  arrows, Enter    point at a square; pick a piece up or put it down
  Tab, Esc         pick from a Crazyhouse pocket; put back, or clear the text
  < > Home End     look back through the game; so does a click on a move
  PgUp, PgDn       scroll the move list, as the mouse wheel does
  Ctrl (^) with    Z undo, Y redo, T hint, F flip, P pause, C quit";

/// Shows a [`Session`] on a whole terminal.
#[derive(Debug)]
pub(super) struct Screen<'a> {
    session: &'a mut Session,
    look: Look,
    board: Board,
    moves: MoveList,
    messages: Messages,
    prompt: Prompt,
    /// Each gives a command.
    buttons: Vec<(Rect, &'static str)>,
    page: Option<Page>,
    thinking_time: Duration,
    /// [`Reply::View`] or [`Reply::Review`], for which the screen is to make way.
    detour: Option<Reply>,
}

impl<'a> Screen<'a> {
    pub(super) fn new(session: &'a mut Session, look: Look) -> Screen<'a> {
        let mut screen = Screen {
            session,
            look,
            board: Board::new(look),
            moves: MoveList::default(),
            messages: Messages::default(),
            prompt: Prompt::default(),
            buttons: Vec::new(),
            page: None,
            thinking_time: Duration::ZERO,
            detour: None,
        };
        screen.take_replies();
        if screen.messages.is_empty() && screen.session.game().outcome().is_none() {
            screen.messages.say("Click a piece, use the arrows and Enter, or type a move.");
        }
        if screen.session.game().position().rules == Rules::Crazyhouse {
            screen.messages.say("Click a piece in your pocket, or press Tab.");
        }
        screen
    }

    /// Plays until a player quits. The analysis board takes over the terminal in between.
    pub(super) fn run(mut self) -> anyhow::Result<()> {
        let mut terminal = Terminal::take_over()?;
        terminal.run(&mut self)?;
        while let Some(detour) = self.detour.take() {
            let (tree, bottom) =
                (self.session.game().into(), self.board.player.unwrap_or(Color::White));
            let mut viewer =
                Viewer::after_game(tree, bottom, self.look, self.session.opponent.program.clone())?;
            if detour == Reply::Review {
                viewer.start_review();
            }
            let shown = terminal.run(&mut viewer);
            if shown.is_err() || !viewer.is_finished() {
                drop(terminal);
                view::rescue(viewer.unsaved());
                return Ok(shown?);
            }
            drop(viewer);
            terminal.run(&mut self)?;
        }
        Ok(())
    }

    /// Does something for the player, whose replies take the place of the earlier ones.
    fn act(&mut self, action: impl FnOnce(&mut Session)) {
        self.messages.clear();
        action(self.session);
        self.take_replies();
    }

    /// Shows what the session has to say, and says whether there was anything.
    fn take_replies(&mut self) -> bool {
        let replies = self.session.take_replies();
        for reply in &replies {
            match reply {
                Reply::Board => self.board.reset(),
                Reply::Note(text) => self.messages.say(text),
                Reply::Refusal(text) | Reply::Warning(text) => self.messages.warn(text),
                Reply::Help(commands) => {
                    self.page = Some(Page::new(&format!("{KEYS}\n{commands}")))
                }
                Reply::Text(text) => self.page = Some(Page::new(text)),
                Reply::View | Reply::Review => self.detour = Some(reply.clone()),
                Reply::Hint(mv) => {
                    self.board.reset();
                    self.board.hint = Some(*mv);
                }
            }
        }
        self.board.player = sides::lone_human(self.session.game());
        if let Some((from, to)) = self.session.promotion.take() {
            self.board.ask_promotion(from, to);
        }
        !replies.is_empty()
    }

    fn movers_clock(&self) -> Option<Duration> {
        let game = self.session.game();
        game.player(game.turn()).clock
    }
}

impl Program for Screen<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>) {
        let bottom = self.session.bottom(self.board.player.unwrap_or(Color::White));
        let Some(layout) = Layout::of(frame, bottom) else { return };
        if let Some(page) = &mut self.page {
            return page.draw(frame);
        }
        let (position, last_move) = self.session.shown();
        self.board.draw(frame.buffer_mut(), &layout, &position, last_move);
        self.draw_panel(frame, &layout);
    }

    fn handle(&mut self, input: Input) {
        self.respond_to(input);
    }

    fn is_finished(&self) -> bool {
        self.session.has_quit || self.detour.is_some()
    }

    fn tick(&mut self, elapsed: Duration) -> bool {
        let shown = self.movers_clock().map(clock_face);
        self.session.elapse(elapsed);
        let hurries = self.movers_clock().is_some_and(|left| left < TIME_TROUBLE);
        self.thinking_time =
            if self.session.is_thinking() { self.thinking_time + elapsed } else { Duration::ZERO };
        self.session.attend_to_computer(hurries || self.thinking_time >= LEAST_THINKING);
        self.take_replies() || self.movers_clock().map(clock_face) != shown
    }

    fn is_busy(&self) -> bool {
        self.session.is_thinking()
    }
}
