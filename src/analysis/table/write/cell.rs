//! One value as text.

use std::io::{self, Write};

use serde_json::ser::{CompactFormatter, Formatter};

use crate::{
    analysis::table::{StringSlice, Value, column::ColumnType, value::EPOCH},
    text::printable,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    /// With this delimiter.
    Separated(u8),
    Json,
}

impl Syntax {
    /// Whether none of the strings between `offsets` needs an escape or quotes, or may be a formula.
    pub(super) fn are_inert(self, text: &[u8], offsets: &[usize]) -> bool {
        let [comma, semicolon] = if self == Syntax::Json { [0; 2] } else { *b",;" };
        let is_plain = |byte: u8| {
            let is_special =
                (byte == b'"') | (byte == b'\\') | (byte == comma) | (byte == semicolon);
            matches!(byte, b' '..=b'~') & !is_special
        };
        let (text, first) = (&text[..offsets[offsets.len() - 1]], offsets[0]);
        let may_compute =
            |&byte: &u8| (byte < b'0') & (byte != b'*') | (byte == b'=') | (byte == b'@');
        let starts = offsets.iter().filter_map(|&start| text.get(start));
        text[first..].iter().fold(true, |all, &byte| all & is_plain(byte))
            && (self == Syntax::Json || !starts.fold(false, |any, byte| any | may_compute(byte)))
    }

    /// Writes any value, with the quotes that it needs.
    pub(super) fn write(
        self,
        out: &mut Vec<u8>,
        value: Value<'_>,
        kind: ColumnType,
    ) -> io::Result<()> {
        if self == Syntax::Json {
            return json(out, value, kind);
        }
        let start = out.len();
        plain(out, value, kind)?;
        if !matches!(value, Value::Integer(_) | Value::Float(_)) && is_formula(&out[start..]) {
            out.insert(start, b'\'');
        }
        // A spreadsheet may split at commas and semicolons too, and find a formula after one.
        if out[start..].iter().fold(false, |any, byte| any | matches!(byte, b',' | b';' | b'"')) {
            let text = out.split_off(start);
            out.resize(start + 1 + 2 * text.len(), b'"');
            let (_, _, length) = csv_core::quote(&text, &mut out[start + 1..], b'"', b'\\', true);
            out.truncate(start + 1 + length);
            out.push(b'"');
        }
        Ok(())
    }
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
pub(super) fn plain(out: &mut Vec<u8>, value: Value<'_>, kind: ColumnType) -> io::Result<()> {
    match value {
        Value::Null => {}
        Value::Integer(number) => integer(out, number),
        Value::Float(number) => decimal(out, number, kind),
        Value::Boolean(truth) => write!(out, "{truth}")?,
        Value::Date(days) => write!(out, "{}", EPOCH.saturating_add(jiff::Span::new().days(days)))?,
        Value::Text(text) => out.extend(printable(text).as_bytes()),
        Value::Bytes(bytes) => bytes.iter().try_for_each(|byte| write!(out, "{byte:02x}"))?,
        Value::List(items) => join(out, items, *b" "),
        Value::Pairs(names, values) => json_object(out, names, values)?,
    }
    Ok(())
}

/// The items of a list are moves or glyphs, which need no escapes.
fn join<const GAP: usize>(out: &mut Vec<u8>, items: StringSlice<'_>, gap: [u8; GAP]) {
    let StringSlice { text, offsets } = items;
    let (text, count, start) = (text.as_bytes(), offsets.len() - 1, out.len());
    let length = offsets[count] - offsets[0] + GAP * count.saturating_sub(1);
    out.resize(start + length + 8 + GAP, 0);
    let mut room = &mut out[start..];
    for &[from, to] in offsets.array_windows() {
        match text[from..].first_chunk::<8>() {
            Some(chunk) if to - from <= chunk.len() => room[..8].copy_from_slice(chunk),
            _ => room[..to - from].copy_from_slice(&text[from..to]),
        }
        room[to - from..][..GAP].copy_from_slice(&gap);
        room = &mut room[to - from + GAP..];
    }
    out.truncate(start + length);
}

/// Appends the first `length` bytes. Copying more and cutting back spares a call to `memcpy`.
#[inline(always)]
pub(super) fn append<const CHUNK: usize>(out: &mut Vec<u8>, bytes: &[u8], length: usize) {
    match bytes.first_chunk::<CHUNK>() {
        Some(chunk) if length <= chunk.len() => {
            let end = out.len() + length;
            out.extend_from_slice(chunk);
            out.truncate(end);
        }
        _ => out.extend_from_slice(&bytes[..length]),
    }
}

#[inline(always)]
pub(super) fn integer(out: &mut Vec<u8>, number: i64) {
    if !(0..1000).contains(&number) {
        return out.extend(itoa::Buffer::new().format(number).as_bytes());
    }
    let (text, length) = SMALL_NUMBERS[number as usize];
    append::<4>(out, &text.to_le_bytes(), length.into());
}

/// The characters of each number below 1000, the first in the lowest byte, and how many they are.
static SMALL_NUMBERS: [(u32, u8); 1000] = {
    let (mut table, mut number) = ([(0, 0); 1000], 0);
    while number < 1000 {
        let zeros = (number < 100) as u8 + (number < 10) as u8;
        table[number as usize] = (three_digits(number) >> (8 * zeros), 3 - zeros);
        number += 1;
    }
    table
};

/// The characters of a number below 1000, with leading zeros.
#[inline(always)]
const fn three_digits(number: u32) -> u32 {
    (number / 100) | (number / 10 % 10) << 8 | (number % 10) << 16 | 0x30_30_30
}

/// Always with a point, so that a reader that guesses types from the first rows is right.
#[inline(always)]
pub(super) fn decimal(out: &mut Vec<u8>, number: f64, kind: ColumnType) {
    // Most clocks are in whole seconds.
    let whole = number as i32;
    if kind == ColumnType::Float && f64::from(whole) == number {
        integer(out, whole.into());
        return out.extend_from_slice(b".0");
    }
    let (thousandths, fewest) = match kind {
        ColumnType::Hundredths => (((number.abs() * 100.0 + 0.5) as i64).saturating_mul(10), 2),
        _ => ((number.abs() * 1000.0 + 0.5) as i64, 1),
    };
    if number < 0.0 && thousandths > 0 {
        out.push(b'-');
    }
    integer(out, thousandths / 1000);
    let fraction = (thousandths % 1000) as u32;
    let needed =
        3 - usize::from(fraction.is_multiple_of(10)) - usize::from(fraction.is_multiple_of(100));
    let text = three_digits(fraction) << 8 | u32::from(b'.');
    append::<4>(out, &text.to_le_bytes(), 1 + needed.max(fewest));
}

fn json(out: &mut Vec<u8>, value: Value<'_>, kind: ColumnType) -> io::Result<()> {
    match value {
        Value::Null => CompactFormatter.write_null(out),
        Value::Text(text) => json_string(out, text),
        Value::List(items) if items.offsets.len() == 1 => out.write_all(b"[]"),
        Value::List(items) => {
            out.extend(b"[\"");
            join(out, items, *b"\",\"");
            out.write_all(b"\"]")
        }
        Value::Date(_) | Value::Bytes(_) => {
            CompactFormatter.begin_string(out)?;
            plain(out, value, kind)?;
            CompactFormatter.end_string(out)
        }
        // Numbers, truth values and pairs are JSON as they stand in a cell.
        _ => plain(out, value, kind),
    }
}

fn json_object(
    out: &mut Vec<u8>,
    names: StringSlice<'_>,
    values: StringSlice<'_>,
) -> io::Result<()> {
    CompactFormatter.begin_object(out)?;
    for (place, (name, value)) in names.iter().zip(values.iter()).enumerate() {
        json_key(out, name, place)?;
        json_string(out, value)?;
    }
    CompactFormatter.end_object(out)
}

pub(super) fn json_key(out: &mut Vec<u8>, name: &str, place: usize) -> io::Result<()> {
    CompactFormatter.begin_object_key(out, place == 0)?;
    json_string(out, name)?;
    CompactFormatter.begin_object_value(out)
}

fn json_string(out: &mut Vec<u8>, text: &str) -> io::Result<()> {
    Ok(serde_json::to_writer(out, &*printable(text))?)
}
