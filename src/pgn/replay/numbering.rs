//! Counts plies without playing them, to find move numbers that show a missing move.
//!
//! A ply is known by its [index](super::position::ply_index).

use crate::pgn::{MAX_NESTING, RawGame, input::frame::span, syntax::token::Token};

/// Whether the last move number in `text` fits the ply `next`, which follows `text`. It reads
/// backwards, as far as a number or a parenthesis.
///
/// It only knows tidy text, so `false` means no more than that [`early_number`] must look.
pub(super) fn last_number_fits(text: &[u8], next: u64) -> bool {
    /// A `}` in a `;` comment leads back past parentheses, which unbounded would take quadratic time.
    const MOST_BYTES: usize = 1 << 10;
    let (unread, mut before) = text.split_at(text.len().saturating_sub(MOST_BYTES));
    let mut plies = 0;
    loop {
        before = before.trim_ascii_end();
        match before {
            [] => return unread.is_empty(),
            [.., b'(' | b')'] => return true,
            [.., b'}'] => {
                let Some(brace) = memchr::memrchr(b'{', before) else { return false };
                before = &before[..brace];
                continue;
            }
            _ => {}
        }
        let gap = before.iter().rposition(|byte| matches!(byte, 0..=b' ' | b'(' | b')' | b'}'));
        let word;
        (before, word) = before.split_at(gap.map_or(0, |at| at + 1));
        match word {
            _ if gap.is_none() && !unread.is_empty() => return false,
            [b'@'..=b'Z' | b'a'..=b'z', ..] if !word.contains(&b'.') => plies += 1,
            [b'$' | b'!' | b'?', ..] => {}
            _ => {
                let digits = word.iter().take(9).take_while(|byte| byte.is_ascii_digit());
                let number = digits.clone().fold(0, |sum, it| sum * 10 + u64::from(it - b'0'));
                let (index, glued_move) = match &word[digits.count()..] {
                    [b'.', b'.', b'.', rest @ ..] => (2 * number + 1, rest),
                    [b'.', rest @ ..] => (2 * number, rest),
                    _ => return false,
                };
                return index + plies + u64::from(!glued_move.is_empty()) == next;
            }
        }
    }
}

/// Each token up to the result, with the text from there on and the index of the next move.
pub(super) fn counted_tokens<'a>(
    game: &RawGame<'a>,
    start: u64,
) -> impl Iterator<Item = (&'a [u8], Token<'a>, u64)> + use<'a> {
    let (mut next, mut outer) = (start, Vec::new());
    game.tokens(game.movetext()).map_while(move |(here, found)| {
        let index = next;
        match found {
            _ if found.is_ply() => next += 1,
            Token::Open if outer.len() == MAX_NESTING => return None,
            Token::Open => {
                outer.push(next);
                next = next.saturating_sub(1);
            }
            Token::Close => next = outer.pop().unwrap_or(next),
            Token::Result(_) if outer.is_empty() => return None,
            _ => {}
        }
        Some((here, found, index))
    })
}

/// The place and value of the first move number from which on all those of its line run ahead.
///
/// One wrong number among right ones is only a slip. Looks at moves that start within `length`.
pub(super) fn early_number(game: &RawGame<'_>, start: u64, length: usize) -> Option<(usize, u32)> {
    // A FEN's own move number is seldom kept up, so there the first number sets the count.
    let mut shift = game.known_tag("FEN").is_none().then_some(0);
    let (mut suspect, mut outer, mut found) = (None, Vec::new(), Vec::new());
    let (mut number, mut numbered_plies) = (None, 0);
    for (here, token, index) in counted_tokens(game, start) {
        if span(game.movetext(), here).start > length {
            break;
        }
        match token {
            Token::Number(value, dots) => number = Some((span(game.text, here).start, value, dots)),
            Token::Open => outer.push(suspect.take()),
            Token::Close if let Some(interrupted) = outer.pop() => {
                found.extend(std::mem::replace(&mut suspect, interrupted));
                number = None;
            }
            _ if token.is_ply() => {
                let Some((at, value, dots)) = number.take() else { continue };
                let (written, counted) = (i64::from(value), index.cast_signed());
                let shift = *shift.get_or_insert(2 * (written - counted / 2));
                let is_early = 2 * written + i64::from(dots > 1) > counted + shift;
                suspect = suspect.or(Some((at, value))).filter(|_| is_early);
                let is_ordinal = u64::from(value) + start == index + 1;
                numbered_plies += u32::from(is_ordinal && value == numbered_plies + 1);
            }
            _ => {}
        }
    }
    // Some programs number every ply: `1. e4 2. e5 3. Nf3 4. Nc6`.
    let all = found.into_iter().chain(suspect).chain(outer.into_iter().flatten());
    all.min().filter(|_| numbered_plies < 4)
}
