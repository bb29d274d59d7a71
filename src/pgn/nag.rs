//! Numeric annotation glyphs, and the symbols that people write for them.

use std::{fmt, str::FromStr};

use crate::ParseValueError;

/// A numeric annotation glyph, such as `$2` for a mistake.
///
/// ```
/// use tabiya::pgn::Nag;
///
/// assert_eq!("?".parse(), Ok(Nag::MISTAKE));
/// assert_eq!((Nag(16).to_string(), Nag(16).symbol()), ("$16".to_owned(), Some("±")));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Nag(pub u8);

/// Each glyph's usual symbol.
#[rustfmt::skip]
const USUAL: [(&str, u8); 31] = [
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("□", 7), ("=", 10), ("∞", 13),
    ("⩲", 14), ("⩱", 15), ("±", 16), ("∓", 17), ("+-", 18), ("-+", 19), ("+--", 20), ("--+", 21),
    ("⨀", 22), ("○", 26), ("⟳", 32), ("↑", 36), ("→", 40), ("=∞", 44), ("⇆", 132), ("⨁", 138),
    ("∆", 140), ("∇", 141), ("⌓", 142), ("≤", 143), ("RR", 145), ("N", 146),
];

#[rustfmt::skip]
const OTHERS: [(&str, u8); 39] = [
    ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("==", 10), ("~", 13), ("~~", 13), ("+/=", 14),
    ("+=", 14), ("=/+", 15), ("=+", 15), ("+/-", 16), ("-/+", 17), ("⊙", 22), ("->", 40),
    ("=/∞", 44), ("⯹", 44), ("⇄", 132), ("<=>", 132), ("⊕", 138), ("Δ", 140), ("≥", 142),
    (">=", 142), ("<=", 143), ("TN", 146), ("D", 201),
    ("forced", 7), ("unclear", 13), ("zugzwang", 22), ("novelty", 146),
    // What is left of ChessBase's symbols when text is copied without their font.
    ("™", 7), ("÷", 13), ("²", 14), ("³", 15), ("µ", 17), ("ƒ", 36), ("©", 44), ("¹", 142),
    ("‹", 143),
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

    /// The usual symbol, such as `!?` or `±`, if the glyph has one.
    #[must_use]
    pub fn symbol(self) -> Option<&'static str> {
        USUAL.iter().find(|(_, number)| *number == self.0).map(|(symbol, _)| *symbol)
    }

    /// The glyph with the longest symbol that `text` starts with, and the length of that symbol.
    pub(super) fn from_prefix(text: &[u8]) -> Option<(Nag, usize)> {
        let first = text.first()?;
        // Most symbols in real files are `!` and `?`, which need only a short search.
        let (usual, others) = match first {
            b'!' | b'?' => (&USUAL[..6], &[][..]),
            _ => (&USUAL[6..], &OTHERS[..]),
        };
        let fits = |symbol: &[u8]| symbol[0] == *first && text.starts_with(symbol);
        let fitting = usual.iter().chain(others).filter(|(symbol, _)| fits(symbol.as_bytes()));
        fitting.map(|&(symbol, number)| (Nag(number), symbol.len())).max_by_key(|(_, it)| *it)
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
        let nag = match text.strip_prefix('$') {
            Some(digits) => digits.parse().ok().map(Nag),
            None => Nag::from_prefix(text.as_bytes())
                .and_then(|(nag, length)| (length == text.len()).then_some(nag)),
        };
        nag.ok_or(ParseValueError::expected("$0 to $255, or a symbol such as !?"))
    }
}
