//! Choosing games by their tags and moves.

mod material;
mod span;
mod target;

pub(crate) use material::Material;
use regex::Regex;
pub(crate) use span::{Date, Eco, Extent, Span};
pub(crate) use target::Target;
use target::read_line;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    Ending, Speed, ValueError, facts,
    facts::names::{name_key, opening_key},
};
use crate::{
    Color, Move, Position,
    pgn::{Error, GameResult, RawGame},
};

/// Conditions that a game must meet. The default filter accepts every game.
///
/// Tags are looked at first, and the moves are only replayed if a criterion then needs them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    /// One of each list must hold.
    clauses: Vec<Vec<Criterion>>,
    inverted: bool,
    sample: Option<(f64, u64)>,
}

impl Filter {
    /// Adds that at least one of `alternatives` must hold. An empty list adds nothing.
    pub(crate) fn require(mut self, alternatives: impl IntoIterator<Item = Criterion>) -> Filter {
        let clause: Vec<_> = alternatives.into_iter().collect();
        if !clause.is_empty() {
            self.clauses.push(clause);
            self.clauses.sort_by_key(|clause| clause.iter().any(Criterion::may_replay));
        }
        self
    }

    /// Accepts the games that fail the criteria or, if there are none, that the sample leaves out.
    pub(crate) fn inverted(self, inverted: bool) -> Filter {
        Filter { inverted, ..self }
    }

    /// Keeps each game with this probability. The same seed and input give the same games.
    pub(crate) fn sample(self, probability: f64, seed: u64) -> Filter {
        Filter { sample: Some((probability, seed)), ..self }
    }

    /// Whether the game is wanted.
    #[inline]
    pub(crate) fn accepts(&self, game: &RawGame<'_>) -> Result<bool, Error> {
        let is_drawn = self.sample.is_none_or(|(probability, seed)| {
            // The offset gives copies of one game a lot each.
            let salt = xxh3_64_with_seed(&game.offset().to_le_bytes(), seed);
            let lot = xxh3_64_with_seed(game.bytes(), salt) >> 11;
            (lot as f64) < probability * (1_u64 << 53) as f64
        });
        if self.clauses.is_empty() {
            return Ok(is_drawn != self.inverted);
        }
        Ok(is_drawn && self.meets_criteria(game)? != self.inverted)
    }

    fn meets_criteria(&self, game: &RawGame<'_>) -> Result<bool, Error> {
        for clause in &self.clauses {
            let mut verdicts = clause.iter().map(|criterion| criterion.holds(game));
            if !verdicts.find(|verdict| *verdict != Ok(false)).unwrap_or(Ok(false))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// One thing that may be true of a game. What a game does not record is not true of it.
#[derive(Clone, Debug)]
pub(crate) struct Criterion(Test);

#[derive(Clone, Debug)]
enum Test {
    Player(Option<Color>, String),
    Decided { player: String, has_won: bool },
    Ratings(Span<u32>),
    Date(Span<Date>),
    Result(GameResult),
    Speed(Speed),
    TagEquals(String, String),
    TagMatches(String, Regex),
    Eco(Span<Eco>),
    Opening(String),
    Plies(Span<u32>),
    Reaches(Target),
    Moves(Vec<Move>),
    Material(Material),
    Ending(Ending),
}

impl Criterion {
    /// Either player has this whole name, in any case.
    pub(crate) fn player(name: &str) -> Criterion {
        Criterion(Test::Player(None, name_key(name)))
    }

    /// The player of `side` has this whole name, in any case.
    pub(crate) fn player_as(side: Color, name: &str) -> Criterion {
        Criterion(Test::Player(Some(side), name_key(name)))
    }

    /// The player of this name won.
    pub(crate) fn won_by(name: &str) -> Criterion {
        Criterion(Test::Decided { player: name_key(name), has_won: true })
    }

    /// The player of this name lost.
    pub(crate) fn lost_by(name: &str) -> Criterion {
        Criterion(Test::Decided { player: name_key(name), has_won: false })
    }

    /// Both players' ratings are in the range.
    pub(crate) fn ratings(span: Span<u32>) -> Criterion {
        Criterion(Test::Ratings(span))
    }

    /// The first known of `Date`, `UTCDate` and `EventDate` is certainly in the range.
    pub(crate) fn date(span: Span<Date>) -> Criterion {
        Criterion(Test::Date(span))
    }

    /// The game has this result.
    pub(crate) fn result(result: GameResult) -> Criterion {
        Criterion(Test::Result(result))
    }

    /// The game was played at this speed.
    pub(crate) fn speed(speed: Speed) -> Criterion {
        Criterion(Test::Speed(speed))
    }

    /// The `ECO` tag or, without one, the code of the moves is in the range.
    pub(crate) fn eco(span: Span<Eco>) -> Criterion {
        Criterion(Test::Eco(span))
    }

    /// The number of plies in the main line is in the range.
    pub(crate) fn plies(span: Span<u32>) -> Criterion {
        Criterion(Test::Plies(span))
    }

    /// The main line has this material at some point.
    pub(crate) fn material(material: Material) -> Criterion {
        Criterion(Test::Material(material))
    }

    /// The game ended so.
    pub(crate) fn ending(ending: Ending) -> Criterion {
        Criterion(Test::Ending(ending))
    }

    /// The opening's name, in the tags or by the moves, has these words. Accents do not count.
    pub(crate) fn opening(words: &str) -> Result<Criterion, ValueError> {
        let key = Some(opening_key(words)).filter(|key| !key.is_empty());
        Ok(Criterion(Test::Opening(key.ok_or_else(|| ValueError::new("the name is empty"))?)))
    }

    /// A tag passes a test: `Name~REGEX`, or `Name=VALUE` for the whole value.
    pub(crate) fn tag(test: &str) -> Result<Criterion, ValueError> {
        let at = test
            .find(['~', '='])
            .filter(|&at| test[..at].trim().chars().all(is_in_tag_name) && at > 0);
        let at = at.ok_or_else(|| ValueError::new("a test is Name~REGEX or Name=VALUE"))?;
        let (name, wanted) = (test[..at].trim().to_owned(), &test[at + 1..]);
        Ok(Criterion(if test[at..].starts_with('=') {
            Test::TagEquals(name, wanted.to_owned())
        } else {
            Test::TagMatches(name, Regex::new(wanted).map_err(ValueError::new)?)
        }))
    }

    /// The main line reaches this position, by any order of moves.
    pub(crate) fn reaches(target: Target) -> Criterion {
        Criterion(Test::Reaches(target))
    }

    /// The game starts from the usual position with these moves, such as `1.e4 c5`.
    pub(crate) fn starts_with(moves: &str) -> Result<Criterion, ValueError> {
        Ok(Criterion(Test::Moves(read_line(moves)?.moves().to_vec())))
    }

    fn may_replay(&self) -> bool {
        use Test::*;
        matches!(
            self.0,
            Eco(_) | Opening(_) | Plies(_) | Reaches(_) | Moves(_) | Material(_) | Ending(_)
        )
    }

    fn holds(&self, game: &RawGame<'_>) -> Result<bool, Error> {
        let plays = |side, key: &str| name_key(&facts::player(game, side)) == key;
        Ok(match &self.0 {
            Test::Player(Some(side), key) => plays(*side, key),
            Test::Player(None, key) => Color::ALL.into_iter().any(|side| plays(side, key)),
            Test::Decided { player, has_won } => match game.result() {
                GameResult::Win(winner) => plays(if *has_won { winner } else { !winner }, player),
                _ => false,
            },
            Test::Ratings(span) => Color::ALL
                .into_iter()
                .all(|side| facts::rating(game, side).is_some_and(|it| span.contains(it))),
            Test::Date(span) => facts::date(game).is_some_and(|date| span.contains(date)),
            Test::Result(result) => game.result() == *result,
            Test::Speed(speed) => Speed::of(game) == Some(*speed),
            Test::TagEquals(name, value) => game.tag(name).is_some_and(|it| it == *value),
            Test::TagMatches(name, regex) => game.tag(name).is_some_and(|it| regex.is_match(&it)),
            Test::Eco(span) => {
                // Some databases add a letter or more to the code.
                let eco = facts::eco(game)?.and_then(|eco| eco.trim().get(..3)?.parse().ok());
                eco.is_some_and(|eco| span.contains(eco))
            }
            Test::Opening(key) => {
                let tags = ["Opening", "Variation", "SubVariation"].map(|name| game.tag(name));
                names_opening(&tags.map(Option::unwrap_or_default).join(" "), key)
                    || facts::opening_of(game)?.is_some_and(|it| names_opening(it.name(), key))
            }
            Test::Plies(span) => {
                let mut plies = 0;
                game.replay(|_, _| plies += 1)?;
                span.contains(plies)
            }
            Test::Moves(moves) => {
                let (mut wanted, mut agrees) = (moves.iter(), true);
                game.replay(|_, ply| agrees &= wanted.next().is_none_or(|&mv| ply == mv.into()))?;
                agrees && wanted.len() == 0 && game.start()?.repeats(&Position::default())
            }
            Test::Reaches(target) => has_position(game, |it| target.is(it))?,
            Test::Material(material) => has_position(game, |it| material.is_on(it.board()))?,
            Test::Ending(ending) => ending.ends(game)?,
        })
    }
}

fn has_position(game: &RawGame<'_>, is_wanted: impl Fn(&Position) -> bool) -> Result<bool, Error> {
    let mut is_found = false;
    facts::each_position(game, |position| is_found |= is_wanted(position))?;
    Ok(is_found)
}

pub(super) fn is_in_tag_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-')
}

/// Lets `sicilian najdorf` find `Sicilian Defense: Najdorf Variation`.
fn names_opening(name: &str, key: &str) -> bool {
    let full = opening_key(name);
    let fillers = [" defense", " opening", " game", " variation"];
    full.contains(key) || fillers.iter().fold(full, |it, word| it.replace(word, "")).contains(key)
}
