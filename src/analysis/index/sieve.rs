//! Lets a pipeline pass over the games that an index rules out.
//!
//! The games that are left go to the same code as without an index, which is why the output and
//! the warnings are the same. A whole file is sifted before its first game is handed over, so that
//! a damaged index can still be ignored.

use std::{
    panic,
    path::Path,
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    thread,
};

use super::{
    Index,
    directory::Reading,
    error::Result,
    judge::{Judge, Verdict},
    places::Places,
    tags::Headers,
    walk::{Picked, Walk},
};
use crate::{
    analysis::{Criterion, Filter, Span, TagCensus},
    pgn::input::chunk::CHUNK_BYTES,
    toolkit::pipeline::guide::{Guide, Route, Settings},
};

/// What one run wants of its games, and what became of those that its workers did not see.
#[derive(Debug)]
pub(crate) struct Sieve {
    pub(crate) filter: Filter,
    /// What a game must have besides, for the workers to make anything of it.
    pub(crate) also: Vec<Criterion>,
    /// The games that are wanted, counted through all files, or none for all. It takes one thread.
    pub(crate) numbers: Vec<Span<u32>>,
    /// Whether games that are surely wanted need only be `counted`.
    pub(crate) only_counts: bool,
    pub(crate) ignores_index: bool,
    pub(crate) census: TagCensus,
    /// The games so far, if there are `numbers`. Workers add those that they see.
    pub(crate) reached: AtomicU64,
    /// The games that were not read.
    pub(crate) passed: AtomicU64,
    pub(crate) counted: AtomicU64,
}

/// The games of a segment that must be read, and the number of those that are only counted.
type Sifted = (Picked, u64);

impl Sieve {
    pub(crate) fn new(filter: Filter) -> Sieve {
        let census = TagCensus::new(filter.tested_tags());
        let (also, numbers, only_counts, ignores_index) = Default::default();
        let (reached, passed, counted) = Default::default();
        Sieve {
            filter,
            also,
            numbers,
            only_counts,
            ignores_index,
            census,
            reached,
            passed,
            counted,
        }
    }

    pub(crate) fn wants_number(&self, number: u64) -> bool {
        let number = u32::try_from(number).unwrap_or(u32::MAX);
        self.numbers.is_empty() || self.numbers.iter().any(|span| span.contains(number))
    }

    /// Whether an index could spare any work.
    pub(crate) fn can_use_index(&self) -> bool {
        if self.numbers.is_empty() {
            self.filter.has_criteria() || !self.also.is_empty() || self.only_counts
        } else {
            // The census would be of the games that happen to be read before the run stops.
            self.filter.tested_tags().next().is_none()
        }
    }

    pub(crate) fn walk(&self, index: Index, threads: usize) -> Result<Walk> {
        let (picked, counts): (_, Vec<u64>) = self.sift_all(&index, threads)?.into_iter().unzip();
        self.counted.fetch_add(counts.iter().sum(), Relaxed);
        for segment in &index.directory.segments {
            Headers::show_names(segment, |game| self.census.note(game));
        }
        Ok(Walk::new(index, picked))
    }

    fn sift_all(&self, index: &Index, threads: usize) -> Result<Vec<Sifted>> {
        let before = self.reached.load(Relaxed);
        let starts: Vec<_> = index.directory.ranges().map(|it| before + it.start).collect();
        let next = AtomicUsize::new(0);
        let work = || -> Vec<_> {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let segments = numbers.map_while(|number| Some((number, *starts.get(number)?)));
            segments.map(|(number, start)| (number, self.sift(index, number, start))).collect()
        };
        let mut sifted = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            // The last segment is too small to be worth a thread.
            let threads = threads.min(starts.len().saturating_sub(1));
            let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
            let mut sifted = work();
            for helper in helpers {
                sifted.extend(helper.join().unwrap_or_else(|it| panic::resume_unwind(it)));
            }
            sifted
        });
        sifted.sort_unstable_by_key(|(number, _)| *number);
        sifted.into_iter().map(|(_, sifted)| sifted).collect()
    }

    /// `before` is the number of games that come before the segment.
    fn sift(&self, index: &Index, number: usize, before: u64) -> Result<Sifted> {
        let segment = &index.directory.segments[number];
        let mut asked = vec![true; segment.games];
        if !self.numbers.is_empty() {
            (before + 1..).zip(&mut asked).for_each(|(game, it)| *it = self.wants_number(game));
            if !asked.contains(&true) {
                return Ok(Sifted::default());
            }
        }
        let judge = Judge::new(&index.store, segment)?;
        let verdicts = judge.verdicts(&self.filter, &self.also, &asked)?;
        let count = |wanted| verdicts.iter().map(|&it| u32::from(it == wanted)).sum::<u32>();
        let counted = if self.only_counts { count(Verdict::Yes) } else { 0 };
        let (mut picked, mut places) = (Picked::new(), Places::default());
        if count(Verdict::No) + counted < segment.games as u32 {
            let sure = if self.only_counts { Verdict::Maybe } else { Verdict::Yes };
            for (game, &verdict) in verdicts.iter().enumerate() {
                if (verdict == Verdict::Maybe) | (verdict == sure) {
                    // The place is only read to find any damage in time.
                    places.of(index, number, game)?;
                    picked.push(game as u16);
                }
            }
        }
        Ok((picked, counted.into()))
    }

    fn plan(&self, path: &Path, settings: Settings) -> Result<Option<Walk>> {
        let Settings { language, encoding, threads, batch_bytes } = settings;
        // A guess is reported with the batch that it is made in.
        let fits = |it: &Index| batch_bytes == CHUNK_BYTES || it.directory.guesses.is_empty();
        let index = Index::open_for(path, Reading { language, encoding })?.filter(fits);
        index.map(|index| self.walk(index, threads)).transpose()
    }
}

impl Guide for Sieve {
    fn route(&self, path: &Path, settings: Settings) -> Result<Option<Box<dyn Route>>, String> {
        if self.ignores_index || !self.can_use_index() {
            return Ok(None);
        }
        let walk = self.plan(path, settings).map_err(|error| error.to_string())?;
        Ok(walk.map(|walk| Box::new(walk) as Box<dyn Route>))
    }

    fn pass(&self, games: u64) {
        self.reached.fetch_add(games, Relaxed);
        self.passed.fetch_add(games, Relaxed);
    }
}
