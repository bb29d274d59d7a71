//! The evaluation bar.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Color as Ink, Style},
};
use tabiya::{Color, analysis::review::Standing};

use super::Look;

/// A cell filled from the left, in eighths.
const EIGHTHS: [char; 8] = [' ', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];
const LABEL_WIDTH: u16 = 7;

/// One row: the score, and a bar that White fills from the left.
pub(crate) fn draw_eval_bar(buffer: &mut Buffer, area: Rect, standing: Standing, look: Look) {
    if area.is_empty() {
        return;
    }
    let label = standing.to_string();
    buffer.set_stringn(area.x, area.y, &label, area.width.into(), Style::new().bold());
    let indent = LABEL_WIDTH.max(label.len() as u16 + 1);
    let width = area.width.saturating_sub(indent);
    let filled = (standing.chances(Color::White) / 100.0 * f64::from(width) * 8.0).round() as u16;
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
