//! Numeric annotation glyphs, and the symbols that people write for them.

use std::{fmt, str::FromStr};

use crate::ParseValueError;

/// A numeric annotation glyph, such as `$2` for a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nag(pub u8);

/// Where one symbol begins another, the longer comes first.
#[rustfmt::skip]
const SYMBOLS: [(&str, u8); 47] = [
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2),
    ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("□", 7),
    ("+/=", 14), ("=/+", 15), ("+/-", 16), ("-/+", 17), ("+--", 20), ("--+", 21), ("=/∞", 44),
    ("=∞", 44), ("+=", 14), ("=+", 15), ("+-", 18), ("-+", 19), ("==", 10), ("=", 10),
    ("∞", 13), ("~", 13), ("⩲", 14), ("⩱", 15), ("±", 16), ("∓", 17), ("⨀", 22), ("⊙", 22),
    ("○", 26), ("⟳", 32), ("↑", 36), ("→", 40), ("⯹", 44), ("⇆", 132), ("⇄", 132), ("⨁", 138),
    ("⊕", 138), ("∆", 140), ("Δ", 140), ("⌓", 142), ("TN", 146), ("N", 146),
];

impl Nag {
    /// `!`
    pub const GOOD: Nag = Nag(1);
    /// `?`
    pub const MISTAKE: Nag = Nag(2);
    /// `!!`
    pub const BRILLIANT: Nag = Nag(3);
    /// `??`
    pub const BLUNDER: Nag = Nag(4);
    /// `!?`
    pub const INTERESTING: Nag = Nag(5);
    /// `?!`
    pub const DUBIOUS: Nag = Nag(6);

    /// The glyph whose symbol `text` starts with, and the length of that symbol.
    pub(super) fn from_prefix(text: &[u8]) -> Option<(Nag, usize)> {
        let (symbol, number) = SYMBOLS.iter().find(|(it, _)| text.starts_with(it.as_bytes()))?;
        Some((Nag(*number), symbol.len()))
    }
}

/// `$` and the number.
impl fmt::Display for Nag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.0)
    }
}

/// `$` and the number, or a symbol such as `!?` or `±`.
impl FromStr for Nag {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Nag, ParseValueError> {
        let number = match text.strip_prefix('$') {
            Some(digits) => digits.parse().ok(),
            None => SYMBOLS.iter().find(|(symbol, _)| *symbol == text).map(|&(_, number)| number),
        };
        number.map(Nag).ok_or(ParseValueError::expected("$0 to $255, or a symbol such as !?"))
    }
}
