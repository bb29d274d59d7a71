//! The first field of a FEN: the pieces.

use std::{fmt, str::FromStr};

use nom::{
    IResult, Parser,
    bytes::complete::tag,
    combinator::{all_consuming, opt, verify},
    multi::{fill, fold_many0},
    number::complete::u8,
    sequence::preceded,
};

use super::{FenError, FenText, Parsed};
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

/// The field, with room after it for the others. Which squares are empty cannot be predicted, so
/// it does not branch on them.
pub(super) fn write(board: &Board) -> FenText {
    let (mut bytes, mut length) = ([0; _], 0);
    for rank in Rank::ALL.into_iter().rev() {
        let Layout { digits, places } = &LAYOUTS[files_of(board.occupied(), rank)];
        let symbols = letters(board, rank) | u64::from_le_bytes(*digits);
        for (symbol, &place) in symbols.to_le_bytes().into_iter().zip(places) {
            bytes[(length + usize::from(place)) % bytes.len()] = symbol;
        }
        length += usize::from(places[7]) + 2;
        bytes[length - 1] = b'/';
    }
    let mut text = FenText::from_byte_string(&bytes).unwrap_or_default();
    text.truncate(length - 1);
    text
}

/// How a rank is written, by file. The squares of a gap all have its digit and its place.
#[derive(Clone, Copy)]
struct Layout {
    /// Zero for a piece.
    digits: [u8; 8],
    places: [u8; 8],
}

/// For each set of occupied files.
static LAYOUTS: [Layout; 256] = {
    let (mut layouts, mut occupied) = ([Layout { digits: [0; 8], places: [0; 8] }; 256], 0);
    while occupied < 256 {
        let (layout, mut file, mut place) = (&mut layouts[occupied], 0, 0);
        while file < 8 {
            let gap = ((occupied | 1 << 8) >> file).trailing_zeros() as usize;
            let (digit, end) =
                if gap == 0 { (0, file + 1) } else { (b'0' + gap as u8, file + gap) };
            while file < end {
                (layout.digits[file], layout.places[file]) = (digit, place);
                file += 1;
            }
            place += 1;
        }
        occupied += 1;
    }
    layouts
};

#[inline(always)]
fn files_of(squares: Bitboard, rank: Rank) -> usize {
    squares.0.to_le_bytes()[rank.index()].into()
}

/// A byte for each file: the letter of its piece, or zero.
#[inline(always)]
fn letters(board: &Board, rank: Rank) -> u64 {
    /// Each bit of the index as a byte of its own.
    static SPREAD: [u64; 256] = {
        let (mut spread, mut bits) = ([0; 256], 1);
        while bits < 256 {
            spread[bits] = spread[bits / 2] << 8 | bits as u64 & 1;
            bits += 1;
        }
        spread
    };
    let on_each = |men, byte: u8| SPREAD[files_of(men, rank)] * u64::from(byte);
    let small = on_each(board.by_color(Color::Black), b'a' - b'A');
    let add = |all, role: Role| all | on_each(board.by_role(role), role.char() as u8);
    Role::ALL.into_iter().fold(small, add)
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
