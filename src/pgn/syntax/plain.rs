//! The fast path: parsers for the tokens that fill tidy files.
//!
//! No processor can foresee a game's moves, so a table reads them, with no branch on the piece.
//! What can be predicted, such as the length of a move number, is left to branches. Whatever these
//! parsers decline goes to the general tokenizer, which gives the same answer for all that they accept.

use super::{
    characters::is_line_end,
    scan::{self, byte, exactly},
    token::{Token, tidy_gap, token},
};
use crate::{
    Bitboard, CastlingSide, Color, Role, Square,
    pgn::{NO_MATCH, Nag, Parsed},
    rules::Mover,
};

const ONES: u64 = u64::MAX / 255;
const HIGH_BITS: u64 = ONES * 0x80;

/// The next eight bytes as a number, first byte lowest, with zeros beyond the end.
#[inline(always)]
fn window(input: &[u8]) -> u64 {
    input.first_chunk().map_or_else(|| padded(input), |&bytes| u64::from_le_bytes(bytes))
}

#[cold]
#[inline(never)]
fn padded(input: &[u8]) -> u64 {
    input.iter().rev().fold(0, |window, &byte| window << 8 | u64::from(byte))
}

#[inline(always)]
fn byte_at(window: u64, index: usize) -> u8 {
    window.wrapping_shr(8 * index as u32) as u8
}

/// The index of the first byte below `limit`, or 8.
#[inline(always)]
fn first_below(window: u64, limit: u8) -> usize {
    (window.wrapping_sub(ONES * u64::from(limit)) & !window & HIGH_BITS).trailing_zeros() as usize
        / 8
}

#[inline(always)]
fn gap(input: &[u8]) -> Parsed<'_, ()> {
    byte(input, |byte| byte == b' ' || is_line_end(byte))
}

#[inline(always)]
fn digit(input: &[u8]) -> Parsed<'_, ()> {
    byte(input, |byte| byte.is_ascii_digit())
}

/// `12.` for White or `12...` for Black, and one space.
#[inline(always)]
fn move_number(input: &[u8], turn: Color) -> Parsed<'_, ()> {
    let (rest, _) = byte(input, |byte| matches!(byte, b'1'..=b'9'))?;
    let rest = match digit(rest) {
        Ok((rest, _)) => digit(rest).map_or(rest, |(rest, _)| rest),
        Err(_) => rest,
    };
    let dots = 1 + 2 * turn.index();
    let differences = window(rest) ^ u64::from_le_bytes(*b"........");
    if differences << (64 - 8 * dots) != 0 {
        return Err(NO_MATCH);
    }
    let (rest, _) = exactly(rest, dots)?;
    if let [..=b' ', spaced @ ..] = rest {
        return Ok((spaced, ()));
    }
    if rest.starts_with(b"-") { Err(NO_MATCH) } else { Ok((rest, ())) }
}

/// A comment in braces, and one space.
#[inline(always)]
pub(crate) fn comment(input: &[u8]) -> Parsed<'_, &[u8]> {
    const CLOCK: usize = " [%clk 0:05:00] ".len();
    let (inside, _) = byte(input, |byte| byte == b'{')?;
    if let Some((text, [b'}', b' ', rest @ ..])) = inside.split_first_chunk::<CLOCK>()
        && !scan::contains(text, b'}')
        && !scan::contains(text, b'{')
    {
        return Ok((rest, text));
    }
    let (rest, text) = exactly(inside, scan::find(inside, *b"}{{").ok_or(NO_MATCH)?)?;
    let (rest, _) = byte(rest, |byte| byte == b'}')?;
    Ok((gap(rest).map_or(rest, |(rest, _)| rest), text))
}

/// The text after a move's number, if it has one.
#[inline(always)]
pub(crate) fn past_number(input: &[u8], turn: Color) -> &[u8] {
    move_number(input, turn).map_or(input, |(text, ())| text)
}

/// A word of up to eight bytes and one space or line end, with its meaning if it is an ordinary move.
#[inline(always)]
pub(crate) fn word(input: &[u8]) -> Parsed<'_, Option<(Mover, Square)>> {
    let window = window(input);
    let length = first_below(window, b' ' + 1);
    let is_crlf = window.wrapping_shr(8 * length as u32) as u16 == u16::from_le_bytes(*b"\r\n");
    let (rest, _) = exactly(input, length + 1 + usize::from(is_crlf))?;
    Ok((rest, ordinary_move(window, length)))
}

/// An ordinary move, up to the `!` or `?` that is glued to it.
#[inline]
pub(crate) fn glyphed_move(input: &[u8]) -> Parsed<'_, (Mover, Square)> {
    let mut word = input.iter().take(8).take_while(|&&byte| byte > b' ');
    let length = word.position(|byte| matches!(byte, b'!' | b'?')).ok_or(NO_MATCH)?;
    Ok((&input[length..], ordinary_move(window(input), length).ok_or(NO_MATCH)?))
}

/// A glyph such as `?!` or `$14`, and one space.
#[inline(always)]
pub(crate) fn glyph(input: &[u8]) -> Parsed<'_, Nag> {
    byte(input, |byte| matches!(byte, b'!' | b'?' | b'$'))?;
    let (rest, Token::Nag(nag)) = token(input) else { return Err(NO_MATCH) };
    Ok((gap(rest)?.0, nag))
}

/// `e4`, `exd5`, `Nf3` or `Nbxd2+`, in the first `length` bytes of `window`.
#[inline(always)]
fn ordinary_move(window: u64, length: usize) -> Option<(Mover, Square)> {
    let is_marked = matches!(byte_at(window << 8, length), b'+' | b'#');
    let prefix_length = length.wrapping_sub(2 + usize::from(is_marked));
    if prefix_length > 3 {
        return None;
    }
    let prefix = (window & ((1 << (8 * prefix_length)) - 1)) as u32;
    let (known, mover) = PREFIXES[slot(prefix)];
    // The file's number in the low byte, and the rank's in the high one.
    let target = ((window >> (8 * prefix_length)) as u16).wrapping_sub(u16::from_le_bytes(*b"a1"));
    let to = Square::from_low_bits((target | target >> 5) as u8);
    (known == prefix && target & !0x0707 == 0).then_some((mover, to))
}

/// All that may stand before a move's target, such as nothing, `ex`, `N` or `R1x`, at its [`slot`].
static PREFIXES: [(u32, Mover); 512] = {
    const HINTS: &[u8] = b"abcdefgh12345678";
    let mut table = [(u32::MAX, Mover::new(Role::Pawn, Bitboard::EMPTY, false)); _];
    // Each role, with each hint or none, capturing or not.
    let mut number = 0;
    while number < 6 * 17 * 2 {
        let (role, hint, captures) = (number / 34, number / 2 % 17, number % 2 == 1);
        let (mut prefix, mut origins) = (if captures { b'x' as u32 } else { 0 }, Bitboard::FULL);
        if hint < 16 {
            prefix = prefix << 8 | HINTS[hint] as u32;
            origins = Bitboard(if hint < 8 { ONES << hint } else { 0xff << (8 * (hint - 8)) });
        }
        if role > 0 {
            prefix = prefix << 8 | b"PNBRQK"[role] as u32;
        }
        let fits_pawn = if captures { hint < 8 } else { hint == 16 };
        if role > 0 || fits_pawn {
            assert!(table[slot(prefix)].0 == u32::MAX, "two prefixes share a slot");
            table[slot(prefix)] = (prefix, Mover::new(Role::ALL[role], origins, captures));
        }
        number += 1;
    }
    table
};

/// The multiplier was found by trial, to give each prefix a slot of its own.
#[inline(always)]
const fn slot(prefix: u32) -> usize {
    (prefix.wrapping_mul(0x5478_d1b4) >> 23) as usize
}

/// `O-O` or `O-O-O`, up to a space after which it cannot go on.
#[inline(always)]
pub(crate) fn castling(input: &[u8]) -> Parsed<'_, CastlingSide> {
    let (rest, side) = match input {
        [b'O', b'-', b'O', b'-', b'O', rest @ ..] => (rest, CastlingSide::Queen),
        [b'O', b'-', b'O', rest @ ..] => (rest, CastlingSide::King),
        _ => return Err(NO_MATCH),
    };
    tidy_gap(rest).map(|_| (rest, side))
}
