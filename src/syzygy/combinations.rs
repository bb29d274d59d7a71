//! Numbers the ways to put identical men on some squares.

use super::material::MAX_MEN;
use crate::{Bitboard, Square};

static BINOMIALS: [[u32; 64]; MAX_MEN] = {
    let mut binomials = [[0; 64]; MAX_MEN];
    binomials[0] = [1; 64];
    let mut men = 1;
    while men < MAX_MEN {
        let mut squares = 1;
        while squares < 64 {
            binomials[men][squares] = binomials[men][squares - 1] + binomials[men - 1][squares - 1];
            squares += 1;
        }
        men += 1;
    }
    binomials
};

/// How many ways there are to put `men` on `squares`.
pub(super) fn count(squares: usize, men: usize) -> u64 {
    BINOMIALS[men][squares].into()
}

/// Which of those ways this is, given the squares' numbers from low to high.
pub(super) fn index(ascending: impl IntoIterator<Item = usize>) -> u64 {
    ascending.into_iter().zip(1..).map(|(square, men)| count(square, men)).sum()
}

/// The number of `square` if only the squares in `among` are counted, from `a1` on.
pub(super) fn place(square: Square, among: Bitboard) -> usize {
    (among & Bitboard(Bitboard::from(square).0 - 1)).count()
}
