//! Three-check: the third check wins. A double check counts once.

use crate::{Board, ByColor, Color, Role, variant::VariantPosition};

pub(crate) const CHECKS: u8 = 3;
pub(crate) const ALL_CHECKS: ByColor<u8> = ByColor::new(CHECKS, CHECKS);

/// Credits the side that has just moved, if it gave check.
#[inline(always)]
pub(crate) fn count_check(position: &mut VariantPosition) {
    if position.is_check() {
        let left = &mut position.checks_left[!position.setup.turn];
        *left = left.saturating_sub(1);
    }
}

#[inline(always)]
pub(crate) fn has_won(position: &VariantPosition, color: Color) -> bool {
    position.checks_left[color] == 0
}

/// Any man but the king can give check.
pub(crate) fn has_winning_material(board: &Board, color: Color) -> bool {
    (board.by_color(color) & !board.by_role(Role::King)).any()
}
