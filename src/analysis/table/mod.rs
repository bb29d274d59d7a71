//! Games and moves as rows for other programs.

mod column;

use std::{
    borrow::Cow,
    io::{self, Write},
};

use column::{Cell, Column, GameFacts, MoveFacts, USUAL_TAGS};

use super::ValueError;
use crate::{
    Epd, Operation, Position,
    pgn::{Error, RawGame},
    text::printable,
};

/// The syntax of an [`Export`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub(crate) enum Format {
    /// Comma-separated values, under a header.
    Csv,
    /// Tab-separated values, under a header.
    Tsv,
    /// One JSON object a line.
    #[value(alias = "ndjson")]
    Jsonl,
    /// One position a line, with the other columns as operations.
    Epd,
}

/// What one row of an [`Export`] describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub(crate) enum Per {
    /// A game.
    Game,
    /// A ply of a main line.
    Move,
}

/// Turns games into rows.
#[derive(Clone, Debug)]
pub(crate) struct Export {
    format: Format,
    per: Per,
    columns: Vec<(String, Column)>,
    /// Whether an EPD line has the position before its move.
    looks_ahead: bool,
}

/// The rows of one game, which only lack its number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    text: Vec<u8>,
    /// Where in the text the number belongs.
    gaps: Vec<usize>,
}

impl Rows {
    /// Writes the rows, with `number` in the `game` column.
    pub(crate) fn write(&self, number: u64, out: &mut impl Write) -> io::Result<()> {
        let (number, mut from) = (number.to_string(), 0);
        for &gap in &self.gaps {
            out.write_all(&self.text[from..gap])?;
            out.write_all(number.as_bytes())?;
            from = gap;
        }
        out.write_all(&self.text[from..])
    }

    fn push(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }

    fn push_json(&mut self, text: &str) {
        serde_json::to_writer(&mut self.text, &*printable(text)).expect("memory takes any string");
    }

    fn push_json_value(&mut self, cell: &Cell<'_>) {
        match cell {
            Cell::Empty => self.push("null"),
            Cell::GameNumber => self.gaps.push(self.text.len()),
            Cell::Number(number) => self.push(number),
            Cell::Text(text) => self.push_json(text),
            Cell::List(moves) if moves.is_empty() => self.push("[]"),
            Cell::List(moves) => {
                self.push("[\"");
                for byte in moves.bytes() {
                    if byte == b' ' { self.push("\",\"") } else { self.text.push(byte) }
                }
                self.push("\"]");
            }
            Cell::Pairs(pairs) => {
                self.push("{");
                for (index, (name, value)) in pairs.iter().enumerate() {
                    self.push(if index > 0 { "," } else { "" });
                    self.push_json(name);
                    self.push(":");
                    self.push_json(value);
                }
                self.push("}");
            }
        }
    }

    fn push_field(&mut self, text: &str) {
        let text = printable(text);
        // A spreadsheet in many countries splits at semicolons, and could find a formula after one.
        let is_quoted = text.bytes().any(|byte| matches!(byte, b',' | b';' | b'"'));
        let quote = if is_quoted { "\"" } else { "" };
        self.push(quote);
        self.push(if is_formula(&text) { "'" } else { "" });
        if is_quoted {
            self.push(&text.replace('"', "\"\""))
        } else {
            self.push(&text)
        }
        self.push(quote);
    }
}

/// Whether a spreadsheet would compute the text, and it is neither a number nor a mere dash.
fn is_formula(text: &str) -> bool {
    let text = text.trim_start();
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        && !matches!(text, "-" | "--")
        && !is_number()
}

fn plain_text<'a>(cell: &'a Cell<'_>) -> Cow<'a, str> {
    match cell {
        Cell::Empty | Cell::GameNumber => "".into(),
        Cell::Number(text) | Cell::List(text) => text.into(),
        Cell::Text(text) => Cow::Borrowed(text),
        Cell::Pairs(_) => {
            let mut json = Rows::default();
            json.push_json_value(cell);
            String::from_utf8_lossy(&json.text).into_owned().into()
        }
    }
}

impl Export {
    /// An export of the columns in `select`, or of the usual ones if it is empty.
    pub(crate) fn new(
        format: Format,
        per: Per,
        select: &[impl AsRef<str>],
    ) -> Result<Export, ValueError> {
        let usual = match (format, per) {
            (Format::Epd, _) => "fen".to_owned(),
            (_, Per::Move) => "game,ply,fen,san,uci,clock,eval,mate".to_owned(),
            (Format::Jsonl, Per::Game) => "tags,moves,fen".to_owned(),
            (_, Per::Game) => format!("game,{USUAL_TAGS},plies,moves,fen"),
        };
        let mut names: Vec<_> = select.iter().map(|name| name.as_ref().trim()).collect();
        if names.is_empty() {
            names.extend(usual.split(','));
        }
        let mut columns: Vec<(String, Column)> = Vec::new();
        for name in names {
            if columns.iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(name)) {
                return Err(ValueError(format!("the column {name:?} is selected twice")));
            }
            columns.push((name.to_owned(), Column::named(name, per)?));
        }
        let looks_ahead = columns.iter().any(|(_, column)| *column == Column::FenBefore);
        if format == Format::Epd {
            let position = if looks_ahead { Column::FenBefore } else { Column::Fen };
            columns.retain(|(_, column)| *column != position);
            for (name, _) in columns.iter_mut().filter(|(_, it)| looks_ahead && *it == Column::San)
            {
                *name = "sm".to_owned();
            }
        }
        Ok(Export { format, per, columns, looks_ahead })
    }

    /// The line of column names, which is empty in a format that has none.
    pub(crate) fn header(&self) -> Vec<u8> {
        let names: Vec<_> = self.columns.iter().map(|(name, _)| &**name).collect();
        match self.format {
            Format::Csv | Format::Tsv => (names.join(self.separator()) + "\n").into_bytes(),
            Format::Jsonl | Format::Epd => Vec::new(),
        }
    }

    /// The rows of a game.
    pub(crate) fn rows(&self, game: &RawGame<'_>) -> Result<Rows, Error> {
        let style = game.start()?.castling_style();
        let mut plies = 0;
        let end = game.replay(|_, _| plies += 1)?;
        let facts = GameFacts { game, style, plies, end };
        let cells = self.columns.iter().map(|(_, column)| column.of_game(&facts));
        let mut cells = cells.collect::<Result<Vec<_>, _>>()?;
        let mut rows = Rows { text: Vec::with_capacity(512 + plies * 8), gaps: Vec::new() };
        if self.per == Per::Game {
            self.push_row(&mut rows, &end, &cells);
            return Ok(rows);
        }
        let tree = game.tree()?;
        let mut before = tree.start();
        for (number, node) in (1..).zip(tree.mainline().map(|node| &tree[node])) {
            let Some(ply) = node.ply() else { continue };
            let facts = MoveFacts { number, before, ply, node };
            for (cell, (_, column)) in cells.iter_mut().zip(&self.columns) {
                if let Some(value) = column.of_move(&facts, style) {
                    *cell = value;
                }
            }
            self.push_row(
                &mut rows,
                if self.looks_ahead { before } else { node.position() },
                &cells,
            );
            before = node.position();
        }
        Ok(rows)
    }

    fn separator(&self) -> &'static str {
        if self.format == Format::Tsv { "\t" } else { "," }
    }

    fn push_row(&self, rows: &mut Rows, position: &Position, cells: &[Cell<'_>]) {
        match self.format {
            Format::Jsonl => rows.push("{"),
            Format::Epd => rows.push(&Epd::from(*position).to_string()),
            Format::Csv | Format::Tsv => {}
        }
        for (index, ((name, _), cell)) in self.columns.iter().zip(cells).enumerate() {
            if index > 0 && self.format != Format::Epd {
                rows.push(self.separator());
            }
            match (self.format, cell) {
                (Format::Jsonl, _) => {
                    rows.push_json(name);
                    rows.push(":");
                    rows.push_json_value(cell);
                }
                (Format::Epd, _) => push_operation(rows, name, cell),
                (_, Cell::GameNumber) => rows.gaps.push(rows.text.len()),
                // Readers skip a blank line.
                _ if cells.len() == 1 && plain_text(cell).is_empty() => rows.push("\"\""),
                _ => rows.push_field(&plain_text(cell)),
            }
        }
        rows.push(if self.format == Format::Jsonl { "}\n" } else { "\n" });
    }
}

fn push_operation(rows: &mut Rows, name: &str, cell: &Cell<'_>) {
    match cell {
        Cell::Empty => {}
        Cell::GameNumber => {
            rows.push(" game ;");
            rows.gaps.push(rows.text.len() - 1);
        }
        Cell::Number(_) => rows.push(&format!(" {name} {};", plain_text(cell))),
        _ if name == "sm" => rows.push(&format!(" sm {};", plain_text(cell))),
        _ => {
            // Readers take any bare word for a move or a number, so text is written as a comment's is.
            let operands = vec![printable(&plain_text(cell)).into_owned()];
            let comment = Operation { opcode: "c0".to_owned(), operands }.to_string();
            rows.push(&format!(" {}{}", name.replace([':', '-'], "_"), &comment[2..]));
        }
    }
}
