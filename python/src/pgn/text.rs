//! Python's strings as UTF-8, and its idea of a space.
//!
//! A file that is opened with `errors="surrogateescape"` gives lone surrogates, which a Rust `str`
//! cannot hold. So text is handled as bytes.

use std::borrow::Cow;

use pyo3::{
    prelude::*,
    types::{PyBytes, PyString},
};

const CODEC: (&str, &str) = ("utf-8", "surrogatepass");

pub fn bytes<'a>(text: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, [u8]>> {
    match text.cast::<PyString>()?.to_str() {
        Ok(text) => Ok(text.as_bytes().into()),
        Err(_) => Ok(text.call_method1("encode", CODEC)?.extract::<Vec<u8>>()?.into()),
    }
}

pub fn string<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    match PyString::from_bytes(py, bytes) {
        Ok(text) => Ok(text.into_any()),
        Err(_) => PyBytes::new(py, bytes).call_method1("decode", CODEC),
    }
}

/// The number of characters.
pub fn width(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

/// The bytes of the first character if it is a space, and otherwise 0.
pub fn leading_space(text: &[u8]) -> usize {
    match text.first() {
        Some(b'\t'..=b'\r' | 0x1c..=b' ') => 1,
        Some(0x80..) => {
            let first = text[..text.len().min(3)].utf8_chunks().next();
            let first = first.and_then(|chunk| chunk.valid().chars().next());
            first.filter(|it| it.is_whitespace()).map_or(0, char::len_utf8)
        }
        _ => 0,
    }
}

/// The same for the last character.
pub fn trailing_space(text: &[u8]) -> usize {
    let is_space = |&length: &usize| leading_space(&text[text.len() - length..]) == length;
    (1..=text.len().min(3)).find(is_space).unwrap_or(0)
}

pub fn trim_start(mut text: &[u8]) -> &[u8] {
    while let length @ 1.. = leading_space(text) {
        text = &text[length..];
    }
    text
}

pub fn trim_end(mut text: &[u8]) -> &[u8] {
    while let length @ 1.. = trailing_space(text) {
        text = &text[..text.len() - length];
    }
    text
}
