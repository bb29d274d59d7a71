//! The columns of an export, and their values.

use std::borrow::Cow;

use super::Per;
use crate::{
    CastlingStyle, Position,
    analysis::{Speed, ValueError, facts, filter::is_in_tag_name},
    pgn::{Error, Eval, Nag, Node, Ply, RawGame},
    rules::coordinates,
};

/// The tags that a table of games has unless others are selected.
pub(super) const USUAL_TAGS: &str = "Event,Site,Date,Round,White,Black,Result,WhiteElo,BlackElo,ECO,Opening,TimeControl,Termination";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Game,
    Tags,
    Tag(String),
    Result,
    Eco,
    Opening,
    Speed,
    Plies,
    Moves,
    Fen,
    San,
    Uci,
    Ply,
    Color,
    FenBefore,
    Clock,
    Eval,
    Mate,
    Nags,
    Comment,
}

const OF_GAME: [(&str, Column); 11] = [
    ("game", Column::Game),
    ("tags", Column::Tags),
    ("result", Column::Result),
    ("eco", Column::Eco),
    ("opening", Column::Opening),
    ("speed", Column::Speed),
    ("plies", Column::Plies),
    ("moves", Column::Moves),
    ("fen", Column::Fen),
    ("san", Column::San),
    ("uci", Column::Uci),
];

const OF_MOVE: [(&str, Column); 8] = [
    ("ply", Column::Ply),
    ("color", Column::Color),
    ("fen_before", Column::FenBefore),
    ("clock", Column::Clock),
    ("eval", Column::Eval),
    ("mate", Column::Mate),
    ("nags", Column::Nags),
    ("comment", Column::Comment),
];

pub(super) enum Cell<'a> {
    Empty,
    /// Filled in later, once the games are in order.
    GameNumber,
    Number(String),
    Text(Cow<'a, str>),
    /// Moves or glyphs with a space between them.
    List(String),
    Pairs(Vec<(Cow<'a, str>, Cow<'a, str>)>),
}

/// A valid game.
pub(super) struct GameFacts<'a> {
    pub(super) game: &'a RawGame<'a>,
    pub(super) style: CastlingStyle,
    pub(super) plies: usize,
    pub(super) end: Position,
}

/// One ply of a main line.
pub(super) struct MoveFacts<'a> {
    pub(super) number: usize,
    pub(super) before: &'a Position,
    pub(super) ply: Ply,
    pub(super) node: &'a Node,
}

impl Column {
    pub(super) fn named(name: &str, per: Per) -> Result<Column, ValueError> {
        let is_named = |(known, _): &(&str, Column)| known.eq_ignore_ascii_case(name);
        if let Some((_, column)) = OF_GAME.into_iter().find(is_named) {
            return Ok(column);
        }
        if let Some((_, column)) = OF_MOVE.into_iter().find(is_named) {
            let refusal = || ValueError(format!("the column {name:?} needs a row per move"));
            return (per == Per::Move).then_some(column).ok_or_else(refusal);
        }
        // Any other word in lower case is more likely a slip than the name of a tag.
        let is_tag = name.starts_with(char::is_uppercase)
            || USUAL_TAGS.split(',').any(|tag| tag.eq_ignore_ascii_case(name));
        match name.strip_prefix("tag:").or(is_tag.then_some(name)) {
            Some(tag) if !tag.is_empty() && tag.chars().all(is_in_tag_name) => {
                Ok(Column::Tag(tag.to_owned()))
            }
            _ => {
                let known: Vec<_> = OF_GAME.into_iter().chain(OF_MOVE).map(|(it, _)| it).collect();
                let known = known.join(", ");
                Err(ValueError(format!(
                    "there is no column {name:?}; choose a tag such as WhiteElo, or {known}"
                )))
            }
        }
    }

    pub(super) fn of_game<'a>(&self, facts: &GameFacts<'a>) -> Result<Cell<'a>, Error> {
        let game = facts.game;
        let text = |value: Option<Cow<'a, str>>| value.map_or(Cell::Empty, Cell::Text);
        Ok(match self {
            Column::Game => Cell::GameNumber,
            Column::Tags => Cell::Pairs(distinct_tags(game)),
            Column::Tag(name) if is_numeric(name) => number(
                game.tag(name)
                    .and_then(|value| value.trim().trim_end_matches('?').parse::<i64>().ok()),
            ),
            Column::Tag(name) => text(game.tag(name)),
            Column::Result => Cell::Text(game.result().as_str().into()),
            Column::Eco => text(facts::eco(game)?),
            Column::Opening => match facts::known_tag(game, "Opening") {
                Some(name) => Cell::Text(name),
                None => text(facts::opening_of(game)?.map(|opening| opening.name().into())),
            },
            Column::Speed => text(Speed::of(game).map(|speed| speed.name().into())),
            Column::Plies => number(Some(facts.plies)),
            Column::Fen => Cell::Text(facts.end.to_string().into()),
            Column::Moves | Column::Uci | Column::San => {
                let mut list = String::with_capacity(facts.plies * 6);
                game.replay(|before, ply| {
                    self.write_ply(&mut list, before, ply, facts.style);
                    list.push(' ');
                })?;
                list.pop();
                Cell::List(list)
            }
            _ => Cell::Empty,
        })
    }

    /// The value, unless it is the same for the whole game.
    pub(super) fn of_move(
        &self,
        facts: &MoveFacts<'_>,
        style: CastlingStyle,
    ) -> Option<Cell<'static>> {
        let notes = facts.node.annotations();
        let text = |value: String| Cell::Text(value.into());
        Some(match self {
            Column::Ply => number(Some(facts.number)),
            Column::Color => text(facts.before.turn().to_string()),
            Column::Fen => text(facts.node.position().to_string()),
            Column::FenBefore => text(facts.before.to_string()),
            Column::San | Column::Uci => {
                let mut written = String::new();
                self.write_ply(&mut written, facts.before, facts.ply, style);
                text(written)
            }
            // Always with a point, so that a reader that guesses types from the first rows is right.
            Column::Clock => notes.clock().map_or(Cell::Empty, |time| {
                Cell::Number(format!("{:?}", time.as_millis() as f64 / 1000.0))
            }),
            Column::Eval => number(notes.eval().filter(|it| matches!(it, Eval::Centipawns(_)))),
            Column::Mate => match notes.eval() {
                Some(Eval::Mate(moves)) => number(Some(moves)),
                _ => Cell::Empty,
            },
            Column::Nags => {
                Cell::List(notes.nags.iter().map(Nag::to_string).collect::<Vec<_>>().join(" "))
            }
            Column::Comment => {
                Some(notes.prose()).filter(|prose| !prose.is_empty()).map_or(Cell::Empty, text)
            }
            _ => return None,
        })
    }

    #[inline]
    fn write_ply(&self, out: &mut String, before: &Position, ply: Ply, style: CastlingStyle) {
        match ply.to_move() {
            _ if *self == Column::San => out.push_str(&ply.text(before)),
            None => out.push_str("0000"),
            Some(mv) => {
                let uci = before.uci(mv, style);
                out.push_str(&coordinates(uci.from, uci.to, uci.promotion));
            }
        }
    }
}

fn number(value: Option<impl ToString>) -> Cell<'static> {
    value.map_or(Cell::Empty, |value| Cell::Number(value.to_string()))
}

/// Whether a tag holds a number, so that `?` or `-` in it means that there is none.
fn is_numeric(tag: &str) -> bool {
    let numeric = ["WhiteElo", "BlackElo", "WhiteRatingDiff", "BlackRatingDiff", "PlyCount"];
    numeric.iter().any(|name| name.eq_ignore_ascii_case(tag))
}

/// Of a repeated name only the last, since DuckDB refuses keys that differ in no more than case.
fn distinct_tags<'a>(game: &RawGame<'a>) -> Vec<(Cow<'a, str>, Cow<'a, str>)> {
    let mut pairs: Vec<(Cow<'a, str>, _)> = Vec::with_capacity(24);
    for (name, value) in game.tags() {
        match pairs.iter_mut().find(|(earlier, _)| earlier.eq_ignore_ascii_case(&name)) {
            Some((_, old)) => *old = value,
            None => pairs.push((name, value)),
        }
    }
    pairs
}
