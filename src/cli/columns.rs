//! Text in the columns of a terminal.

use std::io::{self, Write};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The text, cut to `width` columns with an ellipsis.
pub(super) fn shortened(text: &str, width: usize) -> String {
    if width_of(text) <= width {
        return text.to_owned();
    }
    let mut used = 1;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used <= width
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// Prints rows in columns, which widen as later rows need.
pub(super) struct Columns {
    /// They are gone once they are printed.
    headings: Option<Vec<String>>,
    /// Each column's width, and whether it is set to the right.
    shapes: Vec<(usize, bool)>,
}

impl Columns {
    /// A `>` before a heading sets its column to the right.
    pub(super) fn new(headings: impl IntoIterator<Item: AsRef<str>>) -> Columns {
        let column = |heading: &str| {
            (heading.trim_start_matches('>').to_owned(), (0, heading.starts_with('>')))
        };
        let (headings, shapes) = headings.into_iter().map(|it| column(it.as_ref())).unzip();
        Columns { headings: Some(headings), shapes }
    }

    /// The cells must be printable. A row may end early.
    pub(super) fn print<Cell: AsRef<str>>(
        &mut self,
        out: &mut dyn Write,
        rows: impl Iterator<Item: AsRef<[Cell]>> + Clone,
    ) -> io::Result<()> {
        let headings = self.headings.take();
        headings.iter().for_each(|cells| self.widen(cells));
        rows.clone().for_each(|cells| self.widen(cells.as_ref()));
        let mut text = Vec::new();
        headings.iter().try_for_each(|cells| self.print_row(out, &mut text, cells))?;
        { rows }.try_for_each(|cells| self.print_row(out, &mut text, cells.as_ref()))
    }

    /// What the columns would take to print these rows. A wide character counts as two.
    pub(super) fn widths(mut self, rows: &[Vec<String>]) -> impl Iterator<Item = usize> {
        self.headings.take().iter().chain(rows).for_each(|cells| self.widen(cells));
        self.shapes.into_iter().map(|(width, _)| width)
    }

    fn print_row(
        &self,
        out: &mut dyn Write,
        text: &mut Vec<u8>,
        cells: &[impl AsRef<str>],
    ) -> io::Result<()> {
        text.clear();
        let room = |(cell, (width, _)): (&str, (usize, bool))| cell.len() + width + 2;
        let cells = || cells.iter().map(AsRef::as_ref).zip(self.shapes.iter().copied());
        text.resize(cells().map(room).sum(), b' ');
        let (mut start, mut end) = (0, 0);
        for (cell, (width, is_right)) in cells() {
            let padding = width - width_of(cell);
            end = start + cell.len() + if is_right { padding } else { 0 };
            text[end - cell.len()..end].copy_from_slice(cell.as_bytes());
            start += cell.len() + padding + 2;
        }
        let line = str::from_utf8(&text[..end]).expect("the cells are text").trim_end();
        out.write_all(line.as_bytes())?;
        out.write_all(b"\n")
    }

    fn widen(&mut self, cells: &[impl AsRef<str>]) {
        for ((width, _), cell) in self.shapes.iter_mut().zip(cells) {
            *width = width_of(cell.as_ref()).max(*width);
        }
    }
}

pub(super) fn width_of(cell: &str) -> usize {
    if cell.is_ascii() { cell.len() } else { cell.width() }
}
