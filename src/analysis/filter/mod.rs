//! Choosing games by their tags and moves.

mod criterion;
mod flags;
mod positions;
mod query;
mod span;
mod target;
mod viewpoint;

pub use criterion::Criterion;
pub(super) use criterion::Test;
pub(crate) use criterion::is_in_tag_name;
pub use flags::FlagError;
pub(super) use positions::has_either_way;
pub use query::Query;
pub use span::{Eco, Span};
pub use target::Target;
use viewpoint::Viewpoint;
pub use viewpoint::side_of;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::facts::player_name::PlayerName;
use crate::{
    Color,
    pgn::{Error, ErrorKind, RawGame},
    sort,
    text::excerpt,
};

/// Conditions that a game must meet. The default filter accepts every game.
///
/// Tags are looked at first, and the moves are only replayed if a criterion then needs them.
///
/// ```
/// use tabiya::{analysis::{Criterion, Filter, Speed}, pgn::Reader};
///
/// let filter = Filter::default()
///     .require_any([Speed::Bullet, Speed::Blitz].map(Criterion::speed))
///     .require(Criterion::ratings(2000..))
///     .require(Criterion::has_clocks());
///
/// let text = r#"[WhiteElo "2110"] [BlackElo "2045"] [TimeControl "180+2"]
///     1. e4 { [%clk 0:03:00] } *"#;
/// assert!(filter.accepts(&Reader::new(text.as_bytes()).next_game()?.unwrap())?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// One of each list must hold.
    pub(super) clauses: Vec<Vec<Criterion>>,
    pub(super) is_inverted: bool,
    has_variations: bool,
    sample: Option<Sample>,
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    probability: f64,
    seed: u64,
    /// Whether the games that are not drawn are the ones wanted.
    is_rest: bool,
}

impl Sample {
    fn keeps(self, game: &RawGame<'_>) -> bool {
        // With the offset, each copy of a game has a random draw of its own.
        let salt = xxh3_64_with_seed(&game.offset().to_le_bytes(), self.seed);
        let draw = xxh3_64_with_seed(game.bytes(), salt) >> 11;
        ((draw as f64) < self.probability * (1_u64 << 53) as f64) != self.is_rest
    }
}

impl Filter {
    /// Adds that `criterion` must hold.
    #[must_use]
    pub fn require(self, criterion: Criterion) -> Filter {
        self.require_clause(vec![criterion])
    }

    /// Adds that at least one of `alternatives` must hold. An empty list adds nothing.
    #[must_use]
    pub fn require_any(self, alternatives: impl IntoIterator<Item = Criterion>) -> Filter {
        self.require_clause(alternatives.into_iter().collect())
    }

    fn require_clause(mut self, mut clause: Vec<Criterion>) -> Filter {
        // A pattern comes last, so that it leaves out only variants that the other criteria choose.
        let is_pattern = |it: &Criterion| matches!(it.test(), Test::Pattern(_));
        if !clause.is_empty() {
            sort::by_key(&mut clause, is_pattern);
            self.clauses.push(clause);
            sort::by_key(&mut self.clauses, |it| {
                (it.iter().any(Criterion::may_replay), it.iter().any(is_pattern))
            });
        }
        self
    }

    /// Chooses the games that fail the criteria. A sample is then drawn from those.
    #[must_use]
    pub fn inverted(self) -> Filter {
        Filter { is_inverted: !self.is_inverted, ..self }
    }

    /// Whether the criteria on positions, moves, material and patterns look into variations too.
    #[must_use]
    pub fn variations(self, has_variations: bool) -> Filter {
        Filter { has_variations, ..self }
    }

    /// What [`Filter::variations`] was told.
    #[must_use]
    pub const fn has_variations(&self) -> bool {
        self.has_variations
    }

    /// Keeps each chosen game with this probability. The same seed and input give the same games.
    #[must_use]
    pub fn sample(self, probability: f64, seed: u64) -> Filter {
        Filter { sample: Some(Sample { probability, seed, is_rest: false }), ..self }
    }

    /// Keeps exactly the chosen games that [`Filter::sample`] leaves out.
    #[must_use]
    pub fn rest_of_sample(self, probability: f64, seed: u64) -> Filter {
        Filter { sample: Some(Sample { probability, seed, is_rest: true }), ..self }
    }

    /// Whether any criterion has been added.
    #[must_use]
    pub fn has_criteria(&self) -> bool {
        !self.clauses.is_empty()
    }

    pub(super) fn is_sampled(&self) -> bool {
        self.sample.is_some()
    }

    /// The names of the tags that [`Criterion::tag`] tests, for a [`TagCensus`](super::TagCensus).
    pub(super) fn tested_tags(&self) -> impl Iterator<Item = &str> {
        self.clauses.iter().flatten().filter_map(Criterion::tested_tag)
    }

    /// The players that it names, each once, with the only side that they can have.
    pub(super) fn names(&self) -> impl Iterator<Item = (&PlayerName, Option<Color>)> {
        let mut seen = std::collections::HashSet::new();
        let names = self.clauses.iter().flatten().flat_map(Criterion::names);
        names.filter(move |&(name, side)| seen.insert((name.as_asked(), side)))
    }

    /// Whether the game is wanted.
    ///
    /// # Errors
    /// The answer needs the moves, and the game is invalid.
    #[inline]
    pub fn accepts(&self, game: &RawGame<'_>) -> Result<bool, Error> {
        self.accepts_with_warnings(game, &mut drop)
    }

    /// [`Filter::accepts`], which tells `warn` of a game that fails the criteria only because its
    /// [`Date`](super::Date) has two readings.
    ///
    /// # Errors
    /// The answer needs the moves, and the game is invalid.
    #[inline]
    pub fn accepts_with_warnings(
        &self,
        game: &RawGame<'_>,
        warn: &mut dyn FnMut(Error),
    ) -> Result<bool, Error> {
        self.judge(game, warn, &|| {})
    }

    /// Also tells `pass_over` if a variation that it does not look into might change the answer.
    #[inline]
    pub(super) fn judge(
        &self,
        game: &RawGame<'_>,
        warn: &mut dyn FnMut(Error),
        pass_over: &dyn Fn(),
    ) -> Result<bool, Error> {
        Ok(self.sample.is_none_or(|sample| sample.keeps(game))
            && (self.clauses.is_empty() || self.meets_criteria(game, warn, pass_over)?)
                != self.is_inverted)
    }

    fn meets_criteria(
        &self,
        game: &RawGame<'_>,
        warn: &mut dyn FnMut(Error),
        pass_over: &dyn Fn(),
    ) -> Result<bool, Error> {
        let mut doubtful_tag = None;
        for clause in &self.clauses {
            let mut holds = any(clause, |criterion| criterion.holds(game))?;
            if !holds && is_of_positions(clause) && game.has_variations() {
                if self.has_variations {
                    holds = any(clause, |criterion| criterion.test().holds_in_any_line(game))?;
                } else {
                    pass_over();
                }
            }
            if !holds {
                doubtful_tag = clause.iter().find_map(|criterion| criterion.doubtful_date(game));
                if doubtful_tag.is_none() {
                    return Ok(false);
                }
            }
        }
        if let Some(name) = doubtful_tag {
            let written = excerpt(&game.tag(name).unwrap_or_default());
            warn(game.tag_error(name, ErrorKind::AmbiguousDate(written)));
        }
        Ok(doubtful_tag.is_none())
    }
}

pub(super) fn is_of_positions(clause: &[Criterion]) -> bool {
    clause.iter().any(|criterion| criterion.test().is_of_positions())
}

fn any(
    clause: &[Criterion],
    holds: impl Fn(&Criterion) -> Result<bool, Error>,
) -> Result<bool, Error> {
    clause.iter().map(holds).find(|verdict| *verdict != Ok(false)).unwrap_or(Ok(false))
}
