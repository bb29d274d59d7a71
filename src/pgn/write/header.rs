//! Writes a game's tags in the standard's order.

use std::borrow::Cow;

use crate::{
    Position,
    pgn::{
        GameResult, Variant,
        replay::start,
        syntax::tag_text::ROSTER,
        syntax::{
            characters::{Markup, is_printable, prose},
            scan::is_name_byte,
        },
    },
};

pub(crate) type TagList<'a> = Vec<(Cow<'a, str>, Cow<'a, str>)>;

/// Writes the tags and a blank line, and returns the result. A diagram has no `start`.
pub(super) fn write(
    out: &mut Vec<u8>,
    mut tags: TagList<'_>,
    start: Option<&Position>,
) -> GameResult {
    match start {
        Some(start) => describe_start(&mut tags, start),
        None => set(&mut tags, "SetUp", "1".into()),
    }
    let mut result = GameResult::Unknown;
    // The last of a repeated tag is the one that counts, so it must stay the last.
    tags.iter_mut().for_each(|(name, _)| make_valid(name));
    tags.sort_by_key(|(name, _)| roster_index(name));
    let others = tags.partition_point(|(name, _)| roster_index(name) < ROSTER.len());
    tags[others..].sort_by(|a, b| a.0.cmp(&b.0));
    let mut rest = &tags[..];
    for (name, unknown) in ROSTER {
        let given;
        (given, rest) = rest.split_at(rest.iter().take_while(|it| it.0 == name).count());
        let value = given.last().map_or(unknown, |(_, value)| value);
        let earlier = given.iter().filter(|(_, it)| it != value);
        // A second `Event` tag further down would be read as the next game's.
        let room = if name == "Event" { 1 } else { usize::MAX };
        earlier.take(room).for_each(|(_, value)| write_tag(out, name, value));
        write_tag(out, name, value);
        if name == "Result" {
            result = GameResult::from_text(value).unwrap_or_default();
        }
    }
    rest.iter().for_each(|(name, value)| write_tag(out, name, value));
    out.push(b'\n');
    result
}

/// The tag's place in the roster, which all others follow.
pub(crate) fn roster_index(name: &str) -> usize {
    ROSTER.iter().position(|(known, _)| *known == name).unwrap_or(ROSTER.len())
}

fn make_valid(name: &mut Cow<'_, str>) {
    if name.is_empty() || !name.bytes().all(is_name_byte) {
        let valid = |it: char| if it.is_ascii_alphanumeric() { it } else { '_' };
        *name = name.chars().map(valid).collect::<String>().into();
    }
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        name.to_mut().insert_str(0, "Tag");
    }
}

pub(super) fn write_tag(out: &mut Vec<u8>, name: &str, value: &str) {
    for part in ["[", name, " \""] {
        out.extend_from_slice(part.as_bytes());
    }
    let bytes = value.as_bytes();
    if is_printable(bytes) && !bytes.iter().any(|byte| matches!(byte, b'"' | b'\\')) {
        out.extend_from_slice(bytes);
    } else {
        for character in prose(bytes, Markup::default()) {
            out.extend(matches!(character, '"' | '\\').then_some(b'\\'));
            out.extend(character.encode_utf8(&mut [0; 4]).bytes());
        }
    }
    out.extend_from_slice(b"\"]\n");
}

/// Makes `Variant`, `FEN` and `SetUp` say where the game starts, changing no more than it must.
fn describe_start(tags: &mut TagList<'_>, start: &Position) {
    let get = |tags: &TagList<'_>, wanted: &str| {
        tags.iter().rfind(|(name, _)| name == wanted).map(|(_, value)| value.to_string())
    };
    let is_tagged = get(tags, "Variant").is_some_and(|it| it.parse() == Ok(Variant::Chess960));
    let variant = (is_tagged || start.needs_chess960()).then_some(Variant::Chess960);
    let fen = get(tags, "FEN");
    match variant {
        Some(variant) => set(tags, "Variant", variant.to_string()),
        None if fen.is_none() && *start == *start::STANDARD => return,
        None => {}
    }
    let is_fen_exact = fen.is_some_and(|fen| {
        fen.is_ascii()
            && fen.split(' ').count() == 6
            && fen.parse().as_ref() == Ok(start)
            && start::position(&fen, variant).as_ref() == Ok(start)
    });
    if !is_fen_exact {
        set(tags, "FEN", start.to_string());
    }
    set(tags, "SetUp", "1".into());
}

fn set(tags: &mut TagList<'_>, name: &'static str, value: String) {
    tags.retain(|(it, _)| it != name);
    tags.push((name.into(), value.into()));
}
