//! A player's name and clock.

use std::time::Duration;

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Color as Ink, Style},
    text::{Line, Span},
    widgets::Widget,
};
use tabiya::{Color, text::printable};
use unicode_width::UnicodeWidthStr;

use super::Look;
use crate::cli::columns::shortened;

/// With less than this on the clock, seconds count.
pub(crate) const TIME_TROUBLE: Duration = Duration::from_secs(20);

pub(crate) struct PlayerLine<'a> {
    pub(crate) name: &'a str,
    pub(crate) color: Color,
    pub(crate) is_to_move: bool,
    pub(crate) clock: Option<Duration>,
    pub(crate) clock_runs: bool,
}

impl PlayerLine<'_> {
    pub(crate) fn draw(&self, buffer: &mut Buffer, area: Rect, look: Look) {
        let emphasis = if self.is_to_move { Style::new().bold() } else { Style::new() };
        let clock = self.clock.map_or_else(Span::default, |left| {
            let style = if left < TIME_TROUBLE { look.ink(Ink::Red) } else { Style::new() };
            let style = if self.clock_runs { style.reversed() } else { style };
            Span::styled(format!(" {} ", clock_face(left)), style.patch(emphasis))
        });
        let (name, side) = (printable(self.name), format!("({})", self.color));
        // Without colour White's pieces are in reverse video, and this is the key to that.
        let is_key = !look.has_color && self.color == Color::White;
        let room = usize::from(area.width).saturating_sub(3 + clock.width());
        let side = if name.width() + side.len() < room { side } else { String::new() };
        let line = Line::from(vec![
            Span::raw(if self.is_to_move { "► " } else { "  " }),
            Span::styled(shortened(&name, room), emphasis),
            Span::raw(if name.is_empty() { "" } else { " " }),
            Span::styled(side, if is_key { Style::new().reversed() } else { Style::new().dim() }),
        ]);
        line.render(area, buffer);
        Line::from(clock).right_aligned().render(area, buffer);
    }
}

/// A time as a chess clock shows it: `1:30:00`, `4:59`, and tenths in the last ten seconds.
pub(crate) fn clock_face(time: Duration) -> String {
    // Rounding up keeps 0:00.0 for a flag that has fallen.
    let tenths = time.as_nanos().div_ceil(100_000_000);
    let whole = tenths.div_ceil(10);
    match whole {
        _ if tenths < 100 => format!("0:{:02}.{}", tenths / 10, tenths % 10),
        ..3600 => format!("{}:{:02}", whole / 60, whole % 60),
        _ => format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60),
    }
}
