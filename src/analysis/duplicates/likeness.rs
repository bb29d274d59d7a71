//! What tells one game from another, and a fuller copy from a poorer one.

use smallvec::SmallVec;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::{
    hash::chain,
    notes::{Notes, Trace},
};
use crate::{
    Color,
    analysis::{
        Date, Sameness,
        facts::{
            names::{folded, words, words_of},
            player,
        },
    },
    pgn::{Error, GameResult, RawGame},
    toolkit::text_below,
};

/// Two games may well share fewer plies than these by chance.
const TELLING_PLIES: usize = 20;

/// What [`Duplicates`](super::Duplicates) needs of one game. Any thread can make it, with
/// [`Sameness::likeness`].
#[derive(Clone, Debug, PartialEq)]
pub struct Likeness {
    pub(super) text: u128,
    /// The surnames and the moves, and the same without the last ply if that may have been added.
    line: u64,
    shorter_line: Option<u64>,
    plies: u32,
    /// `None` where only the moves count.
    identity: Option<Identity>,
    has_result: bool,
    /// Whether two people played it, so that it is no chapter of a study, whose text stands alone.
    pub(super) was_played: bool,
    notes: Option<Box<Notes>>,
    /// A bit for each well-known tag that states a fact. Most games have no other notes.
    facts: u64,
    tags: u16,
}

/// What tells two games with the same moves and surnames apart. Texts are hashed, and 0 is unknown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::analysis) struct Identity {
    /// Each player's [`Name::first`].
    first_names: [[u32; 2]; 2],
    days: (u32, u32),
    /// The round, the board in it, the time of day and the game's web address.
    marks: [u32; 4],
    result: GameResult,
    /// Sources name one event differently, so it only counts where moves and names say little.
    event: u32,
}

impl Sameness {
    /// Reads a game for [`Duplicates`](super::Duplicates).
    ///
    /// # Errors
    /// The game is invalid.
    pub fn likeness(self, game: &RawGame<'_>) -> Result<Likeness, Error> {
        let Trace { plies, line, notes, facts, .. } = Trace::of(game, self == Sameness::Game)?;
        let values = game.frame.tags.iter().map(|tag| &game.text[tag.value.clone()]);
        let result = game.result();
        let mut likeness = Likeness {
            text: xxh3_128(game.bytes()) ^ u128::from(xxh3_64(text_below(game).as_bytes())),
            line: line[0],
            shorter_line: None,
            plies: plies as u32,
            identity: None,
            has_result: result != GameResult::Unknown,
            was_played: false,
            notes: (notes != Notes::default()).then(|| notes.into()),
            facts,
            tags: values.filter(|value| !matches!(value, [] | [b'?', ..])).count() as u16,
        };
        if self == Sameness::Game {
            let names = Color::ALL.map(|side| Name::of(&player(game, side)));
            let [line, shorter] = line.map(|it| chain(it, (names[0].surname, names[1].surname)));
            (likeness.line, likeness.shorter_line) =
                (line, (plies > TELLING_PLIES).then_some(shorter));
            let has_names = names.iter().all(|it| it.surname != 0);
            let is_telling = has_names && plies >= TELLING_PLIES;
            likeness.was_played = has_names && likeness.has_result;
            let first_names = names.map(|it| it.first);
            likeness.identity = Some(Identity::of(game, first_names, result, is_telling));
        }
        Ok(likeness)
    }
}

impl Likeness {
    /// Copies of a game share one of these.
    pub(super) fn lines(&self) -> impl Iterator<Item = u64> + use<> {
        [self.line].into_iter().chain(self.shorter_line)
    }

    /// Whether `other` is the same game, and has no move that this one lacks.
    fn extends(&self, other: &Likeness) -> bool {
        self.lines().any(|line| line == other.line)
            && self.identity.iter().zip(&other.identity).all(|(a, b)| a.fits(b))
    }

    pub(super) fn is_same_game(&self, other: &Likeness) -> bool {
        self.extends(other) || other.extends(self)
    }

    /// Whether `other` is the same game, and nothing is lost without it.
    pub(super) fn covers(&self, other: &Likeness) -> bool {
        let has = |theirs: &Notes| self.notes.as_ref().is_some_and(|ours| ours.include(theirs));
        self.extends(other)
            && self.has_result >= other.has_result
            && self.days() <= other.days()
            && other.facts & !self.facts == 0
            && other.notes.as_deref().is_none_or(has)
    }

    /// Of two copies, the one with more of this is kept.
    pub(super) fn fullness(&self) -> (u32, u16, u32) {
        (self.plies, self.tags, u32::MAX - self.days())
    }

    /// How inexact the date is.
    fn days(&self) -> u32 {
        self.identity.as_ref().map_or(0, |it| it.days.1 - it.days.0)
    }
}

fn mark(text: &str) -> u32 {
    if text.is_empty() { 0 } else { xxh3_64(text.as_bytes()) as u32 | 1 }
}

/// A player's name as hashes, of which 0 stands for nothing.
pub(in crate::analysis) struct Name {
    pub(in crate::analysis) surname: u64,
    /// The initial, and the first name if it is written out.
    first: [u32; 2],
}

impl Name {
    /// Reads `Lind, Ada`, `Ada Lind`, `A. Lind` or `Lind A`.
    pub(in crate::analysis) fn of(name: &str) -> Name {
        let plain = folded(name);
        let comma = plain.bytes().position(|byte| byte == b',');
        let mut parts = SmallVec::<[&str; 4]>::new();
        words_of(&plain[..comma.unwrap_or(plain.len())]).for_each(|word| parts.push(word));
        let is_initial = |part: &&str| part.chars().nth(1).is_none();
        let first = match comma {
            Some(comma) => words_of(&plain[comma..]).next(),
            None if parts.len() < 2 || !name.trim().contains(' ') => None,
            None => match parts[1..].iter().position(is_initial) {
                Some(place) if parts.last().is_some_and(is_initial) => {
                    parts.drain(place + 1..).next()
                }
                _ => Some(parts.remove(0)),
            },
        };
        let surname = match parts[..] {
            [] => 0,
            // Only the last word is surely the surname in `Ada Maria Lind`.
            [.., last] if first.is_some() => xxh3_64(last.as_bytes()),
            _ => xxh3_64(parts.concat().as_bytes()),
        };
        let initial = first.and_then(|it| it.chars().next()).map_or(0, u32::from);
        Name { surname, first: [initial, first.filter(|it| !is_initial(it)).map_or(0, mark)] }
    }
}

impl Identity {
    /// For games that are known to have the same event and players.
    pub(in crate::analysis) fn in_event(game: &RawGame<'_>) -> Identity {
        Identity::of(game, Default::default(), game.result(), true)
    }

    fn of(
        game: &RawGame<'_>,
        first_names: [[u32; 2]; 2],
        result: GameResult,
        is_telling: bool,
    ) -> Identity {
        let tag = |name| game.known_tag(name).filter(|it| it != "-").unwrap_or_default();
        let (round, site) = (crate::analysis::facts::round(game).unwrap_or_default(), tag("Site"));
        let (round, board) = round.split_once('.').unwrap_or((&round, ""));
        let number = |text: &str| mark(text.trim().trim_start_matches('0'));
        let address = if site.contains("://") { site } else { tag("Link") };
        Identity {
            first_names,
            days: Date::of(game).map_or((0, u32::MAX), Date::bounds),
            marks: [number(round), number(board), mark(&tag("UTCTime")), mark(&address)],
            result,
            event: if is_telling { 0 } else { mark(&words(&tag("Event")).concat()) },
        }
    }

    pub(in crate::analysis) fn fits(&self, other: &Identity) -> bool {
        let all =
            |it: &Identity| it.first_names.into_iter().flatten().chain(it.marks).chain([it.event]);
        let results = [self.result, other.result];
        all(self).zip(all(other)).all(|(a, b)| a == b || a == 0 || b == 0)
            && (results[0] == results[1] || results.contains(&GameResult::Unknown))
            && self.days.0.max(other.days.0) <= self.days.1.min(other.days.1)
    }
}
