//! One run of a scan: it asks the indexes, chooses and counts the games, and notes what was missed.

use std::{
    io,
    ops::ControlFlow::{self, Break, Continue},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::Scan;
use crate::{
    analysis::{
        Index, LeftOut, Miss, ScanSummary, Span, TagCensus,
        facts::{Attendance, RollCall},
        index::{Search, Shortcut},
    },
    pgn::{Error, RawGame, replay::memo::Memo},
    toolkit::{
        Event, Worked,
        pipeline::{
            excerpt::{Excerpts, Lookup},
            workers::Work,
        },
    },
};

/// What the threads of one scan share.
pub(super) struct Run<'a> {
    scan: &'a Scan,
    census: TagCensus,
    pub(super) roll_call: RollCall<'a>,
    pub(super) attendance: Mutex<Attendance>,
    /// The files whose index may have kept a name from the roll call.
    indexed: Mutex<Vec<PathBuf>>,
    has_passed_over: AtomicBool,
    shortcut: Option<&'a dyn Shortcut>,
    /// The chosen games that the shortcut spared reading.
    counted: AtomicU64,
}

/// What the caller's thread has counted so far.
#[derive(Default)]
struct Tally {
    summary: ScanSummary,
    attendance: Attendance,
    /// How many more games the limit allows.
    room: u64,
    bytes_read: u64,
    is_stopped: bool,
}

impl Tally {
    #[inline(never)]
    fn pass_on(
        &mut self,
        event: Event<'_, Option<Attendance>>,
        consume: &mut dyn FnMut(Event<'_, ()>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<ControlFlow<()>> {
        let mut flow = match event {
            Event::Game(names, origin) => {
                self.room -= 1;
                names.map_or(Ok(Continue(())), |names| {
                    self.summary.games += 1;
                    self.attendance.add(names);
                    consume(Event::Game((), origin))
                })?
            }
            Event::Diagnostic(report) if self.summary.leaves_out(&report) => Continue(()),
            Event::Diagnostic(diagnostic) => {
                self.summary.count(&diagnostic);
                consume(Event::Diagnostic(diagnostic))?
            }
            Event::Progress(bytes) => {
                self.bytes_read = bytes;
                consume(Event::Progress(bytes))?
            }
        };
        if self.room == 0 && flow.is_continue() {
            flow = consume(Event::Progress(self.bytes_read)).map(|_| Break(()))?;
        }
        self.is_stopped = flow.is_break();
        Ok(flow)
    }
}

impl<'a> Run<'a> {
    pub(super) fn new(scan: &'a Scan, shortcut: Option<&'a dyn Shortcut>) -> Run<'a> {
        // Games without a wanted number are not looked at, and might have the tag.
        let tags = scan.query.filter().tested_tags().filter(|_| scan.query.numbers.is_empty());
        Run {
            scan,
            census: TagCensus::new(tags),
            roll_call: RollCall::new(scan.query.filter().names()),
            attendance: Mutex::default(),
            indexed: Mutex::default(),
            has_passed_over: AtomicBool::new(false),
            shortcut,
            counted: AtomicU64::new(0),
        }
    }

    /// This is compiled for each caller, so all that it does is in `visit` and [`Tally`].
    pub(super) fn run<S: Send, T: Send>(
        self,
        new: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        mut consume: impl FnMut(&mut S, Event<'_, T>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<ScanSummary> {
        let worker = |state: &mut S, game: &RawGame<'_>, warn: &mut dyn FnMut(Error)| {
            let mut value = None;
            let names = self.visit(game, warn, &mut |game, warn| {
                value = work(state, game, warn)?;
                Ok(value.is_some())
            })?;
            Ok(value.zip(names))
        };
        self.tally(&mut |lookup, tally| {
            self.scan.pipeline.run_with(lookup, &new, worker, |state, event| {
                let mut value = None;
                let event = event.map(|(it, names)| {
                    value = Some(it);
                    names
                });
                tally.pass_on(event, &mut |event| {
                    consume(state, event.map(|()| value.take().expect("a game has its value")))
                })
            })
        })
    }

    /// Sums up what `read` passes on. That returns how many games it came to.
    #[inline(never)]
    fn tally(
        &self,
        read: &mut dyn FnMut(&Lookup<'_>, &mut Tally) -> io::Result<u64>,
    ) -> io::Result<ScanSummary> {
        let room = self.scan.query.limit.unwrap_or(u64::MAX);
        if room == 0 {
            return Ok(ScanSummary::default());
        }
        let mut tally = Tally { room, ..Tally::default() };
        let games_seen = read(&|path, games_before| self.look_up(path, games_before), &mut tally)?;
        locked(&self.attendance).add(tally.attendance);
        Ok(ScanSummary {
            games_seen,
            games: tally.summary.games + self.counted.load(Relaxed),
            misses: self.misses(games_seen, tally.is_stopped),
            ..tally.summary
        })
    }

    /// Gives a game to `work` if it is chosen. For one that gave a value, returns the names that it
    /// answers to, unless it is another shard's.
    #[inline(never)]
    fn visit(
        &self,
        game: &RawGame<'_>,
        warn: &mut dyn FnMut(Error),
        work: &mut Work<'_>,
    ) -> Worked<Option<Attendance>> {
        let memo = Memo::default();
        let game = &game.remembering(&memo);
        let named = |error| LeftOut::name_cause(game, error);
        let Some(is_own) = self.choose(game, warn).map_err(named)? else { return Ok(None) };
        let has_value = work(game, warn).map_err(named)?;
        Ok(has_value.then(|| is_own.then(|| self.roll_call.attendance(game))))
    }

    /// For a game to work on, whether it is in the query's shard.
    pub(super) fn choose(
        &self,
        game: &RawGame<'_>,
        warn: &mut dyn FnMut(Error),
    ) -> Result<Option<bool>, Error> {
        let Scan { query, validates, seeks_position, .. } = self.scan;
        self.census.note(game);
        self.roll_call.note(game);
        let (filter, pass_over) = (query.filter(), || self.has_passed_over.store(true, Relaxed));
        // A limit counts the games of all shards, so that together they give what one scan would.
        let is_own = query.is_in_shard(game);
        if !is_own && query.limit.is_none() || !filter.judge(game, warn, &pass_over)? {
            return Ok(None);
        }
        if *seeks_position && !filter.has_variations() && game.has_variations() {
            pass_over();
        }
        if *validates {
            game.plies()?;
        }
        Ok(Some(is_own))
    }

    fn look_up(&self, path: &Path, games_before: u64) -> Result<Option<Excerpts>, String> {
        let Scan { pipeline, query, hints, uses_index, .. } = self.scan;
        let (filter, shortcut) = (query.filter(), self.shortcut);
        let reads_all = !filter.has_criteria() && query.numbers.is_empty() && hints.is_empty();
        if !uses_index || reads_all && shortcut.is_none() {
            return Ok(None);
        }
        let search = |index: Index| {
            let names = || index.tag_names();
            self.census.note_names(|tag| names().any(|it| it.eq_ignore_ascii_case(tag)), names);
            let (roll_call, seeks_position) = (&self.roll_call, self.scan.seeks_position);
            let search = Search {
                pipeline,
                games_before,
                filter,
                hints,
                seeks_position,
                roll_call,
                shortcut,
            };
            let found = search.run(index);
            if let Some(shortcut) = shortcut {
                shortcut.end_file(found.is_ok());
            }
            let (excerpts, counted, attendance) = found?;
            locked(&self.attendance).add(attendance);
            locked(&self.indexed).push(path.to_owned());
            self.counted.fetch_add(counted, Relaxed);
            Ok(excerpts)
        };
        let found = Index::open_for(path, pipeline).and_then(|index| index.map(search).transpose());
        found.map_err(|cause| cause.to_string())
    }

    pub(super) fn misses(&self, games: u64, is_stopped: bool) -> Vec<Miss> {
        let spellings = self.roll_call.spellings(std::mem::take(&mut locked(&self.attendance)));
        let mut misses: Vec<_> = spellings.into_iter().map(Miss::Spellings).collect();
        // What was not found may lie in the games that were not read.
        if is_stopped {
            return misses;
        }
        misses.extend(self.census.missing(&[]).into_iter().map(Miss::Tag));
        let numbers = &self.scan.query.numbers;
        if numbers.is_empty() && games > 0 && self.call_indexed_players() {
            misses.extend(self.roll_call.missing().map(Miss::Player));
        }
        let beyond =
            numbers.iter().filter_map(Span::first).filter(|&it| u64::from(it) > games).min();
        misses.extend(beyond.map(|number| Miss::Game { number, games }));
        misses.extend(self.has_passed_over.load(Relaxed).then_some(Miss::Variations));
        misses
    }

    /// Shows the roll call the names in the indexes, if it lacks any. Says whether that went well.
    fn call_indexed_players(&self) -> bool {
        locked(&self.indexed).iter().take_while(|_| !self.roll_call.is_complete()).all(|path| {
            let index = Index::open_for(path, &self.scan.pipeline);
            matches!(index, Ok(Some(index)) if index.call_players(&self.roll_call).is_ok())
        })
    }
}

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
