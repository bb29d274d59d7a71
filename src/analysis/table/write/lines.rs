//! Rows as lines of CSV, TSV or JSON.
//!
//! All that is the same in the rows of one game is formatted once, as a template with a gap for each
//! other cell, and those are formatted a column at a time. The csv crate's writer looks at every cell
//! anew, which alone takes longer than replaying the move, so it is left only the quoting.

use std::{
    io::{self, Write},
    mem,
    ops::Range,
};

use serde_json::ser::{CompactFormatter, Formatter};

use super::cell::{self, Syntax};
use crate::analysis::table::{
    Batch, Column, Value,
    column::{ColumnType, Strings, Values},
};

/// So much passes through a buffered output without being copied.
const FULL_BYTES: usize = 64 << 10;
/// Copying so many bytes whatever the length spares a call to `memcpy`.
const CHUNK: usize = 16;
/// DuckDB reads a file as unquoted if its first 20,480 rows are, and then fails at a name with a
/// comma. So a CSV file of free text that has needed no quotes in so many rows quotes one cell.
const UNQUOTED_ROWS: usize = 20_000;

pub(super) struct Lines {
    syntax: Syntax,
    /// The punctuation before each column, and at the end of a line.
    punctuation: Vec<Vec<u8>>,
    template: Vec<u8>,
    gaps: Vec<Gap>,
    buffer: Vec<u8>,
    /// What is left of [`UNQUOTED_ROWS`], while a quote is still wanted.
    rows_before_quote: Option<usize>,
}

/// A column that differs from row to row, with its cells in the rows that are being written.
#[derive(Default)]
struct Gap {
    /// The part of the template that comes before it.
    before: Range<usize>,
    text: Vec<u8>,
    offsets: Vec<usize>,
}

impl Lines {
    /// Writes the header, if the syntax has one.
    pub(super) fn start(syntax: Syntax, shape: &Batch, out: &mut dyn Write) -> io::Result<Lines> {
        let count = shape.columns.len();
        let mut punctuation = vec![Vec::new(); count + 1];
        let names = shape.columns.iter().map(Column::name).enumerate();
        if let Syntax::Separated(delimiter) = syntax {
            let mut header = Vec::new();
            for (place, name) in names {
                punctuation[place].extend((place > 0).then_some(delimiter));
                header.extend(&punctuation[place]);
                syntax.write(&mut header, Value::Text(name), ColumnType::Text)?;
            }
            header.push(b'\n');
            out.write_all(&header)?;
        } else {
            CompactFormatter.begin_object(&mut punctuation[0])?;
            for (place, name) in names {
                cell::json_key(&mut punctuation[place], name, place)?;
            }
            CompactFormatter.end_object(&mut punctuation[count])?;
        }
        punctuation[count].push(b'\n');
        let has_free_text = shape.columns.iter().any(|column| column.kind == ColumnType::FreeText);
        let rows_before_quote =
            (has_free_text && syntax == Syntax::Separated(b',')).then_some(UNQUOTED_ROWS);
        let of_rows = shape.columns.iter().filter(|column| column.run_ends.is_none());
        Ok(Lines {
            syntax,
            punctuation,
            template: Vec::new(),
            gaps: of_rows.map(|_| Gap::default()).collect(),
            buffer: Vec::new(),
            rows_before_quote,
        })
    }

    pub(super) fn write(
        &mut self,
        batch: &Batch,
        mut rows: Range<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        while let Some(left) = self.rows_before_quote
            && let Some(row) = rows.next()
        {
            let mut line = Vec::new();
            self.write_rows(batch, row..row + 1, &mut line)?;
            if left == 0 && !line.contains(&b'"') {
                quote_first_value(&mut line);
            }
            self.rows_before_quote = (!line.contains(&b'"')).then_some(left.saturating_sub(1));
            out.write_all(&line)?;
        }
        self.write_rows(batch, rows, out)
    }

    fn write_rows(
        &mut self,
        batch: &Batch,
        rows: Range<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.buffer.clear();
        for run in batch.short_runs(rows, FULL_BYTES) {
            let ending = self.prepare(batch, run.clone())?;
            let (template, gaps, buffer) = (&self.template[..], &self.gaps[..], &mut self.buffer);
            let cells: usize = gaps.iter().map(|gap| gap.offsets[run.len()]).sum();
            let (start, length) = (buffer.len(), run.len() * ending.end + cells);
            buffer.resize(start + length + CHUNK, 0);
            let mut room = &mut buffer[start..];
            for row in 0..run.len() {
                for Gap { before, text, offsets } in gaps {
                    room = put(room, &template[before.start..], before.end - before.start);
                    room = put(room, &text[offsets[row]..], offsets[row + 1] - offsets[row]);
                }
                room = put(room, &template[ending.start..], ending.len());
            }
            buffer.truncate(start + length);
            if buffer.len() > FULL_BYTES {
                out.write_all(buffer)?;
                buffer.clear();
            }
        }
        out.write_all(&self.buffer)
    }

    /// Makes the template and the cells of the gaps, and returns the template's part after the last.
    fn prepare(&mut self, batch: &Batch, run: Range<usize>) -> io::Result<Range<usize>> {
        let Lines { syntax, punctuation, template, gaps, .. } = self;
        let (mut gaps, mut start) = (gaps.iter_mut(), 0);
        // Readers pass over an empty line.
        let empty: &[u8] =
            if batch.columns.len() <= 1 && *syntax != Syntax::Json { b"\"\"" } else { b"" };
        template.clear();
        for (column, punctuation) in batch.columns.iter().zip(&*punctuation) {
            template.extend(punctuation);
            if column.run_ends.is_some() {
                syntax.write(template, column.get(run.start), column.kind)?;
                continue;
            }
            let gap = gaps.next().expect("each other column has a gap");
            let quote = gap.fill(column, run.clone(), *syntax, empty)?;
            template.extend(quote);
            gap.before = mem::replace(&mut start, template.len())..template.len();
            template.extend(quote);
        }
        if template.is_empty() && self.gaps.is_empty() {
            template.extend(empty);
        }
        template.extend(&punctuation[batch.columns.len()]);
        let ending = start..template.len();
        template.extend([0; CHUNK]);
        Ok(ending)
    }
}

/// In a line of CSV without quotes. An empty cell is left so, since `""` is not null to all readers.
fn quote_first_value(line: &mut Vec<u8>) {
    let ends_cell = |byte: &u8| matches!(byte, b',' | b'\n');
    if let Some(start) = line.iter().position(|byte| !ends_cell(byte)) {
        line.insert(start + line[start..].iter().take_while(|byte| !ends_cell(byte)).count(), b'"');
        line.insert(start, b'"');
    }
}

impl Gap {
    /// Returns the quote that goes around every cell, if one does.
    fn fill(
        &mut self,
        column: &Column,
        rows: Range<usize>,
        syntax: Syntax,
        empty: &[u8],
    ) -> io::Result<Option<u8>> {
        let Gap { text: out, offsets: ends, .. } = self;
        let (is_json, mut quote) = (syntax == Syntax::Json, None);
        let are_known = column.known[rows.clone()].iter().fold(true, |all, known| all & known);
        out.clear();
        ends.clear();
        match &column.values {
            // Outside JSON, a null is as an empty text.
            Values::Text(Strings { text, offsets })
                if empty.is_empty()
                    && (are_known || !is_json)
                    && let offsets = &offsets[rows.start..=rows.end]
                    && syntax.are_inert(text.as_bytes(), offsets) =>
            {
                out.extend(&text.as_bytes()[offsets[0]..offsets[rows.len()]]);
                ends.extend(offsets.iter().map(|end| end - offsets[0]));
                quote = is_json.then_some(b'"');
            }
            Values::Integer(numbers) if are_known => {
                ends.push(0);
                ends.extend(numbers[rows].iter().map(|&number| {
                    cell::integer(out, number);
                    out.len()
                }));
            }
            values => {
                ends.push(0);
                for row in rows {
                    let start = out.len();
                    match values {
                        _ if !column.known[row] && !is_json => {}
                        Values::Float(numbers) if column.known[row] => {
                            cell::decimal(out, numbers[row], column.kind)
                        }
                        _ => syntax.write(out, column.get(row), column.kind)?,
                    }
                    if !empty.is_empty() && out.len() == start {
                        out.extend(empty);
                    }
                    ends.push(out.len());
                }
            }
        }
        out.extend([0; CHUNK]);
        Ok(quote)
    }
}

/// Copies the first `length` bytes, and returns the room after them. Both have a chunk to spare.
#[inline(always)]
fn put<'a>(room: &'a mut [u8], bytes: &[u8], length: usize) -> &'a mut [u8] {
    room[..CHUNK].copy_from_slice(&bytes[..CHUNK]);
    if length > CHUNK {
        room[CHUNK..length].copy_from_slice(&bytes[CHUNK..length]);
    }
    &mut room[length..]
}
