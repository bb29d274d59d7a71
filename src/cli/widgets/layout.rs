//! Where the board and the panel go in a window of any size.

use std::path::MAIN_SEPARATOR;

use ratatui::{
    Frame,
    buffer::Buffer,
    layout::{Position as Point, Rect},
    style::Style,
    widgets::{Paragraph, Wrap},
};
use tabiya::{Color, Square, text::printable};
use textwrap::{Options, WordSeparator, WordSplitter, core::Word};

use crate::cli::columns::shortened;

/// Columns and rows of a square, largest first. Characters are about twice as high as wide.
const SQUARE_SIZES: [(u16, u16); 6] = [(12, 6), (10, 5), (8, 4), (6, 3), (4, 2), (3, 1)];
/// The columns left of the board, for the ranks' numbers.
const MARGIN: u16 = 2;
const GAP: u16 = 2;
const NARROWEST_PANEL: u16 = 28;
const WIDEST_PANEL: u16 = 48;
const LOWEST_PANEL: u16 = 14;
/// The rows that the panel can use, even beside a lower board.
const FULL_PANEL: u16 = 24;

/// A board this wide has pictures, and a larger one is not worth moving the panel under it.
const PICTURED_BOARD: u16 = 8 * 6;

/// The smallest windows, with the panel beside the board and under it.
const SMALLEST: [(u16, u16); 2] = [
    (MARGIN + 8 * 3 + GAP + NARROWEST_PANEL, LOWEST_PANEL),
    (NARROWEST_PANEL, 8 + 1 + LOWEST_PANEL),
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) board: Rect,
    pub(crate) panel: Rect,
    /// The side at the bottom.
    pub(crate) bottom: Color,
    /// Whether there is a row below the board for the files' letters.
    pub(crate) has_file_row: bool,
}

impl Layout {
    /// The layout of a frame. If there is none, the frame now asks for a larger window.
    pub(crate) fn of(frame: &mut Frame<'_>, bottom: Color) -> Option<Layout> {
        let layouts = [Layout::stacked(frame.area(), bottom), Layout::beside(frame.area(), bottom)];
        let layout =
            layouts.into_iter().flatten().max_by_key(|it| it.board.width.min(PICTURED_BOARD));
        if layout.is_none() {
            let [wide, high] = SMALLEST.map(|(width, height)| format!("{width}x{height}"));
            let advice =
                format!("The board needs {wide} or {high}. Enlarge the window, or press Ctrl-C.");
            frame.render_widget(Paragraph::new(advice).wrap(Wrap { trim: true }), frame.area());
        }
        layout
    }

    /// The largest board that leaves room for the panel beside it, with both centred.
    fn beside(window: Rect, bottom: Color) -> Option<Layout> {
        let room = window.width.checked_sub(MARGIN + GAP + NARROWEST_PANEL)?;
        let (width, height) =
            largest_board(room, window.height).filter(|_| window.height >= LOWEST_PANEL)?;
        let panel_width = (NARROWEST_PANEL + room - width).min(WIDEST_PANEL);
        let panel_height = (height + 1).max(FULL_PANEL).min(window.height);
        let has_file_row = height < window.height;
        let left = (window.width - MARGIN - width - GAP - panel_width) / 2 + MARGIN;
        let top = |height: u16| (window.height - height) / 2;
        let board = Rect::new(left, top(height + u16::from(has_file_row)), width, height);
        let panel = Rect::new(board.right() + GAP, top(panel_height), panel_width, panel_height);
        Some(Layout { board, panel, bottom, has_file_row })
    }

    /// The largest board that leaves room for the panel under it.
    fn stacked(window: Rect, bottom: Color) -> Option<Layout> {
        let room = (window.width >= NARROWEST_PANEL).then(|| window.width - MARGIN)?;
        let (width, height) = largest_board(room, window.height.checked_sub(1 + LOWEST_PANEL)?)?;
        let board = Rect::new((room - width) / 2 + MARGIN, 0, width, height);
        let panel_width = window.width.min(WIDEST_PANEL.max(MARGIN + width));
        let (left, top) = ((window.width - panel_width) / 2, height + 1);
        let panel = Rect::new(left, top, panel_width, window.height - top);
        Some(Layout { board, panel, bottom, has_file_row: true })
    }

    /// The square that is drawn at a point.
    pub(super) fn square_at(&self, point: Point) -> Option<Square> {
        Square::ALL.into_iter().find(|&square| self.square(square).contains(point))
    }

    pub(super) fn square(&self, square: Square) -> Rect {
        let (file, rank) = (square.file().index() as u16, square.rank().index() as u16);
        let (column, row) =
            if self.bottom == Color::White { (file, 7 - rank) } else { (7 - file, rank) };
        let (width, height) = (self.board.width / 8, self.board.height / 8);
        Rect::new(self.board.x + column * width, self.board.y + row * height, width, height)
    }
}

/// The columns and rows of the largest board that fits in so many.
fn largest_board(columns: u16, rows: u16) -> Option<(u16, u16)> {
    let mut sizes = SQUARE_SIZES.into_iter().map(|(width, height)| (8 * width, 8 * height));
    sizes.find(|&(width, height)| width <= columns && height <= rows)
}

/// Breaks text into lines of at most `width` columns, between words or folders where it can.
pub(crate) fn wrap(text: &str, width: u16) -> Vec<String> {
    let words = WordSeparator::Custom(|line| {
        Box::new(line.split_inclusive([' ', MAIN_SEPARATOR]).map(Word::from))
    });
    let options =
        Options::new(width.into()).word_separator(words).word_splitter(WordSplitter::NoHyphenation);
    text.lines().flat_map(|line| textwrap::wrap(line, &options)).map(Into::into).collect()
}

/// Draws a line across the first row of `area`, with `label` in it unless that is empty.
pub(crate) fn draw_rule(buffer: &mut Buffer, area: Rect, label: &str) {
    let width = usize::from(area.width);
    let label = shortened(&printable(label), width.saturating_sub(4));
    let start = if label.is_empty() { label } else { format!("─ {label} ") };
    buffer.set_stringn(area.x, area.y, start + &"─".repeat(width), width, Style::new().dim());
}
