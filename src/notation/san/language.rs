//! The piece letters of other languages.

use std::{fmt, str::FromStr};

use super::San;
use crate::{ParseValueError, Role};

/// Whose piece letters a move is written with. `Display` gives the ISO 639-1 code.
///
/// English letters are still read beside a language that gives none of them another meaning, such
/// as German, but not beside French, whose `R` is the king.
///
/// ```
/// use tabiya::{Language, Position};
///
/// let (position, german) = (Position::default(), "de".parse::<Language>()?);
/// let mv = position.parse_move_in("Sf3", german)?;
/// assert_eq!(position.san(mv).in_language(Language::French).to_string(), "Cf3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Language {
    #[default]
    English,
    Catalan, Croatian, Czech, Danish, Dutch, Estonian, Finnish, French, German, Hungarian,
    Icelandic, Italian, Norwegian, Polish, Portuguese, Romanian, Russian, Slovak, Slovenian,
    Spanish, Swedish, Turkish, Ukrainian,
}

const PIECES: [Role; 5] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// Each language in the enum's order, with its code and its letters for [`PIECES`].
const TABLE: [(Language, &str, [&str; 5]); 24] = [
    (Language::English, "en", ["K", "Q", "R", "B", "N"]),
    (Language::Catalan, "ca", ["R", "D", "T", "A", "C"]),
    (Language::Croatian, "hr", ["K", "D", "T", "L", "S"]),
    (Language::Czech, "cs", ["K", "D", "V", "S", "J"]),
    (Language::Danish, "da", ["K", "D", "T", "L", "S"]),
    (Language::Dutch, "nl", ["K", "D", "T", "L", "P"]),
    (Language::Estonian, "et", ["K", "L", "V", "O", "R"]),
    (Language::Finnish, "fi", ["K", "D", "T", "L", "R"]),
    (Language::French, "fr", ["R", "D", "T", "F", "C"]),
    (Language::German, "de", ["K", "D", "T", "L", "S"]),
    (Language::Hungarian, "hu", ["K", "V", "B", "F", "H"]),
    (Language::Icelandic, "is", ["K", "D", "H", "B", "R"]),
    (Language::Italian, "it", ["R", "D", "T", "A", "C"]),
    (Language::Norwegian, "no", ["K", "D", "T", "L", "S"]),
    (Language::Polish, "pl", ["K", "H", "W", "G", "S"]),
    (Language::Portuguese, "pt", ["R", "D", "T", "B", "C"]),
    (Language::Romanian, "ro", ["R", "D", "T", "N", "C"]),
    (Language::Russian, "ru", ["Кр", "Ф", "Л", "С", "К"]),
    (Language::Slovak, "sk", ["K", "D", "V", "S", "J"]),
    (Language::Slovenian, "sl", ["K", "D", "T", "L", "S"]),
    (Language::Spanish, "es", ["R", "D", "T", "A", "C"]),
    (Language::Swedish, "sv", ["K", "D", "T", "L", "S"]),
    (Language::Turkish, "tr", ["Ş", "V", "K", "F", "A"]),
    (Language::Ukrainian, "uk", ["Кр", "Ф", "Т", "С", "К"]),
];

impl Language {
    /// Every language, English first.
    pub fn all() -> impl Iterator<Item = Language> {
        TABLE.into_iter().map(|(language, ..)| language)
    }

    /// The letters of the king, queen, rook, bishop and knight.
    #[must_use]
    pub fn letters(self) -> [&'static str; 5] {
        TABLE[self as usize].2
    }

    /// A move in English notation, with this language's letters.
    #[must_use]
    pub fn translate(self, english: &str) -> String {
        let mut text = String::new();
        for symbol in english.chars() {
            match PIECES.iter().position(|role| role.char() == symbol) {
                Some(piece) => text.push_str(self.letters()[piece]),
                None => text.push(symbol),
            }
        }
        text
    }

    /// The piece whose letter `text` starts with, and the letter's length in bytes.
    pub(super) fn piece_at(self, text: &str) -> Option<(Role, usize)> {
        PIECES.into_iter().zip(self.letters()).find_map(|(role, letter)| {
            let mut rest = text.chars();
            let matches = |wanted| rest.next().map(latin_twin) == Some(latin_twin(wanted));
            letter.chars().all(matches).then(|| (role, text.len() - rest.as_str().len()))
        })
    }

    /// As [`Language::piece_at`] for a letter as it should be written, with the text after it.
    #[inline]
    pub(crate) fn strip_letter(self, text: &[u8]) -> Option<(&[u8], Role)> {
        PIECES.into_iter().zip(&TABLE[self as usize].2).find_map(|(role, letter)| {
            let (start, rest) = text.split_at_checked(letter.len())?;
            start.iter().eq(letter.as_bytes()).then_some((rest, role))
        })
    }

    /// Whether the English letter of `role` means another piece here.
    pub(super) fn reuses_letter_of(self, role: Role) -> bool {
        self != Language::English
            && self.piece_at(role.char().encode_utf8(&mut [0; 4])).is_some_and(|it| it.0 != role)
    }

    /// Whether a move with an English piece letter can be told from one in this language.
    pub(crate) fn admits_english(self) -> bool {
        self == Language::English || !PIECES.into_iter().any(|role| self.reuses_letter_of(role))
    }
}

/// People type whichever of two letters that look alike is on their keyboard.
fn latin_twin(letter: char) -> char {
    match letter {
        'К' => 'K',
        'р' => 'p',
        'С' => 'C',
        'Т' => 'T',
        _ => letter,
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(TABLE[*self as usize].1)
    }
}

/// A code such as `de`, a locale such as `de_AT`, or the English name, in any case.
impl FromStr for Language {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Language, ParseValueError> {
        let wanted = match &*text.trim().split(['_', '-']).next().unwrap_or("").to_lowercase() {
            "nb" | "nn" => "no".to_owned(),
            other => other.to_owned(),
        };
        let is_named = |it: &Language| {
            it.to_string() == wanted || format!("{it:?}").eq_ignore_ascii_case(&wanted)
        };
        Language::all().find(is_named).ok_or(ParseValueError::expected(
            "one of ca, cs, da, de, en, es, et, fi, fr, hr, hu, is, it, nl, no, pl, pt, ro, ru, \
             sk, sl, sv, tr and uk",
        ))
    }
}

impl San {
    /// The move with the piece letters of `language`.
    #[must_use]
    pub fn in_language(self, language: Language) -> impl fmt::Display {
        language.translate(&self.word().to_str())
    }
}
