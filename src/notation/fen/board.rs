//! The first field of a FEN: the pieces.

use std::{fmt, str::FromStr};

use arrayvec::ArrayString;

use super::FenError;
use crate::{Bitboard, Board, Color, Piece, Rank, Role, Square};

/// The first field of a FEN, with any pieces anywhere.
impl FromStr for Board {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Board, FenError> {
        let text = text.strip_suffix('/').unwrap_or(text);
        tidy_board(text.as_bytes()).ok_or_else(|| first_fault(text))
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

/// Adds up what each byte stands for, without a branch on whether it is a piece.
fn tidy_board(text: &[u8]) -> Option<Board> {
    const NO_PIECE: u8 = 12;
    /// The index of a byte's piece, and how far it moves on in a board with rows of sixteen.
    static STEPS: [(u8, u8); 256] = {
        let (mut steps, mut byte) = ([(NO_PIECE, u8::MAX); 256], 0_u8);
        while byte < 128 {
            steps[byte as usize] = match (byte, Role::from_char(byte as char)) {
                (b'1'..=b'8', _) => (NO_PIECE, byte - b'0'),
                (b'/', _) => (NO_PIECE, 8),
                (_, Some(role)) => (2 * role as u8 + byte.is_ascii_lowercase() as u8, 1),
                _ => (NO_PIECE, u8::MAX),
            };
            byte += 1;
        }
        steps
    };
    let (mut squares, mut place, mut is_even) = ([Bitboard::EMPTY; 16], 0_usize, true);
    for &byte in text {
        let (piece, step) = STEPS[usize::from(byte)];
        // A slash stands just beyond each rank, and nothing else does.
        is_even &= if byte == b'/' { place % 16 == 8 } else { place % 16 < 8 };
        squares[usize::from(piece) % 16] |=
            Square::from_low_bits((place / 16 * 8 + place % 8) as u8 ^ 56);
        place = place.saturating_add(step.into());
    }
    let mut board = Board::default();
    for (role, by_color) in Role::ALL.into_iter().zip(squares.as_chunks::<2>().0) {
        for color in Color::ALL {
            board.toggle(Piece::new(color, role), by_color[color.index()]);
        }
    }
    (is_even && place == 7 * 16 + 8).then_some(board)
}

#[cold]
fn first_fault(text: &str) -> FenError {
    let ranks = text.split('/').count();
    let fault = |(rank, row): (Rank, &str)| {
        let mut files = 0;
        for character in row.chars() {
            files += match character {
                '1'..='8' => character as usize - '0' as usize,
                _ if Piece::from_char(character).is_some() => 1,
                _ => return Some(FenError::BoardCharacter(character)),
            };
        }
        (files != 8).then_some(FenError::RankLength(rank, files))
    };
    let rows = Rank::ALL.into_iter().rev().zip(text.split('/'));
    rows.filter(|_| ranks == 8).find_map(fault).unwrap_or(FenError::RankCount(ranks))
}
