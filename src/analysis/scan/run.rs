//! One run of a scan: it asks the indexes, chooses and counts the games, and notes what was missed.

use std::{
    io,
    ops::ControlFlow::{self, Break},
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
    toolkit::{Event, Worked, pipeline::excerpt::Excerpts},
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

    pub(super) fn run<S: Send, T: Send>(
        self,
        new: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &RawGame<'_>, &mut dyn FnMut(Error)) -> Worked<T> + Sync,
        mut consume: impl FnMut(&mut S, Event<'_, T>) -> io::Result<ControlFlow<()>>,
    ) -> io::Result<ScanSummary> {
        let (query, mut summary) = (&self.scan.query, ScanSummary::default());
        let (mut room, mut bytes_read, mut is_stopped) =
            (query.limit.unwrap_or(u64::MAX), 0, false);
        if room == 0 {
            return Ok(summary);
        }
        let worker = |state: &mut S, game: &RawGame<'_>, warn: &mut dyn FnMut(Error)| {
            let memo = Memo::default();
            let game = &game.remembering(&memo);
            let named = |error| LeftOut::name_cause(game, error);
            let Some(is_own) = self.choose(game, warn).map_err(named)? else { return Ok(None) };
            let value = work(state, game, warn).map_err(named)?;
            Ok(value.map(|value| is_own.then(|| (value, self.roll_call.attendance(game)))))
        };
        let mut attendance = Attendance::default();
        let lookup = |path: &Path, games_before| self.look_up(path, games_before);
        summary.games_seen =
            self.scan.pipeline.run_with(&lookup, new, worker, |state, event| {
                let mut flow = match event {
                    Event::Game(value, origin) => {
                        (room, summary.games) =
                            (room - 1, summary.games + u64::from(value.is_some()));
                        value.map_or(Ok(ControlFlow::Continue(())), |(it, names)| {
                            attendance.add(names);
                            consume(state, Event::Game(it, origin))
                        })?
                    }
                    Event::Diagnostic(report) if summary.leaves_out(&report) => {
                        ControlFlow::Continue(())
                    }
                    Event::Diagnostic(diagnostic) => {
                        summary.count(&diagnostic);
                        consume(state, Event::Diagnostic(diagnostic))?
                    }
                    Event::Progress(bytes) => {
                        bytes_read = bytes;
                        consume(state, Event::Progress(bytes))?
                    }
                };
                if room == 0 && flow.is_continue() {
                    flow = consume(state, Event::Progress(bytes_read)).map(|_| Break(()))?;
                }
                is_stopped = flow.is_break();
                Ok(flow)
            })?;
        summary.games += self.counted.load(Relaxed);
        locked(&self.attendance).add(attendance);
        summary.misses = self.misses(summary.games_seen, is_stopped);
        Ok(summary)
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
