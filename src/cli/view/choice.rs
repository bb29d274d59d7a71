//! A row that can be clicked.

use ratatui::text::Line;
use tabiya::variant::VariantMove;

/// A row of the engine's or the explorer's. A click on it plays its move.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub(super) line: Line<'static>,
    pub(super) mv: Option<VariantMove>,
}
