//! Noticing a tag that was asked for, but that no game has.

use std::{
    collections::BTreeSet,
    fmt,
    sync::{
        PoisonError, RwLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use crate::{
    pgn::RawGame,
    text::{excerpt, nearest},
};

/// Real files have a few dozen names between them, and all are short.
const MOST_NAMES: usize = 1_000;
const LONGEST_NAME: usize = 100;

/// Watches games for some tags, to find those that are probably slips. Threads can share it.
///
/// ```
/// use tabiya::{analysis::TagCensus, pgn::Reader};
///
/// let census = TagCensus::new(["White", "WhiteELlo"]);
/// census.note(&Reader::new(&b"[White \"Ada\"] [WhiteElo \"1900\"] *"[..]).next_game()?.unwrap());
/// let missing = census.missing(&[]);
/// assert_eq!((&*missing[0].name, missing[0].nearest.as_deref()), ("WhiteELlo", Some("WhiteElo")));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct TagCensus {
    wanted: Vec<(String, AtomicBool)>,
    /// The names in the games that were noted while a wanted one was missing.
    seen: RwLock<BTreeSet<String>>,
    has_games: AtomicBool,
}

/// A tag that no game has. `Display` gives a sentence with the nearest name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MissingTag {
    /// The name that was asked for.
    pub name: String,
    /// The most similar name that exists.
    pub nearest: Option<String>,
}

impl TagCensus {
    /// Watches for tags of these names, in any case.
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> TagCensus {
        let names: BTreeSet<String> = names.into_iter().map(Into::into).collect();
        let wanted = names.into_iter().map(|name| (name, AtomicBool::new(false))).collect();
        TagCensus { wanted, seen: RwLock::default(), has_games: AtomicBool::new(false) }
    }

    /// Looks at a game's tags. Once every name has been found, this costs next to nothing.
    pub fn note(&self, game: &RawGame<'_>) {
        if self.wanted.iter().any(|(_, is_found)| !is_found.load(Relaxed)) {
            self.note_names(|name| game.tag(name).is_some(), || game.tags().map(|(name, _)| name));
        }
    }

    /// As [`TagCensus::note`], for games that `has` a tag of each of these `names`.
    pub(in crate::analysis) fn note_names<N: Iterator<Item: AsRef<str> + Into<String>>>(
        &self,
        has: impl Fn(&str) -> bool,
        names: impl Fn() -> N,
    ) {
        let mut is_any_missing = false;
        for (name, is_found) in self.wanted.iter().filter(|(_, is_found)| !is_found.load(Relaxed)) {
            match has(name) {
                true => is_found.store(true, Relaxed),
                false => is_any_missing = true,
            }
        }
        if !is_any_missing {
            return;
        }
        self.has_games.store(true, Relaxed);
        let names = || names().filter(|name| name.as_ref().len() <= LONGEST_NAME);
        let seen = self.seen.read().unwrap_or_else(PoisonError::into_inner);
        if seen.len() < MOST_NAMES && names().any(|name| !seen.contains(name.as_ref())) {
            drop(seen);
            self.seen
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .extend(names().map(Into::into));
        }
    }

    /// The names that no game had, if there was a game. The nearest name may also be one of `others`.
    #[must_use]
    pub fn missing(&self, others: &[&str]) -> Vec<MissingTag> {
        let seen = self.seen.read().unwrap_or_else(PoisonError::into_inner);
        let known = || seen.iter().map(String::as_str).chain(others.iter().copied());
        let is_missing =
            |is_found: &AtomicBool| self.has_games.load(Relaxed) && !is_found.load(Relaxed);
        let missing = self.wanted.iter().filter(|(_, is_found)| is_missing(is_found));
        let describe = |name: &String| MissingTag {
            name: name.clone(),
            nearest: nearest(name, known()).map(str::to_owned),
        };
        missing.map(|(name, _)| describe(name)).collect()
    }
}

impl fmt::Display for MissingTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no game has a tag {:?}", excerpt(&self.name))?;
        self.nearest.iter().try_for_each(|nearest| write!(f, "; the nearest name is {nearest:?}"))
    }
}
