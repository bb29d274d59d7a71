//! Turns UTF-16 into UTF-8 as it is read, and leaves every other encoding alone.

use std::io::{self, Read};

/// How many bytes a decision may look ahead.
const LOOKAHEAD: usize = 8;
const BLOCK: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Bytes,
    LittleEndian,
    BigEndian,
}

/// Follows the byte order marks of joined files too. Without a mark, zeros at the start decide.
#[derive(Debug)]
pub(crate) struct Utf16Reader<R> {
    source: R,
    form: Option<Form>,
    /// Read, but not yet decoded.
    raw: Vec<u8>,
    decoded: io::Cursor<Vec<u8>>,
    is_drained: bool,
    /// Comes out after the text that was read before it.
    failure: Option<io::Error>,
}

impl<R: Read> Utf16Reader<R> {
    pub(crate) fn new(source: R) -> Utf16Reader<R> {
        let (raw, decoded) = Default::default();
        Utf16Reader { source, form: None, raw, decoded, is_drained: false, failure: None }
    }

    /// Reads straight into `buffer`. From where UTF-16 may start, bytes are set aside instead.
    fn pass_through(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.is_drained = length == 0;
        let read = &buffer[..length];
        let safe = memchr::memchr(0xff, read).map_or(length, |at| at.saturating_sub(1));
        let safe = safe - usize::from(safe == length && read.ends_with(&[0xfe]));
        self.raw.extend(&read[safe..]);
        Ok(safe)
    }

    fn decode_block(&mut self) {
        if !self.is_drained {
            let read = (&mut self.source).take(BLOCK as u64).read_to_end(&mut self.raw);
            self.is_drained = !matches!(read, Ok(BLOCK));
            self.failure = read.err();
        }
        let mut form = self.form.unwrap_or_else(|| initial_form(&self.raw));
        let mut text = std::mem::take(&mut self.decoded).into_inner();
        text.clear();
        let mut rest = &self.raw[..];
        let reserve = if self.is_drained { 0 } else { LOOKAHEAD };
        while rest.len() > reserve || form == Form::Bytes && matches!(rest, [..0xfe, ..]) {
            (form, rest) = match (form, rest) {
                (_, [0xff, 0xfe, 1..0x80, 0, ..]) => (Form::LittleEndian, &rest[2..]),
                (_, [0xfe, 0xff, 0, 1..0x80, ..]) => (Form::BigEndian, &rest[2..]),
                (Form::Bytes, [byte, after @ ..]) => {
                    text.push(*byte);
                    (form, after)
                }
                _ if is_narrow(rest) => (Form::Bytes, rest),
                _ => (form, decode_character(form, rest, &mut text)),
            };
        }
        self.raw.drain(..self.raw.len() - rest.len());
        (self.form, self.decoded) = (Some(form), io::Cursor::new(text));
    }
}

fn initial_form(head: &[u8]) -> Form {
    let head = &head[..head.len().min(512)];
    let count = |pattern: fn(&[u8]) -> bool| head.chunks_exact(2).filter(|it| pattern(it)).count();
    match head {
        [0xff, 0xfe, ..] => Form::LittleEndian,
        [0xfe, 0xff, ..] => Form::BigEndian,
        // A narrow file may be followed by a wide one, which then has its mark.
        [1..=0xff, 1..=0xff, 1..=0xff, 1..=0xff, ..] if head[..4].is_ascii() && head[1] > 8 => {
            Form::Bytes
        }
        _ if count(|unit| matches!(unit, [9..0x7f, 0])) * 4 > head.len() => Form::LittleEndian,
        _ if count(|unit| matches!(unit, [0, 9..0x7f])) * 4 > head.len() => Form::BigEndian,
        _ => Form::Bytes,
    }
}

/// Whether a file in a narrow encoding was appended here.
fn is_narrow(rest: &[u8]) -> bool {
    matches!(rest, [0xef, 0xbb, 0xbf, 1..0x80, 1..0x80, ..] | [b'\n', b'\n' | b'[', 1..0x80, ..])
        || matches!(rest, [b'\r', b'\n', 1..0x80, 1..0x80, ..])
        || rest.starts_with(b"[Event")
}

fn decode_character<'a>(form: Form, rest: &'a [u8], text: &mut Vec<u8>) -> &'a [u8] {
    let read = if form == Form::BigEndian { u16::from_be_bytes } else { u16::from_le_bytes };
    let units = rest.as_chunks().0.iter().map(|&unit| read(unit));
    let Some(character) = char::decode_utf16(units).next() else { return &[] };
    let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
    text.extend(character.encode_utf8(&mut [0; 4]).bytes());
    &rest[2 * character.len_utf16()..]
}

impl<R: Read> Read for Utf16Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let mut length = self.decoded.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            } else if self.is_drained && self.raw.is_empty() {
                return self.failure.take().map_or(Ok(0), Err);
            } else if self.form == Some(Form::Bytes) && self.raw.is_empty() {
                length = self.pass_through(buffer)?;
            } else {
                self.decode_block();
            }
            if length > 0 {
                return Ok(length);
            }
        }
    }
}
