//! The tags and tokens that python-chess sees in a line.
//!
//! The library's grammar cannot serve here: it refuses or mends what it does not know, where
//! python-chess passes over it letter by letter, and so reads `Sf3` as `f3`. Visitors see each
//! move as it is written.

use tabiya::pgn::Nag;

use super::text::{trim_end, trim_start};

#[derive(Clone, Copy)]
pub enum Token<'a> {
    Move(&'a str),
    Result(&'a str),
    /// The digits after a `$`.
    Number(&'a str),
    Glyph(Nag),
    /// A `{`.
    Comment,
    Open,
    Close,
}

pub fn tag_name_length(text: &[u8]) -> usize {
    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_+#=:-".contains(byte);
    let starts = text.first().is_some_and(u8::is_ascii_alphanumeric);
    if starts { text.iter().take_while(is_part).count() } else { 0 }
}

/// The name and the value, with its escapes, of a line that is one tag.
pub fn tag(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let inside = trim_end(line).strip_prefix(b"[")?.strip_suffix(b"\"]")?;
    let (name, rest) = inside.split_at(tag_name_length(inside));
    let value = trim_start(rest).strip_prefix(b"\"")?;
    let is_apart = value.len() + 1 < rest.len();
    (!name.is_empty() && is_apart && !value.contains(&b'\r')).then_some((name, value))
}

fn optional<'a>(text: &'a [u8], bytes: &[u8]) -> &'a [u8] {
    text.split_first().filter(|(first, _)| bytes.contains(first)).map_or(text, |(_, rest)| rest)
}

fn square(text: &[u8]) -> Option<&[u8]> {
    if let [b'a'..=b'h', b'1'..=b'8', rest @ ..] = text { Some(rest) } else { None }
}

fn any_of<'a>(text: &'a [u8], words: &[&str]) -> Option<&'a [u8]> {
    words.iter().find_map(|word| text.strip_prefix(word.as_bytes()))
}

/// What follows a move on the board. A check mark is no part of it.
fn after_board_move(text: &[u8]) -> Option<&[u8]> {
    let origin = optional(text, b"NBRQK");
    let target = optional(optional(optional(origin, b"abcdefgh"), b"12345678"), b"-x");
    let rest = square(target).or_else(|| square(origin))?;
    Some(match optional(rest, b"=") {
        [role, after @ ..] if b"nbrqkNBRQK".contains(role) => after,
        _ => rest,
    })
}

fn after_move(text: &[u8]) -> Option<&[u8]> {
    after_board_move(text)
        .or_else(|| square(optional(text, b"PNBRQK").strip_prefix(b"@")?))
        .or_else(|| any_of(text, &["--", "Z0", "0000", "@@@@", "O-O-O", "O-O", "0-0-0", "0-0"]))
}

/// The token at the very start of `text`, and its length.
fn token(text: &[u8]) -> Option<(Token<'_>, usize)> {
    let before = |rest: &[u8]| str::from_utf8(&text[..text.len() - rest.len()]).ok();
    let word = |rest, make: fn(_) -> _| before(rest).map(|word| (make(word), word.len()));
    match text {
        [b' ' | b'.', ..] | [b'0'..=b'9', b'.', ..] | [b'0'..=b'9', b'0'..=b'9', b'.', ..] => None,
        [b'{', ..] => Some((Token::Comment, 1)),
        [b'(', ..] => Some((Token::Open, 1)),
        [b')', ..] => Some((Token::Close, 1)),
        [b'$', b'0'..=b'9', ..] => {
            let length = 1 + text[1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            Some((Token::Number(&before(&text[length..])?[1..]), length))
        }
        [b'!' | b'?', rest @ ..] => {
            let symbol = before(optional(rest, b"!?"))?;
            Some((Token::Glyph(symbol.parse().ok()?), symbol.len()))
        }
        _ => match after_move(text) {
            Some(rest) => word(rest, Token::Move),
            None => word(any_of(text, &["*", "1-0", "0-1", "1/2-1/2"])?, Token::Result),
        },
    }
}

/// The first token before any `;`, and where it ends.
pub fn next_token(line: &[u8]) -> Option<(Token<'_>, usize)> {
    (0..line.len())
        .take_while(|&start| line[start] != b';')
        .find_map(|start| token(&line[start..]).map(|(token, length)| (token, start + length)))
}
