//! The names of openings, from the Lichess contributors' public-domain table.

use std::{
    collections::HashMap,
    fmt,
    hash::{BuildHasherDefault, Hasher},
    sync::LazyLock,
};

use crate::{Game, Move, Position, San, ZobristHash};

/// A named opening position, and the usual way to reach it.
///
/// Openings are looked up by position, so any order of moves finds them.
///
/// ```
/// use tabiya::{Game, openings::Opening};
///
/// let mut game = Game::default();
/// for text in ["Nf3", "Nc6", "e4", "e5", "Bb5", "h6"] {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// assert_eq!(Opening::of(game.position()), None);
/// let opening = Opening::of_game(&game).unwrap();
/// assert_eq!((opening.eco(), opening.name()), ("C60", "Ruy Lopez"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opening {
    eco: &'static str,
    name: &'static str,
    family: &'static str,
    moves: Vec<Move>,
    position: Position,
}

struct Table {
    openings: Vec<Opening>,
    by_position: HashMap<ZobristHash, usize, BuildHasherDefault<Unchanged>>,
    /// Three bits for each hash. Most positions have no name, and this says so from the cache.
    filter: Box<[u64; FILTER_WORDS]>,
}

const FILTER_WORDS: usize = 2048;

/// The word of a hash in the filter, and its bits there.
#[inline(always)]
fn filter_place(ZobristHash(hash): ZobristHash) -> (usize, u64) {
    let bit = |shift: u32| 1 << ((hash >> shift) % 64);
    ((hash >> 32) as usize % FILTER_WORDS, bit(0) | bit(8) | bit(16))
}

impl Table {
    #[inline(always)]
    fn find(&self, hash: ZobristHash) -> Option<&Opening> {
        let (word, bits) = filter_place(hash);
        if self.filter[word] & bits != bits {
            return None;
        }
        Some(&self.openings[*self.by_position.get(&hash)?])
    }
}

/// A Zobrist hash needs no further hashing.
#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.first_chunk().map_or(0, |&bytes| u64::from_ne_bytes(bytes));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let rows = include_str!("../../data/openings.tsv").lines().skip(1);
    let openings: Vec<_> =
        rows.map(|row| Opening::from_row(row).expect("the tests read every row")).collect();
    let hashes = || openings.iter().map(|opening| opening.position.zobrist());
    let mut filter = Box::new([0; FILTER_WORDS]);
    hashes().map(filter_place).for_each(|(word, bits)| filter[word] |= bits);
    Table { by_position: hashes().zip(0..).collect(), filter, openings }
});

impl Opening {
    /// Every opening, in the order of the ECO codes.
    #[must_use]
    pub fn all() -> &'static [Opening] {
        &TABLE.openings
    }

    /// The opening that has exactly this position, whatever the move counters say.
    #[must_use]
    pub fn of(position: &Position) -> Option<&'static Opening> {
        TABLE.find(position.zobrist()).filter(|opening| opening.position.repeats(position))
    }

    /// The last named position among those with these hashes.
    #[cfg(feature = "scan")]
    pub(crate) fn last_of(hashes: &[ZobristHash]) -> Option<&'static Opening> {
        let table = &*TABLE;
        hashes.iter().rev().find_map(|&hash| table.find(hash))
    }

    /// The last named position that a game has passed through.
    ///
    /// For a game in a file, [`GameTree::game_to`](crate::pgn::GameTree::game_to) gives the `Game`.
    #[must_use]
    pub fn of_game(game: &Game) -> Option<&'static Opening> {
        game.positions().iter().rev().find_map(Opening::of)
    }

    /// The code in the Encyclopaedia of Chess Openings, from `A00` to `E99`.
    #[must_use]
    pub fn eco(&self) -> &'static str {
        self.eco
    }

    /// The English name, such as `Sicilian Defense: Najdorf Variation`. Several may share one.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The name without its variation, such as `Sicilian Defense`.
    #[must_use]
    pub fn family(&self) -> &'static str {
        self.family
    }

    /// The usual moves from the standard starting position.
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position that bears the name.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.position
    }

    fn from_row(row: &'static str) -> Option<Opening> {
        let (eco, rest) = row.split_once('\t')?;
        let (name, line) = rest.split_once('\t')?;
        let family = name.split([':', ',']).next()?;
        let mut opening =
            Opening { eco, name, family, moves: Vec::new(), position: Position::default() };
        for word in line.split(' ').filter(|word| !word.ends_with('.')) {
            let mv = word.parse::<San>().ok()?.to_move(&opening.position).ok()?;
            opening.position.play_unchecked(mv);
            opening.moves.push(mv);
        }
        Some(opening)
    }
}

/// The code and the name, such as `C60 Ruy Lopez`.
impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.eco, self.name)
    }
}
