//! King of the Hill: a king on one of the four central squares wins.

use crate::{Bitboard, Color, Role, variant::VariantPosition};

const HILL: Bitboard = Bitboard(0x0000_0018_1800_0000);

#[inline(always)]
pub(crate) fn has_won(position: &VariantPosition, color: Color) -> bool {
    (position.board().pieces(color, Role::King) & HILL).any()
}
