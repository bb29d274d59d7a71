//! Plans a search: which of a file's games must be read, and which the index can answer for.
//!
//! The games that are read go to the same code as without an index, so the output and the warnings
//! are the same. The whole plan is made before a game is read, so a damaged index can be ignored.

use std::{borrow::Cow, io, iter, ops::Range};

use rayon::prelude::*;

use super::{
    directory::Segment,
    error::{IndexError, Result},
    evaluate::{Evaluator, Verdict},
    fetch::Fetcher,
    file::Index,
    matches::{Matches, Shortcut},
    places::Places,
    tags::Headers,
};
use crate::{
    analysis::{
        Criterion, Filter,
        facts::{Attendance, RollCall},
    },
    pgn::{GameResult, RawGame, Tags, read_name},
    toolkit::{
        Pipeline,
        pipeline::excerpt::{Excerpt, Excerpts},
    },
};

/// What a run asks of one file.
pub(in crate::analysis) struct Search<'a> {
    /// It has the numbers that are wanted, and the threads.
    pub(in crate::analysis) pipeline: &'a Pipeline,
    pub(in crate::analysis) games_before: u64,
    pub(in crate::analysis) filter: &'a Filter,
    /// Games that fail one of these need not be read.
    pub(in crate::analysis) hints: &'a [Criterion],
    /// Whether the work passes over the variations of the games that it gets, and says so.
    pub(in crate::analysis) seeks_position: bool,
    pub(in crate::analysis) roll_call: &'a RollCall<'a>,
    /// With one, the games that surely match are counted and not read, unless it says so.
    pub(in crate::analysis) shortcut: Option<&'a dyn Shortcut>,
}

/// The plan for one segment.
#[derive(Default)]
struct Plan {
    /// The games to read, by their index in the segment.
    to_read: Vec<u16>,
    counted: u64,
    /// Of the games that are counted.
    attendance: Attendance,
}

impl Search<'_> {
    /// Returns the games that must be read, and the number and the names of those that match
    /// without that.
    pub(in crate::analysis) fn run(&self, index: Index) -> Result<(Excerpts, u64, Attendance)> {
        let segments: Vec<_> = index.directory.numbered_segments().collect();
        let plan =
            |(games, segment): &(Range<u64>, &Segment)| self.plan(&index, games.clone(), segment);
        // The last segment is too small to be worth a thread.
        let threads = self.pipeline.thread_count().min(segments.len().saturating_sub(1));
        let pool =
            (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
        let mut plans: Vec<Plan> = match pool {
            Some(Ok(pool)) => pool.install(|| segments.par_iter().map(plan).collect::<Result<_>>()),
            _ => segments.iter().map(plan).collect(),
        }?;
        let counted = plans.iter().map(|plan| plan.counted).sum();
        let mut attendance = Attendance::default();
        plans.iter_mut().for_each(|plan| attendance.add(std::mem::take(&mut plan.attendance)));
        let firsts: Vec<u64> = segments.iter().map(|(games, _)| games.start).collect();
        let to_read = iter::zip(firsts, plans).flat_map(|(first, plan)| {
            plan.to_read.into_iter().map(move |it| first + u64::from(it))
        });
        Ok((excerpts(index, to_read, self.pipeline.batch_bytes), counted, attendance))
    }

    fn plan(&self, index: &Index, games: Range<u64>, segment: &Segment) -> Result<Plan> {
        let mut asked = vec![true; segment.games];
        if !self.pipeline.numbers.is_empty() {
            let is_asked = |game| self.pipeline.wants_number(self.games_before + game + 1);
            asked = games.clone().map(is_asked).collect();
            if !asked.contains(&true) {
                return Ok(Plan::default());
            }
        }
        let evaluator = Evaluator::new(&index.store, segment)?;
        let mut verdicts =
            evaluator.verdicts(self.filter, self.hints, self.seeks_position, &asked)?;
        if let Some(shortcut) = self.shortcut.filter(|_| Verdict::Yes.count_in(&verdicts) > 0) {
            let (store, flags, verdicts) = (&index.store, &evaluator.flags, &mut verdicts);
            let first_number = self.games_before + games.start + 1;
            shortcut.answer(&mut Matches { store, segment, flags, verdicts, first_number })?;
        }
        let count = |wanted: Verdict| wanted.count_in(&verdicts);
        let counted = if self.shortcut.is_some() { count(Verdict::Yes) } else { 0 };
        let (mut to_read, mut places) = (Vec::new(), Places::default());
        if count(Verdict::No) + counted < segment.games {
            let reads_matches = self.shortcut.is_none();
            for (game, &verdict) in iter::zip(games.clone(), &verdicts) {
                if (verdict == Verdict::Maybe) | (verdict == Verdict::Yes) & reads_matches {
                    // The place is only read to find any damage in time.
                    places.get(&index.store, &index.directory, game)?;
                    to_read.push((game - games.start) as u16);
                }
            }
        }
        let mut attendance = Attendance::default();
        if counted > 0 && !self.roll_call.is_empty() {
            let mut headers = players(index, segment)?;
            for game in (0..segment.games).filter(|&game| verdicts[game] == Verdict::Yes) {
                attendance.add(self.roll_call.attendance(&headers.game(game, GameResult::Unknown)));
            }
        }
        Ok(Plan { to_read, counted: counted as u64, attendance })
    }
}

fn players(index: &Index, segment: &Segment) -> Result<Headers> {
    Headers::read(&index.store, segment, &Vec::from_iter(Tags::PLAYERS))
}

/// Fetches games, which are counted from 0, about so many `bytes` at a time.
fn excerpts(
    index: Index,
    to_read: impl Iterator<Item = u64> + Send + 'static,
    bytes: usize,
) -> Excerpts {
    let (mut to_read, mut fetcher) = (to_read.peekable(), Fetcher::default());
    let mut guess = index.directory.guess;
    let (games, length, mut done) = (index.games(), index.directory.source.length, 0);
    let bytes_to =
        move |game| (u128::from(length) * u128::from(game) / u128::from(games.max(1))) as u64;
    Box::new(iter::from_fn(move || {
        let (mut excerpt, first) = (Excerpt::default(), done);
        excerpt.guess = guess.take_if(|(games_before, _)| *games_before <= first).map(|it| it.1);
        // An excerpt ends at the guess, which is thus reported where it would be without an index.
        done = guess.map_or(games, |(games_before, _)| games.min(games_before));
        while let Some(game) = to_read.next_if(|&game| game < done) {
            match fetcher.text(&index, game) {
                Ok((start, text)) => excerpt.push(game - first, start, text),
                Err(IndexError::Damaged) => {
                    return Some(Err(io::Error::other(
                        "its index changed while it was being read",
                    )));
                }
                Err(cause) => return Some(Err(io::Error::other(cause.to_string()))),
            }
            if excerpt.text_bytes() >= bytes {
                done = game + 1;
            }
        }
        (excerpt.games, excerpt.file_bytes) = (done - first, bytes_to(done) - bytes_to(first));
        (done > first || excerpt.guess.is_some()).then_some(Ok(excerpt))
    }))
}

impl Index {
    /// Reads the game of this number from the file, if there is one, and gives it to `read`.
    ///
    /// # Errors
    /// The index is damaged, or the file has changed.
    pub fn game<T>(&self, number: u64, read: impl FnOnce(&RawGame<'_>) -> T) -> Result<Option<T>> {
        let exists = (1..=self.games()).contains(&number);
        exists.then(|| Fetcher::default().read(self, number - 1, read)).transpose()
    }

    /// The numbers of the games that a filter accepts, in order. It leaves out any game for which
    /// [`Filter::accepts`] fails.
    ///
    /// # Errors
    /// The index is damaged, or the file has changed.
    pub fn search(&self, filter: &Filter) -> Result<Vec<u64>> {
        let (mut found, mut fetcher) = (Vec::new(), Fetcher::default());
        let accepts = |game: &RawGame<'_>| filter.accepts(game) == Ok(true);
        for (games, segment) in self.directory.numbered_segments() {
            let evaluator = Evaluator::new(&self.store, segment)?;
            for (game, verdict) in
                games.zip(evaluator.verdicts(filter, &[], false, &vec![true; segment.games])?)
            {
                let is_maybe = verdict == Verdict::Maybe;
                if verdict == Verdict::Yes || is_maybe && fetcher.read(self, game, accepts)? {
                    found.push(game + 1);
                }
            }
        }
        Ok(found)
    }

    /// Shows `roll_call` the players of the regular games, until it has found all of its own.
    pub(in crate::analysis) fn call_players(&self, roll_call: &RollCall<'_>) -> Result<()> {
        for segment in self.directory.segments.iter().take_while(|_| !roll_call.is_complete()) {
            let (mut headers, evaluator) =
                (players(self, segment)?, Evaluator::new(&self.store, segment)?);
            for game in (0..segment.games).filter(|&game| evaluator.is_regular(game)) {
                roll_call.note(&headers.game(game, GameResult::Unknown));
            }
        }
        Ok(())
    }

    /// The names of the tags that the games have, with repeats.
    pub(in crate::analysis) fn tag_names(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.directory
            .segments
            .iter()
            .flat_map(|it| &it.tags)
            .map(|(name, _)| read_name(name.as_bytes()))
    }
}
