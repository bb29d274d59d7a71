//! Rows as lines of CSV, TSV or JSON.
//!
//! All that is the same in the rows of one game is formatted once, as a template with a gap for each
//! other cell. The csv crate's writer looks at every cell anew, which alone takes longer than
//! replaying the move, so it is left only the quoting.

use std::{
    io::{self, Write},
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
/// DuckDB reads a file as unquoted if its first 20,480 rows are, and then fails at a name with a
/// comma. So a CSV file of free text that has needed no quotes in so many rows quotes one cell.
const UNQUOTED_ROWS: usize = 20_000;

pub(super) struct Lines {
    syntax: Syntax,
    /// The punctuation before each column, and at the end of a line.
    punctuation: Vec<Vec<u8>>,
    template: Vec<u8>,
    buffer: Vec<u8>,
    /// What is left of [`UNQUOTED_ROWS`], while a quote is still wanted.
    rows_before_quote: Option<usize>,
}

/// A cell that differs from row to row.
struct Gap<'a> {
    /// The part of the template that comes before it.
    before: Range<usize>,
    column: &'a Column,
    /// Whether it is text that can be copied as it is.
    is_inert: bool,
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
        Ok(Lines {
            syntax,
            punctuation,
            template: Vec::new(),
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
        for run in batch.runs(rows) {
            let (gaps, ending) = self.make_template(batch, &run)?;
            let Lines { syntax, template, buffer, .. } = self;
            for row in run {
                if buffer.len() > FULL_BYTES {
                    out.write_all(buffer)?;
                    buffer.clear();
                }
                let start = buffer.len();
                for gap in &gaps {
                    cell::append::<16>(buffer, &template[gap.before.start..], gap.before.len());
                    gap.fill(buffer, row, *syntax)?;
                }
                // Readers pass over an empty line.
                if buffer.len() == start && ending.len() == 1 {
                    buffer.extend(b"\"\"");
                }
                cell::append::<16>(buffer, &template[ending.start..], ending.len());
            }
        }
        out.write_all(&self.buffer)
    }

    /// Returns the gaps, and the part of the template after the last.
    fn make_template<'a>(
        &mut self,
        batch: &'a Batch,
        run: &Range<usize>,
    ) -> io::Result<(Vec<Gap<'a>>, Range<usize>)> {
        let (template, mut gaps, mut start) = (&mut self.template, Vec::new(), 0);
        template.clear();
        for (column, punctuation) in batch.columns.iter().zip(&self.punctuation) {
            template.extend(punctuation);
            if column.run_ends.is_some() || run.len() == 1 {
                self.syntax.write(template, column.get(run.start), column.kind)?;
                continue;
            }
            let is_inert = matches!(&column.values, Values::Text(Strings { text, offsets })
                if self.syntax.is_inert(&text.as_bytes()[offsets[run.start]..offsets[run.end]]));
            gaps.push(Gap { before: start..template.len(), column, is_inert });
            start = template.len();
        }
        template.extend(&self.punctuation[batch.columns.len()]);
        let ending = start..template.len();
        // This lets `append` copy whole chunks up to the end.
        template.extend([0; 16]);
        Ok((gaps, ending))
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

impl Gap<'_> {
    #[inline(always)]
    fn fill(&self, out: &mut Vec<u8>, row: usize, syntax: Syntax) -> io::Result<()> {
        let Gap { column, is_inert, .. } = *self;
        match &column.values {
            _ if !column.known[row] && syntax != Syntax::Json => {}
            _ if !column.known[row] => return CompactFormatter.write_null(out),
            Values::Integer(numbers) => cell::integer(out, numbers[row]),
            Values::Float(numbers) => cell::decimal(out, numbers[row], column.kind),
            Values::Text(Strings { text, offsets }) if is_inert && syntax == Syntax::Json => {
                out.push(b'"');
                cell::append::<32>(
                    out,
                    &text.as_bytes()[offsets[row]..],
                    offsets[row + 1] - offsets[row],
                );
                out.push(b'"');
            }
            Values::Text(Strings { text, offsets })
                if is_inert
                    && let text @ [b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z', ..] =
                        &text.as_bytes()[offsets[row]..] =>
            {
                cell::append::<32>(out, text, offsets[row + 1] - offsets[row]);
            }
            _ => return syntax.write(out, column.get(row), column.kind),
        }
        Ok(())
    }
}
