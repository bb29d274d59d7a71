//! Writes a game's tags in the standard's order.

use std::{borrow::Cow, fmt::Display};

use smallvec::SmallVec;

use crate::{
    Position,
    pgn::{
        GameResult, Variant,
        replay::start::{self, Start},
        syntax::tag_text::ROSTER,
        syntax::{
            characters::{Markup, prose},
            scan::is_name_byte,
        },
    },
};

pub(crate) type TagList<'a> = Vec<(Cow<'a, str>, Cow<'a, str>)>;

/// Writes the tags and a blank line, and returns the result.
pub(super) fn write(out: &mut Vec<u8>, mut tags: TagList<'_>, start: &Start) -> GameResult {
    match start {
        Start::Standard(start) => describe_start(&mut tags, start),
        #[cfg(feature = "variants")]
        Start::General(start) => describe_general_start(&mut tags, start),
    }
    let mut result = GameResult::Unknown;
    tags.iter_mut().for_each(|(name, _)| make_valid(name));
    let mut ranked: SmallVec<[_; 24]> =
        tags.iter().map(|(name, value)| (roster_index(name), &**name, &**value)).collect();
    // The last of a repeated tag is the one that counts, so it must stay the last.
    ranked.sort_by_key(|&(index, name, _)| (index, name));
    let mut rest = &ranked[..];
    for (index, &(name, unknown)) in ROSTER.iter().enumerate() {
        let given;
        (given, rest) = rest.split_at(rest.iter().take_while(|it| it.0 == index).count());
        let (value, earlier) = given.split_last().map_or((unknown, given), |(it, all)| (it.2, all));
        // A second `Event` tag further down would be read as the next game's.
        let room = if name == "Event" { 1 } else { usize::MAX };
        let earlier = earlier.iter().filter(|it| it.2 != value).take(room);
        earlier.for_each(|it| write_tag(out, name, it.2));
        write_tag(out, name, value);
        if name == "Result" {
            result = GameResult::from_text(value).unwrap_or_default();
        }
    }
    rest.iter().for_each(|&(_, name, value)| write_tag(out, name, value));
    out.push(b'\n');
    result
}

/// The tag's place in the roster, which all others follow.
#[inline]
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
    out.push(b'[');
    out.extend_from_slice(name.as_bytes());
    out.extend_from_slice(b" \"");
    let bytes = value.as_bytes();
    if bytes.iter().all(|byte| matches!(byte, b' ' | b'!' | b'#'..=b'[' | b']'..=b'~')) {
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
    let is_tagged = get(tags, "Variant").is_some_and(|it| it.parse() == Ok(Variant::Chess960));
    let variant = (is_tagged || start.needs_chess960()).then_some(Variant::Chess960);
    let fen = get(tags, "FEN");
    match variant {
        Some(variant) => set(tags, "Variant", variant.to_string()),
        None if fen.is_none() && *start == *start::STANDARD => return,
        None => {}
    }
    let is_exact = |fen: &str| {
        fen.split(' ').count() == 6
            && fen.parse().as_ref() == Ok(start)
            && start::position(fen, variant).as_ref() == Ok(start)
    };
    set_up(tags, fen.filter(|fen| is_exact(fen)), start);
}

#[cfg(feature = "variants")]
fn describe_general_start(tags: &mut TagList<'_>, start: &crate::variant::VariantPosition) {
    use crate::{CastlingStyle, pgn::replay::variants, variant::Rules};

    let (rules, named) = (start.rules, get(tags, "Variant"));
    if rules == Rules::Standard && start.castling_style == CastlingStyle::Chess960 {
        set(tags, "Variant", Variant::Chess960.to_string());
    } else if named.map_or(Ok(Rules::Standard), |name| name.parse()) != Ok(rules) {
        set(tags, "Variant", rules.to_string());
    }
    let fen = get(tags, "FEN");
    if let Some(standard) = start.to_standard() {
        describe_start(tags, &standard);
    } else if fen.is_some() || *start != rules.start() {
        let is_exact = |fen: &str| {
            fen.split(' ').count() >= 6
                && variants::position(fen, rules, None).as_ref() == Ok(start)
        };
        set_up(tags, fen.filter(|fen| is_exact(fen)), start);
    }
}

/// Writes the `FEN` anew, unless it is `exact` as it stands.
fn set_up(tags: &mut TagList<'_>, exact: Option<String>, start: &dyn Display) {
    if !exact.is_some_and(|fen| fen.is_ascii()) {
        set(tags, "FEN", start.to_string());
    }
    set(tags, "SetUp", "1".into());
}

fn get(tags: &TagList<'_>, wanted: &str) -> Option<String> {
    tags.iter().rfind(|(name, _)| name == wanted).map(|(_, value)| value.to_string())
}

fn set(tags: &mut TagList<'_>, name: &'static str, value: String) {
    tags.retain(|(it, _)| it != name);
    tags.push((name.into(), value.into()));
}
