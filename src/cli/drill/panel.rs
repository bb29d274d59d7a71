//! Drawing the panel: the exercise, its moves, messages, the typed line and the key help.

use ratatui::{Frame, layout::Rect, style::Style, text::Line, widgets::Widget};
use tabiya::{
    pgn::{GameTree, VariantTree},
    text::printable,
};

use super::{schedule::Grade, screen::Screen};
use crate::cli::{
    columns::shortened,
    widgets::{Messages, Program, draw_buttons, draw_rule, sentence},
};

/// The heading's two, two rules, the typed line and two of help.
const FIXED_ROWS: u16 = 7;

impl Screen {
    pub(super) fn draw_panel(&mut self, frame: &mut Frame<'_>, area: Rect) {
        let rows = |top: u16, height: u16| Rect { y: top, height, ..area };
        let (buffer, shared) = (frame.buffer_mut(), area.height - FIXED_ROWS);
        let kind = if self.attempt.exercise.is_puzzle() { "Puzzle" } else { "Repertoire" };
        let heading = format!("{kind}, {} left", self.queue.len());
        Line::styled(heading, Style::new().bold()).render(rows(area.y, 1), buffer);
        let source = shortened(&printable(&self.source()), area.width.into());
        Line::raw(source).render(rows(area.y + 1, 1), buffer);

        let mut messages = self.message_lines(area.width);
        messages.truncate(usize::from(shared - 1));
        let list = rows(area.y + 3, (shared - messages.len() as u16).min(shared / 2));
        let played = VariantTree::from(&GameTree::from(self.shown()));
        draw_rule(buffer, rows(area.y + 2, 1), "");
        self.moves.draw(buffer, list, &played, played.end(), self.look);
        let score = format!("{} solved, {} missed", self.solved, self.missed);
        draw_rule(buffer, rows(list.bottom(), 1), &score);
        for (line, y) in messages.iter().zip(list.bottom() + 1..) {
            line.render(rows(y, 1), buffer);
        }

        let first = match self.attempt.is_finished() {
            true => vec![("↵", "next", "next")],
            false => vec![("^T", "answer", "answer"), ("^N", "skip", "skip")],
        };
        let second = vec![("^F", "flip", "flip"), ("^C", "quit", "quit"), ("?", "help", "help")];
        self.buttons = draw_buttons(buffer, rows(area.bottom() - 2, 2), &[first, second]);
        self.prompt.draw(frame, rows(area.bottom() - 3, 1), "> ");
    }

    /// The players of the exercise's game, or else its name.
    fn source(&self) -> String {
        let tags = self.attempt.exercise.tree.tags();
        match (tags.known("White"), tags.known("Black")) {
            (Some(white), Some(black)) => format!("{white} - {black}"),
            (white, black) => {
                let name = tags.known("ChapterName").or(tags.known("Event")).or(white).or(black);
                name.unwrap_or_default().to_owned()
            }
        }
    }

    /// How the exercise stands, then the replies to the last move.
    fn message_lines(&self, width: u16) -> Vec<Line<'static>> {
        let mut state = Messages::default();
        state.announce(&match (self.attempt.is_finished(), self.attempt.grade) {
            _ if self.is_busy() => "Checking…".to_owned(),
            _ if self.refuted.is_some() => "Any key takes it back.".to_owned(),
            (true, Grade::Solved) => "Solved.".to_owned(),
            (true, _) => "Done. It will come back.".to_owned(),
            (false, _) => sentence(format_args!("{} to move", self.attempt.position().turn())),
        });
        [&state, &self.messages].into_iter().flat_map(|it| it.lines(width, self.look)).collect()
    }
}
