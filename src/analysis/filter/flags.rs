//! Reads a [`Query`] from the command's flags, or from keyword arguments.

use std::str::FromStr;

use super::{Criterion, Filter, Query, Span, Target, Test, Viewpoint};
use crate::{
    Color, Material, Piece, Role,
    analysis::{Pattern, ValueError},
    pgn::GameResult,
    text::excerpt,
    variant::{Rules, VariantPosition},
};

/// Why [`Query::from_flags`] gives no query.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{flag}: {cause}")]
#[non_exhaustive]
pub struct FlagError {
    /// The name of the flag.
    pub flag: String,
    /// What is wrong with it, or with its value.
    pub cause: ValueError,
}

impl Query {
    /// The names that [`Query::from_flags`] takes, in the order in which they are tested.
    #[rustfmt::skip]
    pub const FLAGS: &'static [&'static str] = &[
        "game", "player", "white", "black", "opponent", "elo", "date", "result", "speed", "variant",
        "eco", "plies", "fen", "moves", "material", "where", "structure", "ending", "opening",
        "with-clocks", "tag", "variations", "invert", "seed", "rest", "sample", "limit",
    ];

    /// What the command means by `--name value` for each pair. A name may have `_` for `-`, and a
    /// switch such as `invert` is `true` or `false`.
    ///
    /// All names must hold. A repeated name means "or", except for `tag`.
    ///
    /// # Errors
    /// There is no such name, a value cannot be read, or one flag needs or excludes another.
    pub fn from_flags(
        flags: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Query, FlagError> {
        let mut values = vec![Vec::new(); Query::FLAGS.len()];
        for (name, value) in flags {
            let (name, value) = (name.as_ref().replace('_', "-"), value.as_ref().to_owned());
            let Some(known) = Query::FLAGS.iter().position(|&it| it == name) else {
                let cause = ValueError::UnknownName(Query::FLAGS.into());
                return Err(FlagError { flag: excerpt(&name), cause });
            };
            match &*name {
                "game" | "result" | "speed" | "variant" | "eco" | "material" | "structure"
                | "ending" => {
                    values[known].extend(value.split(',').map(str::to_owned));
                }
                _ => values[known].push(value),
            }
        }
        let mut parser = FlagParser::default();
        for (&name, values) in Query::FLAGS.iter().zip(&values) {
            parser.add(name, values).map_err(|cause| FlagError { flag: name.to_owned(), cause })?;
        }
        if (parser.seed.is_some() || parser.is_rest) && !parser.query.filter.is_sampled() {
            let flag = if parser.is_rest { "rest" } else { "seed" }.to_owned();
            return Err(FlagError { flag, cause: ValueError::Malformed("it needs a sample") });
        }
        Ok(parser.query)
    }
}

/// Takes the flags in the order of [`Query::FLAGS`], in which each comes after those that it needs.
#[derive(Default)]
struct FlagParser {
    query: Query,
    seed: Option<u64>,
    is_rest: bool,
    has_variant: bool,
}

impl FlagParser {
    fn add(&mut self, name: &str, values: &[String]) -> Result<(), ValueError> {
        let (mut filter, mut alternatives) = (std::mem::take(&mut self.query.filter), Vec::new());
        let (mut patterns, refuse) = (Vec::new(), |cause| Err(ValueError::Malformed(cause)));
        for value in values {
            let is_on = || read::<bool>(value, "a switch is true or false");
            let is = |word: &str| value.eq_ignore_ascii_case(word);
            match name {
                "game" => self.query.numbers.push(read_numbers(value)?),
                "limit" => self.query.limit = Some(read(value, "a limit is a number of games")?),
                "seed" => self.seed = Some(read(value, "a seed is a whole number from 0")?),
                "rest" => self.is_rest = is_on()?,
                "sample" => {
                    let sample = if self.is_rest { Filter::rest_of_sample } else { Filter::sample };
                    filter = sample(filter, read_probability(value)?, self.seed.unwrap_or(0));
                }
                "invert" if !is_on()? || filter.is_inverted => {}
                "invert" if !self.query.numbers.is_empty() => {
                    return refuse("it and game numbers do not go together");
                }
                "invert" if !filter.has_criteria() => {
                    return refuse(
                        "there is no filter to invert; the option `rest` gives what a sample leaves out",
                    );
                }
                "invert" => filter = filter.inverted(),
                "tag" => filter = filter.require(Criterion::tag(value)?),
                "where" => patterns.push(read_pattern(value)?),
                "structure" => patterns.push(Pattern::structure(value)?),
                "variations" => filter = filter.variations(is_on()?),
                "opponent" if self.query.viewpoint.is_empty() => {
                    return refuse("it needs a player to say whose");
                }
                "opponent" => {}
                "with-clocks" => alternatives.extend(is_on()?.then(Criterion::has_clocks)),
                "result" if is("win") || is("loss") => {
                    if self.query.viewpoint.is_empty() {
                        return refuse("win and loss need a player to say whose");
                    }
                    let (players, has_won) = (self.query.viewpoint.clone(), is("win"));
                    alternatives.push(Criterion(Test::Decided { players, has_won }));
                }
                "variant" => {
                    self.has_variant |= value.parse().is_ok_and(|it: Rules| it != Rules::Standard);
                    alternatives.push(Criterion::variant(value)?);
                }
                _ => alternatives
                    .push(read_criterion(name, value).map_err(|it| self.explained(it, value))?),
            }
        }
        match name {
            "player" | "white" | "black" if self.query.viewpoint.is_empty() => {
                self.query.viewpoint = Viewpoint::new(values, name.parse().ok());
            }
            "opponent" if !values.is_empty() => {
                self.query.viewpoint = std::mem::take(&mut self.query.viewpoint).against(values);
                alternatives.push(Criterion(Test::Plays(self.query.viewpoint.clone())));
            }
            _ => {}
        }
        let pattern = patterns.into_iter().reduce(Pattern::or);
        self.query.filter =
            filter.require_any(alternatives).require_any(pattern.map(Criterion::pattern));
        Ok(())
    }

    /// What is wrong in standard chess may be right in a variant, so the error says which is meant.
    fn explained(&self, cause: ValueError, value: &str) -> ValueError {
        let is_of_variant = self.has_variant
            || value.contains('@')
            || value.parse().is_ok_and(|it: VariantPosition| it.rules != Rules::Standard);
        match cause {
            ValueError::Fen(_) | ValueError::Moves(_) if is_of_variant => {
                ValueError::NotStandard(cause.to_string())
            }
            _ => cause,
        }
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
        "fen" if Pattern::is_structure(value) => Criterion::pattern(Pattern::structure(value)?),
        "fen" => Criterion::reaches(Target::from_fen(value)?),
        "moves" => Criterion::starts_with(value)?,
        "material" => Criterion::material(read_material(value)?),
        "ending" => Criterion::ending(value.parse()?),
        _ => Criterion::opening(value)?,
    })
}

fn read<T: FromStr>(text: &str, form: &'static str) -> Result<T, ValueError> {
    text.parse().map_err(|_| ValueError::Malformed(form))
}

fn read_pattern(text: &str) -> Result<Pattern, ValueError> {
    Pattern::from_str(text).map_err(|cause| ValueError::Pattern(cause.to_string()))
}

fn read_numbers(text: &str) -> Result<Span<u32>, ValueError> {
    let span: Span<u32> = text.parse()?;
    let names_zero = [span.first(), span.last()].contains(&Some(0));
    if names_zero { Err(ValueError::Malformed("games are numbered from 1")) } else { Ok(span) }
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
