//! The library's errors as the exceptions of `tabiya.errors`.

use std::{fmt::Display, ops::RangeInclusive};

use pyo3::{PyErr, PyResult, import_exception};
use tabiya::{
    IllegalMove, MoveError, pgn,
    toolkit::{Diagnostic, DiagnosticKind, Severity},
};

import_exception!(tabiya.errors, AmbiguousMoveError);
import_exception!(tabiya.errors, EngineError);
import_exception!(tabiya.errors, FenError);
import_exception!(tabiya.errors, IllegalMoveError);
import_exception!(tabiya.errors, InputError);
import_exception!(tabiya.errors, InvalidMoveError);
import_exception!(tabiya.errors, PgnError);
import_exception!(tabiya.errors, PgnWarning);

pub fn input(cause: impl Display) -> PyErr {
    InputError::new_err(cause.to_string())
}

pub fn argument(name: &str, cause: impl Display) -> PyErr {
    input(format_args!("{name}: {cause}"))
}

pub fn engine(cause: impl Display) -> PyErr {
    EngineError::new_err(cause.to_string())
}

/// The argument `name` in a narrower type, if it lies in `range`.
pub fn within<T: TryFrom<i64>>(name: &str, value: i64, range: RangeInclusive<i64>) -> PyResult<T> {
    let narrow = range.contains(&value).then(|| T::try_from(value).ok()).flatten();
    narrow.ok_or_else(|| match *range.end() {
        i64::MAX => argument(name, format_args!("{value} is less than {}", range.start())),
        end => argument(name, format_args!("{value} is not from {} to {end}", range.start())),
    })
}

/// Why the move written as `text` cannot be played in `position`.
#[cold]
pub fn of_move(text: impl Display, position: &tabiya::Position, cause: MoveError) -> PyErr {
    let message = |cause: IllegalMove| format!("{text} in {position}: {cause}");
    match cause {
        MoveError::Illegal(cause @ IllegalMove::Ambiguous { .. }) => {
            AmbiguousMoveError::new_err(message(cause))
        }
        MoveError::Illegal(cause) => IllegalMoveError::new_err(message(cause)),
        _ => InvalidMoveError::new_err(cause.to_string()),
    }
}

/// Something wrong with PGN, and as much as is known of its place.
#[derive(Default)]
pub struct Fault {
    pub message: String,
    pub file: Option<String>,
    pub game: Option<u64>,
    pub cause: Option<pgn::Error>,
}

impl Fault {
    /// A fault in a text that is no file.
    pub fn in_text(cause: pgn::Error) -> Fault {
        Fault { message: cause.to_string(), cause: Some(cause), ..Fault::default() }
    }

    pub fn into_error(self) -> PyErr {
        self.into_exception(true)
    }

    pub fn into_warning(self) -> PyErr {
        self.into_exception(false)
    }

    fn into_exception(self, is_error: bool) -> PyErr {
        let cause = self.cause.as_ref();
        let (line, column) = (cause.map(pgn::Error::line), cause.map(pgn::Error::column));
        let kind = cause.map(|cause| cause.kind().name());
        let arguments = (self.message, self.file, line, column, self.game, kind);
        if is_error { PgnError::new_err(arguments) } else { PgnWarning::new_err(arguments) }
    }
}

pub fn of_diagnostic(diagnostic: &Diagnostic) -> PyErr {
    let advice = match diagnostic.kind() {
        DiagnosticKind::GuessedEncoding(_) => "; the argument encoding overrides it",
        DiagnosticKind::Pgn(cause)
            if matches!(cause.kind(), pgn::ErrorKind::ForeignPieceLetter(_)) =>
        {
            "; the argument language reads other letters, as in language='de'"
        }
        _ => "",
    };
    let fault = Fault {
        message: format!("{diagnostic}{advice}"),
        file: Some(diagnostic.file().to_owned()),
        game: diagnostic.game(),
        cause: match diagnostic.kind() {
            DiagnosticKind::Pgn(cause) => Some(cause.clone()),
            _ => None,
        },
    };
    // An empty file loses no game, and a loop over no games is no error.
    let loses_games =
        matches!(diagnostic.severity(), Severity::InvalidGame | Severity::InvalidFile)
            && *diagnostic.kind() != DiagnosticKind::Empty;
    fault.into_exception(loses_games)
}
