//! A filter put together from names and texts, as flags and keyword arguments give them.

use std::str::FromStr;

use super::{Criterion, Filter, Span, Target};
use crate::{
    Color, Material, Piece, Role,
    analysis::{Pattern, PatternError, ValueError},
    pgn::GameResult,
    text::{excerpt, nearest},
};

/// The command's ways to choose games, by the names and values of its flags.
///
/// All names must hold. A name that is added again means "or", except for `tag`.
///
/// ```
/// use tabiya::{analysis::Criteria, pgn::Reader};
///
/// let mut criteria = Criteria::default();
/// for (name, value) in [("player", "Ada"), ("result", "win,draw"), ("moves", "1.e4")] {
///     criteria.add(name, value)?;
/// }
/// let mut games = Reader::new(&b"[White \"Ada\"] 1. e4 c5 1-0"[..]);
/// assert!(criteria.filter()?.accepts(&games.next_game()?.unwrap())?);
/// assert!(criteria.add("elo", "2200..1800").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Criteria {
    /// Each with the name that it was added by.
    plain: Vec<(&'static str, Criterion)>,
    players: Vec<String>,
    /// Whether one of the `players` is to have won, or else lost.
    wins: Vec<bool>,
    patterns: Vec<Pattern>,
    is_inverted: bool,
    sample: Option<f64>,
    seed: Option<u64>,
    is_rest: bool,
}

/// Why [`Criteria`] give no filter.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CriteriaError {
    /// The name is none of [`Criteria::NAMES`].
    #[error("there is no filter {name:?}; the nearest name is {nearest:?}")]
    UnknownName {
        /// The name that was given.
        name: String,
        /// The most similar one that exists.
        nearest: &'static str,
    },
    /// A value cannot be read.
    #[error(transparent)]
    Value(#[from] ValueError),
    /// The value of `where` cannot be read.
    #[error(transparent)]
    Pattern(#[from] PatternError),
    /// A `result` is `win` or `loss`, but no player is named.
    #[error("the results win and loss need a player to say whose")]
    NoPlayer,
    /// There is a `seed` or a `rest`, but no `sample`.
    #[error("seed and rest need a sample")]
    NoSample,
}

impl Criteria {
    /// The names that [`Criteria::add`] takes, in the order in which they are tested.
    #[rustfmt::skip]
    pub const NAMES: &'static [&'static str] = &[
        "player", "white", "black", "elo", "date", "result", "speed", "eco", "plies", "fen", "moves",
        "material", "where", "ending", "opening", "with-clocks", "tag", "invert", "sample", "seed",
        "rest",
    ];

    /// Adds what `--name value` means to the command. A name may have `_` for `-`, and the value of
    /// a switch such as `invert` is `true` or `false`.
    ///
    /// # Errors
    /// There is no such name, or the value cannot be read.
    pub fn add(&mut self, name: &str, value: &str) -> Result<(), CriteriaError> {
        let names = || Criteria::NAMES.iter().copied();
        let known = names().find(|known| *known == name.replace('_', "-"));
        let name = known.ok_or_else(|| CriteriaError::UnknownName {
            name: excerpt(name),
            nearest: nearest(name, names()).unwrap_or_default(),
        })?;
        if matches!(name, "result" | "speed" | "eco" | "material" | "ending") {
            return value.split(',').try_for_each(|value| self.add_one(name, value));
        }
        self.add_one(name, value)
    }

    fn add_one(&mut self, name: &'static str, value: &str) -> Result<(), CriteriaError> {
        let switch = || read::<bool>(value, "a switch is true or false");
        match name {
            "where" => self.patterns.push(value.parse()?),
            "invert" => self.is_inverted = switch()?,
            "rest" => self.is_rest = switch()?,
            "sample" => self.sample = Some(read_probability(value)?),
            "seed" => self.seed = Some(read(value, "a seed is a whole number from 0")?),
            "with-clocks" => self.plain.extend(switch()?.then(|| (name, Criterion::has_clocks()))),
            "result" if value.eq_ignore_ascii_case("win") => self.wins.push(true),
            "result" if value.eq_ignore_ascii_case("loss") => self.wins.push(false),
            _ => self.plain.push((name, read_criterion(name, value)?)),
        }
        if matches!(name, "player" | "white" | "black") {
            self.players.push(value.to_owned());
        }
        Ok(())
    }

    /// What any of the patterns of `where` matches.
    #[must_use]
    pub fn pattern(&self) -> Option<Pattern> {
        self.patterns.iter().cloned().reduce(Pattern::or)
    }

    /// The filter for all that was added.
    ///
    /// # Errors
    /// One name needs another that is missing.
    pub fn filter(&self) -> Result<Filter, CriteriaError> {
        if !self.wins.is_empty() && self.players.is_empty() {
            return Err(CriteriaError::NoPlayer);
        }
        let filter = Criteria::NAMES.iter().fold(Filter::default(), |filter, &name| match name {
            "tag" => self.named(name).into_iter().fold(filter, Filter::require),
            _ => filter.require_any(self.named(name)),
        });
        // With nothing else to invert, `invert` means the sample.
        let inverts_sample = self.is_inverted && self.sample.is_some() && !filter.has_criteria();
        let filter = if self.is_inverted && !inverts_sample { filter.inverted() } else { filter };
        let seed = self.seed.unwrap_or(0);
        match self.sample {
            Some(share) if self.is_rest != inverts_sample => Ok(filter.rest_of_sample(share, seed)),
            Some(share) => Ok(filter.sample(share, seed)),
            None if self.is_rest || self.seed.is_some() => Err(CriteriaError::NoSample),
            None => Ok(filter),
        }
    }

    fn named(&self, name: &str) -> Vec<Criterion> {
        let plain = self.plain.iter().filter(|(it, _)| *it == name);
        let mut criteria: Vec<_> = plain.map(|(_, criterion)| criterion.clone()).collect();
        match name {
            "where" => criteria.extend(self.pattern().map(Criterion::pattern)),
            "result" => self.wins.iter().for_each(|&has_won| {
                let decided = if has_won { Criterion::won_by } else { Criterion::lost_by };
                criteria.extend(self.players.iter().map(|player| decided(player)));
            }),
            _ => {}
        }
        criteria
    }
}

fn read_criterion(name: &str, value: &str) -> Result<Criterion, ValueError> {
    Ok(match name {
        "player" => Criterion::player(value),
        "white" => Criterion::player_as(Color::White, value),
        "black" => Criterion::player_as(Color::Black, value),
        "elo" => Criterion::ratings(Span::from_str(value)?),
        "date" => Criterion::date(Span::from_str(value)?),
        "result" => Criterion::result(read_result(value)?),
        "speed" => Criterion::speed(value.parse()?),
        "eco" => Criterion::eco(Span::from_str(value)?),
        "plies" => Criterion::plies(Span::from_str(value)?),
        "fen" => Criterion::reaches(Target::from_fen(value)?),
        "moves" => Criterion::starts_with(value)?,
        "material" => Criterion::material(read_material(value)?),
        "ending" => Criterion::ending(value.parse()?),
        "opening" => Criterion::opening(value)?,
        _ => Criterion::tag(value)?,
    })
}

fn read<T: FromStr>(text: &str, form: &'static str) -> Result<T, ValueError> {
    text.parse().map_err(|_| ValueError::Malformed(form))
}

fn read_result(text: &str) -> Result<GameResult, ValueError> {
    if text.eq_ignore_ascii_case("draw") {
        return Ok(GameResult::Draw);
    }
    read(text, "a result is 1-0, 0-1, 1/2-1/2, draw, *, win or loss")
}

fn read_material(text: &str) -> Result<Material, ValueError> {
    const FORM: &str = "material is each side's pieces with its king, and a v between: KRPvKR";
    let material: Material = read(text, FORM)?;
    let has_king = |side| material.count(Piece::new(side, Role::King)) == 1;
    Color::ALL.into_iter().all(has_king).then_some(material).ok_or(ValueError::Malformed(FORM))
}

fn read_probability(text: &str) -> Result<f64, ValueError> {
    const FORM: &str = "a probability lies between 0 and 1";
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let probability = read::<f64>(number, FORM)? / whole;
    (0.0..=1.0).contains(&probability).then_some(probability).ok_or(ValueError::Malformed(FORM))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filter(flags: &[(&str, &str)]) -> Result<Filter, CriteriaError> {
        let mut criteria = Criteria::default();
        flags.iter().try_for_each(|(name, value)| criteria.add(name, value))?;
        criteria.filter()
    }

    #[test]
    fn names_that_need_another_are_refused_alone() {
        assert_eq!(filter(&[("result", "win")]).unwrap_err(), CriteriaError::NoPlayer);
        assert_eq!(filter(&[("seed", "1")]).unwrap_err(), CriteriaError::NoSample);
        assert_eq!(filter(&[("rest", "true")]).unwrap_err(), CriteriaError::NoSample);
    }

    #[test]
    fn a_switch_that_is_off_adds_nothing() {
        assert!(filter(&[("with_clocks", "true")]).unwrap().has_criteria());
        assert!(!filter(&[("with-clocks", "false")]).unwrap().has_criteria());
    }

    #[test]
    fn a_misspelt_name_gets_the_nearest() {
        let error = filter(&[("players", "Ada")]).unwrap_err();
        assert!(matches!(error, CriteriaError::UnknownName { nearest: "player", .. }));
    }
}
