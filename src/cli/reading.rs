//! The flags that say how a file of games is written, and the reports on what cannot be read.

use std::{io, ops::ControlFlow, path::PathBuf};

use tabiya::{
    Language,
    analysis::{Miss, ScanSummary},
    pgn::{ErrorKind, Reader},
    toolkit::{Diagnostic, DiagnosticKind, Encoding, Event, Pipeline},
};

use super::status::diagnose;

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(super) struct Reading {
    /// The encoding of text that is not UTF-8, such as windows-1251 [default: a guess]
    #[arg(long, value_name = "NAME")]
    pub(super) encoding: Option<Encoding>,
    /// The language of the piece letters in the games, such as de for Sf3
    #[arg(long, value_name = "CODE", default_value_t)]
    pub(super) language: Language,
}

impl Reading {
    pub(super) fn pipeline(self, files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Pipeline {
        let pipeline = Pipeline::new(files).language(self.language);
        match self.encoding {
            Some(encoding) => pipeline.encoding(encoding),
            None => pipeline,
        }
    }
}

/// Which piece letters a game has: English ones, or else those asked for, unless neither fit.
///
/// People who type moves in their own language still have files in English.
pub(super) fn letters_in(game: &[u8], asked: Language) -> Option<Language> {
    if asked == Language::English {
        return Some(asked);
    }
    let read = |language| {
        let mut reader = Reader::new(game).language(language);
        reader.next_game().ok()??.variant_tree().ok()
    };
    match (read(asked), read(Language::English)) {
        (Some(own), english) if english.as_ref() != Some(&own) => Some(asked),
        (_, english) => english.map(|_| Language::English),
    }
}

/// What a scan did not find, was in doubt about or left out, each with how grave that is.
pub(super) fn remarks(summary: &ScanSummary) -> impl Iterator<Item = (&'static str, String)> {
    let misses = summary.misses.iter().map(|miss| match miss {
        Miss::Variations => ("note", format!("{miss}; --variations searches them")),
        Miss::Spellings(_) => ("note", miss.to_string()),
        _ => ("warning", miss.to_string()),
    });
    misses.chain((summary.left_out.games() > 0).then(|| ("note", summary.left_out.to_string())))
}

pub(super) fn report_remarks(summary: &ScanSummary) {
    remarks(summary).for_each(|(gravity, remark)| diagnose(format_args!("{gravity}: {remark}")));
}

/// Gives a game's value to `consume`, and prints a diagnostic.
pub(super) fn report<T>(
    event: Event<'_, T>,
    consume: impl FnOnce(T) -> io::Result<()>,
) -> io::Result<ControlFlow<()>> {
    match event {
        Event::Game(value, _) => consume(value)?,
        Event::Diagnostic(diagnostic) => advise(diagnostic),
        _ => {}
    }
    Ok(ControlFlow::Continue(()))
}

/// Prints a diagnostic, and the flag or command that would help.
#[cold]
pub(super) fn advise(diagnostic: Diagnostic) {
    let advice = match diagnostic.kind() {
        DiagnosticKind::GuessedEncoding(_) => "; --encoding overrides it",
        DiagnosticKind::IgnoredIndex(_) => "; `tabiya pgn index` writes it anew",
        DiagnosticKind::Pgn(error) if matches!(error.kind(), ErrorKind::ForeignPieceLetter(_)) => {
            "; --language reads other letters, as in --language de"
        }
        _ => "",
    };
    diagnose(format!("{diagnostic}{advice}"));
}
