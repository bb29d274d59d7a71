//! The evaluation bar.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Color as Ink, Style},
};

use super::Look;

/// A cell filled from the left, in eighths.
const EIGHTHS: [char; 8] = [' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];
const LABEL_WIDTH: u16 = 7;

/// One row: a score, and a bar that White fills from the left.
pub(in crate::cli) struct EvalBar<'a> {
    pub(in crate::cli) label: &'a str,
    /// White's expected share of the points, from 0 to 100.
    pub(in crate::cli) chances: f64,
}

impl EvalBar<'_> {
    pub(in crate::cli) fn draw(&self, buffer: &mut Buffer, area: Rect, look: Look) {
        buffer.set_stringn(area.x, area.y, self.label, area.width.into(), Style::new().bold());
        let indent = LABEL_WIDTH.max(self.label.len() as u16 + 1);
        let width = area.width.saturating_sub(indent);
        let filled = (self.chances / 100.0 * f64::from(width) * 8.0).round() as u16;
        let inks = Style::new().fg(Ink::Indexed(254)).bg(Ink::Indexed(239));
        for cell in 0..width {
            let character = match usize::from(filled.saturating_sub(cell * 8)) {
                8.. => '█',
                eighths if look.has_color => EIGHTHS[eighths],
                4.. => '█',
                _ => '░',
            };
            let style = if look.has_color { inks } else { Style::new() };
            buffer[(area.x + indent + cell, area.y)].set_char(character).set_style(style);
        }
    }
}
