//! Bytes to text, where the bare library reads them.

use std::borrow::Cow;

pub(crate) fn windows_1252(byte: u8) -> char {
    const BEYOND_LATIN_1: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let index = byte.checked_sub(0x80).filter(|&index| index < 32);
    index.and_then(|index| BEYOND_LATIN_1.chars().nth(index.into())).unwrap_or(byte.into())
}

/// UTF-8, in which any stray byte is taken as Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for piece in bytes.utf8_chunks() {
        text.push_str(piece.valid());
        text.extend(piece.invalid().iter().copied().map(windows_1252));
    }
    text.into()
}
