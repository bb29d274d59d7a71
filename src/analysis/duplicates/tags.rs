//! What the tags of a copy, and the text below it, add to a game.

use std::sync::LazyLock;

use super::hash::chain;
use crate::{
    analysis::Date,
    pgn::{RawGame, Tags, WELL_KNOWN, read_name, well_known},
    toolkit::text_below,
};

/// Parts the texts that several copies have in one tag.
const SEPARATOR: &str = "; ";

#[derive(Clone, Copy)]
enum TagClass {
    /// The moves say as much.
    Derived,
    /// A game has one value, however sources spell it.
    Fact,
    /// Each value is something of its own, as in `Annotator` or `Remark`.
    Note,
}

impl TagClass {
    fn of(name: &str) -> TagClass {
        const STARTS: [&str; 4] = ["White", "Black", "Event", "Time"];
        const ENDS: [&str; 5] = ["Date", "Time", "Id", "URL", "Url"];
        match name {
            "Result" | "PlyCount" | "FEN" | "SetUp" | "Variant" | "CurrentPosition" => {
                TagClass::Derived
            }
            "Site" | "Round" | "Board" | "Section" | "Link" | "Termination" | "ECO" | "Opening"
            | "Variation" | "SubVariation" | "Orientation" => TagClass::Fact,
            _ if ["Remark", "Comment", "Note"].iter().any(|it| name.ends_with(it)) => {
                TagClass::Note
            }
            _ if STARTS.iter().any(|it| name.starts_with(it)) => TagClass::Fact,
            _ if ENDS.iter().any(|it| name.ends_with(it)) => TagClass::Fact,
            _ => TagClass::Note,
        }
    }
}

fn says_something(value: &str) -> bool {
    !Tags::is_unknown(value) && value != "-"
}

/// Adds a hash for each fact that the tags state, and for each note in them. The facts of well-known
/// tags are returned instead, as a bit each.
pub(super) fn hash_tags(game: &RawGame<'_>, hashes: &mut Vec<u64>) -> u64 {
    static CLASSES: LazyLock<Vec<TagClass>> = LazyLock::new(|| WELL_KNOWN.map(TagClass::of).into());
    let (classes, mut facts) = (&*CLASSES, 0);
    for tag in &game.frame.tags {
        let (written, value) = (&game.text[tag.name.clone()], game.value(tag));
        if !says_something(&value) {
            continue;
        }
        let (place, name) = (well_known(written), || read_name(written));
        match (place.map_or_else(|| TagClass::of(&name()), |place| classes[place]), place) {
            (TagClass::Derived, _) => {}
            (TagClass::Fact, Some(place)) => facts |= 1 << place,
            (TagClass::Fact, None) => hashes.push(chain(0, name())),
            (TagClass::Note, _) => {
                let name = chain(0, name());
                hashes.extend(value.split(SEPARATOR).map(|it| chain(name, it)));
            }
        }
    }
    facts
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
            (_, Some(known)) if matches!(TagClass::of(name), TagClass::Note) => {
                let old = || known.split(SEPARATOR);
                let new = value.split(SEPARATOR).filter(|&part| old().all(|it| it != part));
                ours.set(name, old().chain(new).collect::<Vec<_>>().join(SEPARATOR));
            }
            _ => {}
        }
    }
}
