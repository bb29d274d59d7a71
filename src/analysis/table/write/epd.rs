//! Rows as EPD: a position, and the other columns as operations.

use std::{
    io::{self, Write},
    ops::Range,
};

use super::cell;
use crate::{
    Epd, Operation, Position,
    analysis::{Column, Value},
};

/// The columns that an EPD line can start with, the preferred one first.
pub(super) const POSITIONS: [&str; 2] = ["fen_before", "fen"];

pub(super) fn write(columns: &[Column], rows: Range<usize>, out: &mut dyn Write) -> io::Result<()> {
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
            cell::plain(&mut buffer, value, column.kind)?;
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
