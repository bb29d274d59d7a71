//! What the tags of a copy, and the text below it, add to a game.

use super::notes::chain;
use crate::{
    analysis::Date,
    pgn::{RawGame, Tags},
    toolkit::text_below,
};

/// Parts the texts that several copies have in one tag.
const SEPARATOR: &str = "; ";

enum Kind {
    /// The moves say as much.
    Derived,
    /// A game has one value, however sources spell it.
    Fact,
    /// Each value is something of its own, as in `Annotator` or `Remark`.
    Note,
}

impl Kind {
    fn of(name: &str) -> Kind {
        const STARTS: [&str; 4] = ["White", "Black", "Event", "Time"];
        const ENDS: [&str; 5] = ["Date", "Time", "Id", "URL", "Url"];
        match name {
            "Result" | "PlyCount" | "FEN" | "SetUp" | "Variant" | "CurrentPosition" => {
                Kind::Derived
            }
            "Site" | "Round" | "Board" | "Section" | "Link" | "Termination" | "ECO" | "Opening"
            | "Variation" | "SubVariation" | "Orientation" => Kind::Fact,
            _ if ["Remark", "Comment", "Note"].iter().any(|it| name.ends_with(it)) => Kind::Note,
            _ if STARTS.iter().any(|it| name.starts_with(it)) => Kind::Fact,
            _ if ENDS.iter().any(|it| name.ends_with(it)) => Kind::Fact,
            _ => Kind::Note,
        }
    }
}

fn says_something(value: &str) -> bool {
    !Tags::is_unknown(value) && value != "-"
}

/// Adds a hash for each fact that the tags state, and for each note in them.
pub(super) fn hash_tags(game: &RawGame<'_>, hashes: &mut Vec<u64>) {
    for (name, value) in game.tags().filter(|(_, value)| says_something(value)) {
        match Kind::of(&name) {
            Kind::Derived => {}
            Kind::Fact => hashes.push(chain(0, name)),
            Kind::Note => hashes.extend(value.split(SEPARATOR).map(|it| chain(0, (&name, it)))),
        }
    }
}

/// The lines below a game that have words, which a rule has not.
pub(super) fn lines_below(game: &RawGame<'_>) -> Vec<String> {
    let below = text_below(game);
    let lines = below.split(['\r', '\n']).filter(|line| line.contains(char::is_alphanumeric));
    lines.map(str::to_owned).collect()
}

pub(super) fn add_tags(ours: &mut Tags, theirs: &Tags) {
    let days =
        |date: &str| Date::from_tag(date).map(Date::bounds).map_or(u32::MAX, |it| it.1 - it.0);
    for (name, value) in theirs.iter().filter(|(_, value)| says_something(value)) {
        match (name, ours.known(name).filter(|it| says_something(it))) {
            // Their copy may be a move shorter.
            ("PlyCount" | "CurrentPosition", _) => {}
            ("Result", Some("*")) | (_, None) => ours.set(name, value),
            ("Date", Some(known)) if days(value) < days(known) => ours.set(name, value),
            (_, Some(known)) if matches!(Kind::of(name), Kind::Note) => {
                let old = || known.split(SEPARATOR);
                let new = value.split(SEPARATOR).filter(|&part| old().all(|it| it != part));
                ours.set(name, old().chain(new).collect::<Vec<_>>().join(SEPARATOR));
            }
            _ => {}
        }
    }
}
