//! Writes a batch as text: CSV, TSV, JSON Lines or EPD.

use std::{
    borrow::Cow,
    io::{self, Write},
    ops::Range,
};

use serde_json::ser::{CompactFormatter, Formatter};

use super::{
    Batch, Column, ColumnError, Per, StringSlice, Table, Value,
    batch::{EPOCH, Kind},
};
use crate::{
    Epd, Operation, Position, analysis::named::named_enum, text::printable, toolkit::FileFormat,
};

named_enum! {
    /// A syntax in which a [`Batch`] can be written.
    ///
    /// Users' text stays text: control characters become spaces, and in CSV and TSV a cell that a
    /// spreadsheet would compute gets a leading `'`.
    ///
    /// ```
    /// use tabiya::{analysis::{Format, Per, Table}, pgn::Reader};
    ///
    /// let table = Table::new(Per::Game, ["WhiteElo", "san"])?;
    /// let (mut batch, mut text) = (table.batch(), Vec::new());
    /// table.append(&mut batch, &Reader::new(&b"1. e4 e5 *"[..]).next_game()?.unwrap())?;
    /// Format::Jsonl.write(&batch, &mut text)?;
    /// assert_eq!(text, b"{\"WhiteElo\":null,\"san\":[\"e4\",\"e5\"]}\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub enum Format {
        /// Comma-separated values, under a header.
        Csv = "csv",
        /// Tab-separated values, under a header.
        Tsv = "tsv",
        /// One JSON object a line.
        Jsonl = "jsonl" | "ndjson",
        /// One position a line, with the other columns as operations.
        Epd = "epd",
    }
}

impl Format {
    /// The format of a file, if it is one of these.
    #[must_use]
    pub const fn of_file(format: FileFormat) -> Option<Format> {
        match format {
            FileFormat::Csv => Some(Format::Csv),
            FileFormat::Tsv => Some(Format::Tsv),
            FileFormat::Jsonl => Some(Format::Jsonl),
            FileFormat::Epd => Some(Format::Epd),
            _ => None,
        }
    }

    /// A table that this format can write, of `columns` or, if there are none, of its usual ones.
    ///
    /// # Errors
    /// As for [`Table::new`].
    pub fn table(self, per: Per, columns: &[impl AsRef<str>]) -> Result<Table, ColumnError> {
        let mut names: Vec<&str> = columns.iter().map(|name| name.as_ref().trim()).collect();
        let is_position = |name: &&str| POSITIONS.iter().any(|it| it.eq_ignore_ascii_case(name));
        match (self, per) {
            (Format::Epd, _) if !names.iter().any(is_position) => names.push("fen"),
            _ if !names.is_empty() => {}
            (Format::Jsonl, Per::Game) => names = vec!["tags", "moves", "fen"],
            _ => names = per.usual_columns(),
        }
        Table::new(per, names)
    }

    /// Writes the header and all the rows.
    ///
    /// # Errors
    /// As for [`Format::write_rows`].
    pub fn write(self, batch: &Batch, out: &mut dyn Write) -> io::Result<()> {
        self.write_header(batch, out)?;
        self.write_rows(batch, 0..batch.len(), out)
    }

    /// Writes the line of column names, in a format that has one.
    ///
    /// # Errors
    /// `out` fails.
    pub fn write_header(self, batch: &Batch, out: &mut dyn Write) -> io::Result<()> {
        if !matches!(self, Format::Csv | Format::Tsv) {
            return Ok(());
        }
        let mut writer = self.csv_builder().from_writer(Unflushed(out));
        writer.write_record(batch.columns.iter().map(Column::name)).map_err(io_error)?;
        writer.flush()
    }

    /// Writes some of the rows. It never flushes `out`, which should be buffered.
    ///
    /// # Errors
    /// `out` fails, or the format is EPD and the batch has neither `fen` nor `fen_before`.
    pub fn write_rows(
        self,
        batch: &Batch,
        rows: Range<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let rows = rows.start..rows.end.min(batch.len());
        match self {
            Format::Csv | Format::Tsv => self.write_separated(&batch.columns, rows, out),
            Format::Jsonl => write_json(&batch.columns, rows, out),
            Format::Epd => write_epd(&batch.columns, rows, out),
        }
    }

    /// A spreadsheet may split at commas and semicolons too, and find a formula after one. The
    /// writer also quotes cells with its comment character, so that is set to one of the two.
    fn csv_builder(self) -> csv::WriterBuilder {
        let (delimiter, quoted) = if self == Format::Tsv { (b'\t', b',') } else { (b',', b';') };
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(delimiter).comment(Some(quoted));
        builder
    }

    fn write_separated(
        self,
        columns: &[Column],
        rows: Range<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut builder = self.csv_builder();
        let has_semicolon = |column: &Column| {
            rows.clone().any(|row| matches!(column.get(row), Value::Text(it) if it.contains(';')))
        };
        if self == Format::Tsv && columns.iter().any(has_semicolon) {
            builder.quote_style(csv::QuoteStyle::NonNumeric);
        }
        let mut writer = builder.from_writer(Unflushed(out));
        let (mut record, mut buffer) =
            (csv::ByteRecord::with_capacity(256, columns.len()), Vec::new());
        for row in rows {
            record.clear();
            for column in columns {
                match column.get(row) {
                    Value::Null => record.push_field(b""),
                    Value::Integer(it) => {
                        record.push_field(itoa::Buffer::new().format(it).as_bytes())
                    }
                    Value::Text(text) if is_plain(text) => record.push_field(text.as_bytes()),
                    value => {
                        buffer.clear();
                        write_plain(&mut buffer, value, column.kind)?;
                        if !matches!(value, Value::Float(_)) && is_formula(&buffer) {
                            buffer.insert(0, b'\'');
                        }
                        record.push_field(&buffer);
                    }
                }
            }
            writer.write_byte_record(&record).map_err(io_error)?;
        }
        writer.flush()
    }
}

/// The columns that an EPD line can start with, the preferred one first.
const POSITIONS: [&str; 2] = ["fen_before", "fen"];

/// Keeps a CSV writer, which flushes when it ends, from emptying the caller's buffer each time.
struct Unflushed<'a>(&'a mut dyn Write);

impl Write for Unflushed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The crate's own conversion would hide the kind, by which a closed pipe is known.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// Whether the text is certain to need no care: printable ASCII that starts with a letter or digit.
#[inline(always)]
fn is_plain(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric)
        && text.bytes().fold(true, |is_plain, byte| is_plain & (b' '..=b'~').contains(&byte))
}

/// Whether a spreadsheet would compute the text, and it is neither a number nor a mere dash.
fn is_formula(text: &[u8]) -> bool {
    if text.first().is_none_or(u8::is_ascii_alphanumeric) {
        return false;
    }
    let text = String::from_utf8_lossy(text);
    let text = text.trim_start();
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        && !matches!(text, "-" | "--")
        && !text.parse::<f64>().is_ok_and(f64::is_finite)
}

/// A value as it stands in a cell. A list has spaces between its items, and pairs are JSON.
#[inline]
fn write_plain(out: &mut Vec<u8>, value: Value<'_>, kind: Kind) -> io::Result<()> {
    match value {
        Value::Null => {}
        Value::Integer(number) => out.extend(itoa::Buffer::new().format(number).as_bytes()),
        Value::Float(number) => write_decimal(out, number, kind),
        Value::Boolean(truth) => write!(out, "{truth}")?,
        Value::Date(days) => write!(out, "{}", EPOCH.saturating_add(jiff::Span::new().days(days)))?,
        Value::Text(text) => out.extend(printable(text).as_bytes()),
        Value::Bytes(bytes) => bytes.iter().try_for_each(|byte| write!(out, "{byte:02x}"))?,
        Value::List(items) => {
            for (place, item) in items.iter().enumerate() {
                out.extend((place > 0).then_some(b' '));
                out.extend(item.as_bytes());
            }
        }
        Value::Pairs(names, values) => write_json_object(out, names, values)?,
    }
    Ok(())
}

/// Always with a point, so that a reader that guesses types from the first rows is right.
#[inline]
fn write_decimal(out: &mut Vec<u8>, number: f64, kind: Kind) {
    let (scale, fewest) = if kind == Kind::Hundredths { (100, 2) } else { (1000, 1) };
    let units = (number.abs() * scale as f64 + 0.5) as u64;
    let (whole, thousandths) = match kind {
        Kind::Hundredths => (units / 100, units % 100 * 10),
        _ => (units / 1000, units % 1000),
    };
    out.extend((number < 0.0 && units > 0).then_some(b'-'));
    out.extend(itoa::Buffer::new().format(whole).as_bytes());
    let digits =
        [thousandths / 100, thousandths / 10 % 10, thousandths % 10].map(|it| b'0' + it as u8);
    let needed = digits.iter().rposition(|&digit| digit != b'0').map_or(0, |last| last + 1);
    out.push(b'.');
    out.extend(&digits[..needed.max(fewest)]);
}

fn write_json(columns: &[Column], rows: Range<usize>, out: &mut dyn Write) -> io::Result<()> {
    let (mut json, line, buffer) =
        (CompactFormatter, &mut Vec::with_capacity(1024), &mut Vec::new());
    for row in rows {
        line.clear();
        json.begin_object(line)?;
        for (place, column) in columns.iter().enumerate() {
            write_json_key(line, column.name(), place)?;
            match column.get(row) {
                Value::Null => json.write_null(line)?,
                Value::Text(text) => write_json_string(line, text)?,
                Value::List(items) => {
                    json.begin_array(line)?;
                    for (place, item) in items.iter().enumerate() {
                        json.begin_array_value(line, place == 0)?;
                        serde_json::to_writer(&mut *line, item)?;
                    }
                    json.end_array(line)?;
                }
                value @ (Value::Date(_) | Value::Bytes(_)) => {
                    buffer.clear();
                    write_plain(buffer, value, column.kind)?;
                    write_json_string(line, &String::from_utf8_lossy(buffer))?;
                }
                // Numbers, truth values and pairs are JSON as they stand in a cell.
                value => write_plain(line, value, column.kind)?,
            }
        }
        json.end_object(line)?;
        line.push(b'\n');
        out.write_all(line)?;
    }
    Ok(())
}

fn write_json_object(
    out: &mut Vec<u8>,
    names: StringSlice<'_>,
    values: StringSlice<'_>,
) -> io::Result<()> {
    CompactFormatter.begin_object(out)?;
    for (place, (name, value)) in names.iter().zip(values.iter()).enumerate() {
        write_json_key(out, name, place)?;
        write_json_string(out, value)?;
    }
    CompactFormatter.end_object(out)
}

fn write_json_key(out: &mut Vec<u8>, name: &str, place: usize) -> io::Result<()> {
    CompactFormatter.begin_object_key(out, place == 0)?;
    write_json_string(out, name)?;
    CompactFormatter.begin_object_value(out)
}

fn write_json_string(out: &mut Vec<u8>, text: &str) -> io::Result<()> {
    let text = if is_plain(text) { Cow::Borrowed(text) } else { printable(text) };
    Ok(serde_json::to_writer(out, &*text)?)
}

fn write_epd(columns: &[Column], rows: Range<usize>, out: &mut dyn Write) -> io::Result<()> {
    let is_named = |column: &Column, name: &str| column.name().eq_ignore_ascii_case(name);
    let place = POSITIONS.iter().find_map(|name| columns.iter().position(|it| is_named(it, name)));
    let place =
        place.ok_or(io::Error::new(io::ErrorKind::InvalidInput, "EPD needs a column of FEN"))?;
    let (looks_ahead, mut buffer) = (is_named(&columns[place], POSITIONS[0]), Vec::new());
    for row in rows {
        let Value::Text(fen) = columns[place].get(row) else { continue };
        write!(out, "{}", Epd::from(fen.parse::<Position>().map_err(io::Error::other)?))?;
        for column in columns[..place].iter().chain(&columns[place + 1..]) {
            let (value, name) = (column.get(row), column.name());
            buffer.clear();
            write_plain(&mut buffer, value, column.kind)?;
            let text = String::from_utf8_lossy(&buffer);
            let opcode = name.replace(|it: char| !it.is_alphanumeric(), "_");
            match value {
                Value::Null => {}
                Value::Integer(_) | Value::Float(_) => write!(out, " {opcode} {text};")?,
                _ if looks_ahead && is_named(column, "san") => write!(out, " sm {text};")?,
                _ => {
                    // Readers take a bare word for a move or a number, so text is quoted as a comment's is.
                    let comment = Operation { opcode: "c0".into(), operands: vec![text.into()] };
                    write!(out, " {opcode}{}", &comment.to_string()["c0".len()..])?;
                }
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
