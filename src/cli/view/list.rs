//! The list of a file's games. It fills in the background, and narrows as a search is typed.

use std::{
    io, mem,
    ops::ControlFlow,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    buffer::Buffer,
    layout::{Constraint, Layout, Rect},
    style::Style,
    text::{Line, Text},
};
use tabiya::{
    analysis::{Criterion, Query, Rating, ScanSummary},
    pgn::{GameResult, RawGame},
    text::printable,
};

use super::file::{Bookmark, GameFile, NoMatch, Sought};
use crate::cli::{
    columns::shortened,
    reading::remarks,
    status::counted,
    widgets::{Input, Look, Messages, Prompt, Task, draw_rule, sentence},
};

/// With the next, this bounds the list's memory.
const MOST_GAMES: usize = 500_000;
const LONGEST_CELL_BYTES: usize = 40;
/// How long a file may take to show that it has just one game, or none.
const START_PATIENCE: Duration = Duration::from_millis(300);

/// The heading, the tag and the width of each column after the game's number.
const COLUMNS: [(&str, &str, Constraint); 7] = [
    ("White", "White", Constraint::Fill(4)),
    ("Elo", "WhiteElo", Constraint::Length(4)),
    ("Black", "Black", Constraint::Fill(4)),
    ("Elo", "BlackElo", Constraint::Length(4)),
    ("", "Result", Constraint::Length(3)),
    ("Date", "Date", Constraint::Length(10)),
    ("Event", "Event", Constraint::Fill(3)),
];

#[derive(Debug)]
pub(super) struct GameList {
    pub(super) file: Arc<GameFile>,
    /// That of the flags, which the search narrows.
    pub(super) query: Query,
    search: Prompt,
    rows: Vec<Row>,
    /// There is none once the file has been read.
    reading: Option<Task<Found>>,
    /// How the last reading went, or why it ended early.
    summary: io::Result<ScanSummary>,
    selected: usize,
    /// The number of a game to select as soon as it is listed.
    awaited: Option<u64>,
    top: usize,
    /// Where the last frame had its rows.
    area: Rect,
}

#[derive(Debug)]
struct Row {
    entry: Bookmark,
    /// Those of [`COLUMNS`], each ended by a tab.
    cells: Box<str>,
}

#[derive(Debug)]
enum Found {
    Game(Row),
    End(io::Result<ScanSummary>),
}

impl GameList {
    pub(super) fn new(file: Arc<GameFile>, query: Query) -> GameList {
        let mut list = GameList {
            file,
            query,
            search: Prompt::default(),
            rows: Vec::new(),
            reading: None,
            summary: Ok(ScanSummary::default()),
            selected: 0,
            awaited: None,
            top: 0,
            area: Rect::default(),
        };
        list.read();
        list
    }

    /// Reads the file anew, as is due when it or the search has changed.
    pub(super) fn read(&mut self) {
        let (file, mut query, search) =
            (Arc::clone(&self.file), self.query.clone(), self.search.text().trim());
        let wanted: Option<u32> = search.strip_prefix('#').and_then(|digits| digits.parse().ok());
        let words =
            Criterion::mentions(if wanted.is_some() || search == "#" { "" } else { search });
        // A limit must count the games before that one too.
        if let Some(number) = wanted.filter(|_| !query.has_limit()) {
            query = query.numbers(number);
        }
        (self.rows, self.selected, self.summary) = (Vec::new(), 0, Ok(ScanSummary::default()));
        self.reading = Some(Task::spawn(move |reporter| {
            let mut room = MOST_GAMES;
            let work = |game: &RawGame<'_>| {
                Ok(words.iter().all(|word| word.holds(game) == Ok(true)).then(|| Row::new(game)))
            };
            let list = |number, mut row: Row| {
                row.entry.number = number;
                if wanted.is_none_or(|wanted| u64::from(wanted) == number) {
                    reporter.send(Found::Game(row));
                }
                room -= 1;
                if room > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let summary = file.find(&query, Sought::Words(&words), &reporter.control, work, list);
            reporter.send(Found::End(summary));
        }));
    }

    /// Takes in the games that were found, and says whether there were any, or the end.
    pub(super) fn poll(&mut self) -> bool {
        let mut has_news = false;
        while let Some(found) = self.reading.as_ref().and_then(Task::poll) {
            has_news = true;
            match found {
                Found::Game(row) => self.rows.push(row),
                Found::End(summary) => (self.reading, self.summary) = (None, summary),
            }
        }
        if let Some(number) = self.awaited {
            self.select(number);
        }
        has_news
    }

    /// Waits a moment for the first games, and fails if it is plain by then that there are none.
    pub(super) fn await_start(&mut self) -> io::Result<()> {
        let start = Instant::now();
        while self.is_reading() && self.rows.len() < 2 && start.elapsed() < START_PATIENCE {
            thread::sleep(Duration::from_millis(1));
            self.poll();
        }
        if self.is_reading() || !self.rows.is_empty() {
            return Ok(());
        }
        Err(NoMatch(mem::replace(&mut self.summary, Ok(ScanSummary::default()))?).into())
    }

    pub(super) fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    /// The one game that the flags choose, once it is certain that there is no other.
    pub(super) fn only_game(&self) -> Option<Bookmark> {
        let is_certain = !self.is_reading() && self.search.is_empty() && self.summary.is_ok();
        self.rows.first().filter(|_| is_certain && self.rows.len() == 1).map(|row| row.entry)
    }

    /// The listed game after the one with this number, or the one before it.
    pub(super) fn neighbour(&self, number: u64, is_later: bool) -> Option<Bookmark> {
        let index = match is_later {
            true => self.rows.partition_point(|row| row.entry.number <= number),
            false => self.rows.partition_point(|row| row.entry.number < number).checked_sub(1)?,
        };
        self.rows.get(index).map(|row| row.entry)
    }

    pub(super) fn select(&mut self, number: u64) {
        let found = self.rows.binary_search_by_key(&number, |row| row.entry.number);
        self.selected = found.unwrap_or(self.selected);
        self.awaited = found.is_err().then_some(number);
    }

    /// Empties the search, and says whether there was one.
    pub(super) fn clear_search(&mut self) -> bool {
        let had_search = !self.search.take().is_empty();
        if had_search {
            self.read();
        }
        had_search
    }

    /// Takes a key or the mouse, and returns the game that it opens, if any.
    pub(super) fn handle(&mut self, input: Input) -> Option<Bookmark> {
        let page = self.area.height as isize;
        self.awaited = None;
        let entry = |index| self.rows.get::<usize>(index).map(|row| row.entry);
        let down = match input {
            Input::Key(KeyCode::Enter) => return entry(self.selected),
            Input::Click(point) if self.area.contains(point) => {
                return entry(self.top + usize::from(point.y - self.area.y));
            }
            Input::Key(KeyCode::Up) => -1,
            Input::Key(KeyCode::Down) => 1,
            Input::Key(KeyCode::PageUp) => -page,
            Input::Key(KeyCode::PageDown) => page,
            Input::Key(KeyCode::Home) => isize::MIN,
            Input::Key(KeyCode::End) => isize::MAX,
            Input::Wheel(_, down) => 3 * down,
            _ => {
                let before = self.search.text().trim().to_owned();
                if self.search.handle(input) && self.search.text().trim() != before {
                    self.read();
                }
                0
            }
        };
        self.selected =
            self.selected.saturating_add_signed(down).min(self.rows.len().saturating_sub(1));
        None
    }

    /// Says what the reading has failed at, passed over or been in doubt about.
    pub(super) fn tell(&self, messages: &mut Messages) {
        match &self.summary {
            Ok(summary) => remarks(summary).for_each(|(_, it)| messages.say(&sentence(it))),
            Err(cause) => messages.warn(&format!("The rest of the file cannot be read: {cause}.")),
        }
    }

    pub(super) fn draw(&mut self, frame: &mut Frame<'_>, messages: &Messages, look: Look) {
        let mut state = Messages::default();
        self.tell(&mut state);
        let width = frame.area().width;
        let notes = [state.lines(width, look), messages.lines(width, look)].concat();
        let (one, rest) = (Constraint::Length(1), Constraint::Fill(1));
        let heights = [one, one, rest, Constraint::Length(notes.len() as u16), one, one];
        let [title, heading, rows, below, search, help] =
            Layout::vertical(heights).areas(frame.area());
        let buffer = frame.buffer_mut();
        draw_rule(buffer, title, &format!("{} in {}", self.count(), self.file.name()));
        draw_row(buffer, heading, "#", COLUMNS.iter().map(|column| column.0), Style::new().bold());
        self.area = rows;
        let lowest_top = (self.selected + 1).saturating_sub(rows.height.into());
        self.top = self.top.min(self.selected).max(lowest_top);
        for ((index, row), area) in self.rows.iter().enumerate().skip(self.top).zip(rows.rows()) {
            let style = if index == self.selected { Style::new().reversed() } else { Style::new() };
            draw_row(buffer, area, &row.entry.number.to_string(), row.cells.split('\t'), style);
        }
        frame.render_widget(Text::from(notes), below);
        let keys = "Type to search the tags   ↑↓ choose   Enter open   Esc back   ^C quit";
        frame.render_widget(Line::styled(keys, Style::new().dim()), help);
        self.search.draw(frame, search, "Search: ");
    }

    fn count(&self) -> String {
        match self.rows.len() {
            games if self.is_reading() => format!("Reading: {games} so far"),
            MOST_GAMES => format!("The first {MOST_GAMES} games; search for others"),
            games => counted(games as u64, "game"),
        }
    }
}

impl Row {
    fn new(game: &RawGame<'_>) -> Row {
        let mut cells = String::with_capacity(128);
        for (heading, tag, _) in COLUMNS {
            let value = match (tag == "Result").then(|| game.result()) {
                Some(GameResult::Draw) => "½-½".into(),
                Some(result) => result.as_str().into(),
                None if heading == "Elo" => {
                    let rating = game.tag(tag).and_then(|value| Rating::from_tag(&value));
                    rating.map(|it| it.to_string()).unwrap_or_default().into()
                }
                None => game.known_tag(tag).unwrap_or_default(),
            };
            cells.push_str(&printable(&value[..value.floor_char_boundary(LONGEST_CELL_BYTES)]));
            cells.push('\t');
        }
        Row { entry: Bookmark::of(game), cells: cells.as_str().into() }
    }
}

fn draw_row<'a>(
    buffer: &mut Buffer,
    area: Rect,
    number: &str,
    cells: impl Iterator<Item = &'a str>,
    style: Style,
) {
    if area.is_empty() {
        return;
    }
    let number = format!("{number:>6}");
    let widths =
        [Constraint::Length(number.len() as u16)].into_iter().chain(COLUMNS.map(|column| column.2));
    let places = Layout::horizontal(widths).spacing(1).split(area);
    buffer.set_style(area, style);
    let texts = [number].into_iter().chain(cells.map(str::to_owned));
    for (text, place) in texts.zip(places.iter()).filter(|(_, place)| !place.is_empty()) {
        let width = place.width.into();
        buffer.set_stringn(place.x, place.y, shortened(&text, width), width, style);
    }
}
