//! What a game's tags and moves say about it.

mod ending;
mod fingerprint;
pub(super) mod names;
mod speed;

use std::borrow::Cow;

pub(crate) use ending::Ending;
pub(crate) use fingerprint::Sameness;
use names::name_key;
pub(crate) use speed::Speed;

use super::Date;
use crate::{
    Color, Position,
    openings::Opening,
    pgn::{Error, Ply, RawGame},
};

/// The last named position in a game's main line.
pub(crate) fn opening_of(game: &RawGame<'_>) -> Result<Option<&'static Opening>, Error> {
    let mut last = None;
    each_position(game, |position| last = Opening::of(position).or(last))?;
    Ok(last)
}

/// The side that one of `players` had in a game. Whole names are compared, in any case.
pub(crate) fn side_of(game: &RawGame<'_>, players: &[String]) -> Option<Color> {
    let plays = |side, name: &str| name_key(name) == name_key(&player(game, side));
    Color::ALL.into_iter().find(|&side| players.iter().any(|name| plays(side, name)))
}

/// Visits every position of the main line, the first and the last included.
pub(super) fn each_position(
    game: &RawGame<'_>,
    mut visit: impl FnMut(&Position),
) -> Result<(), Error> {
    let end = game.replay(|position, _| visit(position))?;
    visit(&end);
    Ok(())
}

/// A tag, unless it is missing or only says that its value is unknown.
pub(crate) fn known_tag<'a>(game: &RawGame<'a>, name: &str) -> Option<Cow<'a, str>> {
    game.tag(name).filter(|value| !matches!(value.trim(), "" | "?"))
}

pub(crate) fn player<'a>(game: &RawGame<'a>, side: Color) -> Cow<'a, str> {
    known_tag(game, ["White", "Black"][side.index()]).unwrap_or("?".into())
}

pub(super) fn rating(game: &RawGame<'_>, side: Color) -> Option<u32> {
    let tag = game.tag(["WhiteElo", "BlackElo"][side.index()])?;
    // Some programs write 0 for "unrated", and some mark a provisional rating with `?`.
    tag.trim().trim_end_matches('?').parse().ok().filter(|&rating| rating > 0)
}

pub(super) fn date(game: &RawGame<'_>) -> Option<Date> {
    ["Date", "UTCDate", "EventDate"].into_iter().find_map(|name| Date::of_tag(&game.tag(name)?))
}

/// The `ECO` tag or, without one, the code of the moves.
pub(super) fn eco<'a>(game: &RawGame<'a>) -> Result<Option<Cow<'a, str>>, Error> {
    match known_tag(game, "ECO") {
        None => Ok(opening_of(game)?.map(|opening| opening.eco().into())),
        tagged => Ok(tagged),
    }
}

/// A ply with its number, such as `12... Nf6`.
pub(crate) fn numbered(before: &Position, ply: Ply) -> String {
    format!("{} {}", before.move_number(), ply.san(before))
}
