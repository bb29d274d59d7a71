//! The games that an index shows to match, for work that can do without their text.

use std::sync::{Mutex, PoisonError};

use hashbrown::HashMap;

use super::{
    directory::Segment, error::Result, evaluate::Verdict, flags::Flags, line::Line, lines,
    store::Store, tags::Headers,
};
use crate::pgn::{GameResult, RawGame};

/// Does a scan's work on the columns of an index.
pub(in crate::analysis) trait Shortcut: Sync {
    /// Works on one segment, on any thread. The games that it leaves in `matches` are not read.
    fn answer(&self, _matches: &mut Matches<'_>) -> Result<()> {
        Ok(())
    }

    /// A file's segments are done. Unless its index `is_sound`, all its games will be read after all.
    fn end_file(&self, _is_sound: bool) {}
}

/// A [`Shortcut`] that adds up a part for each segment.
pub(in crate::analysis) struct Tally<T, F> {
    part: F,
    merge: fn(&mut T, T),
    /// Of the current file, and of the earlier ones.
    sums: Mutex<[T; 2]>,
}

impl<T: Default, F: Fn(&mut Matches<'_>) -> Result<T>> Tally<T, F> {
    pub(in crate::analysis) fn new(merge: fn(&mut T, T), part: F) -> Tally<T, F> {
        Tally { part, merge, sums: Mutex::default() }
    }

    pub(in crate::analysis) fn into_sum(self) -> T {
        let [_, sum] = self.sums.into_inner().unwrap_or_else(PoisonError::into_inner);
        sum
    }
}

impl<T: Default + Send, F: Fn(&mut Matches<'_>) -> Result<T> + Sync> Shortcut for Tally<T, F> {
    fn answer(&self, matches: &mut Matches<'_>) -> Result<()> {
        let part = (self.part)(matches)?;
        (self.merge)(&mut self.sums.lock().unwrap_or_else(PoisonError::into_inner)[0], part);
        Ok(())
    }

    fn end_file(&self, is_sound: bool) {
        let [file, earlier] = &mut *self.sums.lock().unwrap_or_else(PoisonError::into_inner);
        let file = std::mem::take(file);
        if is_sound {
            (self.merge)(earlier, file);
        }
    }
}

/// The valid games of one segment that the filter surely accepts. Each is known by its index there.
pub(in crate::analysis) struct Matches<'a> {
    pub(super) store: &'a Store,
    pub(super) segment: &'a Segment,
    pub(super) flags: &'a [Flags],
    pub(super) verdicts: &'a mut [Verdict],
    /// The overall number of the segment's first game.
    pub(in crate::analysis) first_number: u64,
}

/// A value for each of the [`Matches`], which many of them share.
pub(in crate::analysis) struct Shared<T> {
    pub(in crate::analysis) values: Vec<T>,
    places: Vec<u32>,
}

impl<T> Shared<T> {
    /// Where a game's value is among the `values`.
    pub(in crate::analysis) fn place(&self, game: usize) -> usize {
        self.places[game] as usize
    }

    pub(in crate::analysis) fn of(&self, game: usize) -> &T {
        &self.values[self.place(game)]
    }
}

impl Matches<'_> {
    pub(in crate::analysis) fn games(&self) -> impl Iterator<Item = usize> {
        (0..self.verdicts.len()).filter(|&game| self.verdicts[game] == Verdict::Yes)
    }

    pub(in crate::analysis) fn result(&self, game: usize) -> GameResult {
        self.flags[game].result()
    }

    /// Has a game read from the file, and given to the scan's own work.
    pub(in crate::analysis) fn leave_to_read(&mut self, game: usize) {
        self.verdicts[game] = Verdict::Maybe;
    }

    /// Says that the work makes nothing of a game.
    pub(in crate::analysis) fn pass_over(&mut self, game: usize) {
        self.verdicts[game] = Verdict::No;
    }

    /// Keeps only games of standard chess in which both sides have moved. The others are read.
    pub(in crate::analysis) fn keep_played(&mut self) -> Result<()> {
        let is_played = lines::have_two_plies(self.store, self.segment)?;
        let others: Vec<_> = self.games().filter(|&game| !is_played[game]).collect();
        others.into_iter().for_each(|game| self.leave_to_read(game));
        Ok(())
    }

    /// Gives `read` one game for each distinct set of values that the tags of these names have. That
    /// game has those tags alone and no moves. It has its result if `names` has `Result`.
    pub(in crate::analysis) fn by_tags<T>(
        &self,
        names: &[&str],
        mut read: impl FnMut(&RawGame<'_>) -> T,
    ) -> Result<Shared<T>> {
        let mut headers = Headers::read(self.store, self.segment, names)?;
        let has_result = names.contains(&"Result");
        let results = self.flags.iter().map(|it| it.result_number() as u32 * u32::from(has_result));
        let mut groups: Vec<u32> = results.collect();
        for (column, numbers) in headers.value_numbers(groups.len()).enumerate() {
            let mut known = HashMap::new();
            for (group, number) in groups.iter_mut().zip(numbers) {
                let (pair, new) = (*group << 16 | number as u32, known.len() as u32);
                let is_first = column == 0 && !has_result;
                *group = if is_first { pair } else { *known.entry(pair).or_insert(new) };
            }
        }
        let (mut values, mut places) = (Vec::new(), vec![None; 1 << 16]);
        for game in self.games() {
            groups[game] = *places[groups[game] as usize].get_or_insert_with(|| {
                values.push(read(&headers.game(game, self.result(game))));
                values.len() as u32 - 1
            });
        }
        Ok(Shared { values, places: groups })
    }

    /// Gives `visit` each game that has a line. Those that start alike come together.
    pub(in crate::analysis) fn for_each_line(
        &self,
        visit: &mut dyn FnMut(usize, &Line<'_>),
    ) -> Result<()> {
        let is_wanted: Vec<_> = self.verdicts.iter().map(|&it| it == Verdict::Yes).collect();
        lines::for_each(self.store, self.segment, None, &is_wanted, visit)
    }
}
