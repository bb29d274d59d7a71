//! What a pipeline has to say about its input.

use std::{
    fmt::{self, Write},
    io,
};

use super::Encoding;
use crate::{ByColor, Color, pgn, text::steers};

/// How serious a [`Diagnostic`] is.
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

/// What a [`Diagnostic`] is about. An [`Input`](super::Input) puts one inside the [`io::Error`] for
/// a file that it cannot read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiagnosticKind {
    /// A fault in a game. [`pgn::Error::kind`] says which.
    #[error("{}", .0.message())]
    Pgn(pgn::Error),
    /// The text is not UTF-8, and is read in this encoding.
    #[error("reading text that is not UTF-8 as {0}, which is a guess")]
    GuessedEncoding(Encoding),
    /// This folder holds PGN files, but lies inside the one that was named.
    #[error("a folder inside a folder is not read; name it to read its games")]
    SkippedFolder,
    /// The file has an index that cannot be used, for this reason, and is read without it.
    #[error("not using the index: {0}")]
    IgnoredIndex(String),
    /// The file holds nothing but spacing.
    #[error("no game found: the input is empty")]
    Empty,
    /// The file holds text, but no game.
    #[error("{}", pgn::ErrorKind::NoGame)]
    NoGame,
    /// The file is in a format that cannot be read. The text names it, and says what to do.
    #[error("{0}")]
    UnsupportedFormat(String),
    /// An archive ends too soon.
    #[error("the {format} archive is cut off")]
    ArchiveCutOff {
        /// Such as `gzip`.
        format: &'static str,
    },
    /// An archive cannot be unpacked.
    #[error("the {format} archive is damaged: {cause}")]
    ArchiveDamaged {
        /// Such as `gzip`.
        format: &'static str,
        /// In the decoder's words.
        cause: String,
    },
    /// The system cannot read the file, which ends the run.
    #[error("{cause}")]
    Io {
        /// The system's kind of error.
        kind: io::ErrorKind,
        /// In the system's words.
        cause: String,
    },
}

impl DiagnosticKind {
    /// Recovers the kind from an error of an input.
    pub(super) fn of(error: &io::Error) -> DiagnosticKind {
        match (error.get_ref().and_then(|inner| inner.downcast_ref::<Self>()), error.kind()) {
            (Some(kind), _) => kind.clone(),
            (None, io::ErrorKind::InvalidData) => Self::UnsupportedFormat(error.to_string()),
            (None, kind) => Self::Io { kind, cause: error.to_string() },
        }
    }

    fn io_kind(&self) -> io::ErrorKind {
        if let Self::Io { kind, .. } = self { *kind } else { io::ErrorKind::InvalidData }
    }

    pub(super) fn into_io_error(self) -> io::Error {
        io::Error::new(self.io_kind(), self)
    }
}

/// A report on a file or a game. `Display` gives one line that is safe for a terminal, such as
/// `club.pgn:9:12: game 2 (Ada - Tobin): move 3. Bb6: no such bishop can move to b6`.
///
/// ```
/// use std::ops::ControlFlow;
/// use tabiya::{
///     pgn::ErrorKind,
///     toolkit::{DiagnosticKind, Event, Pipeline},
/// };
///
/// let mut illegal = Vec::new();
/// Pipeline::from_stream("club", &b"1. e4 e5 *\n\n1. d4 Ke7 *"[..]).run(
///     |game, warn| game.check(warn).map(Some),
///     |event| {
///         if let Event::Diagnostic(report) = event
///             && let DiagnosticKind::Pgn(fault) = report.kind()
///             && let ErrorKind::IllegalMove(_) = fault.kind()
///         {
///             illegal.push((report.game(), report.place().map(|(line, _column)| line)));
///         }
///         Ok(ControlFlow::Continue(()))
///     },
/// )?;
/// assert_eq!(illegal, [(Some(2), Some(3))]);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Diagnostic {
    severity: Severity,
    file: String,
    game: Option<Box<GameLabel>>,
    kind: DiagnosticKind,
}

/// A game's number and players, for a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct GameLabel {
    pub(super) number: u64,
    pub(super) players: Option<ByColor<String>>,
}

impl Diagnostic {
    pub(super) fn of_file(file: impl fmt::Display, kind: DiagnosticKind) -> Diagnostic {
        let severity = match kind {
            DiagnosticKind::GuessedEncoding(_)
            | DiagnosticKind::SkippedFolder
            | DiagnosticKind::IgnoredIndex(_) => Severity::Note,
            _ => Severity::InvalidFile,
        };
        Diagnostic { severity, file: file.to_string(), game: None, kind }
    }

    pub(super) fn of_game(
        severity: Severity,
        file: &str,
        game: GameLabel,
        fault: pgn::Error,
    ) -> Diagnostic {
        let (file, game) = (file.to_owned(), Some(Box::new(game)));
        Diagnostic { severity, file, game, kind: DiagnosticKind::Pgn(fault) }
    }

    pub(super) fn into_io_error(self) -> io::Error {
        io::Error::new(self.kind.io_kind(), self)
    }

    /// How serious it is.
    #[must_use]
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What it is about.
    #[must_use]
    pub fn kind(&self) -> &DiagnosticKind {
        &self.kind
    }

    /// The name of the file: `<stdin>` for standard input, and `a.zip/b.pgn` for a member.
    #[must_use]
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line and the column of the fault, both from 1, unless it concerns the whole file.
    #[must_use]
    pub fn place(&self) -> Option<(u64, u64)> {
        let DiagnosticKind::Pgn(fault) = &self.kind else { return None };
        Some((fault.line(), fault.column()))
    }

    /// The game's number in its file, from 1, unless it concerns the whole file.
    #[must_use]
    pub fn game(&self) -> Option<u64> {
        self.game.as_ref().map(|game| game.number)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.file.clone();
        if let Some((line, column)) = self.place() {
            write!(text, ":{line}:{column}")?;
        }
        text += match self.severity {
            Severity::Note => ": note: ",
            Severity::Warning => ": warning: ",
            Severity::InvalidGame | Severity::InvalidFile => ": ",
        };
        if let Some(game) = &self.game {
            write!(text, "game {}", game.number)?;
            if let Some(players) = &game.players {
                write!(text, " ({} - {})", players[Color::White], players[Color::Black])?;
            }
            text += ": ";
        }
        write!(text, "{}", self.kind)?;
        text.chars().try_for_each(|character| {
            if steers(character) {
                character.escape_unicode().fmt(f)
            } else {
                f.write_char(character)
            }
        })
    }
}
