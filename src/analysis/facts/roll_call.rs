//! Noticing a player whom no game has, and a name that fits several.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::{
    names::{folded, name_key, words_of},
    player,
    player_name::PlayerName,
};
use crate::{
    Color,
    pgn::RawGame,
    sort,
    text::{excerpt, slips},
};

const MOST_NEAREST: usize = 5;
const MOST_SHOWN: usize = 20;

/// A player whom no game has. `Display` gives a sentence with the nearest names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MissingPlayer {
    /// The name that was asked for.
    pub name: String,
    /// The most similar names that exist, the nearest first.
    pub nearest: Vec<String>,
}

/// The several spellings that one name has matched, which may be of different people.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spellings {
    /// The name that was asked for.
    pub name: String,
    /// Each spelling with its chosen games, the most frequent first.
    pub games: Vec<(String, u64)>,
}

/// Watches games for the players that a filter names. Threads can share it.
pub(in crate::analysis) struct RollCall<'a>(Vec<Called<'a>>);

struct Called<'a> {
    name: &'a PlayerName,
    /// The only side on which the filter looks for the name.
    side: Option<Color>,
    is_found: AtomicBool,
    text: String,
    letter_pairs: u128,
    /// With their distances. The nearest few are the same in whatever order names are seen.
    nearest: Mutex<Vec<(usize, String)>>,
}

/// How many games have each spelling of the names of a [`RollCall`].
#[derive(Default)]
pub(in crate::analysis) struct Attendance(BTreeMap<(usize, String), (String, u64)>);

impl<'a> RollCall<'a> {
    pub(in crate::analysis) fn new(
        names: impl Iterator<Item = (&'a PlayerName, Option<Color>)>,
    ) -> RollCall<'a> {
        let called = |(name, side): (&'a PlayerName, _)| {
            let text = folded(&excerpt(name.as_asked().trim_start_matches('=')));
            let (is_found, nearest) = Default::default();
            Called { name, side, is_found, letter_pairs: letter_pairs(&text), text, nearest }
        };
        RollCall(names.map(called).collect())
    }

    pub(in crate::analysis) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(in crate::analysis) fn is_complete(&self) -> bool {
        self.0.iter().all(|called| called.is_found.load(Relaxed))
    }

    /// Looks at any game. Once every player has been found, this costs next to nothing.
    #[inline]
    pub(in crate::analysis) fn note(&self, game: &RawGame<'_>) {
        for called in self.0.iter().filter(|called| !called.is_found.load(Relaxed)) {
            Color::ALL.into_iter().for_each(|side| called.note(&player(game, side)));
        }
    }

    /// The spellings in a chosen game.
    #[inline]
    pub(in crate::analysis) fn attendance(&self, game: &RawGame<'_>) -> Attendance {
        let mut attendance = Attendance::default();
        for (place, called) in self.0.iter().enumerate() {
            for side in Color::ALL.into_iter().filter(|&it| called.side != Some(!it)) {
                let written = player(game, side);
                if called.name.fits(&written) {
                    called.is_found.store(true, Relaxed);
                    attendance.0.insert((place, name_key(&written)), (written.into_owned(), 1));
                }
            }
        }
        attendance
    }

    pub(in crate::analysis) fn missing(&self) -> impl Iterator<Item = MissingPlayer> {
        self.0.iter().filter(|called| !called.is_found.load(Relaxed)).map(|called| {
            let nearest = called.nearest.lock().unwrap_or_else(PoisonError::into_inner);
            let nearest = nearest.iter().map(|(_, name)| name.clone()).collect();
            MissingPlayer { name: called.name.as_asked().to_owned(), nearest }
        })
    }

    /// The names that have several spellings.
    pub(in crate::analysis) fn spellings(&self, attendance: Attendance) -> Vec<Spellings> {
        let mut all: Vec<_> = (self.0.iter())
            .map(|called| Spellings { name: called.name.as_asked().to_owned(), games: Vec::new() })
            .collect();
        attendance.0.into_iter().for_each(|((place, _), games)| all[place].games.push(games));
        all.retain(|it| it.games.len() > 1);
        all.iter_mut().for_each(|it| sort::by_key(&mut it.games, |&(_, games)| u64::MAX - games));
        all
    }
}

impl Called<'_> {
    fn note(&self, written: &str) {
        if self.name.fits(written) {
            return self.is_found.store(true, Relaxed);
        }
        // A distance is slow to find, so a name must first have half of the pairs of letters.
        let text = folded(written);
        let shared = letter_pairs(&text) & self.letter_pairs;
        if shared == 0 || 2 * shared.count_ones() < self.letter_pairs.count_ones() {
            return;
        }
        let Some(distance) = distance(&self.text, &excerpt(&text)) else { return };
        let near = (distance, written.to_owned());
        let mut nearest = self.nearest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Err(place) = nearest.binary_search(&near) {
            nearest.insert(place, near);
            nearest.truncate(MOST_NEAREST);
        }
    }
}

/// A bit for each word's first letter, and for each pair of neighbouring letters in either order.
fn letter_pairs(text: &str) -> u128 {
    let pairs =
        words_of(text).flat_map(|word| [' '].into_iter().chain(word.chars()).zip(word.chars()));
    let bit = |(a, b): (char, char)| (31 * u32::from(a.min(b)) + u32::from(a.max(b))) % 127;
    pairs.fold(0, |bits, pair| bits | 1 << bit(pair))
}

/// The slips between each asked word and the nearest written one, if any word is near. An initial
/// counts for a little, and a name's start for much.
fn distance(asked: &str, written: &str) -> Option<usize> {
    let near = |word: &str| {
        let starts = |other: &str| word.len() > 1 && other != word && other.starts_with(word);
        let to = |other| if starts(other) { Some(1) } else { slips(word, other) };
        words_of(written).filter_map(to).min()
    };
    let far = |word: &str| {
        let has_initial = words_of(written).any(|it| it.len() == 1 && word.starts_with(it));
        if has_initial { word.len().min(3) } else { word.len() }
    };
    let is_near = words_of(asked).any(|word| word.len() > 1 && near(word).is_some());
    is_near.then(|| words_of(asked).map(|word| near(word).unwrap_or_else(|| far(word))).sum())
}

impl Attendance {
    #[inline]
    pub(in crate::analysis) fn add(&mut self, other: Attendance) {
        for (key, (spelling, games)) in other.0 {
            let (shown, sum) = self.0.entry(key).or_insert_with(|| (spelling.clone(), 0));
            // One rule for what is shown, in whatever order the games come.
            if spelling > *shown {
                *shown = spelling;
            }
            *sum += games;
        }
    }
}

impl fmt::Display for MissingPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no game has a player {:?}", excerpt(&self.name))?;
        let mut leads = ["; the nearest: "].into_iter().chain(std::iter::repeat(", "));
        let mut names = self.nearest.iter().zip(&mut leads);
        names.try_for_each(|(name, lead)| write!(f, "{lead}{:?}", excerpt(name)))
    }
}

impl fmt::Display for Spellings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} matches {} spellings: ", excerpt(&self.name), self.games.len())?;
        for (place, (spelling, games)) in self.games.iter().take(MOST_SHOWN).enumerate() {
            let (lead, plural) =
                (if place > 0 { ", " } else { "" }, ["s", ""][usize::from(*games == 1)]);
            write!(f, "{lead}{:?} ({games} game{plural})", excerpt(spelling))?;
        }
        if self.games.len() > MOST_SHOWN {
            write!(f, " and {} more", self.games.len() - MOST_SHOWN)?;
        }
        write!(f, "; add a first name, or put = before a spelling to get it alone")
    }
}
