//! Drawing the board: squares, highlights, pieces and coordinates.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Color as Ink, Style},
    text::Line,
    widgets::{Block, BorderType, Clear, Widget},
};
use tabiya::{
    Bitboard, ByColor, Color, File, Piece, Rank, Square,
    variant::{VariantMove, VariantPosition},
};

use super::{Board, Held, art::Picture};
use crate::cli::widgets::{Layout, look::Pieces, role_key};

// The board sets all of its own colours, from the 256 that terminals agree on, so it looks the same
// on light and dark backgrounds. Every square is a middle tone, on which white and black both show.
pub(super) const PIECE_INKS: ByColor<Ink> = ByColor::new(Ink::Indexed(231), Ink::Indexed(16));
const CURSOR_INK: Ink = Ink::Indexed(20);
const SPOT_INK: Ink = Ink::Indexed(29);
const LABEL_INK: Ink = Ink::Indexed(235);

/// What a square's colour says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Highlight {
    None,
    LastMove,
    Hint,
    Check,
    Destination,
    Selected,
}

impl Highlight {
    pub(super) fn ink(self, is_light: bool) -> Ink {
        let (light, dark) = match self {
            Highlight::None => (180, 137),
            Highlight::LastMove => (178, 136),
            Highlight::Hint => (110, 67),
            Highlight::Check => (167, 167),
            Highlight::Destination => (108, 72),
            Highlight::Selected => (71, 71),
        };
        Ink::Indexed(if is_light { light } else { dark })
    }

    /// What stands on either side of the piece where there is no colour.
    pub(super) fn marks(self) -> [char; 2] {
        match self {
            Highlight::None => [' ', ' '],
            Highlight::LastMove => ['(', ')'],
            Highlight::Hint => ['?', '?'],
            Highlight::Check => ['!', '!'],
            Highlight::Destination => ['*', '*'],
            Highlight::Selected => ['[', ']'],
        }
    }
}

/// One square's looks.
#[derive(Clone, Copy, Debug)]
struct Tile {
    piece: Option<Piece>,
    is_light: bool,
    highlight: Highlight,
    has_cursor: bool,
}

impl Board {
    /// Draws `position`, which `last_move` has led to.
    pub(crate) fn draw(
        &mut self,
        buffer: &mut Buffer,
        layout: &Layout,
        position: &VariantPosition,
        last_move: Option<VariantMove>,
    ) {
        self.layout = Some(*layout);
        self.slots.clear();
        let ends = |mv: Option<VariantMove>| {
            mv.iter().flat_map(|mv| [mv.from(), mv.to()]).flatten().collect()
        };
        let promotion = self.promotion.into_iter().flat_map(<[Square; 2]>::from);
        let selected = if let Some(Held::On(square)) = self.selected { Some(square) } else { None };
        let check = position.king(position.turn()).filter(|_| position.is_check());
        let highlights: [(Highlight, Bitboard); 5] = [
            (Highlight::Selected, promotion.chain(selected).collect()),
            (Highlight::Destination, self.destinations(position)),
            (Highlight::Hint, ends(self.hint)),
            (Highlight::Check, check.into_iter().collect()),
            (Highlight::LastMove, ends(last_move)),
        ];
        for square in Square::ALL {
            let found = highlights.iter().find(|(_, squares)| squares.contains(square));
            let tile = Tile {
                piece: position.board().piece_at(square),
                is_light: square.is_light(),
                highlight: found.map_or(Highlight::None, |&(highlight, _)| highlight),
                has_cursor: self.shows_cursor && self.cursor(position) == square,
            };
            self.draw_tile(buffer, layout.square(square), tile);
        }
        self.draw_coordinates(buffer, layout);
        if self.promotion.is_some() {
            self.draw_promotion_chooser(buffer, layout, position);
        }
    }

    fn draw_promotion_chooser(
        &self,
        buffer: &mut Buffer,
        layout: &Layout,
        position: &VariantPosition,
    ) {
        let (roles, color) = (position.rules.promotions(), position.turn());
        let first = choice_area(layout, 0, roles.len());
        let width = roles.len() as u16 * first.width + 4;
        let window = Rect::new(first.x - 2, first.y - 1, width, first.height + 2);
        Clear.render(window, buffer);
        let border = Block::bordered().border_type(BorderType::Rounded);
        border.title(Line::from(" Promote to ").centered()).render(window, buffer);
        for (index, &role) in roles.iter().enumerate() {
            let area = choice_area(layout, index, roles.len());
            let tile = Tile {
                piece: Some(Piece::new(color, role)),
                is_light: index % 2 == 0,
                highlight: if index == self.choice { Highlight::Selected } else { Highlight::None },
                has_cursor: false,
            };
            self.draw_tile(buffer, Rect { height: area.height - 1, ..area }, tile);
            let key = role_key(role, self.look.language);
            buffer[(area.x + (area.width - 1) / 2, area.bottom() - 1)].set_symbol(&key);
        }
    }

    fn draw_tile(&self, buffer: &mut Buffer, area: Rect, tile: Tile) {
        let (x, y) = (area.x + (area.width - 1) / 2, area.y + (area.height - 1) / 2);
        if self.look.has_color {
            buffer.set_style(area, Style::new().bg(tile.highlight.ink(tile.is_light)));
            if let Some(piece) = tile.piece {
                self.draw_piece(buffer, area, (x, y), piece);
            } else if tile.highlight == Highlight::Destination {
                let style = Style::new().fg(SPOT_INK);
                match Picture::spot(area.width, area.height) {
                    Some(spot) if self.look.pieces == Pieces::Pictures => {
                        spot.draw(buffer, area, style)
                    }
                    _ => buffer.set_string(x, y, "•", style),
                }
            }
        } else {
            for place in area.positions().filter(|_| !tile.is_light) {
                buffer[place].set_char('░');
            }
            if tile.piece.is_some() || tile.highlight != Highlight::None {
                let [left, right] = tile.highlight.marks();
                let letter = tile.piece.map_or(' ', Piece::char);
                let is_white = tile.piece.is_some_and(|piece| piece.color == Color::White);
                let style =
                    if is_white { Style::new().bold().reversed() } else { Style::new().bold() };
                buffer.set_string(x - 1, y, format!("{left}{letter}{right}"), style);
            }
        }
        if tile.has_cursor {
            self.draw_cursor(buffer, area);
        }
    }

    fn draw_piece(&self, buffer: &mut Buffer, area: Rect, middle: (u16, u16), piece: Piece) {
        let style = Style::new().fg(PIECE_INKS[piece.color]);
        let picture = Picture::new(piece.role, area.width, area.height);
        if let Some(picture) = picture.filter(|_| self.look.pieces == Pieces::Pictures) {
            picture.draw(buffer, area, style);
        } else {
            buffer[middle].set_char(self.look.symbol(piece)).set_style(style.bold());
        }
    }

    fn draw_cursor(&self, buffer: &mut Buffer, area: Rect) {
        let style = if self.look.has_color { Style::new().fg(CURSOR_INK) } else { Style::new() };
        let (left, right, top, bottom) = (area.x, area.right() - 1, area.y, area.bottom() - 1);
        let corners: &[_] = if area.height == 1 {
            &[(left, top, '>'), (right, top, '<')]
        } else {
            &[(left, top, '▛'), (right, top, '▜'), (left, bottom, '▙'), (right, bottom, '▟')]
        };
        for &(x, y, corner) in corners {
            buffer[(x, y)].set_char(corner).set_style(style.not_reversed());
        }
    }

    fn draw_coordinates(&self, buffer: &mut Buffer, layout: &Layout) {
        for rank in Rank::ALL {
            let area = layout.square(Square::new(File::A, rank));
            buffer[(layout.board.x - 2, area.y + (area.height - 1) / 2)].set_char(rank.char());
        }
        for file in File::ALL {
            let area = layout.square(Square::new(file, layout.bottom.back_rank()));
            if layout.has_file_row {
                buffer[(area.x + (area.width - 1) / 2, area.bottom())].set_char(file.char());
            } else {
                let ink = if self.look.has_color { LABEL_INK } else { Ink::Reset };
                buffer[(area.right() - 1, area.bottom() - 1)].set_char(file.char()).set_fg(ink);
            }
        }
    }
}

/// Where the promotion chooser has one of its `count` pieces, with the row for its key below.
pub(super) fn choice_area(layout: &Layout, index: usize, count: usize) -> Rect {
    let board = layout.board;
    let (width, height) = (board.width / 8, board.height / 8 + 1);
    let left = board.x + (8 - count as u16) * width / 2 + index as u16 * width;
    Rect::new(left, board.y + (board.height - height) / 2, width, height)
}
