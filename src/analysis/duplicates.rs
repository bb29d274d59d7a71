//! Which games are copies of others, and hold nothing that those lack.

use std::collections::{BTreeSet, HashSet};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed, xxh3_128};

use super::{
    Date, Sameness,
    facts::{names::words, player, variant},
};
use crate::{
    Color,
    pgn::{Error, GamePosition, GameResult, GameTree, RawGame, Tags, Tree},
};

/// Two games may well share fewer plies than these by chance.
const TELLING_PLIES: usize = 20;
/// So many kept games with the same moves and surnames are compared, the latest first. This keeps
/// the time linear in a long match of short games.
const MOST_RIVALS: usize = 1_000;
/// Commands that programs put on every move.
const READINGS: [&str; 4] = ["clk", "emt", "eval", "review"];

/// What [`Duplicates`] needs of one game. Any thread can make it, with [`Sameness::likeness`].
#[derive(Clone, Debug)]
pub struct Likeness {
    text: u128,
    /// The surnames and the moves, and the same without the last ply if that may have been added.
    line: u64,
    shorter_line: Option<u64>,
    plies: u32,
    /// `None` where only the moves count.
    identity: Option<Identity>,
    has_result: bool,
    /// A hash of each comment, glyph and move of a variation, with its place. They are sorted.
    notes: Box<[u64]>,
    readings: u32,
    tags: u16,
}

/// What tells two games with the same moves and surnames apart. Texts are hashed, and 0 is unknown.
#[derive(Clone, Debug)]
struct Identity {
    /// Each player's initial, and first name if it is written out.
    first_names: [[u32; 2]; 2],
    days: (u32, u32),
    /// The round, the board in it, the time of day and the game's web address.
    marks: [u32; 4],
    result: GameResult,
    /// Sources name one event differently, so it only counts where moves and names say little.
    event: u32,
}

impl Sameness {
    /// Reads a game for [`Duplicates`].
    ///
    /// # Errors
    /// The game is invalid.
    pub fn likeness(self, game: &RawGame<'_>) -> Result<Likeness, Error> {
        Ok(if game.is_variant() {
            self.likeness_of(game, &game.variant_tree()?, variant::key)
        } else {
            self.likeness_of(game, &game.tree()?, |position| position.zobrist().0)
        })
    }

    fn likeness_of<P: GamePosition>(
        self,
        game: &RawGame<'_>,
        tree: &Tree<P>,
        key: fn(&P) -> u64,
    ) -> Likeness {
        let (plies, mut line) = (tree.mainline().count(), key(tree.start()));
        let (mut identity, mut shorter_line) = (None, None);
        if self == Sameness::Game {
            let names = Color::ALL.map(|side| split_name(&player(game, side)));
            line = names.iter().fold(line, |line, (surname, _)| chain(line, surname.as_bytes()));
            let is_telling = plies >= TELLING_PLIES && names.iter().all(|it| !it.0.is_empty());
            identity = Some(Identity::of(game, names.map(|it| it.1), is_telling));
        }
        for node in tree.mainline() {
            let may_be_added = self == Sameness::Game && plies > TELLING_PLIES;
            shorter_line = may_be_added.then_some(line);
            line = chain(line, &key(tree[node].position()).to_le_bytes());
        }
        let (notes, readings) = notes(tree, key, self == Sameness::Game);
        let known = tree.tags().iter().filter(|(_, value)| !Tags::is_unknown(value));
        Likeness {
            text: xxh3_128(game.bytes()),
            line,
            shorter_line,
            plies: plies as u32,
            identity,
            has_result: game.result() != GameResult::Unknown,
            notes,
            readings,
            tags: known.count() as u16,
        }
    }
}

fn chain(hash: u64, bytes: &[u8]) -> u64 {
    xxh3_64_with_seed(bytes, hash)
}

fn mark(text: &str) -> u32 {
    if text.is_empty() { 0 } else { xxh3_64(text.as_bytes()) as u32 | 1 }
}

/// The surname and the first name of `Lind, Ada`, `Ada Lind`, `A. Lind` or `Lind A`.
fn split_name(name: &str) -> (String, String) {
    let (mut surname, first) = match name.split_once(',') {
        Some((surname, rest)) => (words(surname), words(rest).into_iter().next()),
        None if !name.trim().contains(' ') => (words(name), None),
        None => {
            let mut parts = words(name);
            let is_initial = |it: &String| it.chars().count() == 1;
            let initial = parts.iter().skip(1).position(is_initial).map(|it| it + 1);
            match initial.filter(|_| parts.last().is_some_and(is_initial)) {
                Some(place) => {
                    let first = parts.split_off(place).into_iter().next();
                    (parts, first)
                }
                None if parts.len() > 1 => {
                    let first = parts.remove(0);
                    (parts, Some(first))
                }
                None => (parts, None),
            }
        }
    };
    // Only the last word is surely the surname in `Ada Maria Lind`.
    if first.is_some() {
        surname.drain(..surname.len().saturating_sub(1));
    }
    (surname.concat(), first.unwrap_or_default())
}

impl Identity {
    fn of(game: &RawGame<'_>, first_names: [String; 2], is_telling: bool) -> Identity {
        let tag = |name| game.known_tag(name).filter(|it| it != "-").unwrap_or_default();
        let first_name = |name: String| {
            let initial = name.chars().next().map_or(0, u32::from);
            [initial, if name.chars().count() > 1 { mark(&name) } else { 0 }]
        };
        let (round, site) = (tag("Round"), tag("Site"));
        let (round, board) = round.split_once('.').unwrap_or((&round, ""));
        let number = |text: &str| mark(text.trim().trim_start_matches('0'));
        let address = if site.contains("://") { site } else { tag("Link") };
        Identity {
            first_names: first_names.map(first_name),
            days: Date::of(game).map_or((0, u32::MAX), Date::bounds),
            marks: [number(round), number(board), mark(&tag("UTCTime")), mark(&address)],
            result: game.result(),
            event: if is_telling { 0 } else { mark(&words(&tag("Event")).concat()) },
        }
    }

    fn fits(&self, other: &Identity) -> bool {
        let all =
            |it: &Identity| it.first_names.into_iter().flatten().chain(it.marks).chain([it.event]);
        let results = [self.result, other.result];
        all(self).zip(all(other)).all(|(a, b)| a == b || a == 0 || b == 0)
            && (results[0] == results[1] || results.contains(&GameResult::Unknown))
            && self.days.0.max(other.days.0) <= self.days.1.min(other.days.1)
    }
}

/// The hashes of a game's notes, and how many [`READINGS`] it has. The first readings of each kind
/// make one note, if they count.
fn notes<P: GamePosition>(
    tree: &Tree<P>,
    key: fn(&P) -> u64,
    counts_readings: bool,
) -> (Box<[u64]>, u32) {
    let (mut notes, mut readings) = (Vec::new(), [(0_usize, 0_u64); READINGS.len()]);
    let mut waiting = vec![(GameTree::ROOT, 0, true)];
    while let Some((id, path, is_main_line)) = waiting.pop() {
        let said = tree[id].annotations();
        let path = chain(path, &key(tree[id].position()).to_le_bytes());
        notes.extend((!is_main_line).then_some(path));
        notes.extend(said.nags.iter().map(|nag| chain(path, &[0, nag.0])));
        let comments = said.comments_before.iter().chain(&said.comments);
        for part in comments.flat_map(|it| it.split(['[', ']'])).map(str::trim) {
            let name = part.strip_prefix('%').and_then(|it| it.split(' ').next());
            match READINGS.iter().position(|&it| Some(it) == name) {
                Some(kind) => {
                    let (count, hash) = &mut readings[kind];
                    if *count < TELLING_PLIES {
                        *hash = chain(*hash, part.as_bytes());
                    }
                    *count += 1;
                }
                None => notes.extend((!part.is_empty()).then(|| chain(path, part.as_bytes()))),
            }
        }
        let ranked = tree[id].children().iter().enumerate();
        waiting.extend(ranked.map(|(rank, &child)| (child, path, is_main_line && rank == 0)));
    }
    let counted = readings.iter().filter(|&&(count, _)| counts_readings && count > 0);
    notes.extend(counted.clone().map(|&(_, hash)| hash));
    notes.sort_unstable();
    notes.dedup();
    (notes.into(), counted.map(|&(count, _)| count as u32).sum())
}

impl Likeness {
    /// Whether `other` is the same game, and nothing is lost without it.
    fn covers(&self, other: &Likeness) -> bool {
        (self.line == other.line || self.shorter_line == Some(other.line))
            && self.identity.iter().zip(&other.identity).all(|(a, b)| a.fits(b))
            && self.has_result >= other.has_result
            && self.readings >= other.readings
            && other.notes.iter().all(|note| self.notes.binary_search(note).is_ok())
    }

    /// Of two games that cover each other, the one with more of this is kept.
    fn fullness(&self) -> (u32, u16, u32) {
        let days = self.identity.as_ref().map_or(0, |it| it.days.1 - it.days.0);
        (self.plies, self.tags, u32::MAX - days)
    }
}

/// Finds the games that are surely copies of others, and lack no move, result or note that those have.
///
/// A later game can make an earlier one needless, so the answer comes once all are added.
///
/// ```
/// use tabiya::{analysis::{Duplicates, Sameness}, pgn::Reader};
///
/// let mut games = Reader::new(&b"1. e4 e5 *\n\n1. e2-e4 { Best by test } e5 *\n\n1. d4 *"[..]);
/// let mut duplicates = Duplicates::default();
/// while let Some(game) = games.next_game()? {
///     duplicates.add(Sameness::Game.likeness(&game)?);
/// }
/// assert!(duplicates.kept().eq([false, true, true]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Duplicates {
    /// `None` for a game that is dropped.
    games: Vec<Option<Box<Likeness>>>,
    texts: HashSet<u128>,
    /// The kept games, under each of their lines.
    by_line: BTreeSet<(u64, usize)>,
}

impl Duplicates {
    /// Adds the next game.
    pub fn add(&mut self, new: Likeness) {
        let index = self.games.len();
        self.games.push(None);
        if !self.texts.insert(new.text) {
            return;
        }
        let lines = |game: &Likeness| [game.line].into_iter().chain(game.shorter_line);
        let with_line = |line| self.by_line.range((line, 0)..(line, index)).rev().take(MOST_RIVALS);
        let rivals = lines(&new).flat_map(with_line);
        let rivals = rivals.filter_map(|&(_, index)| Some((index, self.games[index].as_deref()?)));
        let mut needless = Vec::new();
        for (index, old) in rivals {
            let is_covered = new.covers(old);
            if old.covers(&new) && !(is_covered && new.fullness() > old.fullness()) {
                return;
            }
            needless.extend(is_covered.then_some(index));
        }
        for index in needless {
            for line in self.games[index].take().iter().flat_map(|old| lines(old)) {
                self.by_line.remove(&(line, index));
            }
        }
        self.by_line.extend(lines(&new).map(|line| (line, index)));
        self.games[index] = Some(new.into());
    }

    /// Whether each game is kept, in the order in which they were added.
    pub fn kept(&self) -> impl Iterator<Item = bool> {
        self.games.iter().map(Option::is_some)
    }
}
