//! The grammar of tag pairs, as nom parsers on bytes.

use nom::{
    Parser,
    branch::alt,
    bytes::complete::{is_not, tag, take_while1},
    character::complete::char,
    combinator::{peek, recognize, value, verify},
    multi::{many0_count, many1_count},
    sequence::{delimited, preceded},
};

use super::{
    characters::{character, is_invisible, is_line_end, is_space, line},
    scan::{byte, exactly, find, is_name_byte, name_length},
    tag_text::standard_name,
};
use crate::pgn::{NO_MATCH, Parsed};

/// How far beyond the first possible end of a value a likelier one is looked for.
const SEARCH_BEYOND_FIRST: usize = 256;

/// A tag as it stands in the text.
#[derive(Clone, Copy)]
pub(crate) struct TagPair<'a> {
    pub(crate) name: &'a [u8],
    pub(crate) value: &'a [u8],
}

/// `[Name "value"]` and the end of its line, with no quote in the value.
#[inline(always)]
pub(crate) fn plain_tag(input: &[u8]) -> Parsed<'_, TagPair<'_>> {
    const LONGEST: usize = 256;
    let inside = input.strip_prefix(b"[").ok_or(NO_MATCH)?;
    // Finding the line's end first lets the processor start on the next tag.
    let length = find(&inside[..inside.len().min(LONGEST)], *b"\n\r\r").ok_or(NO_MATCH)?;
    let (line_end, _) = exactly(inside, length)?;
    let (rest, name) = exactly(inside, name_length(inside))?;
    let rest = rest.strip_prefix(b" \"").ok_or(NO_MATCH)?;
    let quote = find(&rest[..rest.len().min(LONGEST)], [b'"'; 3]).ok_or(NO_MATCH)?;
    let (rest, value) = exactly(rest, quote)?;
    let rest = rest.strip_prefix(b"\"]").ok_or(NO_MATCH)?;
    if rest.len() != line_end.len() || name.is_empty() {
        return Err(NO_MATCH);
    }
    let (rest, ()) = byte(line_end.strip_prefix(b"\r").unwrap_or(line_end), |byte| byte == b'\n')?;
    Ok((rest, TagPair { name, value }))
}

/// `[Name "value"]` as the standard has it, with escapes. No tolerance may read it otherwise.
pub(crate) fn standard_tag(input: &[u8]) -> Parsed<'_, TagPair<'_>> {
    let piece = alt((is_not("\"\\\n\r"), tag("\\\""), tag("\\\\")));
    let value = delimited(tag(" \""), recognize(many0_count(piece)), tag("\"]"));
    let name = preceded(char('['), take_while1(is_name_byte));
    (name, value).map(|(name, value)| TagPair { name, value }).parse(input)
}

fn is_quote(character: char) -> bool {
    "\"'“”„‟‘’«»″＂".contains(character)
}

/// Skips spacing within a line.
fn spaces(mut input: &[u8]) -> &[u8] {
    while let Ok((rest, next)) = character(input) {
        if is_line_end(input[0]) || !is_space(next) && !is_invisible(next) {
            break;
        }
        input = rest;
    }
    input
}

/// The standard allows only ASCII letters, digits and `_`, but there are `Weiß` and `Rated?` too.
fn name(input: &[u8]) -> Parsed<'_, &[u8]> {
    preceded(peek(verify(character, |it: &char| it.is_alphabetic())), name_word).parse(input)
}

fn name_word(input: &[u8]) -> Parsed<'_, &[u8]> {
    let is_part = |it: &char| it.is_alphanumeric() || "_-+#=:./?!*&@%$,()".contains(*it);
    let apostrophe =
        (verify(character, |it: &char| "'’".contains(*it)), char('s'), peek(char(' ')));
    recognize(many1_count(verify(character, is_part).or(value('s', apostrophe)))).parse(input)
}

/// Everything up to the value: the name, and the quote that opens the value if there is one.
fn opening(input: &[u8]) -> Parsed<'_, (&[u8], Option<char>)> {
    let Ok((inside, '[')) = character(input) else { return Err(NO_MATCH) };
    let inside = spaces(inside);
    let (after_name, first_word) = name(inside)?;
    let mut rest = after_name;
    // A name may be in several words, but then only a quote shows where it ends.
    for _ in 0..3 {
        let words = &inside[..inside.len() - rest.len()];
        // Mail programs may wrap the line before the value.
        match character(spaces(spaces(rest).trim_ascii_start())) {
            Ok((value, quote)) if is_quote(quote) && (quote != '\'' || rest.starts_with(b" ")) => {
                return Ok((value, (words.strip_suffix(b":").unwrap_or(words), Some(quote))));
            }
            _ => rest = name_word(spaces(rest)).map_or(rest, |(rest, _)| rest),
        }
    }
    Ok((spaces(after_name), (first_word, None)))
}

/// Whether a tag starts here, even if it turns out to be broken.
pub(crate) fn opens_tag(input: &[u8]) -> bool {
    opening(input).is_ok_and(|(_, (name, quote))| quote.is_some() || standard_name(name).is_some())
}

/// A tag in any form that has one reading.
pub(crate) fn loose_tag(input: &[u8]) -> Parsed<'_, TagPair<'_>> {
    let (inside, (name, quote)) = opening(input)?;
    if let standard @ Ok(_) = standard_tag(input) {
        return standard;
    }
    let closed = quote.and_then(|quote| {
        // A curly quote is not closed by its like, so the search for that must stay near.
        let any_quote = quoted(inside, is_quote, 0)?;
        let near = inside.len() - any_quote.0.len().saturating_sub(SEARCH_BEYOND_FIRST);
        let same_quote = quoted(&inside[..near], |it| it == quote, 0);
        Some(same_quote.map_or(any_quote, |(rest, value)| (&inside[near - rest.len()..], value)))
    });
    let (rest, value) = closed
        .or_else(|| half_closed(inside, quote.is_some()))
        .or_else(|| quote.and_then(|_| quoted(inside, is_quote, 3)))
        .ok_or(NO_MATCH)?;
    Ok((rest, TagPair { name, value }))
}

/// A value up to a quote and a bracket, over at most `line_ends` wrapped lines.
///
/// Quotes inside are often left bare, so an end that leaves them in pairs is preferred.
fn quoted(
    input: &[u8],
    is_closing: impl Fn(char) -> bool,
    mut line_ends: usize,
) -> Option<(&[u8], &[u8])> {
    let (mut rest, mut is_paired) = (input, true);
    let mut first: Option<(&[u8], &[u8])> = None;
    while let Ok((mut after, next)) = character(rest) {
        let value = &input[..input.len() - rest.len()];
        if first.is_some_and(|(_, first)| value.len() > first.len() + SEARCH_BEYOND_FIRST) {
            break;
        } else if is_line_end(rest[0]) {
            after = rest.strip_prefix(b"\r\n").unwrap_or(after);
            if line_ends == 0 || matches!(spaces(after), [b'[' | b'\n' | b'\r', ..]) {
                break;
            }
            line_ends -= 1;
        } else if let [b'\\', b'\\' | b'"', beyond @ ..] = rest {
            after = beyond;
        } else if is_closing(next) {
            if let Ok((end, ']')) = character(spaces(after)) {
                if is_paired {
                    return Some((end, value));
                }
                first.get_or_insert((end, value));
            }
            is_paired = !is_paired;
        }
        rest = after;
    }
    first
}

/// A value that lacks its quotes, its last quote or its bracket, and ends with its line.
fn half_closed(input: &[u8], is_quoted: bool) -> Option<(&[u8], &[u8])> {
    if !is_quoted {
        let end = memchr::memchr3(b']', b'\n', b'\r', input).filter(|&end| input[end] == b']')?;
        return Some((&input[end + 1..], input[..end].trim_ascii_end()));
    }
    let (rest, text) = line(input);
    match text.trim_ascii_end() {
        [value @ .., b'"', b']'] | [value @ .., b']'] => Some((rest, value)),
        // Without a line after it, the file was cut here.
        [value @ .., b'"'] if !rest.is_empty() => Some((rest, value)),
        _ => None,
    }
}
