//! The help on keys, which can be clicked too.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::Widget,
};

/// A key, its label, and what a click on them means.
pub(crate) type Button<T> = (&'static str, &'static str, T);

/// Draws one row of `area` for each of `rows`, in even columns where the labels allow that, and
/// returns where each button is.
pub(crate) fn draw_buttons<T: Copy>(
    buffer: &mut Buffer,
    area: Rect,
    rows: &[Vec<Button<T>>],
) -> Vec<(Rect, T)> {
    let mut places = Vec::new();
    for (buttons, row) in rows.iter().zip(area.rows()) {
        let labels = buttons.iter().map(|&(key, label, _)| {
            Line::from_iter([
                Span::styled(key, Style::new().bold()),
                Span::styled(format!(" {label}").trim_end().to_owned(), Style::new().dim()),
            ])
        });
        let step = (area.width + 2) / buttons.len().max(1) as u16;
        let mut free = row.x;
        let mut needed: u16 = labels.clone().map(|label| label.width() as u16 + 1).sum();
        for ((label, &(.., action)), index) in labels.zip(buttons.iter()).zip(0..) {
            let x = (row.x + index * step).min((row.right() + 1).saturating_sub(needed)).max(free);
            needed -= label.width() as u16 + 1;
            let place = Rect { x, width: label.width() as u16, ..row }.intersection(row);
            label.render(place, buffer);
            places.push((place, action));
            free = place.right() + 1;
        }
    }
    places
}
