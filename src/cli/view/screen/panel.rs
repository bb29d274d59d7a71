//! Drawing the panel: players, moves, the engine, the explorer, messages and the key help.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    buffer::Buffer,
    layout::Rect,
    text::{Line, Text},
    widgets::{Clear, Widget},
};
use tabiya::{
    Color,
    analysis::{Rating, review::Standing},
    engine::Score,
    variant::Rules,
};

use super::{Choice, Question, Viewer};
use crate::cli::{
    view::engine_lines::LINES,
    widgets::{
        Board, Button, Input, Layout, Messages, PlayerLine, Prompt, draw_buttons, draw_eval_bar,
        draw_rule,
    },
};

/// This much of the move list always stays.
const LEAST_MOVE_ROWS: u16 = 2;

/// Hands out the panel's rows from the bottom up, as long as the game keeps so many.
struct Rows(Rect, u16);

impl Rows {
    fn take(&mut self, wanted: usize) -> Rect {
        let spare = self.0.height.saturating_sub(self.1);
        let height = wanted.min(spare.into()) as u16;
        self.0.height -= height;
        Rect { y: self.0.bottom(), height, ..self.0 }
    }
}

impl Viewer {
    pub(super) fn draw_panel(&mut self, frame: &mut Frame<'_>, layout: &Layout) {
        let game_rows = 2 * self.player_rows() + 2 + LEAST_MOVE_ROWS;
        let (mut rows, width) = (Rows(layout.panel, game_rows), layout.panel.width);
        let buffer = frame.buffer_mut();
        self.buttons = draw_buttons(buffer, rows.take(2), &self.button_rows());
        let typed = rows.take(1);
        let messages = self.message_lines(width);
        let area = rows.take(messages.len());
        Text::from(messages).render(area, buffer);
        let engine = if self.engine.is_on() { rows.take(2 + LINES) } else { Rect::ZERO };
        let wanted = usize::from(rows.0.height / 2).clamp(4, 14);
        self.table_area = rows.take(self.reference.table().map_or(0, |_| wanted));
        let below_title = self.table_area.height.saturating_sub(1);
        if let Some(table) = self.reference.shown(below_title.into()) {
            self.draw_choices(buffer, self.table_area, &table.title, &table.rows);
        }
        if !engine.is_empty() {
            let blank = Choice { line: Line::default(), mv: None };
            let lines = [vec![blank], self.engine.rows(self.look.language)].concat();
            self.draw_choices(buffer, engine, &self.engine.title(), &lines);
            if let Some((row, standing)) = engine.rows().nth(1).zip(self.engine.standing()) {
                draw_eval_bar(buffer, row, standing, self.look);
            }
        } else if let Some(score) = self.editor.current().eval().filter(|&it| it != Score::Mate(0))
        {
            draw_eval_bar(buffer, rows.take(1), Standing::new(score, Color::White), self.look);
        }
        self.draw_game(buffer, rows.0);
        self.draw_prompt(frame, typed);
    }

    /// One for the name, and perhaps one for the pocket or the checks.
    fn player_rows(&self) -> u16 {
        1 + u16::from(Board::has_side_rows(self.editor.position()))
    }

    /// The two players, and between them the opening or the variant, and the moves.
    fn draw_game(&mut self, buffer: &mut Buffer, area: Rect) {
        let (editor, height) = (&self.editor, self.player_rows());
        let (tree, row) = (editor.tree(), |y| Rect { y, height: 1, ..area });
        for (color, y) in [(!self.bottom, area.y), (self.bottom, area.bottom() - height)] {
            if height > 1 {
                let below = Rect::new(area.x + 2, y + 1, area.width - 2, 1);
                self.board.draw_side(buffer, below, editor.position(), color);
            }
            let tag = |name| tree.tags().known(&format!("{color}{name}"));
            let rating = tag("Elo").and_then(Rating::from_tag).map(|it| it.to_string());
            let name =
                [tag(""), rating.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(" ");
            let moved =
                editor.path().map(|node| &tree[node]).find(|node| node.position().turn() != color);
            let clock = moved.and_then(|node| node.annotations().clock());
            let is_to_move = editor.position().turn() == color;
            let line = PlayerLine { name: &name, color, is_to_move, clock, clock_runs: false };
            line.draw(buffer, row(y), self.look);
        }
        let mut list =
            Rect { y: area.y + height + 1, height: area.height - 2 * height - 2, ..area };
        let opening = editor.opening();
        let title = match (opening, editor.position().rules) {
            (Some(opening), _) => format!("{} {}", opening.eco(), opening.family()),
            (None, Rules::Standard) => String::new(),
            (None, rules) => rules.to_string(),
        };
        draw_rule(buffer, row(area.y + height), &title);
        if let Some((_, variation)) = opening.and_then(|it| it.name().split_once(": "))
            && list.height > LEAST_MOVE_ROWS
        {
            draw_rule(buffer, row(list.y), variation);
            list = Rect { y: list.y + 1, height: list.height - 1, ..list };
        }
        self.moves.draw(buffer, list, tree, editor.node, self.look);
        let number = self.origin.map(|origin| format!("Game {}", origin.entry.number));
        let state = [number, editor.is_modified().then(|| "not saved".to_owned())];
        let state: Vec<_> = state.into_iter().flatten().collect();
        draw_rule(buffer, row(list.bottom()), &state.join(", "));
    }

    fn draw_choices(&mut self, buffer: &mut Buffer, area: Rect, title: &str, choices: &[Choice]) {
        let mut rows = area.rows();
        if let Some(row) = rows.next() {
            draw_rule(buffer, row, title);
        }
        for (choice, row) in choices.iter().zip(rows) {
            let mut line = choice.line.clone();
            // Half a move, such as `Nf` or `O-O` for `O-O-O`, would mislead.
            while line.width() > row.width.into()
                && let Some(last) = line.spans.last_mut()
                && let Some((kept, _)) = last.content.rsplit_once(' ')
            {
                last.content = kept.to_owned().into();
            }
            line.render(row, buffer);
            self.choices.extend(choice.mv.map(|mv| (row, mv)));
        }
    }

    /// A comment or a file's name needs the whole width of the window.
    fn draw_prompt(&self, frame: &mut Frame<'_>, row: Rect) {
        let label = match self.question {
            Some(Question::Comment) => "Comment: ",
            Some(Question::FileName(_)) => "Save in: ",
            Some(Question::Glyphs) => return self.prompt.draw(frame, row, "Glyphs: "),
            Some(Question::SaveFirst(_)) => {
                return self.prompt.draw(frame, row, "Save the edits? (y/n) ");
            }
            None => return self.prompt.draw(frame, row, "> "),
        };
        let row = Rect { x: 0, width: frame.area().width, ..row };
        frame.render_widget(Clear, row);
        self.prompt.draw(frame, row, label);
    }

    fn message_lines(&self, width: u16) -> Vec<Line<'static>> {
        let mut state = Messages::default();
        if let Some(reviewing) = &self.reviewing {
            state.announce(&format!("Reviewing: {}%. Esc stops.", reviewing.percent()));
        }
        if self.prompt.is_full() {
            state.warn(&format!("The line is full, at {} bytes.", Prompt::LONGEST_BYTES));
        }
        match self.question {
            Some(Question::Glyphs) => {
                state.say("! ? !! ?? !? ?! = += =+ +/- -/+ +- -+ ~ N, or $ and a number")
            }
            Some(Question::FileName(_)) => {
                state.say("A PGN file that exists keeps its games, and gains this one.")
            }
            None if self.prompt.text() == "S" => state.say("Type on, or Enter to save elsewhere."),
            None if self.prompt.text() == "P" => {
                state.say("Type on, or Enter to promote the line.")
            }
            _ => {}
        }
        [&self.messages, &state].into_iter().flat_map(|it| it.lines(width, self.look)).collect()
    }

    fn button_rows(&self) -> [Vec<Button<Input>>; 2] {
        let letter = |key, label, letter| (key, label, Input::Key(KeyCode::Char(letter)));
        let cancel = ("Esc", "cancel", Input::Key(KeyCode::Esc));
        let has_engine = self.has_engine();
        let second = match self.editor.is_modified() {
            true => letter("s", "save", 's'),
            false if self.list.as_ref().is_some_and(|list| list.only_game().is_none()) => {
                letter("l", "list", 'l')
            }
            false if has_engine => letter("r", "review", 'r'),
            false => letter("i", "info", 'i'),
        };
        match self.question {
            Some(Question::SaveFirst(_)) => {
                [vec![letter("y", "save", 'y'), letter("n", "discard", 'n')], vec![cancel]]
            }
            Some(_) => [vec![("Enter", "done", Input::Key(KeyCode::Enter)), cancel], Vec::new()],
            None => [
                match has_engine {
                    true => vec![letter("Space", "engine", ' '), letter("x", "explorer", 'x')],
                    false => vec![letter(";", "comment", ';'), letter("t", "tags", 't')],
                },
                vec![
                    ("←", "", Input::Key(KeyCode::Left)),
                    ("→", "", Input::Key(KeyCode::Right)),
                    second,
                    letter("q", "quit", 'q'),
                    letter("?", "help", '?'),
                ],
            ],
        }
    }
}
