//! The help on keys, which can be clicked too.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::Widget,
};

use super::Input;

/// A key, its label, and what a click on them means.
pub(in crate::cli) type Button<T> = (&'static str, &'static str, T);

#[derive(Debug)]
pub(in crate::cli) struct Buttons<T>(Vec<(Rect, T)>);

impl<T> Default for Buttons<T> {
    fn default() -> Buttons<T> {
        Buttons(Vec::new())
    }
}

impl<T: Copy> Buttons<T> {
    /// Draws one row of `area` for each of `rows`, in even columns where the labels allow that.
    pub(in crate::cli) fn draw(&mut self, buffer: &mut Buffer, area: Rect, rows: &[&[Button<T>]]) {
        self.0.clear();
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
                let x =
                    (row.x + index * step).min((row.right() + 1).saturating_sub(needed)).max(free);
                needed -= label.width() as u16 + 1;
                let place = Rect { x, width: label.width() as u16, ..row }.intersection(row);
                label.render(place, buffer);
                self.0.push((place, action));
                free = place.right() + 1;
            }
        }
    }

    /// The meaning of the button that `input` clicks, if it does.
    pub(in crate::cli) fn clicked(&self, input: Input) -> Option<T> {
        let Input::Click(point) = input else { return None };
        self.0.iter().find(|(place, _)| place.contains(point)).map(|&(_, action)| action)
    }
}
