//! Drawing the panel: players, clocks, moves, messages, the typed line and the key help.

use ratatui::{
    Frame,
    buffer::Buffer,
    layout::Rect,
    style::{Color as Ink, Style},
    text::{Line, Span},
    widgets::Widget,
};
use unicode_width::UnicodeWidthStr;

use super::{
    Screen, TIME_TROUBLE, Target,
    layout::{Layout, wrap},
};
use crate::{
    Color, Piece,
    cli::play::wording,
    openings::Opening,
    play::{Match, PlayerStatus, clock, tree},
    text::shortened,
};

/// A key, and the command that it or a click on it gives.
type Button = (&'static str, &'static str);

impl Screen<'_> {
    pub(super) fn draw_panel(&mut self, frame: &mut Frame<'_>, layout: &Layout) {
        let area = layout.panel;
        let rows = |top: u16, height: u16| Rect { y: top, height, ..area };
        let buffer = frame.buffer_mut();
        // Two players of two rows each and two rules above; the typed line and two of help below.
        let shared = area.height - 9;
        let mut messages = self.message_lines(area.width);
        messages.truncate(usize::from(shared));
        let message_rows = (messages.len() as u16 + 1).max(shared / 3).min(shared);
        let list = rows(area.y + 2, shared - message_rows + 2);
        self.draw_player(buffer, rows(area.y, 2), !layout.bottom);
        self.draw_moves(buffer, list);
        self.draw_player(buffer, rows(list.bottom(), 2), layout.bottom);
        let typed = rows(area.bottom() - 3, 1);
        for (line, y) in messages.iter().rev().zip((0..typed.y).rev()) {
            line.render(rows(y, 1), buffer);
        }
        for (buttons, y) in self.buttons().into_iter().zip(typed.bottom()..) {
            self.draw_buttons(buffer, rows(y, 1), buttons);
        }
        let mut end = self.typed.as_str();
        while end.width() + 3 > usize::from(area.width) {
            end = &end[end.ceil_char_boundary(1)..];
        }
        let line = Line::from(vec![Span::styled("> ", Style::new().bold()), Span::raw(end)]);
        (&line).render(typed, buffer);
        frame.set_cursor_position((typed.x + line.width() as u16, typed.y));
    }

    fn ink(&self, ink: Ink) -> Style {
        if self.has_color { Style::new().fg(ink) } else { Style::new() }
    }

    fn draw_player(&self, buffer: &mut Buffer, area: Rect, color: Color) {
        let game = self.session.game();
        let player = game.player(color);
        let is_to_move = matches!(player.status, PlayerStatus::ToMove | PlayerStatus::InCheck);
        let emphasis = if is_to_move { Style::new().bold() } else { Style::new() };
        let clock = player.clock.map_or_else(Span::default, |left| {
            let style = if left < TIME_TROUBLE { self.ink(Ink::Red) } else { Style::new() };
            let runs = is_to_move && !game.is_paused();
            let style = if runs { style.reversed() } else { style };
            Span::styled(format!(" {} ", clock::face(left)), style.patch(emphasis))
        });
        let side = format!("({color})");
        // Without colour White's pieces are in reverse video, and this is the key to that.
        let is_key = !self.has_color && color == Color::White;
        let room = usize::from(area.width).saturating_sub(3 + clock.width());
        let side = if player.name.width() + side.len() < room { side } else { String::new() };
        let name = Line::from(vec![
            Span::raw(if is_to_move { "► " } else { "  " }),
            Span::styled(shortened(player.name, room), emphasis),
            Span::raw(" "),
            Span::styled(side, if is_key { Style::new().reversed() } else { Style::new().dim() }),
        ]);
        name.render(area, buffer);
        Line::from(clock).right_aligned().render(area, buffer);
        let captures = self.captures(color, usize::from(area.width) - 2);
        buffer.set_string(area.x + 2, area.y + 1, captures, Style::new());
    }

    /// The pieces that `color` has taken, and by how many pawns it leads.
    fn captures(&self, color: Color, width: usize) -> String {
        let game = self.session.game();
        let symbol = |role| self.symbol(Piece::new(!color, role));
        let lead = Some(material(game, color) - material(game, !color)).filter(|&lead| lead > 0);
        let lead = lead.map(|lead| format!("+{lead}")).unwrap_or_default();
        let roles = game.captures(color);
        // Many fonts draw chess symbols wider than their column.
        let each: String = roles.iter().map(|&role| format!("{} ", symbol(role))).collect();
        if each.width() + lead.len() <= width {
            return each + &lead;
        }
        let kinds = roles.chunk_by(PartialEq::eq);
        kinds.map(|kind| format!("{} {} ", symbol(kind[0]), kind.len())).collect::<String>() + &lead
    }

    /// The move list, between two rules. The upper one names the opening.
    fn draw_moves(&mut self, buffer: &mut Buffer, area: Rect) {
        let game = self.session.game();
        let (width, room) = (usize::from(area.width), usize::from(area.height) - 2);
        let rows = move_rows(game);
        self.scrollback = self.scrollback.min(rows.len().saturating_sub(room));
        let end = rows.len() - self.scrollback;
        for (row, y) in rows[end.saturating_sub(room)..end].iter().zip(area.y + 1..) {
            buffer.set_line(area.x, y, row, area.width);
        }
        let title = opening(game, width - 4).map(|name| format!("─ {name} "));
        let more = (self.scrollback > 0).then(|| format!("─ {} more ", self.scrollback));
        for (label, y) in [(title, area.y), (more, area.bottom() - 1)] {
            let rule = label.unwrap_or_default() + &"─".repeat(width);
            buffer.set_stringn(area.x, y, rule, width, Style::new().dim());
        }
    }

    /// The state of the game, then the replies to the last action.
    fn message_lines(&self, width: u16) -> Vec<Line<'static>> {
        let game = self.session.game();
        let mut state = wording::announcements(game);
        state.extend(wording::draw_question(game));
        if game.is_paused() {
            state.push("Paused. Move, or press ^P.".to_owned());
        } else if self.session.is_thinking() {
            state.push("Thinking…".to_owned());
        } else if state.is_empty() {
            state.push(wording::sentence(format_args!("{} to move", game.turn())));
        }
        let trouble = self.ink(Ink::Red);
        let unsaved = self.session.save_failure().map(|_| ("Not saved!", trouble.bold()));
        let replies = self.messages.iter().map(|message| {
            (message.text.as_str(), if message.is_trouble { trouble } else { Style::new() })
        });
        let state = state.iter().map(|text| (text.as_str(), Style::new().bold()));
        let lines = |(text, style): (&str, Style)| {
            wrap(text, width).into_iter().map(move |line| Line::styled(line, style))
        };
        state.chain(unsaved).chain(replies).flat_map(lines).collect()
    }

    fn buttons(&self) -> [&'static [Button]; 2] {
        let game = self.session.game();
        let first: &[Button] = if game.outcome().is_some() {
            &[("^Z", "undo"), ("^N", "new"), ("^F", "flip")]
        } else if game.draw_offer().is_some() {
            &[("y↵", "accept"), ("n↵", "decline")]
        } else {
            &[("^Z", "undo"), ("^T", "hint"), ("^F", "flip")]
        };
        let second: &[Button] = if game.is_paused() {
            &[("^P", "resume"), ("^C", "quit"), ("?", "help")]
        } else if game.time_control().is_some() && game.outcome().is_none() {
            &[("^P", "pause"), ("^C", "quit"), ("?", "help")]
        } else {
            &[("^Y", "redo"), ("^C", "quit"), ("?", "help")]
        };
        [first, second]
    }

    fn draw_buttons(&mut self, buffer: &mut Buffer, area: Rect, buttons: &[Button]) {
        let step = (area.width + 2) / buttons.len() as u16;
        for (&(key, command), x) in buttons.iter().zip((area.x..).step_by(step.into())) {
            let label = Line::from(vec![
                Span::styled(format!("{key} "), Style::new().bold()),
                Span::styled(command, Style::new().dim()),
            ]);
            let place = Rect { x, width: label.width() as u16, ..area }.intersection(area);
            label.render(place, buffer);
            self.targets.push((place, Target::Command(command)));
        }
    }
}

/// In pawns, by the values that players count with.
fn material(game: &Match, color: Color) -> i32 {
    let pieces = game.position().board().iter().filter(|(_, piece)| piece.color == color);
    pieces.map(|(_, piece)| [1, 3, 3, 5, 9, 0][piece.role.index()]).sum()
}

/// The opening's name, without its variation if that does not fit.
fn opening(game: &Match, width: usize) -> Option<String> {
    let name = if game.chess960 { "Chess960" } else { Opening::of_game(game.game())?.name() };
    let family = name.split_once(':').filter(|_| name.width() > width);
    Some(shortened(family.map_or(name, |(family, _)| family), width))
}

/// A score sheet: one row for each move number, and the result.
fn move_rows(game: &Match) -> Vec<Line<'static>> {
    let mut rows: Vec<Line<'_>> = Vec::new();
    let turns = game.game().positions().iter().zip(game.game().moves());
    for (ply, (position, &mv)) in turns.enumerate() {
        if position.turn() == Color::White || ply == 0 {
            let number = format!("{:>3}. ", position.fullmove_number());
            let gap = if position.turn() == Color::White { "" } else { "...      " };
            rows.push(Line::from(vec![Span::styled(number, Style::new().dim()), Span::raw(gap)]));
        }
        let style = if ply + 1 == game.plies() { Style::new().bold() } else { Style::new() };
        if let Some(row) = rows.last_mut() {
            row.push_span(Span::styled(format!("{:<9}", position.san(mv).to_string()), style));
        }
    }
    if game.outcome().is_some() {
        rows.push(Line::styled(format!("     {}", tree::result(game)), Style::new().bold()));
    }
    rows
}
