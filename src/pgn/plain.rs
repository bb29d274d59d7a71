//! The fast path: nom parsers for the tokens that fill tidy files, and the replay of their moves.
//!
//! What a move looks like cannot be predicted, so these read eight bytes at once and work with
//! tables in place of branches. Whatever they decline goes to the general tokenizer, which gives
//! the same answer for everything that they accept.

use nom::{
    Parser,
    bytes::complete::{tag, take},
};

use super::{NO_MATCH, Parsed};
use crate::{Bitboard, Color, Move, Position, Role, Square, attacks, rules::MoveKind};

const ONES: u64 = u64::MAX / 255;
const HIGH_BITS: u64 = ONES * 0x80;

/// A parser that sees the next eight bytes as a number, first byte lowest, and takes what it read.
#[inline(always)]
fn in_window<T>(input: &[u8], read: impl Fn(u64) -> Option<(usize, T)>) -> Parsed<'_, T> {
    let window = input.first_chunk().ok_or(NO_MATCH)?;
    let (length, item) = read(u64::from_le_bytes(*window)).ok_or(NO_MATCH)?;
    let (rest, _) = take(length).parse(input)?;
    Ok((rest, item))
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
fn is_gap(byte: u8) -> bool {
    byte <= b' '
}

/// `12.` or `12...`, and one space.
#[inline(always)]
pub(super) fn move_number(input: &[u8]) -> Parsed<'_, ()> {
    if !matches!(input, [b'1'..=b'9', ..]) {
        return Err(NO_MATCH);
    }
    in_window(
        input,
        #[inline(always)]
        |window| {
            let values = window ^ (ONES * u64::from(b'0'));
            let others = (values.wrapping_add(ONES * 0x76) | values) & HIGH_BITS;
            let digits = others.trailing_zeros() as usize / 8;
            let after = window.wrapping_shr(8 * digits as u32);
            let dots = (after ^ (ONES * u64::from(b'.'))).trailing_zeros() as usize / 8;
            let length = digits + dots;
            (dots > 0 && length < 8)
                .then(|| (length + usize::from(is_gap(byte_at(after, dots))), ()))
        },
    )
}

/// A comment in braces, and one space.
#[inline(always)]
pub(super) fn comment(input: &[u8]) -> Parsed<'_, &[u8]> {
    let (inside, _) = tag("{").parse(input)?;
    let (rest, text) = take(memchr::memchr(b'}', inside).ok_or(NO_MATCH)?).parse(inside)?;
    let (rest, _) = take(1 + usize::from(rest.get(1) == Some(&b' '))).parse(rest)?;
    Ok((rest, text))
}

/// A move that is neither castling nor a promotion.
#[derive(Clone, Copy)]
pub(super) struct PlainMove {
    role: Role,
    /// The squares that the text allows the piece to start on.
    origins: Bitboard,
    to: Square,
}

static ROLES: [Role; 256] = {
    let mut roles = [Role::Pawn; 256];
    let mut index = 1;
    while index < 6 {
        roles[Role::ALL[index].char() as usize] = Role::ALL[index];
        index += 1;
    }
    roles
};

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

/// All ones if `condition` holds.
#[inline(always)]
fn mask(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

/// `e4`, `exd5`, `Nf3` or `Nbxd2+`, and the space that must follow.
#[inline(always)]
pub(super) fn plain_move(input: &[u8]) -> Parsed<'_, PlainMove> {
    in_window(
        input,
        #[inline(always)]
        |window| {
            let length = first_below(window, b'+' + 1);
            let spaced = length + usize::from(matches!(byte_at(window, length), b'+' | b'#'));
            // The move's last byte comes highest, with zeros below its first.
            let tail = window.wrapping_shl(64_u32.wrapping_sub(8 * length as u32));
            let file = byte_at(tail, 6).wrapping_sub(b'a');
            let rank = byte_at(tail, 7).wrapping_sub(b'1');
            let role = ROLES[usize::from(byte_at(window, 0))];
            let (is_piece, captures) = (role != Role::Pawn, byte_at(tail, 5) == b'x');
            let hints = length.wrapping_sub(2 + usize::from(is_piece) + usize::from(captures));
            // A pawn's first byte is its file, whether or not it is also the target's.
            let line = LINES[usize::from(byte_at(window, usize::from(is_piece)))];
            let is_pawn_form = (hints == usize::from(captures)) & (byte_at(window, 0) >= b'a');
            let is_well_formed = ((file | rank) < 8)
                & (hints < 2)
                & (is_piece | is_pawn_form)
                & is_gap(byte_at(window, spaced));
            let origins = Bitboard(line | mask(is_piece & (hints == 0)));
            let to = Square::from_low_bits(rank.wrapping_mul(8).wrapping_add(file));
            is_well_formed.then_some((spaced + 1, PlainMove { role, origins, to }))
        },
    )
}

/// Where a piece may come from on an empty board: a row for each role but the pawn, then rows for
/// each side's pawn steps and pawn captures.
static SOURCES: [[u64; 64]; 16] = {
    let mut sources = [[0; 64]; 16];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (from, to) = (pair / 64_usize, pair % 64);
        let (files, ranks) = ((from % 8).abs_diff(to % 8), (from / 8).abs_diff(to / 8));
        let (diagonal, straight) = (files == ranks, files == 0 || ranks == 0);
        let is_step = files == 0 && (ranks == 1 || ranks == 2 && matches!(from / 8, 1 | 6));
        let is_capture = diagonal && ranks == 1;
        let reaches = [
            false,
            files * ranks == 2,
            diagonal,
            straight,
            diagonal || straight,
            files < 2 && ranks < 2,
            is_step && from < to && to < 56,
            is_step && from > to && to >= 8,
            is_capture && from < to && to < 56,
            is_capture && from > to && to >= 8,
        ];
        let mut row = 0;
        while row < reaches.len() {
            sources[row][to] |= ((reaches[row] && from != to) as u64) << from;
            row += 1;
        }
        pair += 1;
    }
    sources
};

impl PlainMove {
    /// The move, if just one piece can get there and it is legal. Declines en passant.
    #[inline(always)]
    pub(super) fn resolve(self, position: &Position) -> Option<Move> {
        let PlainMove { role, origins, to } = self;
        let (us, board) = (position.turn(), position.board());
        let occupied = board.occupied();
        let is_pawn = role == Role::Pawn;
        let pawn_row = 6 + usize::from(us == Color::Black) + 2 * usize::from(occupied.contains(to));
        let row = role.index() | pawn_row & mask(is_pawn) as usize;
        let candidates = Bitboard(SOURCES[row % 16][to.index()]) & origins & board.pieces(us, role);
        let (first, last) = (candidates.first()?, candidates.last()?);
        let is_clear = |from| (attacks::between(to, from) & occupied).is_empty();
        let movers =
            u64::from(is_clear(first)) << first.index() | u64::from(is_clear(last)) << last.index();
        let from = Bitboard(movers).first_or_a1();
        let king = std::hint::select_unpredictable(role == Role::King, to, position.king(us));
        let checkers = board.attackers(king, !us, occupied ^ from | to) & !Bitboard::from(to);
        let is_legal = (movers.count_ones() == 1)
            & (candidates.count() <= 2)
            & !board.by_color(us).contains(to)
            & checkers.is_empty();
        let is_double_step = is_pawn & (from.index().abs_diff(to.index()) == 16);
        let kind = std::hint::select_unpredictable(
            is_double_step,
            MoveKind::DoubleStep,
            MoveKind::plain(role),
        );
        is_legal.then_some(Move::new(kind, from, to))
    }
}
