//! What a pipeline has to say about its input.

use std::fmt::{self, Write};

use crate::text::steers;

/// How much a [`Diagnostic`] weighs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Nothing is wrong, as when an encoding is guessed.
    Note,
    /// A game has a fault, but stays valid.
    Warning,
    /// A game is invalid, and was left out.
    InvalidGame,
    /// A file holds no game, or cannot be read to its end.
    InvalidFile,
}

/// A report on a file or a game. `Display` gives one line that is safe for a terminal, such as
/// `club.pgn:9:12: game 2 (Ada - Tobin): move 3. Bb6: no such bishop can move to b6`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    severity: Severity,
    text: String,
}

impl Diagnostic {
    pub(super) fn new(
        severity: Severity,
        place: impl fmt::Display,
        cause: impl fmt::Display,
    ) -> Self {
        let label = match severity {
            Severity::Note => "note: ",
            Severity::Warning => "warning: ",
            Severity::InvalidGame | Severity::InvalidFile => "",
        };
        Diagnostic { severity, text: format!("{place}: {label}{cause}") }
    }

    /// How much it weighs.
    #[must_use]
    pub fn severity(&self) -> Severity {
        self.severity
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.chars().try_for_each(|character| {
            if steers(character) {
                character.escape_unicode().fmt(f)
            } else {
                f.write_char(character)
            }
        })
    }
}
