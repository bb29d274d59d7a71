//! How often lines are played, in a fixed amount of memory.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::pgn::{GameTree, Node};

/// Some millions of lines leave most of them free.
const COUNTERS: usize = 1 << 26;

/// Names a line of moves from a starting position.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Path(u64);

impl Path {
    /// The line that goes on to `node`.
    pub(super) fn to(self, node: &Node) -> Path {
        Path(xxh3_64_with_seed(&node.position().zobrist().0.to_le_bytes(), self.0))
    }
}

/// Lines may share a counter, so a count can be too high but never too low.
#[derive(Clone, Debug)]
pub(super) struct Popularity(Box<[u8]>);

impl Default for Popularity {
    fn default() -> Popularity {
        Popularity(vec![0; COUNTERS].into())
    }
}

impl Popularity {
    /// Counts the first `plies` of a game's main line.
    pub(super) fn count(&mut self, game: &GameTree, plies: usize) {
        let mut path = Path::default().to(&game[GameTree::ROOT]);
        for node in game.mainline().take(plies) {
            path = path.to(&game[node]);
            let count = &mut self.0[path.0 as usize % COUNTERS];
            *count = count.saturating_add(1);
        }
    }

    /// Whether so many games may have played the line.
    pub(super) fn may_have(&self, path: Path, games: u64) -> bool {
        self.0[path.0 as usize % COUNTERS] >= u8::try_from(games).unwrap_or(u8::MAX)
    }
}
