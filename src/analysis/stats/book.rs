//! Making a Polyglot book of games.

use std::io;

use hashbrown::HashMap;

use super::record::half_points;
use crate::{
    Color, Position,
    analysis::named::named_enum,
    book::{Book, BookMove, Keys},
    pgn::{Error, GameTree, Ply, RawGame},
};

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
pub struct BookMoves(Vec<(BookMove, u32)>);

/// Counts the [`BookMoves`] of games, and makes a [`Book`] of them. See [`BookScope`].
#[derive(Clone, Debug, Default)]
pub struct BookBuilder {
    counts: HashMap<BookMove, Count>,
}

#[derive(Clone, Copy, Debug, Default)]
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
        let mut keys = Keys::default();
        let mut take = |before: &Position, ply: Ply, depth: usize, is_bad: bool| {
            let mv = ply.to_move().filter(|_| depth < self.depth)?;
            if !is_bad && side.is_none_or(|side| side == before.turn()) {
                moves.push((
                    BookMove::with_keys(&mut keys, before, mv),
                    half_points(result, before.turn()).unwrap_or(1),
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
            let mut depth = Some(0);
            game.replay_shared(&mut |before, ply| {
                depth = depth.and_then(|it| take(before, ply, it, false))
            })?;
        }
        moves.sort_unstable();
        moves.dedup();
        Ok(BookMoves(moves))
    }
}

impl BookBuilder {
    /// Counts a game.
    pub fn add(&mut self, moves: BookMoves) {
        for (mv, half_points) in moves.0 {
            let count = self.counts.entry(mv).or_default();
            count.games = count.games.saturating_add(1);
            count.half_points = count.half_points.saturating_add(half_points);
        }
    }

    /// A book of the moves that at least `min_games` played. Where a weight would not fit the
    /// format, all those of its position are scaled down.
    ///
    /// # Errors
    /// No move is left.
    pub fn build(&self, weight: Weight, min_games: u64) -> io::Result<Book> {
        let frequent = self.counts.iter().filter(|(_, count)| u64::from(count.games) >= min_games);
        let weigh =
            |count: &Count| if weight == Weight::Games { count.games } else { count.half_points };
        let weighed = frequent.map(|(&mv, count)| (mv, u64::from(weigh(count))));
        let mut moves: Vec<_> = weighed.filter(|&(_, weight)| weight > 0).collect();
        moves.sort_unstable();
        let most = u64::from(u16::MAX);
        Book::from_moves(moves.chunk_by(|(a, _), (b, _)| a.key() == b.key()).flat_map(|rivals| {
            let heaviest = rivals.iter().map(|&(_, weight)| weight).fold(most, u64::max);
            rivals.iter().map(move |&(mv, weight)| (mv, (weight * most).div_ceil(heaviest) as u16))
        }))
    }
}
