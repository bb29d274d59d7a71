//! Many games as one game with variations.

use std::cmp::Reverse;

use hashbrown::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};
use xxhash_rust::xxh3::xxh3_128;

use super::{
    Record,
    popularity::{Path, Popularity},
    record::Scoresheet,
    trie::Trie,
};
use crate::{
    ByColor, Color, Position,
    pgn::{Annotations, GameTree, MAX_TREE_ITEMS, Ply, Tags},
    sort,
};

/// About half a gigabyte.
const MOST_MOVES: usize = 4_000_000;

/// Merges games into one for each starting position, whose main line is the most played.
///
/// The games' own variations, comments and glyphs are kept, each once, but not their clock times.
/// Wherever games part, a comment counts them and their results for White. Lines that transpose
/// stay apart.
///
/// ```
/// use tabiya::analysis::Merger;
///
/// let mut merger = Merger::default();
/// for game in ["1. e4 c5 { Sharp } 0-1", "1. e4 e5 1-0", "1. e4 e5 1/2-1/2"] {
///     merger.add(&game.parse()?)?;
/// }
/// let text = merger.games(1)?[0].to_string().replace('\n', " ");
/// assert!(text.contains("e5 { 2 games: +1 =1 -0 } (1... c5 { 1 game: +0 =0 -1 } { Sharp })"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Merger {
    depth: Option<usize>,
    merged: Vec<Merged>,
    /// The place in `merged` of each starting position, packed without its counters.
    places: HashMap<[u8; 24], usize>,
    /// A hash of each comment with the node that has it.
    comments: HashSet<u128>,
    moves: usize,
    /// What the previews have shown, and the games that a move needs.
    preview: Option<(Popularity, u64)>,
}

/// The games from one starting position.
#[derive(Clone, Debug)]
struct Merged {
    start: Position,
    /// Those that all the games share.
    tags: Tags,
    /// Its one node at the root is the starting position.
    lines: Trie<Node>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    ply: Option<Ply>,
    /// The games whose main line came here.
    record: Record,
    notes: Option<Box<Annotations>>,
    has_eval: bool,
    /// The players, event and date of the first game whose main line ended here.
    source: Option<Box<str>>,
}

/// Why games cannot be merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// The games have more different moves than are held in memory.
    #[error("the games have more different moves than the limit of {MOST_MOVES}")]
    TooManyMoves,
    /// The merged game would be beyond [`MAX_TREE_ITEMS`], so that it could not be read again.
    #[error("the merged game has more moves and comments than the limit of {MAX_TREE_ITEMS}")]
    TooLarge,
}

impl Merger {
    /// Takes only so many plies of each game that is added from now on.
    #[must_use]
    pub fn depth(self, plies: usize) -> Merger {
        Merger { depth: Some(plies), ..self }
    }

    /// Looks at a game ahead, so that [`Merger::add`] need not hold the moves that fewer than
    /// `min_games` play. Preview every game before the first is added, or none.
    pub fn preview(&mut self, game: &GameTree, min_games: u64) {
        if min_games > 1 {
            let (popularity, _) =
                self.preview.get_or_insert_with(|| (Popularity::default(), min_games));
            popularity.count(game, self.depth.unwrap_or(usize::MAX));
        }
    }

    /// Adds a game.
    ///
    /// # Errors
    /// There are more than four million different moves.
    pub fn add(&mut self, game: &GameTree) -> Result<(), MergeError> {
        let place = self.place_for(game);
        let sheet = Scoresheet {
            result: game.result(),
            ratings: ByColor::default(),
            date: None,
            was_played: true,
        };
        let lines = &mut self.merged[place].lines;
        let mut waiting: SmallVec<[_; 4]> =
            smallvec![(GameTree::ROOT, None, Path::default(), 0, true)];
        while let Some((id, parent, mut path, depth, is_main_line)) = waiting.pop() {
            if let Some((popularity, least)) = &self.preview {
                path = path.to(&game[id]);
                if parent.is_some() && !popularity.may_have(path, *least) {
                    continue;
                }
            }
            let ply = game[id].ply();
            let new = || {
                self.moves += 1;
                Node { ply, ..Node::default() }
            };
            let index = lines.child(parent, (!game[id].position().turn(), ply), new);
            let is_last = self.depth == Some(depth);
            let (node, children) =
                (&mut lines[index], if is_last { &[] } else { game[id].children() });
            if is_main_line {
                node.record.count(&sheet, Color::White);
                if children.is_empty() && node.source.is_none() {
                    node.source = describe(game.tags());
                }
            }
            let mut is_new = |comment: &str| {
                let place = [&place.to_le_bytes()[..], &index.to_le_bytes()].concat();
                self.comments.insert(xxh3_128(&[&place, comment.as_bytes()].concat()))
            };
            keep_notes(node, game[id].annotations(), &mut is_new);
            for (rank, &child) in children.iter().enumerate().rev() {
                waiting.push((child, Some(index), path, depth + 1, is_main_line && rank == 0));
            }
        }
        if self.moves > MOST_MOVES { Err(MergeError::TooManyMoves) } else { Ok(()) }
    }

    fn place_for(&mut self, game: &GameTree) -> usize {
        let place = if self.merged.first().is_some_and(|first| first.start == *game.start()) {
            0
        } else {
            let packed = game.start().pack();
            *self.places.entry(std::array::from_fn(|it| packed[it])).or_insert(self.merged.len())
        };
        match self.merged.get_mut(place) {
            Some(Merged { tags, .. }) => {
                let is_shared =
                    |&(name, value): &(&str, &str)| game.tags().get(name) == Some(value);
                if !tags.iter().all(|tag| is_shared(&tag)) {
                    *tags = tags.iter().filter(is_shared).collect();
                }
            }
            None => {
                let (start, tags) = (*game.start(), game.tags().clone());
                self.merged.push(Merged { start, tags, lines: Trie::default() });
            }
        }
        place
    }

    /// One game for each starting position, in the order in which they came. With `min_games`
    /// above 1, only the moves that so many games played are left.
    ///
    /// # Errors
    /// A merged game is too large.
    pub fn games(&self, min_games: u64) -> Result<Vec<GameTree>, MergeError> {
        self.merged.iter().map(|merged| merged.to_game(min_games)).collect()
    }
}

fn keep_notes(node: &mut Node, notes: &Annotations, is_new: &mut dyn FnMut(&str) -> bool) {
    if *notes == Annotations::default() {
        return;
    }
    let mut notes = notes.clone();
    for name in ["clk", "emt", "egt", "mct", "timestamp", "review"] {
        notes.set_command(name, None);
    }
    if node.has_eval {
        notes.set_eval(None);
    }
    node.has_eval |= notes.eval().is_some();
    if notes != Annotations::default() {
        let kept = node.notes.get_or_insert_default();
        kept.comments_before.extend(notes.comments_before.into_iter().filter(|it| is_new(it)));
        kept.comments.extend(notes.comments.into_iter().filter(|it| is_new(it)));
        for nag in notes.nags {
            kept.nags.extend((!kept.nags.contains(&nag)).then_some(nag));
        }
    }
}

/// Such as `Ada - Tobin, Club Open, 2024.03.10`.
fn describe(tags: &Tags) -> Option<Box<str>> {
    let [white, black, event, date] = ["White", "Black", "Event", "Date"].map(|it| tags.known(it));
    let players = white.or(black).map(|_| [white, black].map(|it| it.unwrap_or("?")).join(" - "));
    let parts: Vec<&str> = [players.as_deref(), event, date].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(", ").into())
}

impl Merged {
    fn to_game(&self, min_games: u64) -> Result<GameTree, MergeError> {
        let mut game = GameTree::new(self.start);
        *game.tags_mut() = self.tags.clone();
        for name in ["Result", "PlyCount", "Termination"] {
            game.tags_mut().remove(name);
        }
        let games_at = |index: u32| self.lines[index].record.games();
        let mut waiting: Vec<_> =
            self.lines.children(None).map(|it| (it, GameTree::ROOT, 0)).collect();
        let mut items = 0;
        while let Some((index, id, games_before)) = waiting.pop() {
            let notes = self.lines[index].annotations(games_before);
            items += 1 + notes.comments.len() + notes.comments_before.len();
            if items > MAX_TREE_ITEMS {
                return Err(MergeError::TooLarge);
            }
            *game.annotations_mut(id) = notes;
            let is_frequent = |&child: &u32| min_games <= 1 || games_at(child) >= min_games;
            let mut children: Vec<_> =
                self.lines.children(Some(index)).filter(is_frequent).collect();
            sort::by_key(&mut children, |&child| Reverse(games_at(child)));
            for child in children {
                let added = self.lines[child].ply.and_then(|ply| game.add_ply(id, ply));
                waiting.extend(added.map(|added| (child, added, games_at(index))));
            }
        }
        Ok(game)
    }
}

impl Node {
    /// The notes, after a count if fewer games came here than to the position before.
    fn annotations(&self, games_before: u64) -> Annotations {
        let mut notes = self.notes.as_deref().cloned().unwrap_or_default();
        let (Record { wins, draws, losses, .. }, games) = (self.record, self.record.games());
        if games > 0 && games != games_before {
            let plural = if games == 1 { "" } else { "s" };
            notes.comments.insert(0, format!("{games} game{plural}: +{wins} ={draws} -{losses}"));
        }
        notes.comments.extend(self.source.as_deref().filter(|_| games == 1).map(str::to_owned));
        notes
    }
}
