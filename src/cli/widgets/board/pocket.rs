//! What the board's position has besides its squares: the pockets, and the checks given.

use ratatui::{buffer::Buffer, layout::Rect, style::Style};
use tabiya::{
    Color, Piece, Role,
    variant::{Rules, VariantPosition},
};

use super::{
    Board, Held,
    draw::{Highlight, PIECE_INKS},
};

/// What a pocket can hold, as it is laid out.
const POCKETED: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
const SLOT_WIDTH: u16 = 5;

/// How many of its three checks `color` has given in Three-check.
pub(crate) fn checks_given(position: &VariantPosition, color: Color) -> u8 {
    3_u8.saturating_sub(position.checks_left[color])
}

impl Board {
    /// Whether each player needs a row for [`Board::draw_side`].
    pub(crate) fn has_side_rows(position: &VariantPosition) -> bool {
        matches!(position.rules, Rules::Crazyhouse | Rules::ThreeCheck)
    }

    /// Draws the pocket of `color` in `row`, or the checks that it has given.
    pub(crate) fn draw_side(
        &mut self,
        buffer: &mut Buffer,
        row: Rect,
        position: &VariantPosition,
        color: Color,
    ) {
        if position.rules == Rules::ThreeCheck {
            let given = checks_given(position, color);
            return buffer.set_string(row.x, row.y, format!("Checks: {given} of 3"), Style::new());
        }
        for (role, index) in POCKETED.into_iter().zip(0..) {
            let (piece, x) = (Piece::new(color, role), row.x + index * SLOT_WIDTH);
            let count = position.pockets[piece];
            let is_held = color == position.turn() && self.selected == Some(Held::Pocketed(role));
            let highlight = if is_held { Highlight::Selected } else { Highlight::None };
            let (symbol, [left, right]) = (self.look.symbol(piece), highlight.marks());
            let (text, style) = match (count, self.look.has_color) {
                (0, false) => ("  .".to_owned(), Style::new()),
                (_, false) => (format!("{left}{symbol}{count}{right}"), Style::new().bold()),
                (0, true) => (String::new(), Style::new()),
                // Many fonts draw chess symbols wider than their column.
                (_, true) => (format!(" {symbol} {count}"), Style::new().fg(PIECE_INKS[color])),
            };
            let slot = Rect::new(x, row.y, SLOT_WIDTH, 1);
            if self.look.has_color {
                buffer.set_style(slot, Style::new().bg(highlight.ink(index % 2 == 0)));
            }
            buffer.set_stringn(x, row.y, text, SLOT_WIDTH.into(), style);
            self.slots.push((slot, piece));
        }
    }

    /// The piece of the mover's pocket that comes after the one held, or else the first.
    pub(super) fn next_pocketed(&self, position: &VariantPosition) -> Option<Role> {
        let held = POCKETED.iter().position(|&role| self.selected == Some(Held::Pocketed(role)));
        let later = &POCKETED[held.map_or(0, |index| index + 1)..];
        later.iter().copied().find(|&role| position.pockets[Piece::new(position.turn(), role)] > 0)
    }
}
