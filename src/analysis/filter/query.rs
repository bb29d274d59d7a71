//! Which games a scan takes.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Filter, Span, Test, Viewpoint};
use crate::{Color, analysis::Pattern, pgn::RawGame, variant::Rules};

/// Which games a [`Scan`](crate::analysis::Scan) takes: a [`Filter`], and what depends on a game's
/// place in the input. The default takes every game.
///
/// ```
/// use tabiya::analysis::{Criterion, Filter, Query};
///
/// let typed = Query::from(Filter::default().require(Criterion::won_by("Ada"))).numbers(3..=9);
/// let same = Query::from_flags([("player", "Ada"), ("result", "win"), ("game", "3..9")])?;
/// assert!(Query::from_flags([("elo", "2200..1800")]).is_err());
/// # Ok::<(), tabiya::analysis::FlagError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Query {
    pub(super) filter: Filter,
    pub(in crate::analysis) numbers: Vec<Span<u32>>,
    pub(in crate::analysis) limit: Option<u64>,
    /// Its index, and the number of shards.
    shard: Option<(u64, u64)>,
    pub(super) viewpoint: Viewpoint,
}

impl From<Filter> for Query {
    fn from(filter: Filter) -> Query {
        Query { filter, ..Query::default() }
    }
}

impl Query {
    /// Looks only at the games with these numbers, and those of earlier calls. Games are numbered
    /// from 1 through all the files, the invalid too. The scan then works on one thread.
    #[must_use]
    pub fn numbers(mut self, numbers: impl Into<Span<u32>>) -> Query {
        self.numbers.push(numbers.into());
        self
    }

    /// Stops after so many chosen games.
    #[must_use]
    pub fn limit(self, games: u64) -> Query {
        Query { limit: Some(games), ..self }
    }

    /// Takes one of `count` parts of the chosen games, which between them have each game once.
    ///
    /// # Panics
    /// `index` is not less than `count`.
    #[must_use]
    pub fn shard(self, index: u64, count: u64) -> Query {
        assert!(index < count, "there is no shard {index} of {count}");
        Query { shard: (count > 1).then_some((index, count)), ..self }
    }

    /// The conditions on each game.
    #[must_use]
    pub const fn filter(&self) -> &Filter {
        &self.filter
    }

    /// Whether the scan may stop before the end.
    #[must_use]
    pub const fn has_limit(&self) -> bool {
        self.limit.is_some()
    }

    /// The first pattern that the filter looks for. Several `where` flags make one pattern.
    #[must_use]
    pub fn pattern(&self) -> Option<&Pattern> {
        self.filter.clauses.iter().flatten().find_map(|criterion| match criterion.test() {
            Test::Pattern(pattern) => Some(pattern),
            _ => None,
        })
    }

    /// The rules of all the chosen games, if the filter asks for one variant and no other.
    #[must_use]
    pub fn sole_variant(&self) -> Option<Rules> {
        let mut clauses = self.filter.clauses.iter().filter(|_| !self.filter.is_inverted);
        clauses.find_map(|clause| match &clause[..] {
            [only] if let Test::Variant(name) = only.test() => name.parse().ok(),
            _ => None,
        })
    }

    /// The side that a chosen game is scored and shown from: that of the first of the flags `player`,
    /// `white` and `black` to be given, unless the filter is inverted.
    #[must_use]
    pub fn side_in(&self, game: &RawGame<'_>) -> Option<Color> {
        self.viewpoint.side_in(game).filter(|_| !self.filter.is_inverted)
    }

    /// The names of the players whose side that is, as they were given.
    #[must_use]
    pub fn players(&self) -> Vec<&str> {
        self.viewpoint.players().filter(|_| !self.filter.is_inverted).collect()
    }

    /// Whether the games that are handed over are simply those that the filter accepts.
    pub(in crate::analysis) fn takes_all_matches(&self) -> bool {
        self.limit.is_none() && self.shard.is_none()
    }

    /// A worker knows a game's offset, but not its number. The text counts too, since the first
    /// games of all files have the same offset.
    #[inline]
    pub(in crate::analysis) fn is_in_shard(&self, game: &RawGame<'_>) -> bool {
        let hash = || xxh3_64_with_seed(game.bytes(), game.offset());
        self.shard.is_none_or(|(index, count)| hash() % count == index)
    }
}
