//! A game's tags as a form, in the order of a score sheet.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Style,
    text::{Line, Text},
};
use tabiya::{
    analysis::Date,
    pgn::{GameResult, Tags},
    text::printable,
};

use crate::cli::{
    columns::shortened,
    widgets::{Input, Look, Messages, Prompt, draw_rule},
};

/// These have a row even in a game that lacks them.
const USUAL: [&str; 9] =
    ["White", "Black", "Result", "Date", "Event", "Site", "Round", "WhiteElo", "BlackElo"];
/// The moves depend on these.
const FIXED: [&str; 3] = ["FEN", "SetUp", "Variant"];
const NAME_WIDTH: usize = 16;

#[derive(Debug, Default)]
pub(super) struct TagForm {
    pub(super) tags: Tags,
    names: Vec<String>,
    /// An index of `names`, or one past them for the row that takes a new tag's name.
    row: usize,
    prompt: Prompt,
    messages: Messages,
    /// Where the last frame had each row.
    places: Vec<(Rect, usize)>,
}

impl TagForm {
    pub(super) fn new(tags: &Tags) -> TagForm {
        let names = USUAL.map(str::to_owned).into();
        let mut form = TagForm { tags: tags.clone(), names, ..TagForm::default() };
        tags.iter().filter(|(name, _)| !is_fixed(name)).for_each(|(name, _)| _ = form.row_of(name));
        form.go_to(0);
        form
    }

    /// Takes a key or a click, and says whether the form is done.
    pub(super) fn handle(&mut self, input: Input) -> bool {
        let (last, is_done) =
            (self.names.len(), input == Input::Key(KeyCode::Esc) || input.is_quit());
        let next = match input {
            _ if is_done => self.row,
            Input::Key(KeyCode::Enter) if self.row == last && self.prompt.is_empty() => {
                return true;
            }
            Input::Key(KeyCode::Enter | KeyCode::Tab | KeyCode::Down) => (self.row + 1).min(last),
            Input::Key(KeyCode::BackTab | KeyCode::Up) => self.row.saturating_sub(1),
            _ if let Some(row) = input.clicked(&self.places) => row,
            _ => {
                self.prompt.handle(input);
                return false;
            }
        };
        let was_refused = !self.messages.is_empty();
        self.messages.clear();
        match self.take_line(next) {
            Ok(row) => self.go_to(row),
            Err(_) if input.is_quit() || is_done && was_refused => {}
            Err(refusal) => {
                self.messages.warn(refusal);
                return false;
            }
        }
        is_done
    }

    /// Keeps what was typed in this row, and gives the row to go to.
    fn take_line(&mut self, next: usize) -> Result<usize, &'static str> {
        let text = self.prompt.text().trim().to_owned();
        let Some(name) = self.names.get(self.row) else {
            let is_name = text.starts_with(|it: char| it.is_ascii_alphabetic())
                && text.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
            return match text.is_empty() {
                true => Ok(next),
                false if is_fixed(&text) => Err("The moves depend on that tag, so it stays."),
                false if is_name => Ok(self.row_of(&text)),
                false => Err("Type the tag's name, such as Annotator. Its value comes next."),
            };
        };
        match &**name {
            _ if text == printable(self.value(name)).trim() => {}
            "Result" if text.is_empty() => self.tags.set(name, "*"),
            _ if text.is_empty() => _ = self.tags.remove(name),
            "Result" => {
                let result = text.parse::<GameResult>().ok();
                let result = result.or(["=", "1/2"].contains(&&*text).then_some(GameResult::Draw));
                self.tags.set(name, result.ok_or("A result is 1-0, 0-1, 1/2-1/2 or *.")?.as_str());
            }
            "Date" => {
                let date = Date::from_tag(&text).filter(|date| date.readings().is_none());
                let date = date.ok_or("Type a date as 2026.12.25, or as much as is known.")?;
                let [month, day] = [date.month(), date.day()]
                    .map(|part| part.map_or("??".to_owned(), |it| format!("{it:02}")));
                self.tags.set(name, format!("{}.{month}.{day}", date.year()));
            }
            _ => self.tags.set(name, text),
        }
        Ok(next)
    }

    /// The row of a tag, which is added if there is none.
    fn row_of(&mut self, name: &str) -> usize {
        self.names.iter().position(|it| it.eq_ignore_ascii_case(name)).unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    fn go_to(&mut self, row: usize) {
        self.prompt = Prompt::with(self.names.get(row).map_or("", |name| self.value(name)));
        self.row = row;
    }

    /// What is unknown is blank, so that it need not be deleted before typing.
    fn value(&self, name: &str) -> &str {
        self.tags.known(name).filter(|&value| value != "*").unwrap_or_default()
    }

    pub(super) fn draw(&mut self, frame: &mut Frame<'_>, look: Look) {
        let notes = self.messages.lines(frame.area().width, look);
        let (one, below) = (Constraint::Length(1), Constraint::Length(notes.len() as u16));
        let [title, rows, below, help] =
            Layout::vertical([one, Constraint::Fill(1), below, one]).areas(frame.area());
        draw_rule(frame.buffer_mut(), title, "Tags");
        let first = (self.row + 1).saturating_sub(rows.height.into());
        self.places = rows.rows().zip(first..=self.names.len()).collect();
        for &(area, row) in &self.places {
            let name = self.names.get(row).map_or("Another tag:", |name| name);
            let label = format!("{:NAME_WIDTH$} ", shortened(&printable(name), NAME_WIDTH));
            if row == self.row {
                self.prompt.draw(frame, area, &label);
            } else {
                frame.render_widget(Line::raw(label + &printable(self.value(name))), area);
            }
        }
        frame.render_widget(Text::from(notes), below);
        let keys = "Esc done   Enter next   ↑↓ choose   An empty value removes the tag";
        frame.render_widget(Line::styled(keys, Style::new().dim()), help);
    }
}

fn is_fixed(name: &str) -> bool {
    FIXED.iter().any(|it| it.eq_ignore_ascii_case(name))
}
