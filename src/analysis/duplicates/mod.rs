//! Which games are copies of others, and how one of them gets all that they hold.

mod combine;
mod hash;
mod likeness;
mod notes;
mod tags;

use std::{cmp::Reverse, collections::BTreeSet, io};

use hashbrown::HashMap;
pub use likeness::Likeness;
pub(super) use likeness::{Identity, Name};

use crate::{Language, toolkit::Spool};

/// So many kept games with the same moves and surnames are compared, the latest first. This keeps
/// the time linear in a long match of short games.
const MOST_RIVALS: usize = 1_000;

/// Keeps one copy of each game, and loses no move, result, tag or note.
///
/// A later game can make an earlier one needless, so the games wait in a temporary file.
///
/// ```
/// use tabiya::{analysis::{Duplicates, Sameness}, pgn::Reader, toolkit::original_text};
///
/// let tags = "[White \"Ada\"] [Black \"Tobin\"]";
/// let text = format!("{tags} 1. e4 {{Best}} e5 1-0\n\n{tags} 1. e2-e4 e5 (1... c5) 1-0");
/// let (mut games, mut kept) = (Reader::new(text.as_bytes()), String::new());
/// let mut duplicates = Duplicates::new(Default::default())?;
/// while let Some(game) = games.next_game()? {
///     duplicates.add(Sameness::Game.likeness(&game)?, &original_text(&game)?)?;
/// }
/// duplicates.finish(|text, is_kept| Ok(kept.extend(is_kept.then_some(text))))?;
/// assert_eq!(kept, format!("{tags} 1. e4 {{Best}} e5 (1... c5) 1-0\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Duplicates {
    kept: Kept,
    spool: Spool,
    language: Language,
}

/// What became of the games of [`Duplicates`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DuplicateCounts {
    /// The games that are kept.
    pub kept: u64,
    /// The copies that are dropped.
    pub dropped: u64,
    /// Those of the dropped copies that were merged into a kept game.
    pub merged: u64,
    /// Those of the kept games that have more than their copy in a [`Database`](super::Database).
    pub fuller: u64,
}

#[derive(Debug, Default)]
struct Kept {
    /// `None` for a game that is dropped.
    games: Vec<Option<Box<Likeness>>>,
    /// The first game with each text.
    by_text: HashMap<u128, usize>,
    /// The first game to have each line. Few lines have more, and a hash is quicker than a tree.
    first_by_line: HashMap<u64, usize>,
    /// The later games, under each of their lines.
    by_line: BTreeSet<(u64, usize)>,
    /// Whether each game is kept, and may still be merged.
    is_rival: Vec<bool>,
    /// The games that may merge with an earlier one.
    mergeable: Vec<usize>,
    fuller: BTreeSet<usize>,
}

impl Duplicates {
    /// For games whose piece letters are in `language`.
    ///
    /// # Errors
    /// No temporary file can be made.
    pub fn new(language: Language) -> io::Result<Duplicates> {
        Ok(Duplicates { kept: Kept::default(), spool: Spool::new()?, language })
    }

    /// Adds the next game, with its [original text](crate::toolkit::original_text).
    ///
    /// # Errors
    /// The temporary file cannot be written.
    pub fn add(&mut self, likeness: Likeness, text: &str) -> io::Result<()> {
        self.kept.add(likeness);
        self.spool.push(text)
    }

    /// Drops those of the games so far that have nothing beyond a game which is kept elsewhere.
    pub(super) fn subtract(&mut self, known: &Likeness) {
        let kept = &mut self.kept;
        let copies = kept.rivals(known, kept.games.len()).filter(|(_, it)| known.is_same_game(it));
        let mut copies: Vec<_> = copies.map(|(index, it)| (index, known.covers(it))).collect();
        copies.extend(kept.by_text.get(&known.text).map(|&index| (index, true)));
        for (index, is_covered) in copies {
            if is_covered {
                kept.remove(index);
            } else {
                kept.fuller.insert(index);
            }
        }
    }

    /// Merges the copies that each have something of their own, and gives `write` every game in
    /// its order, with whether it is kept.
    ///
    /// # Errors
    /// A temporary file cannot be written or read, or `write` fails.
    pub fn finish(
        self,
        mut write: impl FnMut(&str, bool) -> io::Result<()>,
    ) -> io::Result<DuplicateCounts> {
        let Duplicates { mut kept, spool, language } = self;
        let (mut texts, mut counts) = (spool.finish()?, DuplicateCounts::default());
        let (mut merged_texts, mut places) = (Spool::new()?, HashMap::new());
        while let Some(last) = kept.mergeable.pop() {
            let copies = kept.copies_to_merge(last);
            let [fullest, ref others @ ..] = copies[..] else { continue };
            // Each game gets one try, or many that cannot merge would take quadratic time.
            copies.iter().for_each(|&index| kept.retire(index));
            let (text, mut failure) = (texts.get(fullest)?.unwrap_or_default(), Ok(()));
            let read = |&it: &usize| texts.get(it).map_err(|cause| failure = Err(cause)).ok()?;
            let combined = combine::combine(&text, &mut others.iter().map_while(read), language);
            failure?;
            let Some((text, are_in)) = combined else { continue };
            for (&index, _) in others.iter().zip(are_in).filter(|&(_, is_in)| is_in) {
                kept.remove(index);
                counts.merged += 1;
            }
            places.insert(fullest, places.len());
            merged_texts.push(&text)?;
        }
        let mut merged_texts = merged_texts.finish()?;
        for (index, game) in kept.games.iter().enumerate() {
            let text = match places.get(&index) {
                Some(&place) => merged_texts.get(place)?,
                None => texts.get(index)?,
            };
            write(&text.unwrap_or_default(), game.is_some())?;
            *if game.is_some() { &mut counts.kept } else { &mut counts.dropped } += 1;
        }
        counts.fuller = kept.fuller.iter().filter(|&&it| kept.games[it].is_some()).count() as u64;
        Ok(counts)
    }
}

impl Kept {
    fn add(&mut self, new: Likeness) {
        let index = self.games.len();
        self.games.push(None);
        self.is_rival.push(false);
        if *self.by_text.entry(new.text).or_insert(index) != index {
            return;
        }
        let (mut needless, mut may_merge) = (Vec::new(), false);
        for (index, old) in self.rivals(&new, index) {
            let is_covered = new.covers(old);
            if old.covers(&new) && !(is_covered && new.fullness() > old.fullness()) {
                return;
            }
            needless.extend(is_covered.then_some(index));
            may_merge |= !is_covered && (new.was_played || old.was_played) && new.is_same_game(old);
        }
        needless.into_iter().for_each(|index| self.remove(index));
        self.mergeable.extend(may_merge.then_some(index));
        let later =
            new.lines().filter(|&it| *self.first_by_line.entry(it).or_insert(index) != index);
        self.by_line.extend(later.map(|line| (line, index)));
        self.is_rival[index] = true;
        self.games[index] = Some(new.into());
    }

    /// The kept games before the one at `end` that may be copies of `game`. Some come twice.
    fn rivals(
        &self,
        game: &Likeness,
        end: usize,
    ) -> impl Iterator<Item = (usize, &Likeness)> + use<'_> {
        let with_line = move |line| {
            let first = self.first_by_line.get(&line).copied().filter(|&it| it < end);
            first.into_iter().flat_map(move |first| {
                let later = self.by_line.range((line, first)..(line, end)).rev();
                later.map(|&(_, index)| index).chain([first]).take(MOST_RIVALS)
            })
        };
        let rivals = game.lines().flat_map(with_line).filter(|&index| self.is_rival[index]);
        rivals.filter_map(|index| Some((index, self.games[index].as_deref()?)))
    }

    /// Keeps a game from being anyone's rival.
    fn retire(&mut self, index: usize) {
        self.is_rival[index] = false;
        for line in self.games[index].iter().flat_map(|game| game.lines()) {
            self.by_line.remove(&(line, index));
        }
    }

    fn remove(&mut self, index: usize) {
        self.retire(index);
        self.games[index] = None;
    }

    /// The game at `last` and its earlier copies, the fullest first, or nothing if it has none.
    fn copies_to_merge(&self, last: usize) -> Vec<usize> {
        let Some(game) = self.games[last].as_deref().filter(|_| self.is_rival[last]) else {
            return Vec::new();
        };
        let mut copies = vec![(last, game)];
        for (index, rival) in self.rivals(game, last) {
            // A copy without a round fits those of two rounds, which do not fit each other.
            if copies.iter().all(|&(other, copy)| other != index && copy.is_same_game(rival)) {
                copies.push((index, rival));
            }
        }
        let may_merge = copies.len() > 1 && copies.iter().any(|(_, copy)| copy.was_played);
        copies.sort_by_key(|&(index, copy)| (Reverse(copy.fullness()), index));
        copies.iter().map(|&(index, _)| index).filter(|_| may_merge).collect()
    }
}
