//! The rules of Hangman.

use std::{error::Error, fmt};

use unicode_normalization::UnicodeNormalization;

/// One more miss than this loses.
const ALLOWED_MISSES: usize = 6;

/// A phrase and the letters tried so far. `Display` gives the state, as a player sees it.
#[derive(Clone, Debug)]
pub struct Hangman {
    phrase: String,
    hits: Vec<char>,
    misses: Vec<char>,
}

/// The phrase has nothing to guess.
#[derive(Debug, PartialEq, Eq)]
pub struct NoLetter;

impl Hangman {
    pub fn new(phrase: &str) -> Result<Hangman, NoLetter> {
        let phrase: String = phrase.trim().nfc().collect();
        if !phrase.chars().any(char::is_alphabetic) {
            return Err(NoLetter);
        }
        Ok(Hangman { phrase, hits: Vec::new(), misses: Vec::new() })
    }

    /// Tries a letter, as it was typed, and returns the line that answers it.
    pub fn guess(&mut self, letter: &str) -> String {
        if let Some(verdict) = self.verdict() {
            return format!("You have already {verdict}");
        }
        let letter = match letter.trim().nfc().collect::<Vec<_>>()[..] {
            [letter] if letter.is_alphabetic() => plain(letter),
            [] => return "Please enter a letter".to_owned(),
            [_] => return "That is not a letter".to_owned(),
            _ => return "Please enter one letter at a time".to_owned(),
        };
        if self.hits.contains(&letter) || self.misses.contains(&letter) {
            return "You have already entered this letter".to_owned();
        }
        if self.phrase.chars().any(|character| plain(character) == letter) {
            self.hits.push(letter);
        } else {
            self.misses.push(letter);
        }
        self.verdict().map_or_else(|| self.to_string(), |verdict| format!("You {verdict}"))
    }

    pub fn is_over(&self) -> bool {
        self.verdict().is_some()
    }

    fn verdict(&self) -> Option<String> {
        if self.misses.len() > ALLOWED_MISSES {
            Some(format!("lost. :( The word was {}", self.phrase))
        } else if self.phrase.chars().all(|character| self.is_shown(character)) {
            Some(format!("won! The word was {}", self.phrase))
        } else {
            None
        }
    }

    fn is_shown(&self, character: char) -> bool {
        !character.is_alphabetic() || self.hits.contains(&plain(character))
    }
}

/// The letter in lower case and, if it is Latin or Greek, without its accents.
///
/// In other alphabets a mark makes a letter of its own: `й` is no kind of `и`.
fn plain(letter: char) -> char {
    const CYRILLIC_START: char = '\u{400}';
    let base = letter.nfd().next().filter(|&base| base < CYRILLIC_START).unwrap_or(letter);
    // By way of the capital, so that `ς` meets `σ`; `ß`, whose capital is `SS`, stays itself.
    let capital = only(base.to_uppercase()).unwrap_or(base);
    match only(capital.to_lowercase()).unwrap_or(base) {
        // Unicode does not take a stroke for an accent.
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        other => other,
    }
}

fn only(mut characters: impl Iterator<Item = char>) -> Option<char> {
    characters.next().filter(|_| characters.next().is_none())
}

impl fmt::Display for Hangman {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for character in self.phrase.chars() {
            write!(f, "{}", if self.is_shown(character) { character } else { '_' })?;
        }
        if !self.misses.is_empty() {
            write!(f, " | {}", String::from_iter(&self.misses))?;
        }
        write!(f, " | left: {}", ALLOWED_MISSES.saturating_sub(self.misses.len()))
    }
}

impl fmt::Display for NoLetter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the phrase needs at least one letter")
    }
}

impl Error for NoLetter {}
