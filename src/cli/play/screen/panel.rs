//! Drawing the panel: players, clocks, moves, messages, the typed line and the key help.

use ratatui::{Frame, buffer::Buffer, layout::Rect, style::Style, text::Line, widgets::Widget};
use tabiya::{
    Color, Piece,
    openings::Opening,
    pgn::VariantTree,
    play::{PlayerStatus, VariantMatch},
    variant::Rules,
};
use unicode_width::UnicodeWidthStr;

use super::Screen;
use crate::cli::{
    play::wording,
    widgets::{
        Board, Button, Layout, Messages, PlayerLine, draw_buttons, draw_rule, for_engine, sentence,
    },
};

impl Screen<'_> {
    pub(super) fn draw_panel(&mut self, frame: &mut Frame<'_>, layout: &Layout) {
        let area = layout.panel;
        let rows = |top: u16, height: u16| Rect { y: top, height, ..area };
        let buffer = frame.buffer_mut();
        let buttons = self.button_rows();
        let help_rows = buttons.len() as u16;
        // Two players of two rows each and two rules above; the typed line and the help below.
        let shared = area.height - 7 - help_rows;
        let mut messages = self.message_lines(area.width);
        messages.truncate(usize::from(shared));
        let message_rows = (messages.len() as u16 + 1).max(shared / 3).min(shared);
        let list = rows(area.y + 2, shared - message_rows + 2);
        self.draw_player(buffer, rows(area.y, 2), !layout.bottom);
        self.draw_moves(buffer, list);
        self.draw_player(buffer, rows(list.bottom(), 2), layout.bottom);
        let typed = rows(area.bottom() - help_rows - 1, 1);
        for (line, y) in messages.iter().rev().zip((0..typed.y).rev()) {
            line.render(rows(y, 1), buffer);
        }
        self.buttons = draw_buttons(buffer, rows(typed.bottom(), help_rows), &buttons);
        self.prompt.draw(frame, typed, "> ");
    }

    fn draw_player(&mut self, buffer: &mut Buffer, area: Rect, color: Color) {
        let game = self.session.game();
        let player = game.player(color);
        let is_to_move = matches!(player.status, PlayerStatus::ToMove | PlayerStatus::InCheck);
        let clock_runs = is_to_move && !game.is_paused() && game.plies() > 0;
        PlayerLine { name: player.name, color, is_to_move, clock: player.clock, clock_runs }
            .draw(buffer, area, self.look);
        let (position, _) = self.session.shown();
        if Board::has_side_rows(&position) {
            let row = Rect::new(area.x + 2, area.y + 1, area.width - 2, 1);
            self.board.draw_side(buffer, row, &position, color);
        } else if self.session.looks_back_to.is_none() && position.rules != Rules::Atomic {
            let captures = self.captures(color, usize::from(area.width) - 2);
            buffer.set_string(area.x + 2, area.y + 1, captures, Style::new());
        }
    }

    /// The pieces that `color` has taken, and by how many pawns it leads.
    fn captures(&self, color: Color, width: usize) -> String {
        let game = self.session.game();
        let symbol = |role| self.look.symbol(Piece::new(!color, role));
        let lead = game.position().to_standard().map_or(0, |it| it.lead_in_pawns(color));
        let lead = if lead > 0 { format!("+{lead}") } else { String::new() };
        let roles = game.captures(color);
        // Many fonts draw chess symbols wider than their column.
        let each: String = roles.iter().map(|&role| format!("{} ", symbol(role))).collect();
        if each.width() + lead.len() <= width {
            return each + &lead;
        }
        let kinds = roles.chunk_by(PartialEq::eq);
        kinds.map(|kind| format!("{} {} ", symbol(kind[0]), kind.len())).collect::<String>() + &lead
    }

    /// The move list, between two rules. The upper one names the opening or the variant.
    fn draw_moves(&mut self, buffer: &mut Buffer, area: Rect) {
        let game = self.session.game();
        let tree = VariantTree::from(game);
        let plies = self.session.looks_back_to.unwrap_or(game.plies());
        let current = tree.mainline().take(plies).last().unwrap_or(VariantTree::ROOT);
        let list = Rect { y: area.y + 1, height: area.height - 2, ..area };
        let below = self.moves.draw(buffer, list, &tree, current, self.look);
        draw_rule(buffer, area, &title(game, usize::from(area.width) - 4));
        let more = if below > 0 { format!("{below} more") } else { String::new() };
        draw_rule(buffer, Rect { y: list.bottom(), ..area }, &more);
    }

    /// The state of the game, then the replies to the last action.
    fn message_lines(&self, width: u16) -> Vec<Line<'static>> {
        let game = self.session.game();
        let mut state = Messages::default();
        let news = match self.session.looks_back_to {
            Some(plies) => vec![wording::looking_back(game, plies, self.look.language)],
            None => wording::announcements(game),
        };
        let question = self.session.resignation_question().or_else(|| wording::draw_question(game));
        for text in news.into_iter().chain(question) {
            state.announce(&text);
        }
        if game.is_paused() {
            state.announce("Paused. Move, or press ^P.");
        } else if self.session.is_thinking() {
            state.announce("Thinking…");
        } else if state.is_empty() {
            state.announce(&sentence(format_args!("{} to move", game.turn())));
            if game.plies() == 0 && game.time_controls().is_some() {
                state.say("That starts the clocks.");
            }
        }
        if self.session.is_unsaved {
            state.warn("Not saved!");
        }
        [&state, &self.messages].into_iter().flat_map(|it| it.lines(width, self.look)).collect()
    }

    fn button_rows(&self) -> Vec<Vec<Button<&'static str>>> {
        let game = self.session.game();
        let undo = ("^Z", "undo");
        let (quit, help) = (("^C", "quit"), ("?", "help"));
        let has_engine = game.position().rules == Rules::Standard;
        let mut rows = if game.outcome().is_some() {
            vec![
                vec![("^G", "rematch"), ("^R", "review")],
                vec![("^O", "view"), ("^N", "new"), undo],
                vec![("<", "back"), quit, help],
            ]
        } else {
            let first = match game.draw_offer() {
                _ if self.session.resignation_question().is_some() => {
                    vec![("y↵", "yes"), ("n↵", "no")]
                }
                _ if self.session.looks_back_to.is_some() => {
                    vec![(">", "forward"), ("End", "board")]
                }
                Some(_) => vec![("y↵", "accept"), ("n↵", "decline")],
                None => vec![undo, ("^T", "hint"), ("^F", "flip")],
            };
            let clock = match game.time_controls() {
                _ if game.is_paused() => ("^P", "resume"),
                Some(_) => ("^P", "pause"),
                None => ("<", "back"),
            };
            vec![first, vec![clock, quit, help]]
        };
        rows[0].retain(|(_, command)| has_engine || !["hint", "review"].contains(command));
        let button = |(key, command)| (key, command, command);
        rows.into_iter().map(|row| row.into_iter().map(button).collect()).collect()
    }
}

/// The variant's name or else the opening's, without its variation if that does not fit.
fn title(game: &VariantMatch, width: usize) -> String {
    wording::variant(game).unwrap_or_else(|| {
        match for_engine(game.game()).ok().and_then(|game| Opening::of_game(&game)) {
            Some(opening) if opening.name().width() > width => opening.family(),
            opening => opening.map_or("", Opening::name),
        }
        .to_owned()
    })
}
