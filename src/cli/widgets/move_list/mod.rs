//! A game's moves, with its comments and variations.

mod sheet;

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Color as Ink, Style},
};
use tabiya::pgn::{NodeId, VariantTree};

use self::sheet::{Sheet, WordKind};
use super::Look;

/// The rows that are kept in sight on either side of the current move.
const CONTEXT: usize = 2;

/// A score sheet that follows the current move, unless it is scrolled by hand.
#[derive(Debug, Default)]
pub(crate) struct MoveList {
    /// The first row shown.
    top: usize,
    /// The current move of the last frame, and whether the list was scrolled away from it.
    current: Option<NodeId>,
    is_scrolled: bool,
    /// Where the last frame had each move of the tree that it showed.
    pub(crate) places: Vec<(Rect, NodeId)>,
}

impl MoveList {
    pub(crate) fn scroll(&mut self, down: isize) {
        (self.top, self.is_scrolled) = (self.top.saturating_add_signed(down), true);
    }

    /// Draws `tree` with `current` marked, and returns how many rows lie below those shown.
    pub(crate) fn draw(
        &mut self,
        buffer: &mut Buffer,
        area: Rect,
        tree: &VariantTree,
        current: NodeId,
        look: Look,
    ) -> usize {
        let rows = Sheet::rows_of(tree, area.width, look.language);
        let height = usize::from(area.height);
        self.is_scrolled &= self.current.replace(current) == Some(current);
        if !self.is_scrolled {
            let has_current = |row: &sheet::Row| row.iter().any(|word| word.node == Some(current));
            let first = rows.iter().position(has_current).unwrap_or(0);
            let last = rows.iter().rposition(has_current).unwrap_or(0);
            let context = CONTEXT.min(height.saturating_sub(last - first + 1) / 2);
            let to_show_last = (last + context + 1).saturating_sub(height);
            self.top = self.top.max(to_show_last).min(first.saturating_sub(context));
        }
        self.top = self.top.min(rows.len().saturating_sub(height));
        self.places.clear();
        for (row, line) in rows[self.top..].iter().zip(area.rows()) {
            for word in row.iter().filter(|word| word.column < area.width) {
                let style = match word.kind {
                    WordKind::Punctuation => Style::new().dim(),
                    WordKind::Comment => look.ink(Ink::Green).italic(),
                    WordKind::Result => Style::new().bold(),
                    _ if word.node == Some(current) => Style::new().bold().reversed(),
                    WordKind::MainMove => Style::new(),
                    WordKind::SideMove => look.ink(Ink::Cyan),
                };
                let (x, room) = (line.x + word.column, area.width - word.column);
                let (end, _) = buffer.set_stringn(x, line.y, &word.text, room.into(), style);
                self.places
                    .extend(word.node.map(|node| (Rect { x, width: end - x, ..line }, node)));
            }
        }
        rows.len().saturating_sub(self.top + height)
    }
}
