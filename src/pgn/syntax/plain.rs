//! The fast path: parsers for the tokens that fill tidy files.
//!
//! The cost is in mispredicted branches, and in how long the place of the next token stays unknown.
//! So there is one unpredictable branch a move, on its [`Shape`], and what can be predicted, such
//! as the length of a move number, is left to branches. Whatever these parsers decline goes to the
//! general tokenizer, which gives the same answer for everything that they accept.

use std::hint::select_unpredictable;

use super::{
    characters::is_line_end,
    scan::{self, byte, exactly},
    token::tidy_gap,
};
use crate::{
    Bitboard, CastlingSide, Color, Role, Square,
    pgn::{NO_MATCH, Parsed},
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
    match gap(rest) {
        Err(_) if rest.first() != Some(&b'-') => Ok((rest, ())),
        spaced => spaced,
    }
}

/// A comment in braces, and one space.
#[inline(always)]
fn comment(input: &[u8]) -> Parsed<'_, &[u8]> {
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

/// The piece that a move starts with, and whether it says that it captures.
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub(crate) enum Shape {
    Pawn, PawnTakes, Knight, KnightTakes, Bishop, BishopTakes, Rook, RookTakes, Queen, QueenTakes,
    King, KingTakes, Castling, Other,
}

impl Shape {
    #[inline(always)]
    fn of(input: &[u8]) -> Shape {
        use Shape::*;
        static SHAPES: [[Shape; 2]; 256] = {
            let (mut shapes, mut byte) = ([[Other; 2]; 256], 0);
            while byte < 256 {
                shapes[byte] = match byte as u8 {
                    b'a'..=b'h' => [Pawn, PawnTakes],
                    b'N' => [Knight, KnightTakes],
                    b'B' => [Bishop, BishopTakes],
                    b'R' => [Rook, RookTakes],
                    b'Q' => [Queen, QueenTakes],
                    b'K' => [King, KingTakes],
                    b'O' => [Castling; 2],
                    _ => [Other; 2],
                };
                byte += 1;
            }
            shapes
        };
        let &[first, second, third, ..] = input else { return Other };
        SHAPES[usize::from(first)][usize::from((second == b'x') | (third == b'x'))]
    }
}

/// Where the next move should be, and its shape.
#[derive(Clone, Copy)]
pub(crate) struct Upcoming<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) shape: Shape,
}

impl<'a> Upcoming<'a> {
    /// Passes the move's number, if it has one.
    #[inline(always)]
    pub(crate) fn at(input: &'a [u8], turn: Color) -> Upcoming<'a> {
        let text = move_number(input, turn).map_or(input, |(text, ())| text);
        Upcoming { text, shape: Shape::of(text) }
    }

    /// This move's comment and the other side's move, supposing that this one is plain.
    #[inline(always)]
    pub(crate) fn next(self, turn: Color) -> Option<(Option<&'a [u8]>, Upcoming<'a>)> {
        let (rest, _) = exactly(self.text, first_below(window(self.text), b' ' + 1) + 1).ok()?;
        let (rest, comment) = comment(rest).map_or((rest, None), |(rest, it)| (rest, Some(it)));
        Some((comment, Upcoming::at(rest, turn)))
    }
}

/// The file or rank that a byte names.
static LINES: [u64; 256] = {
    let mut lines = [0; 256];
    let mut index = 0;
    while index < 8 {
        lines[b'a' as usize + index] = ONES << index;
        lines[b'1' as usize + index] = 0xff << (8 * index);
        index += 1;
    }
    lines
};

/// What a move says besides its piece.
#[derive(Clone, Copy)]
pub(crate) struct Route {
    /// The squares that the text allows the piece to start on.
    pub(crate) origins: Bitboard,
    pub(crate) to: Square,
}

/// `e4`, `exd5`, `Nf3` or `Nbxd2+` of a known shape, up to the spacing that must follow.
#[inline(always)]
pub(crate) fn route(input: &[u8], role: Role, captures: bool) -> Parsed<'_, Route> {
    let window = window(input);
    let (length, spaced) = (first_below(window, b'+' + 1), first_below(window, b' ' + 1));
    let is_marked = matches!(byte_at(window, length), b'+' | b'#');
    // The move's last byte comes highest, with zeros below its first.
    let tail = window.wrapping_shl(64_u32.wrapping_sub(8 * length as u32));
    let file = byte_at(tail, 6).wrapping_sub(b'a');
    let rank = byte_at(tail, 7).wrapping_sub(b'1');
    let (origins, is_whole) = if role == Role::Pawn {
        (LINES[usize::from(byte_at(window, 0))], length == 2 + 2 * usize::from(captures))
    } else {
        let hints = length.wrapping_sub(3 + usize::from(captures));
        let hinted = LINES[usize::from(byte_at(window, 1))];
        (select_unpredictable(hints == 0, u64::MAX, hinted), hints < 2)
    };
    let is_plain = is_whole
        && (file | rank) < 8
        && (!captures || byte_at(tail, 5) == b'x')
        && spaced == length + usize::from(is_marked);
    let to = Square::from_low_bits(rank.wrapping_mul(8).wrapping_add(file));
    let rest = input.get(spaced..).unwrap_or_default();
    is_plain.then_some((rest, Route { origins: Bitboard(origins), to })).ok_or(NO_MATCH)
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
