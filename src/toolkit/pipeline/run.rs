//! Runs a pipeline, and turns its batches into events.

use std::{
    io,
    ops::ControlFlow::{self, Break, Continue},
    sync::{Mutex, PoisonError},
};

use super::{
    Pipeline,
    excerpt::Lookup,
    feed::Feed,
    workers::{self, Batch, Faults, Outcome, WithWork},
};
use crate::{
    pgn::{Error, RawGame},
    toolkit::{Diagnostic, DiagnosticKind, Severity, diagnostic::GameLabel},
};

/// What a worker makes of a game: a value, nothing if the game is not wanted, or why it is invalid.
pub type Worked<T> = Result<Option<T>, Error>;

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

/// What a [`Pipeline`] hands over, in the order of the input.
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

/// Takes a batch's id and one of its events. A game's value is the next of those kept for the id.
type Consume<'a> = dyn FnMut(u64, Event<'_, ()>) -> io::Result<ControlFlow<()>> + 'a;

impl Pipeline {
    /// Reads every game, or as many as `consume` wants.
    ///
    /// `worker` runs on any thread. It is given each game, and a function to which it passes the
    /// game's warnings; those of [`RawGame::warnings`] are added. `consume` runs on the caller's
    /// thread. To stop for an error of your own, make it part of `T`, and break when it arrives.
    ///
    /// # Errors
    /// A file cannot be read, or `consume` fails. Bad content is an [`Event::Diagnostic`] instead.
    pub fn run<T: Send>(
        &self,
        worker: impl Fn(&RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        mut consume: impl FnMut(Event<'_, T>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<()> {
        self.run_batched(|| (), |(), game, warn| worker(game, warn), |(), event| consume(event))
    }

    /// As [`Pipeline::run`], with a state for each batch of games, such as a buffer that they share.
    ///
    /// `new` makes the state, `worker` has it for each game of the batch, and then `consume` has it
    /// for each of the batch's events. The last of those is an [`Event::Progress`].
    ///
    /// # Errors
    /// As for [`Pipeline::run`].
    pub fn run_batched<S: Send, T: Send>(
        &self,
        new: impl Fn() -> S + Sync,
        worker: impl Fn(&mut S, &RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        consume: impl FnMut(&mut S, Event<'_, T>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<()> {
        self.run_with(&|_, _| Ok(None), new, worker, consume).map(drop)
    }

    /// As [`Pipeline::run_batched`], but it asks `lookup` before it reads a whole file. Returns how
    /// many games it came to, be they wanted or not.
    pub(crate) fn run_with<S: Send, T: Send>(
        &self,
        lookup: &Lookup<'_>,
        new: impl Fn() -> S + Sync,
        worker: impl Fn(&mut S, &RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        mut consume: impl FnMut(&mut S, Event<'_, T>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<u64> {
        let waiting = Mutex::new(Vec::new());
        let waiting = || waiting.lock().unwrap_or_else(PoisonError::into_inner);
        let with_work: &WithWork<'_> = &|id, work_on_batch| {
            let (mut state, mut values) = (new(), Vec::new());
            work_on_batch(&mut |game, warn| {
                Ok(worker(&mut state, game, warn)?.map(|value| values.push(value)).is_some())
            });
            waiting().push((id, state, values.into_iter()));
        };
        let mut current = None;
        self.run_untyped(lookup, with_work, &mut |id, event| {
            let (_, state, values) = current.get_or_insert_with(|| {
                let mut waiting = waiting();
                let place = waiting.iter().position(|batch| batch.0 == id);
                waiting.swap_remove(place.expect("the batch is done"))
            });
            let is_last = matches!(event, Event::Progress(_));
            let event = event.map(|()| values.next().expect("a value was kept"));
            let flow = consume(state, event);
            current.take_if(|_| is_last);
            flow
        })
    }

    /// The part of a run that need not be compiled again for each caller.
    #[inline(never)]
    fn run_untyped(
        &self,
        lookup: &Lookup<'_>,
        with_work: &WithWork<'_>,
        consume: &mut Consume<'_>,
    ) -> io::Result<u64> {
        // A missing file is refused before any game is handed over.
        self.total_bytes()?;
        let feed = Feed::new(self, self.listed_files()?, lookup);
        let mut sequencer = Sequencer { notes: self.skipped_folders(), ..Sequencer::default() };
        workers::run(feed, with_work, &mut |batches| {
            for batch in batches {
                if sequencer.deliver(batch, consume)?.is_break() {
                    break;
                }
            }
            Ok(())
        })?;
        Ok(sequencer.overall_number)
    }
}

impl<'a, T> Event<'a, T> {
    /// The same event, with `change` applied to a game's value.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Event<'a, U> {
        match self {
            Event::Game(value, origin) => Event::Game(change(value), origin),
            Event::Diagnostic(diagnostic) => Event::Diagnostic(diagnostic),
            Event::Progress(bytes) => Event::Progress(bytes),
        }
    }
}

/// Numbers the games as their batches arrive.
#[derive(Default)]
struct Sequencer {
    /// To be reported with the next batch.
    notes: Vec<Diagnostic>,
    file: String,
    /// Of the last game so far, in its file and among all files.
    number: u64,
    overall_number: u64,
}

impl Sequencer {
    fn deliver(&mut self, batch: Batch, consume: &mut Consume<'_>) -> io::Result<ControlFlow<()>> {
        let Batch { id, load, games, outcomes } = batch;
        macro_rules! emit {
            ($event:expr) => {
                if consume(id, $event)?.is_break() {
                    return Ok(Break(()));
                }
            };
        }
        if let Some(name) = load.new_file {
            (self.file, self.number) = (name, 0);
        }
        let kinds = load.reports.into_iter().chain(load.if_no_game.filter(|_| self.number == 0));
        for report in
            self.notes.drain(..).chain(kinds.map(|it| Diagnostic::of_file(&self.file, it)))
        {
            if matches!(report.kind(), DiagnosticKind::Io { .. }) {
                return Err(report.into_io_error());
            }
            emit!(Event::Diagnostic(report));
        }
        let (first, overall_first) = (self.number + 1, self.overall_number + 1);
        (self.number, self.overall_number) = (self.number + games, self.overall_number + games);
        for Outcome { index, has_value, faults } in outcomes {
            let (number, overall_number) = (first + index, overall_first + index);
            let origin = Origin { file: &self.file, number, overall_number };
            for report in faults.into_iter().flat_map(|faults| diagnostics(*faults, origin)) {
                emit!(Event::Diagnostic(report));
            }
            if has_value {
                emit!(Event::Game((), origin));
            }
        }
        emit!(Event::Progress(load.bytes_read));
        Ok(Continue(()))
    }
}

fn diagnostics(faults: Faults, origin: Origin<'_>) -> impl Iterator<Item = Diagnostic> {
    let game = GameLabel { number: origin.number, players: faults.players };
    let warnings = faults.warnings.into_iter().map(|fault| (Severity::Warning, fault));
    let all = warnings.chain(faults.error.map(|fault| (Severity::InvalidGame, fault)));
    all.map(move |(severity, it)| Diagnostic::of_game(severity, origin.file, game.clone(), it))
}
