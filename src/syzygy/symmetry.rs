//! The reflections of the board, of which a table stores only one.

use std::hint::select_unpredictable;

use crate::{Bitboard, Square};

/// Which reflections to apply, in the order of the fields.
#[derive(Clone, Copy, Default)]
pub(super) struct Symmetry {
    pub(super) flips_files: bool,
    pub(super) flips_ranks: bool,
    /// Reflects in the diagonal from `a1` to `h8`.
    pub(super) transposes: bool,
}

impl Symmetry {
    pub(super) fn square(self, square: Square) -> Square {
        let flips = 7 * u8::from(self.flips_files) + 56 * u8::from(self.flips_ranks);
        let bits = square as u8 ^ flips;
        Square::from_low_bits(select_unpredictable(self.transposes, bits >> 3 | bits << 3, bits))
    }

    pub(super) fn squares(self, squares: Bitboard) -> Bitboard {
        squares.into_iter().map(|square| self.square(square)).collect()
    }
}
