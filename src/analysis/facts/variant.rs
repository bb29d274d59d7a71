//! What tells the games of one variant from those of another.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::{
    ParseValueError,
    pgn::{RawGame, Variant},
    variant::{Rules, VariantPosition},
};

const STANDARD: &str = "standard";
const CHESS960: &str = "chess960";

/// A variant's keyword, `standard` or `chess960`, for any spelling of it.
pub(crate) fn named(spelling: &str) -> Result<&'static str, ParseValueError> {
    Ok(match spelling.parse()? {
        Rules::Standard if spelling.parse() == Ok(Variant::Chess960) => CHESS960,
        Rules::Standard => STANDARD,
        rules => rules.keyword(),
    })
}

/// The name by the `Variant` tag alone. A variant that we lack has none.
fn tagged(game: &RawGame<'_>) -> Option<&'static str> {
    let tag = game.tag("Variant").filter(|name| name != "Standard");
    tag.map_or(Some(STANDARD), |name| named(&name).ok())
}

/// Whether the game has this name, unless it takes its start and its moves to tell.
pub(crate) fn is_by_tags(game: &RawGame<'_>, name: &str) -> Option<bool> {
    let (tagged, asks_castling) = (tagged(game), [STANDARD, CHESS960].contains(&name));
    let is_open = asks_castling && tagged == Some(STANDARD) && game.find_tag("FEN").is_some();
    (!is_open).then_some(tagged == Some(name))
}

/// A game is also of Chess960 if its start has a castling right that only that allows.
pub(crate) fn of(game: &RawGame<'_>) -> Option<&'static str> {
    let castles_freely =
        || game.find_tag("FEN").is_some() && game.start().is_ok_and(|it| it.needs_chess960());
    tagged(game).map(|name| if name == STANDARD && castles_freely() { CHESS960 } else { name })
}

/// A hash of the position and its rules, for comparing games. It is not for storing.
pub(crate) fn key(position: &VariantPosition) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(position)
}
