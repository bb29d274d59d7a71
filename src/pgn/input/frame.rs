//! Finds where each game starts and ends, and its tags, without playing a move.
//!
//! Nothing is carried from one game to the next, so reading can start at any game. A blank line
//! and an `Event` tag end a game whatever else is open, which lets a file be cut without a look at
//! what came before.

use std::{cell::Cell, ops::Range};

use super::between::{EVENT, comment_end, first_game, is_first_move, opens_moves, past_comments};
use crate::pgn::{
    ErrorKind, MAX_TAGS,
    syntax::{
        characters::{Markup, blanks, is_line_end, line, starts_line},
        scan,
        tag_syntax::{TagPair, loose_tag, opens_tag, plain_tag, standard_tag},
        token::{Token, token},
    },
};

#[derive(Clone, Debug)]
pub(crate) struct TagSpan {
    pub(crate) name: Range<usize>,
    pub(crate) value: Range<usize>,
}

/// One game's parts, as ranges of the text. It is reused from game to game.
#[derive(Debug, Default)]
pub(crate) struct Frame {
    pub(crate) start: usize,
    /// Whether no game comes before it in the text.
    pub(crate) is_first: bool,
    pub(crate) tags: Vec<TagSpan>,
    /// A bit for the first letter of each tag's name, which spares most searches for absent tags.
    pub(crate) initials: u32,
    /// Runs of comments above and among the tags.
    pub(crate) notes: Vec<Range<usize>>,
    pub(crate) movetext: Range<usize>,
    pub(crate) markup: Markup,
    /// Whether every tag is in the standard form, on a line of its own.
    pub(crate) is_tidy: bool,
    pub(crate) fault: Option<(usize, ErrorKind)>,
    /// The language in which a whole walk has found no fault. It only spares a second walk.
    pub(crate) clean_in: Cell<Option<crate::Language>>,
}

/// Where `part`, a slice of `text`, lies in it.
#[inline(always)]
pub(crate) fn span(text: &[u8], part: &[u8]) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The same bit for a name in any case.
#[inline(always)]
pub(crate) fn initial(name: &[u8]) -> u32 {
    name.first().map_or(0, |letter| 1 << (letter % 32))
}

impl Frame {
    /// Fills the frame with the first game at or after `from`, and says whether there is one.
    #[inline]
    pub(crate) fn find(&mut self, text: &[u8], from: usize) -> bool {
        let Some(game) = first_game(text, &text[from..]) else { return false };
        (self.start, self.is_first) = (text.len() - game.len(), from == 0);
        let moves = self.read_tags(text, game);
        let tidy_end = if self.is_tidy { tidy_end(moves) } else { None };
        let length = tidy_end.unwrap_or_else(|| self.careful_end(moves));
        let start = text.len() - moves.len();
        self.movetext = start..start + length;
        true
    }

    /// Returns the text after the last tag.
    #[inline]
    fn read_tags<'a>(&mut self, text: &'a [u8], mut rest: &'a [u8]) -> &'a [u8] {
        self.tags.clear();
        self.notes.clear();
        self.initials = 0;
        self.clean_in.set(None);
        (self.markup, self.is_tidy, self.fault) = (Markup::default(), true, None);
        loop {
            while let Ok((after, pair)) = plain_tag(rest) {
                if self.restarts_at(text, pair.name) {
                    return rest;
                }
                self.add(text, pair);
                rest = after;
            }
            match self.read_untidy_tag(text, rest) {
                Some(after) if self.fault.is_some() && after.starts_with(EVENT) => return after,
                Some(after) => rest = after,
                None => break,
            }
        }
        self.is_tidy &= !self.tags.is_empty();
        rest
    }

    /// Whether `name` repeats the first tag, as the next game's does after a game without moves.
    #[inline(always)]
    fn restarts_at(&self, text: &[u8], name: &[u8]) -> bool {
        // Few names share the first tag's ending, so a full comparison is rare.
        let [first, _, ..] = &self.tags[..] else { return false };
        (first.name.len() == name.len()) & (text.get(first.name.end - 1) == name.last())
            && text[first.name.clone()] == *name
    }

    #[inline(always)]
    fn add(&mut self, text: &[u8], pair: TagPair<'_>) {
        let name = span(text, pair.name);
        self.initials |= initial(pair.name);
        if self.tags.len() < MAX_TAGS {
            self.tags.push(TagSpan { name, value: span(text, pair.value) });
        } else {
            self.fault.get_or_insert((name.start, ErrorKind::TooManyTags));
        }
    }

    /// Reads a tag that is loose in form or set apart, unless it belongs to the next game.
    fn read_untidy_tag<'a>(&mut self, text: &'a [u8], rest: &'a [u8]) -> Option<&'a [u8]> {
        if let [b'\n', b'0'..=b'9', ..] | [b'\r', b'\n', b'0'..=b'9', ..] = rest {
            return None;
        }
        let at_line_start = starts_line(text, rest);
        let (notes, line_ends) = blanks(rest, at_line_start);
        let next = past_comments(notes);
        let is_apart = line_ends + usize::from(at_line_start) > 1 || next.len() < notes.len();
        let is_in_block = !self.tags.is_empty() && !is_apart && !next.starts_with(b"[%");
        if !matches!(next, [b'[' | b'&', ..])
            || !(opens_tag(next) || is_in_block && next[0] == b'[')
        {
            return None;
        }
        if is_apart && self.fault.is_some() {
            return None;
        }
        if let Some(joined) = joined_game(next).filter(|_| standard_tag(next).is_err()) {
            self.is_tidy = false;
            self.fault.get_or_insert((text.len() - next.len(), ErrorKind::BrokenTag));
            return Some(joined);
        }
        let pair = loose_tag(next);
        if let Ok((_, TagPair { name, .. })) = pair {
            let repeats = |tag: &TagSpan| text[tag.name.clone()].eq_ignore_ascii_case(name);
            if self.restarts_at(text, name) || is_apart && self.tags.iter().any(repeats) {
                return None;
            }
        }
        self.is_tidy = false;
        let gap = &rest[..rest.len() - notes.len()];
        self.markup.quoted |= gap.ends_with(b">") && !gap.contains(&b'<') || gap.ends_with(b"> ");
        if next.len() < notes.len() && self.notes.len() < MAX_TAGS {
            self.notes.push(text.len() - notes.len()..text.len() - next.len());
        }
        let Ok((after, pair)) = pair else {
            self.fault.get_or_insert((text.len() - next.len(), ErrorKind::BrokenTag));
            return Some(line(next).0);
        };
        self.markup.html |=
            gap.contains(&b'<') || text[..span(text, pair.value).start].ends_with(b";");
        self.add(text, pair);
        Some(after)
    }

    /// The length of the movetext, found a token at a time.
    fn careful_end(&self, moves: &[u8]) -> usize {
        let (mut rest, mut end) = (moves, 0);
        let (mut depth, mut plies) = (0_usize, 0_usize);
        // A variation may have a result too, which does not end the game.
        let (mut has_result, mut is_over, mut is_past_paragraph) = (false, false, false);
        // Stray words, as after a comment that closed early, are no game yet.
        let mut has_moves = false;
        // The last comments may yet turn out to introduce a game without tags.
        let mut end_before_notes = None;
        loop {
            let (next, line_ends) = blanks(rest, starts_line(moves, rest));
            let is_first = rest.len() == moves.len();
            let may_split = line_ends > 0 || is_first || !self.is_tidy;
            if next.is_empty() || opens_tag(next) && (may_split || has_plain_quote(next)) {
                return end;
            }
            if line_ends > 1 && depth == 0 && plies > 0 && !is_over && is_rule(next) {
                return end;
            }
            is_past_paragraph |= is_over && line_ends > 1;
            let (after, found) = match next {
                [b'{', inside @ ..] => match comment_end(inside) {
                    Ok(after) => (after, Token::Comment(&[])),
                    Err(after) => return moves[..moves.len() - after.len()].trim_ascii_end().len(),
                },
                _ => token(next),
            };
            if let Token::Comment(_) = found {
                if is_past_paragraph {
                    end_before_notes.get_or_insert(end);
                }
            } else if is_past_paragraph {
                return end_before_notes.filter(|_| opens_moves(next)).unwrap_or(end);
            } else if is_over
                && !self.is_tidy
                && (is_first_move(next)
                    || line_ends > 0 && self.tags.is_empty() && opens_moves(next))
            {
                return end;
            } else if line_ends > 0 && is_first_move(next) {
                let enough_plies = if self.tags.is_empty() && line_ends > 1 { 1 } else { 2 };
                if has_result || depth == 0 && has_moves && plies >= enough_plies {
                    return end;
                }
            }
            has_moves |= found.is_move() || matches!(found, Token::Null | Token::Number(..));
            match found {
                Token::Open => depth += 1,
                Token::Close => {
                    has_result = is_over;
                    depth = depth.saturating_sub(1);
                }
                _ if found.is_ply() && depth == 0 => plies += 1,
                Token::Result(_) => (has_result, is_over) = (true, is_over || depth == 0),
                _ => {}
            }
            (rest, end) = (after, moves.len() - after.len());
        }
    }
}

/// The game that starts inside this tag, if a file that was cut off here has been joined to another.
fn joined_game(tag: &[u8]) -> Option<&[u8]> {
    // Tags on one line may end with an entity and not with `]`, so the search is kept short.
    let near = &tag[..tag.len().min(512)];
    let end = memchr::memchr3(b']', b'\n', b'\r', near).unwrap_or(near.len());
    memchr::memmem::find(tag.get(1..end)?, EVENT).map(|at| &tag[1 + at..])
}

/// Whether this line is a rule, or the `-- ` above a mail's signature.
fn is_rule(input: &[u8]) -> bool {
    let length = input.iter().take(256).take_while(|byte| b"-_=".contains(byte)).count();
    length > 1 && matches!(input[length..], [] | [b'\n' | b'\r', ..] | [b' ', b'\n' | b'\r', ..])
}

fn has_plain_quote(tag: &[u8]) -> bool {
    tag.iter().take(64).take_while(|&&byte| !is_line_end(byte)).any(|&byte| byte == b'"')
}

/// The length of movetext that is one paragraph before an `Event` tag, found a line at a time.
///
/// It declines wherever [`Frame::careful_end`] might find another game within the paragraph.
#[inline]
fn tidy_end(moves: &[u8]) -> Option<usize> {
    let mut rest = moves.trim_ascii_start();
    if !matches!(rest, [b'0'..=b'9' | b'{' | b'*', ..]) {
        return None;
    }
    loop {
        rest = &rest[scan::find(rest, *b"\n\r\"")?..];
        let length = moves.len() - rest.len();
        rest = rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))?;
        match rest {
            [b'\n' | b'\r', ..] => {
                let is_followed = rest.trim_ascii_start().starts_with(EVENT);
                return is_followed.then(|| moves[..length].trim_ascii_end().len());
            }
            [b'1', b'0'..=b'9' | b'-' | b'/', ..] | [b'[', b'%', ..] | [b'0', b'-' | b':', ..] => {}
            [b'2'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'{' | b'}' | b'(' | b')', ..] => {}
            [b'$' | b'*' | b'@', ..] => {}
            // Letters from U+0100 to U+07FF, such as Cyrillic ones, and figurines.
            [0xc4..=0xdf, ..] | [0xe2, 0x99, ..] => {}
            _ => return None,
        }
    }
}
