//! The things that a filter can ask of a game.

use std::{borrow::Cow, sync::OnceLock};

use regex::{Regex, RegexBuilder};

use super::{Eco, Span, Target, Viewpoint, positions, target::read_line};
use crate::{
    Color, Material, Move,
    analysis::{
        Date, Ending, Pattern, Rating, Speed, ValueError,
        facts::{
            self, main_line,
            names::{opening_key, words},
            player_name::PlayerName,
            variant,
        },
    },
    openings::Opening,
    pgn::{Error, GameResult, RawGame, Tags},
};

const OPENING_TAGS: [&str; 3] = ["Opening", "Variation", "SubVariation"];

/// One thing that may be true of a game. What a game does not record is not true of it.
///
/// ```
/// use tabiya::{analysis::Criterion, pgn::Reader};
///
/// let mut games = Reader::new(&b"[White \"Lind, Ada\"]\n\n1. e4 c5 1-0"[..]);
/// let game = games.next_game()?.unwrap();
/// assert!(Criterion::won_by("lind,ada").holds(&game)?);
/// assert!(Criterion::opening("sicilian")?.holds(&game)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Criterion(pub(super) Test);

#[derive(Clone, Debug)]
pub(in crate::analysis) enum Test {
    Player(Option<Color>, PlayerName),
    Plays(Viewpoint),
    Decided {
        players: Viewpoint,
        has_won: bool,
    },
    Ratings(Span<u32>),
    Date(Span<Date>),
    Result(GameResult),
    Speed(Speed),
    Variant(&'static str),
    TagEquals(String, String),
    TagMatches(String, Regex),
    Mentions(String),
    Eco(Span<Eco>),
    /// The key of the name and, once a game has asked, whether each opening of the table has it.
    Opening(String, OnceLock<Box<[OnceLock<bool>]>>),
    Plies(Span<u32>),
    Reaches(Target),
    Moves(Vec<Move>),
    Material(Material),
    Pattern(Pattern),
    Ending(Ending),
    HasClocks,
}

impl Criterion {
    /// Either player has this surname and, if any are given, these first names or initials. Their
    /// order, case and accents do not count. With `=` before it, the name is one whole spelling.
    #[must_use]
    pub fn player(name: &str) -> Criterion {
        Criterion(Test::Player(None, PlayerName::new(name)))
    }

    /// The player of `side` has this name, as for [`Criterion::player`].
    #[must_use]
    pub fn player_as(side: Color, name: &str) -> Criterion {
        Criterion(Test::Player(Some(side), PlayerName::new(name)))
    }

    /// The player of this name won.
    #[must_use]
    pub fn won_by(name: &str) -> Criterion {
        Criterion(Test::Decided { players: Viewpoint::new(&[name], None), has_won: true })
    }

    /// Both players' ratings are in the range.
    #[must_use]
    pub fn ratings(span: impl Into<Span<u32>>) -> Criterion {
        Criterion(Test::Ratings(span.into()))
    }

    /// The first known of `Date`, `UTCDate` and `EventDate` is certainly in the range.
    #[must_use]
    pub fn date(span: impl Into<Span<Date>>) -> Criterion {
        Criterion(Test::Date(span.into()))
    }

    /// The game has this result.
    #[must_use]
    pub fn result(result: GameResult) -> Criterion {
        Criterion(Test::Result(result))
    }

    /// The game was played at this speed.
    #[must_use]
    pub fn speed(speed: Speed) -> Criterion {
        Criterion(Test::Speed(speed))
    }

    /// The game is of this variant, in any spelling of its name. `standard` and `chess960` are two.
    ///
    /// # Errors
    /// The crate has no such variant.
    pub fn variant(name: &str) -> Result<Criterion, ValueError> {
        const NAMES: &str = "a variant is standard, chess960, crazyhouse, atomic, antichess, \
            giveaway, suicide, 3check, kingofthehill, horde or racingkings";
        let known = variant::named(name).ok().filter(|_| !name.trim().is_empty());
        Ok(Criterion(Test::Variant(known.ok_or(ValueError::Malformed(NAMES))?)))
    }

    /// The `ECO` tag or, without one, the code of the moves is in the range.
    #[must_use]
    pub fn eco(span: impl Into<Span<Eco>>) -> Criterion {
        Criterion(Test::Eco(span.into()))
    }

    /// The number of plies in the main line is in the range.
    #[must_use]
    pub fn plies(span: impl Into<Span<u32>>) -> Criterion {
        Criterion(Test::Plies(span.into()))
    }

    /// The main line has just these men at some point, with either side as White.
    #[must_use]
    pub fn material(material: Material) -> Criterion {
        Criterion(Test::Material(material))
    }

    /// The pattern matches somewhere in the main line.
    #[must_use]
    pub fn pattern(pattern: Pattern) -> Criterion {
        Criterion(Test::Pattern(pattern))
    }

    /// The game ended so.
    #[must_use]
    pub fn ending(ending: Ending) -> Criterion {
        Criterion(Test::Ending(ending))
    }

    /// The comments give clock times.
    #[must_use]
    pub fn has_clocks() -> Criterion {
        Criterion(Test::HasClocks)
    }

    /// The opening's name, in the tags or by the moves, has these words. Accents do not count.
    ///
    /// # Errors
    /// There is no word.
    pub fn opening(words: &str) -> Result<Criterion, ValueError> {
        let key = Some(opening_key(words)).filter(|key| !key.is_empty());
        let key = key.ok_or(ValueError::Malformed("the name is empty"))?;
        Ok(Criterion(Test::Opening(key, OnceLock::new())))
    }

    /// A tag passes a test: `Name~REGEX` in any case, or `Name=VALUE` for the whole value.
    ///
    /// # Errors
    /// The test is of neither form, or the regular expression is wrong.
    pub fn tag(test: &str) -> Result<Criterion, ValueError> {
        let at = test
            .find(['~', '='])
            .filter(|&at| test[..at].trim().chars().all(is_in_tag_name) && at > 0);
        let at = at.ok_or(ValueError::Malformed("a test is Name~REGEX or Name=VALUE"))?;
        let (name, wanted) = (test[..at].trim().to_owned(), &test[at + 1..]);
        Ok(Criterion(if test[at..].starts_with('=') {
            Test::TagEquals(name, wanted.to_owned())
        } else {
            let regex = RegexBuilder::new(wanted).case_insensitive(true).build();
            Test::TagMatches(name, regex.map_err(|cause| ValueError::Regex(cause.to_string()))?)
        }))
    }

    /// The main line reaches this position, by any order of moves.
    #[must_use]
    pub fn reaches(target: impl Into<Target>) -> Criterion {
        Criterion(Test::Reaches(target.into()))
    }

    /// The game starts from the usual position with these moves, such as `1.e4 c5`.
    ///
    /// # Errors
    /// Says which move is wrong.
    pub fn starts_with(moves: &str) -> Result<Criterion, ValueError> {
        Ok(Criterion(Test::Moves(read_line(moves)?.moves().to_vec())))
    }

    /// A typed search: for each of its words, that some tag's value has it, case and accents aside.
    #[must_use]
    pub fn mentions(search: &str) -> Vec<Criterion> {
        // Results and dates, such as `1-0` and `2024.03`, are looked for in one piece.
        let pieces = |word: &str| {
            if word.contains(char::is_alphabetic) { words(word) } else { vec![word.to_owned()] }
        };
        search.split_whitespace().flat_map(pieces).map(Test::Mentions).map(Criterion).collect()
    }

    pub(in crate::analysis) fn test(&self) -> &Test {
        &self.0
    }

    /// Criteria of which one holds exactly when this does, and that each read fewer tags.
    pub(in crate::analysis) fn alternatives(&self) -> Vec<Cow<'_, Criterion>> {
        let Test::Player(None, name) = &self.0 else { return vec![Cow::Borrowed(self)] };
        Color::ALL.map(|side| Cow::Owned(Criterion(Test::Player(Some(side), name.clone())))).into()
    }

    /// The tags that [`Criterion::holds_by_tags`] needs beside the result, if it needs only some.
    pub(in crate::analysis) fn tag_names(&self) -> Option<Vec<&str>> {
        Some(match &self.0 {
            Test::Player(Some(side), _) => vec![Tags::PLAYERS[*side]],
            Test::Player(None, _) | Test::Plays(_) | Test::Decided { .. } => {
                Tags::PLAYERS.into_iter().collect()
            }
            Test::Ratings(_) => Rating::TAGS.into(),
            Test::Date(_) => Date::TAGS.into(),
            Test::Result(_) => Vec::new(),
            Test::TagEquals(name, _) | Test::TagMatches(name, _) => vec![name],
            Test::Variant(_) => vec!["Variant", "FEN"],
            Test::Eco(_) => vec!["ECO"],
            Test::Opening(..) => OPENING_TAGS.into(),
            _ => return None,
        })
    }

    /// The name of the tag that [`Criterion::tag`] tests.
    pub(super) fn tested_tag(&self) -> Option<&str> {
        match &self.0 {
            Test::TagEquals(name, _) | Test::TagMatches(name, _) => Some(name),
            _ => None,
        }
    }

    /// The players that it names, each with the only side that they can have.
    pub(super) fn names(&self) -> Vec<(&PlayerName, Option<Color>)> {
        match &self.0 {
            Test::Player(side, name) => vec![(name, *side)],
            Test::Plays(players) | Test::Decided { players, .. } => players.names().collect(),
            _ => Vec::new(),
        }
    }

    /// The tag of the game's date, if this is a range of dates that holds one of its two readings.
    pub(in crate::analysis) fn doubtful_date(&self, game: &RawGame<'_>) -> Option<&'static str> {
        let Test::Date(span) = &self.0 else { return None };
        let (date, tag) = Date::with_tag(game)?;
        date.readings()?.into_iter().any(|reading| span.contains(reading)).then_some(tag)
    }

    pub(super) fn may_replay(&self) -> bool {
        use Test::*;
        matches!(
            self.0,
            Eco(_)
                | Opening(..)
                | Plies(_)
                | Reaches(_)
                | Moves(_)
                | Material(_)
                | Pattern(_)
                | Ending(_)
                | HasClocks
        )
    }

    /// Whether it is true of the game.
    ///
    /// # Errors
    /// The answer needs the moves, and the game is invalid.
    pub fn holds(&self, game: &RawGame<'_>) -> Result<bool, Error> {
        if let Some(holds) = self.holds_by_tags(game) {
            return Ok(holds);
        }
        Ok(match &self.0 {
            Test::Speed(speed) => Speed::of(game) == Some(*speed),
            Test::Plies(span) => span.contains(game.plies()? as u32),
            Test::Variant(name) => variant::of(game) == Some(name),
            Test::Moves(moves) => positions::starts_with(game, moves)?,
            Test::Reaches(target) => positions::reaches(game, target)?,
            Test::Material(material) => positions::has_material(game, *material)?,
            Test::Pattern(pattern) => pattern.find(game)?.is_some(),
            Test::Ending(ending) => ending.applies_to(game)?,
            Test::HasClocks => main_line::first_clock(game).is_some(),
            _ => facts::opening_of(game)?.is_some_and(|it| self.holds_for_opening(it)),
        })
    }

    /// Whether it is true of the game, if the tags and the result decide that.
    pub(in crate::analysis) fn holds_by_tags(&self, game: &RawGame<'_>) -> Option<bool> {
        let plays = |side, name: &PlayerName| name.fits(&facts::player(game, side));
        Some(match &self.0 {
            Test::Player(Some(side), name) => plays(*side, name),
            Test::Player(None, name) => Color::ALL.into_iter().any(|side| plays(side, name)),
            Test::Plays(players) => players.side_in(game).is_some(),
            Test::Decided { players, has_won } => match game.result() {
                GameResult::Win(winner) => {
                    players.has(if *has_won { winner } else { !winner }, game)
                }
                _ => false,
            },
            Test::Ratings(span) => Color::ALL
                .into_iter()
                .all(|side| Rating::of(game, side).is_some_and(|it| span.contains(it.points()))),
            Test::Date(span) => Date::of(game).is_some_and(|date| span.contains(date)),
            Test::Result(result) => game.result() == *result,
            Test::TagEquals(name, value) => game.tag(name).is_some_and(|it| it == *value),
            Test::TagMatches(name, regex) => game.tag(name).is_some_and(|it| regex.is_match(&it)),
            Test::Variant(name) => variant::is_by_tags(game, name)?,
            Test::Mentions(word) => mentions(game, word),
            Test::Eco(span) => has_code(span, &game.known_tag("ECO")?),
            Test::Opening(key, _) => {
                let parts = OPENING_TAGS.map(|tag| game.tag(tag).unwrap_or_default());
                let is_named = parts.iter().any(|part| !part.is_empty());
                (is_named && names_opening(&parts.join(" "), key)).then_some(true)?
            }
            _ => return None,
        })
    }

    /// Whether it is true of a game whose tags leave its opening to the moves.
    pub(in crate::analysis) fn holds_for_opening(&self, opening: &Opening) -> bool {
        match &self.0 {
            Test::Eco(span) => has_code(span, opening.eco()),
            Test::Opening(key, answers) => {
                let (all, answer) = (Opening::all(), || names_opening(opening.name(), key));
                let answers = answers.get_or_init(|| vec![OnceLock::new(); all.len()].into());
                all.element_offset(opening)
                    .map_or_else(answer, |it| *answers[it].get_or_init(answer))
            }
            _ => false,
        }
    }
}

/// Some databases add a letter or more to the code.
fn has_code(span: &Span<Eco>, written: &str) -> bool {
    written.trim().get(..3).and_then(|code| code.parse().ok()).is_some_and(|it| span.contains(it))
}

fn mentions(game: &RawGame<'_>, word: &str) -> bool {
    let mut values = String::with_capacity(256);
    for (_, value) in game.tags() {
        if value.is_ascii() && !value.contains('\'') {
            values.push_str(&value);
        } else {
            values.push_str(&words(&value).join(" "));
        }
        values.push('\n');
    }
    values.make_ascii_lowercase();
    values.contains(word)
}

pub(crate) fn is_in_tag_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-')
}

/// Lets `sicilian najdorf` find `Sicilian Defense: Najdorf Variation`.
fn names_opening(name: &str, key: &str) -> bool {
    let full = opening_key(name);
    let fillers = [" defense", " opening", " game", " variation"];
    let without =
        |it: String, word: &&str| if it.contains(word) { it.replace(word, "") } else { it };
    full.contains(key) || fillers.iter().fold(full, without).contains(key)
}
