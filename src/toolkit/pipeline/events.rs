//! Turns batches into the events that a pipeline's caller gets.

use std::{io, ops::ControlFlow};

use super::{
    feed::Fed,
    workers::{Batch, Faults, Outcome},
};
use crate::toolkit::{Diagnostic, DiagnosticKind, Severity, diagnostic::GameLabel};

/// Where a game comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin<'a> {
    /// The name of the file, as diagnostics give it.
    pub file: &'a str,
    /// The game's place in that file, from 1, counting invalid and unwanted games too.
    pub number: u64,
    /// The same, but counting on through all the files.
    pub overall_number: u64,
}

/// What a [`Pipeline`](super::Pipeline) hands over, in the order of the input.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a, T> {
    /// A worker's value for a game.
    Game(T, Origin<'a>),
    /// Something to tell the user.
    Diagnostic(Diagnostic),
    /// So many bytes of all the files are done, as they are on disk.
    Progress(u64),
}

/// Takes the number of a batch's slot and one of its events. A game's value is the next in the slot.
pub(super) type Consume<'a> = dyn FnMut(usize, Event<'_, ()>) -> io::Result<ControlFlow<()>> + 'a;

pub(super) fn deliver(
    mut notes: &[Diagnostic],
    batches: &mut dyn Iterator<Item = Batch>,
    consume: &mut Consume<'_>,
) -> io::Result<()> {
    let (mut file, mut number, mut overall_number) = (String::new(), 0, 0);
    for batch in batches {
        macro_rules! emit {
            ($event:expr) => {
                if consume(batch.slot, $event)?.is_break() {
                    return Ok(());
                }
            };
        }
        for note in std::mem::take(&mut notes) {
            emit!(Event::Diagnostic(note.clone()));
        }
        let reports = match batch.fed {
            Fed::Start(name) => {
                (file, number) = (name, 0);
                Vec::new()
            }
            Fed::IgnoredIndex(cause) => vec![DiagnosticKind::IgnoredIndex(cause)],
            Fed::Games(guesses) => {
                guesses.into_iter().map(DiagnosticKind::GuessedEncoding).collect()
            }
            Fed::End { .. } if number > 0 => Vec::new(),
            Fed::End { has_text: true } => vec![DiagnosticKind::NoGame],
            Fed::End { has_text: false } => vec![DiagnosticKind::Empty],
            Fed::Failure(failure) => vec![DiagnosticKind::of(&failure)],
        };
        for kind in reports {
            let report = Diagnostic::of_file(&file, kind);
            if matches!(report.kind(), DiagnosticKind::Io { .. }) {
                return Err(report.into_io_error());
            }
            emit!(Event::Diagnostic(report));
        }
        for Outcome { passed, has_value, faults } in batch.games {
            (number, overall_number) = (number + passed + 1, overall_number + passed + 1);
            let origin = Origin { file: &file, number, overall_number };
            if let Some(faults) = faults {
                for report in diagnostics(*faults, origin) {
                    emit!(Event::Diagnostic(report));
                }
            }
            if has_value {
                emit!(Event::Game((), origin));
            }
        }
        (number, overall_number) = (number + batch.passed, overall_number + batch.passed);
        emit!(Event::Progress(batch.bytes_read));
    }
    Ok(())
}

fn diagnostics(faults: Faults, origin: Origin<'_>) -> impl Iterator<Item = Diagnostic> {
    let Origin { file, number, overall_number } = origin;
    let game = GameLabel { number, overall_number, players: faults.players };
    let warnings = faults.warnings.into_iter().map(|fault| (Severity::Warning, fault));
    let all = warnings.chain(faults.error.map(|fault| (Severity::InvalidGame, fault)));
    all.map(move |(severity, fault)| Diagnostic::of_game(severity, file, game.clone(), fault))
}
