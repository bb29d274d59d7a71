//! Numbers the placements of the men that lead a table without pawns.
//!
//! The board is turned so that the first man stands in the triangle `a1`, `d1`, `d4`, and the first
//! one off the long diagonal stands below it. Placements with men on the diagonal come last.

use super::{combinations, symmetry::Symmetry};
use crate::{Bitboard, File, Rank, Square};

pub(super) const KING_PLACEMENTS: u64 = 462;
pub(super) const TRIO_PLACEMENTS: u64 = ALL_ON_DIAGONAL + 4 * 7 * 6;

/// Where the trios start that have their first man, their first two, and all three on the diagonal.
const ONE_ON_DIAGONAL: u64 = 6 * 63 * 62;
const TWO_ON_DIAGONAL: u64 = ONE_ON_DIAGONAL + 4 * 28 * 62;
const ALL_ON_DIAGONAL: u64 = TWO_ON_DIAGONAL + 4 * 7 * 28;

const DIAGONAL: Bitboard = Bitboard(0x8040_2010_0804_0201);
const BELOW_DIAGONAL: Bitboard = Bitboard(0x0080_c0e0_f0f8_fcfe);
const QUEENSIDE: Bitboard = Bitboard(0x0f0f_0f0f_0f0f_0f0f);
/// The squares of the triangle, with those on the diagonal last.
const TRIANGLE: [Square; 10] = {
    use Square::*;
    [B1, C1, D1, C2, D2, D3, A1, B2, C3, D4]
};

/// By the first king's square, which is on the first four ranks, and then by the second's.
static KING_INDICES: [[Option<u16>; 64]; 32] = {
    let mut indices = [[None; 64]; 32];
    let (mut next, mut next_on_diagonal) = (0, KING_PLACEMENTS as u16 - 21);
    let mut pair = 0;
    while pair < TRIANGLE.len() * 64 {
        let (first, second) = (TRIANGLE[pair / 64], Square::ALL[pair % 64]);
        let are_apart = first.file().index().abs_diff(second.file().index()) > 1
            || first.rank().index().abs_diff(second.rank().index()) > 1;
        if are_apart && (BELOW_DIAGONAL.contains(first) || BELOW_DIAGONAL.contains(second)) {
            indices[first.index()][second.index()] = Some(next);
            next += 1;
        } else if are_apart && DIAGONAL.contains(second) {
            indices[first.index()][second.index()] = Some(next_on_diagonal);
            next_on_diagonal += 1;
        }
        pair += 1;
    }
    assert!(next == KING_PLACEMENTS as u16 - 21 && next_on_diagonal == KING_PLACEMENTS as u16);
    indices
};

/// How to turn the board, and the index of two kings.
pub(super) fn index_kings(kings: [Square; 2]) -> Option<(Symmetry, u64)> {
    let (symmetry, [first, second]) = turn(kings);
    Some((symmetry, KING_INDICES[first.index()][second.index()]?.into()))
}

/// How to turn the board, and the index of three men that have no twins.
pub(super) fn index_trio(trio: [Square; 3]) -> Option<(Symmetry, u64)> {
    let (symmetry, [first, second, third]) = turn(trio);
    let (for_second, for_third) = (!Bitboard::from(first), !(Bitboard::from(first) | second));
    let index = if !DIAGONAL.contains(first) {
        let lead = place(first, BELOW_DIAGONAL & QUEENSIDE);
        (lead * 63 + place(second, for_second)) * 62 + place(third, for_third)
    } else if !DIAGONAL.contains(second) {
        let pair = place(first, DIAGONAL) * 28 + place(second, BELOW_DIAGONAL);
        ONE_ON_DIAGONAL + pair * 62 + place(third, for_third)
    } else {
        let pair = place(first, DIAGONAL) * 7 + place(second, DIAGONAL & for_second);
        if DIAGONAL.contains(third) {
            ALL_ON_DIAGONAL + pair * 6 + place(third, DIAGONAL & for_third)
        } else {
            TWO_ON_DIAGONAL + pair * 28 + place(third, BELOW_DIAGONAL)
        }
    };
    Some((symmetry, index))
}

fn turn<const MEN: usize>(men: [Square; MEN]) -> (Symmetry, [Square; MEN]) {
    let flips = Symmetry {
        flips_files: men[0].file() > File::D,
        flips_ranks: men[0].rank() > Rank::Fourth,
        transposes: false,
    };
    let off_diagonal =
        men.into_iter().map(|man| flips.square(man)).find(|&man| !DIAGONAL.contains(man));
    let transposes = off_diagonal.is_some_and(|man| !BELOW_DIAGONAL.contains(man));
    let symmetry = Symmetry { transposes, ..flips };
    (symmetry, men.map(|man| symmetry.square(man)))
}

fn place(square: Square, among: Bitboard) -> u64 {
    combinations::place(square, among) as u64
}
