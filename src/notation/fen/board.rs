//! The first field of a FEN: the pieces.

use std::{fmt, str::FromStr};

use arrayvec::ArrayString;
use nom::{
    IResult, Parser,
    bytes::complete::tag,
    combinator::{all_consuming, opt, verify},
    multi::{fill, fold_many0},
    number::complete::u8,
    sequence::preceded,
};

use super::{FenError, grammar::Parsed};
use crate::{Bitboard, Board, Color, Piece, Rank, Role};

/// The first field of a FEN, with any pieces anywhere.
impl FromStr for Board {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Board, FenError> {
        all_consuming(placement).parse(text).map(|(_, board)| board).map_err(|_| error(text))
    }
}

/// The first field of a FEN.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&write(self))
    }
}

/// The field, with room after it for the next three.
#[inline]
pub(super) fn write(board: &Board) -> ArrayString<96> {
    let mut text = ArrayString::new();
    for rank in Rank::ALL.into_iter().rev() {
        let mut next_file = 0;
        for square in board.occupied() & rank {
            push_gap(&mut text, square.file().index() - next_file);
            text.push(board.piece_at(square).map_or('?', Piece::char));
            next_file = square.file().index() + 1;
        }
        push_gap(&mut text, 8 - next_file);
        if rank != Rank::First {
            text.push('/');
        }
    }
    text
}

#[inline]
fn push_gap(text: &mut ArrayString<96>, squares: usize) {
    if squares > 0 {
        text.push(char::from(b'0' + squares as u8));
    }
}

/// A rank, or a part of one.
#[derive(Clone, Copy, Default)]
struct Row {
    /// A byte for each role and then for each colour, with a bit for each file.
    men: u64,
    files: usize,
}

/// What each byte stands for: a piece, empty squares, or (with no files) nothing.
static SYMBOLS: [Row; 256] = {
    let (mut symbols, mut byte) = ([Row { men: 0, files: 0 }; 256], 0_u8);
    while byte < 128 {
        if let Some(role) = Role::from_char(byte as char) {
            let color = if byte.is_ascii_uppercase() { Color::White } else { Color::Black };
            let men = 1 << (8 * role as usize) | 1 << (8 * (Role::ALL.len() + color as usize));
            symbols[byte as usize] = Row { men, files: 1 };
        } else if matches!(byte, b'1'..=b'8') {
            symbols[byte as usize].files = (byte - b'0') as usize;
        }
        byte += 1;
    }
    symbols
};

/// The eight ranks, from the eighth to the first.
#[inline(always)]
pub(super) fn placement(text: &str) -> Parsed<'_, Board> {
    let mut ranks = [0; 8];
    let [eighth, others @ ..] = &mut ranks;
    let next_rank = |bytes| preceded(slash, rank).parse(bytes);
    let parsed = (rank, fill(next_rank, others), opt(slash)).parse(text.as_bytes());
    let (rest, (men, (), _)) = parsed?;
    *eighth = men;
    Ok((&text[text.len() - rest.len()..], board_of(ranks)))
}

#[inline(always)]
fn slash(bytes: &[u8]) -> IResult<&[u8], &[u8], ()> {
    tag("/").parse(bytes)
}

#[inline(always)]
fn rank(bytes: &[u8]) -> IResult<&[u8], u64, ()> {
    verify(row, |row| row.files == 8).map(|row| row.men).parse(bytes)
}

/// Pieces and empty squares, from file `a` on.
#[inline(always)]
fn row(bytes: &[u8]) -> IResult<&[u8], Row, ()> {
    let append = |row: Row, next: Row| Row {
        men: row.men | next.men.wrapping_shl(row.files as u32),
        files: row.files + next.files,
    };
    fold_many0(piece_or_gap, Row::default, append).parse(bytes)
}

#[inline(always)]
fn piece_or_gap(bytes: &[u8]) -> IResult<&[u8], Row, ()> {
    verify(u8.map(|byte| SYMBOLS[usize::from(byte)]), |symbol| symbol.files > 0).parse(bytes)
}

/// Each rank has a byte for each role and colour. Transposed, these 8×8 bytes are the bitboards.
#[inline(always)]
fn board_of(ranks: [u64; 8]) -> Board {
    // The bytes are transposed by swapping blocks of four, then two, then one.
    let mut words = ranks;
    words.reverse();
    for (size, mask) in [(4, 0xffff_ffff), (2, 0xffff_0000_ffff), (1, 0xff_00ff_00ff_00ff)] {
        for upper in (0..8).filter(|index| index & size == 0) {
            let difference = (words[upper] >> (8 * size) ^ words[upper + size]) & mask;
            words[upper] ^= difference << (8 * size);
            words[upper + size] ^= difference;
        }
    }
    let column = |index: usize| Bitboard(words[index]);
    let (mut board, white) = (Board::default(), column(Role::ALL.len()));
    for role in Role::ALL {
        let men = column(role.index());
        board.toggle(Piece::new(Color::White, role), men & white);
        board.toggle(Piece::new(Color::Black, role), men & !white);
    }
    board
}

/// Why a field is no [`placement`]: its number of ranks, or else its first fault.
#[cold]
pub(super) fn error(field: &str) -> FenError {
    let rows = field.strip_suffix('/').unwrap_or(field).split('/');
    let ranks = rows.clone().count();
    let fault = |(rank, text): (Rank, &str)| {
        let (rest, Row { files, .. }) = row(text.as_bytes()).ok()?;
        let stray = text[text.len() - rest.len()..].chars().next().map(FenError::BoardCharacter);
        stray.or((files != 8).then_some(FenError::RankLength(rank, files)))
    };
    let rows = Rank::ALL.into_iter().rev().zip(rows);
    rows.filter(|_| ranks == 8).find_map(fault).unwrap_or(FenError::RankCount(ranks))
}
