//! Whether the pieces left can still give mate.

use crate::{Board, Color, Position, Role};

impl Position {
    /// Whether neither side has the pieces to mate, however badly the other plays.
    #[inline(always)]
    #[must_use]
    pub fn is_insufficient_material(&self) -> bool {
        // This first test nearly always settles it, which matters to a search.
        (self.board().by_role(Role::Pawn) | self.board().straight_sliders()).is_empty()
            && !self.has_mating_material(Color::White)
            && !self.has_mating_material(Color::Black)
    }

    /// Whether `color` could mate with the opponent's help, judging by material alone.
    ///
    /// This decides whether the opponent's fallen flag loses or draws.
    #[inline]
    #[must_use]
    pub fn has_mating_material(&self, color: Color) -> bool {
        self.board().has_mating_material(color)
    }
}

impl Board {
    #[inline]
    pub(crate) fn has_mating_material(&self, color: Color) -> bool {
        let ours = self.by_color(color) & !self.by_role(Role::King);
        let [pawns, knights, bishops] =
            [Role::Pawn, Role::Knight, Role::Bishop].map(|role| self.by_role(role));
        if (ours & (pawns | self.straight_sliders())).any() {
            true
        } else if (ours & knights).any() {
            // A lone knight needs an enemy man to wall the king in, and a queen would take it.
            let walls = pawns | knights | bishops | self.by_role(Role::Rook);
            ours.has_several() || (walls & self.by_color(!color)).any()
        } else {
            ours.any() && (bishops.has_both_shades() || (pawns | knights).any())
        }
    }
}
