//! Making a Polyglot book of games.

use std::{io, sync::LazyLock};

use super::record::half_points;
use crate::{
    Color, Position,
    analysis::named::named_enum,
    book::{Book, BookMove, Keys, combine},
    cpu,
    pgn::{Error, GameTree, Ply, RawGame, replay::memo::Interest},
};

/// Keys are random, so their first bits share the moves out evenly, and in the book's order.
const SHELF_BITS: u32 = 10;
/// A shelf is sorted once it has this many new moves for each old one, and at least a few.
const NEW_PER_COUNTED: usize = 8;
const FEWEST_NEW: usize = 256;

static AT_START: LazyLock<Keys> = LazyLock::new(|| {
    let mut keys = Keys::default();
    keys.of(&Position::default());
    keys
});

named_enum! {
    /// What makes a move of a book likely to be played.
    pub enum Weight {
        /// How often it was played.
        Games,
        /// Two for each win and one for each other game not lost; a move that only lost is left out.
        Score,
    }
}

/// Which moves of a game go into a book. The default is the first 30 plies of the main line.
/// Threads can share it.
///
/// ```
/// use tabiya::{Position, analysis::{BookBuilder, BookScope, Weight}, pgn::Reader};
///
/// let mut games = Reader::new(&b"1. e4 e5 1-0\n\n1. e4 c5 0-1\n\n1. d4 d5 *"[..]);
/// let (scope, mut builder) = (BookScope::default().depth(10), BookBuilder::default());
/// while let Some(game) = games.next_game()? {
///     builder.add(scope.moves(&game, None)?);
/// }
/// let entries = builder.build(Weight::Games, 1)?.entries(&Position::default());
/// assert_eq!((entries[0].mv.to_string(), entries[0].weight), ("e2e4".to_owned(), 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookScope {
    depth: usize,
    has_variations: bool,
}

/// What one game adds to a [`BookBuilder`]: each move once, with the half points that it scored.
#[derive(Clone, Debug)]
pub struct BookMoves(Vec<(BookMove, u8)>);

/// Counts the [`BookMoves`] of games, and makes a [`Book`] of them. See [`BookScope`].
#[derive(Clone, Debug)]
pub struct BookBuilder {
    shelves: Vec<Shelf>,
}

/// The moves whose keys start alike. They are counted by sorting, which stays in the cache where a
/// hash table of millions does not.
#[derive(Clone, Debug, Default)]
struct Shelf {
    counted: Vec<(BookMove, Count)>,
    new: Vec<(BookMove, u8)>,
}

#[derive(Clone, Copy, Debug)]
struct Count {
    games: u32,
    half_points: u32,
}

impl Default for BookScope {
    fn default() -> BookScope {
        BookScope { depth: 30, has_variations: false }
    }
}

impl BookScope {
    /// Takes so many plies of each game.
    #[must_use]
    pub const fn depth(self, plies: usize) -> BookScope {
        BookScope { depth: plies, ..self }
    }

    /// Whether variations count too, as they should in a repertoire.
    #[must_use]
    pub const fn variations(self, has_variations: bool) -> BookScope {
        BookScope { has_variations, ..self }
    }

    /// The moves of `side`, or of both sides. A line ends at a null move. A move that is marked
    /// `?!`, `?` or `??` is left out, but not the answers to it.
    ///
    /// # Errors
    /// The game is invalid.
    pub fn moves(&self, game: &RawGame<'_>, side: Option<Color>) -> Result<BookMoves, Error> {
        let (result, mut moves) = (game.result(), Vec::with_capacity(self.depth.min(64)));
        let mut keys = *AT_START;
        let mut take = |before: &Position, ply: Ply, depth: usize, is_bad: bool| {
            let mv = ply.to_move().filter(|_| depth < self.depth)?;
            if !is_bad && side.is_none_or(|side| side == before.turn()) {
                moves.push((
                    BookMove::with_keys(&mut keys, before, mv),
                    half_points(result, before.turn()).unwrap_or(1) as u8,
                ));
            }
            Some(depth + 1)
        };
        let may_have_marks = !game.movetext().is_ascii()
            || memchr::memchr3(b'?', b'$', b'&', game.movetext()).is_some();
        if self.has_variations || may_have_marks {
            let (tree, mut waiting) =
                (game.tree_to_depth(self.depth, drop)?, vec![(GameTree::ROOT, 0)]);
            while let Some((parent, depth)) = waiting.pop() {
                let followed = if self.has_variations { usize::MAX } else { 1 };
                for &child in tree[parent].children().iter().take(followed) {
                    let (before, is_bad) =
                        (tree[parent].position(), tree[child].annotations().has_bad_mark());
                    let next = tree[child].ply().and_then(|ply| take(before, ply, depth, is_bad));
                    waiting.extend(next.map(|depth| (child, depth)));
                }
            }
        } else {
            let mut depth = 0;
            game.skim(&mut |before, ply| {
                depth = take(before, ply, depth, false).unwrap_or(self.depth);
                Interest::all_if(depth < self.depth)
            })?;
        }
        if may_repeat(&moves) {
            combine(&mut moves, |_, _| {});
        }
        Ok(BookMoves(moves))
    }
}

/// Most games have no position twice, which a bit for each key shows sooner than a sort.
fn may_repeat(moves: &[(BookMove, u8)]) -> bool {
    let mut seen = [0_u64; 128];
    moves.iter().any(|(mv, _)| {
        let (word, bit) = (&mut seen[mv.key() as usize / 64 % 128], 1 << (mv.key() % 64));
        std::mem::replace(word, *word | bit) & bit != 0
    })
}

impl Shelf {
    #[cold]
    fn make_room(&mut self) {
        self.counted = self.counts();
        self.counted.shrink_to_fit();
        self.new = Vec::with_capacity(FEWEST_NEW.max(NEW_PER_COUNTED * self.counted.len()));
    }

    /// Each move once, in order.
    fn counts(&self) -> Vec<(BookMove, Count)> {
        let one_game =
            |&(mv, points): &(_, u8)| (mv, Count { games: 1, half_points: points.into() });
        let mut all = self.counted.iter().copied().chain(self.new.iter().map(one_game)).collect();
        combine(&mut all, |sum, more| {
            sum.games = sum.games.saturating_add(more.games);
            sum.half_points = sum.half_points.saturating_add(more.half_points);
        });
        all
    }
}

impl Default for BookBuilder {
    fn default() -> BookBuilder {
        BookBuilder { shelves: vec![Shelf::default(); 1 << SHELF_BITS] }
    }
}

impl BookBuilder {
    /// Counts a game.
    pub fn add(&mut self, moves: BookMoves) {
        for (mv, half_points) in moves.0 {
            let shelf = &mut self.shelves[(mv.key() >> (64 - SHELF_BITS)) as usize];
            if shelf.new.len() == shelf.new.capacity() {
                shelf.make_room();
            }
            shelf.new.push((mv, half_points));
            // A processor follows a few streams of writes by itself, but not a thousand.
            shelf.new.spare_capacity_mut().get(8).map(cpu::prefetch);
        }
    }

    /// A book of the moves that at least `min_games` played. Where a weight would not fit the
    /// format, all those of its position are scaled down.
    ///
    /// # Errors
    /// No move is left.
    pub fn build(&self, weight: Weight, min_games: u64) -> io::Result<Book> {
        let weigh = |count: &Count| {
            u64::from(if weight == Weight::Games { count.games } else { count.half_points })
        };
        let most = u64::from(u16::MAX);
        Book::from_parts(self.shelves.iter().map(|shelf| {
            let mut counts = shelf.counts();
            counts.retain(|(_, count)| u64::from(count.games) >= min_games && weigh(count) > 0);
            let mut moves = Vec::with_capacity(counts.len());
            for rivals in counts.chunk_by(|(a, _), (b, _)| a.key() == b.key()) {
                let heaviest = rivals.iter().map(|(_, count)| weigh(count)).fold(most, u64::max);
                let scaled =
                    |it: u64| if heaviest > most { (it * most).div_ceil(heaviest) } else { it };
                moves.extend(rivals.iter().map(|(mv, count)| (*mv, scaled(weigh(count)) as u16)));
            }
            moves
        }))
    }
}
