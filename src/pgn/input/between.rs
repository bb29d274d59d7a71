//! Tells the start of a game from the prose and comments that may stand between games.

use crate::pgn::syntax::{
    characters::{blanks, is_line_end, line, starts_line},
    scan,
    tag_syntax::{loose_tag, opens_tag},
    token::{Token, token},
};

pub(crate) const EVENT: &[u8] = b"[Event \"";

pub(crate) fn ends_with_result(text: &[u8]) -> bool {
    ["1-0", "0-1", "1/2-1/2", "*"].iter().any(|result| text.ends_with(result.as_bytes()))
}

/// The text after a comment's `}`. If the next game starts first, the error is the text from there.
pub(crate) fn comment_end(inside: &[u8]) -> Result<&[u8], &[u8]> {
    let mut rest = inside;
    loop {
        rest = &rest[scan::find(rest, *b"}\n\r").unwrap_or(rest.len())..];
        let mut next = match rest {
            [] => return Err(rest),
            [b'}', after @ ..] => return Ok(after),
            _ => rest,
        };
        let mut line_ends = 0;
        while let [byte @ (..=b' ' | b'>'), after @ ..] | [0xef, 0xbb, byte @ 0xbf, after @ ..] =
            next
        {
            line_ends += usize::from(*byte == b'\n' || *byte == b'\r' && !after.starts_with(b"\n"));
            next = after;
        }
        let is_between_bare_games = line_ends > 1
            && next.starts_with(b"1.")
            && ends_with_result(inside[..inside.len() - rest.len()].trim_ascii_end());
        if is_between_bare_games && !closes_soon(next) {
            return Err(rest);
        }
        if opens_tag(next) {
            let seen = &inside[..inside.len() - rest.len()];
            let last_line = memchr::memrchr2(b'\n', b'\r', seen).map_or(0, |at| at + 1);
            // A file that was cut off in this comment has been joined to another.
            if let Some(at) = memchr::memmem::find(&seen[last_line..], EVENT)
                .filter(|&at| at > 0 || last_line == 0)
            {
                return Err(&inside[last_line + at..]);
            }
        }
        let is_event = next.starts_with(EVENT);
        let tags_needed = match (line_ends > 1, is_event) {
            (true, true) => 0,
            (true, false) => 2,
            (false, true) => 3,
            (false, false) => 7,
        };
        let mut ahead = next;
        let another_tag = |_| {
            let after = loose_tag(ahead).ok().filter(|_| opens_tag(ahead));
            after.map(|(after, _)| ahead = blanks(after, false).0).is_some()
        };
        if (0..tags_needed).all(another_tag) {
            return Err(rest);
        }
        rest = next;
    }
}

/// Whether the next brace is a closing one. It must be near and in this game, since a chunk may
/// hold no more than that.
fn closes_soon(input: &[u8]) -> bool {
    let near = &input[..input.len().min(768)];
    memchr::memchr2(b'{', b'}', near)
        .is_some_and(|at| near[at] == b'}' && memchr::memmem::find(&near[..at], EVENT).is_none())
}

/// Whether a comment runs on through a move into the next comment, as after a lost `}`.
pub(crate) fn swallows_moves(comment: &[u8]) -> bool {
    let Some(brace) = memchr::memchr(b'{', comment) else { return false };
    let last_word =
        comment[..brace].trim_ascii_end().rsplit(|&byte| byte <= b' ' || byte == b'.').next();
    // A variation that was kept as a comment holds its own comments' braces.
    !comment.trim_ascii_start().starts_with(b"(")
        && !comment.contains(&b'}')
        && last_word.is_some_and(|word| token(word).1.is_move())
}

/// Whether the next move number in this line is ahead of the moves, of which the next has this index.
pub(crate) fn numbers_run_ahead(input: &[u8], mut ply: u64) -> bool {
    let mut depth = 0_usize;
    for (_, found) in tokens(input) {
        match found {
            Token::Open => depth += 1,
            Token::Close if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            _ if found.is_ply() => ply += 1,
            Token::Number(number, _) => return u64::from(number) > ply / 2,
            Token::Close | Token::Result(_) => break,
            _ => {}
        }
    }
    false
}

/// Skips whole comments, and the spacing after each.
#[inline]
pub(crate) fn past_comments(mut rest: &[u8]) -> &[u8] {
    loop {
        let after = match rest {
            [b';', ..] => line(rest).0,
            [b'{', inside @ ..] if let Ok(after) = comment_end(inside) => after,
            _ => return rest,
        };
        rest = blanks(after, false).0;
    }
}

/// The next few tokens, each with its text.
fn tokens(input: &[u8]) -> impl Iterator<Item = (&[u8], Token<'_>)> {
    let mut rest = bounded(input);
    std::iter::from_fn(move || {
        let next = blanks(rest, false).0;
        let found;
        (rest, found) = token(next);
        (!next.is_empty()).then_some((&next[..next.len() - rest.len()], found))
    })
}

/// Whether this is White's move number 1, and not the `1...` that goes with Black's.
pub(crate) fn is_first_move(input: &[u8]) -> bool {
    let mut ahead = tokens(input).map(|(_, token)| token);
    matches!(ahead.next(), Some(Token::Number(1, ..=1)))
        && matches!(ahead.next(), Some(Token::Move(_) | Token::Drop(..) | Token::Unknown))
        && opens_moves(input)
}

/// Whether a list of moves starts here, even one whose first piece letter is foreign.
pub(crate) fn opens_moves(input: &[u8]) -> bool {
    let names_square = |word: &[u8]| {
        word.len() < 10 && word.windows(2).any(|it| matches!(it, [b'a'..=b'h', b'1'..=b'8']))
    };
    let mut ahead = tokens(input).take(8);
    match ahead.next() {
        // A heading may well start with `A4` or `0-0`.
        Some((word, Token::Move(_))) => names_square(word),
        Some((_, Token::Number(..))) => {
            match ahead.find(|(_, token)| {
                !matches!(token, Token::Filler | Token::Close | Token::Comment(_))
            }) {
                Some((_, Token::Move(_) | Token::UnclosedComment)) => true,
                Some((word, Token::Drop(..) | Token::Unknown)) => names_square(word),
                _ => false,
            }
        }
        _ => false,
    }
}

/// Whether three numbered plies start here, which is more than a title would quote.
fn opens_moves_in_prose(input: &[u8]) -> bool {
    let mut ahead = tokens(input).map(|(_, token)| token);
    matches!(ahead.next(), Some(Token::Number(1, 1)))
        && matches!(ahead.next(), Some(Token::Move(_)))
        && matches!(ahead.next(), Some(Token::Move(_)))
        && matches!(ahead.next(), Some(Token::Number(2, _)))
}

/// Skips headings, signatures and other prose, up to the first game.
#[inline]
pub(crate) fn first_game<'a>(text: &[u8], mut rest: &'a [u8]) -> Option<&'a [u8]> {
    if rest.trim_ascii_start().starts_with(EVENT) {
        return Some(rest.trim_ascii_start());
    }
    loop {
        let notes = blanks(rest, starts_line(text, rest)).0;
        rest = past_comments(notes);
        if rest.is_empty() {
            return None;
        } else if opens_tag(rest) || rest[0] == b'{' || opens_moves(rest) {
            return Some(notes);
        }
        let mut follows_space = false;
        while let [byte, after @ ..] = rest
            && !is_line_end(*byte)
        {
            let is_tag = *byte == b'[' && opens_tag(rest) && loose_tag(bounded(rest)).is_ok();
            if is_tag || *byte == b'1' && follows_space && opens_moves_in_prose(rest) {
                return Some(rest);
            }
            (rest, follows_space) = (after, !byte.is_ascii_alphanumeric());
        }
    }
}

/// Whether the text between two games has more than spacing and markup.
#[cfg(feature = "toolkit")]
pub(crate) fn has_prose(gap: &[u8]) -> bool {
    !gap.trim_ascii().is_empty() && (gap.contains(&b'%') || !blanks(gap, false).0.is_empty())
}

/// Without the spacing, padding and byte order marks at its end.
#[cfg(feature = "toolkit")]
pub(crate) fn without_padding(prose: &str) -> &str {
    use crate::pgn::syntax::characters::{is_invisible, is_space};
    prose.trim_end_matches(|it| is_space(it) || is_invisible(it))
}

/// As much as a look ahead needs, which keeps the search through prose linear.
fn bounded(input: &[u8]) -> &[u8] {
    &input[..input.len().min(256)]
}
