//! A board on which moves are made with the mouse, with the arrow keys, or by typing.

mod art;
mod draw;
mod pocket;

use crossterm::event::KeyCode;
use ratatui::layout::{Position as Point, Rect};
use tabiya::{
    Bitboard, ByColor, Color, IllegalMove, Piece, Role, Square,
    variant::{VariantMove, VariantPosition},
};

pub(crate) use self::pocket::checks_given;
use super::{Found, Input, Layout, Look, Typing, role_named, sentence};

/// A piece that has been picked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Held {
    On(Square),
    Pocketed(Role),
}

/// The state of a move in the making. The position is its owner's, who passes it to each call.
#[derive(Debug, Default)]
pub(crate) struct Board {
    /// A move whose two squares are marked.
    pub(crate) hint: Option<VariantMove>,
    /// The side that is played here, if it is only one.
    pub(crate) player: Option<Color>,
    look: Look,
    /// Where the arrow keys point. Each side has its own, so nobody has to cross the board first.
    cursors: ByColor<Option<Square>>,
    /// The cursor is hidden while the mouse or typing is used.
    pub(crate) shows_cursor: bool,
    pub(crate) selected: Option<Held>,
    /// The pawn move that waits for its piece.
    promotion: Option<(Square, Square)>,
    /// The promotion chooser's current piece, as an index of `Rules::promotions`.
    choice: usize,
    /// That of the last frame.
    layout: Option<Layout>,
    /// Where the last frame had each kind of piece of the pockets.
    slots: Vec<(Rect, Piece)>,
}

/// What a [`Board`] made of some input: perhaps a legal move for its owner to play, or else the
/// sentence that refuses one.
pub(crate) type Response = Result<Option<VariantMove>, String>;

impl Held {
    fn move_to(self, to: Square, position: &VariantPosition) -> Found {
        match self {
            Held::On(from) => position.find_move(from, to, None),
            Held::Pocketed(role) => position.find_drop(role, to),
        }
    }
}

impl Board {
    pub(crate) fn new(look: Look) -> Board {
        Board { look, ..Board::default() }
    }

    /// Forgets the selection, the promotion and the hint, as is due when the position changes.
    pub(crate) fn reset(&mut self) {
        (self.selected, self.promotion, self.hint) = (None, None, None);
    }

    /// Whether the last frame had the board at `point`.
    pub(crate) fn covers(&self, point: Point) -> bool {
        self.layout.is_some_and(|layout| layout.board.contains(point))
    }

    /// Whether the promotion chooser is open. It then takes all plain keys and clicks.
    pub(crate) fn is_promoting(&self) -> bool {
        self.promotion.is_some()
    }

    pub(crate) fn ask_promotion(&mut self, from: Square, to: Square) {
        (self.selected, self.promotion, self.choice) = (None, Some((from, to)), 0);
    }

    /// Reads a typed move, which is none of `commands`. A promotion without its piece opens the chooser.
    pub(crate) fn enter(
        &mut self,
        text: &str,
        position: &VariantPosition,
        commands: &[&str],
    ) -> Response {
        let typing = Typing { position, language: self.look.language, commands };
        self.conclude(typing.read(text)?)
    }

    /// Takes the mouse, the arrows, Tab, Enter and Space, and Esc while a piece is selected.
    pub(crate) fn handle(&mut self, input: Input, position: &VariantPosition) -> Response {
        if self.is_promoting() {
            return self.handle_in_chooser(input, position);
        }
        let square_at = |point| self.layout?.square_at(point);
        match input {
            Input::Key(KeyCode::Left) => self.move_cursor(position, -1, 0),
            Input::Key(KeyCode::Right) => self.move_cursor(position, 1, 0),
            Input::Key(KeyCode::Up) => self.move_cursor(position, 0, 1),
            Input::Key(KeyCode::Down) => self.move_cursor(position, 0, -1),
            Input::Key(KeyCode::Tab) => {
                self.selected = self.next_pocketed(position).map(Held::Pocketed);
                self.shows_cursor |= self.selected.is_some();
            }
            Input::Key(KeyCode::Enter | KeyCode::Char(' ')) if self.shows_cursor => {
                return self.touch(self.cursor(position), position);
            }
            Input::Key(KeyCode::Enter | KeyCode::Char(' ')) => self.shows_cursor = true,
            Input::Key(KeyCode::Esc) | Input::OtherClick if self.selected.is_some() => {
                self.selected = None;
            }
            Input::Click(point) => {
                if let Some(piece) = input.clicked(&self.slots) {
                    return self.touch_pocket(piece, position);
                }
                if let Some(square) = square_at(point) {
                    self.set_cursor(position, square, false);
                    return self.touch(square, position);
                }
                self.selected = None;
            }
            Input::Drag(point)
                if let Some((square, held)) = square_at(point).zip(self.selected) =>
            {
                self.set_cursor(position, square, held != Held::On(square));
            }
            Input::Release(point) => {
                let ends = self.selected.zip(square_at(point));
                self.shows_cursor = false;
                if let Some((held, to)) = ends.filter(|&(held, to)| held != Held::On(to)) {
                    return self.conclude(held.move_to(to, position));
                }
            }
            _ => {}
        }
        Ok(None)
    }

    fn handle_in_chooser(&mut self, input: Input, position: &VariantPosition) -> Response {
        let roles = position.rules.promotions();
        let count = roles.len();
        let named = |letter: char| role_named(&letter.to_string(), self.look.language);
        let chosen = match input {
            Input::Key(KeyCode::Enter | KeyCode::Char(' ')) => Some(roles[self.choice]),
            Input::Key(KeyCode::Esc | KeyCode::Backspace) | Input::OtherClick => None,
            Input::Click(point) => self.layout.and_then(|layout| {
                let is_hit =
                    |&index: &usize| draw::choice_area(&layout, index, count).contains(point);
                (0..count).find(is_hit).map(|index| roles[index])
            }),
            Input::Key(KeyCode::Char(it)) if named(it).is_some_and(|it| roles.contains(&it)) => {
                named(it)
            }
            _ => {
                self.choice = match input {
                    Input::Key(KeyCode::Left | KeyCode::Up) => self.choice + count - 1,
                    Input::Key(KeyCode::Right | KeyCode::Down | KeyCode::Tab) => self.choice + 1,
                    _ => self.choice,
                } % count;
                return Ok(None);
            }
        };
        let Some(((from, to), role)) = self.promotion.take().zip(chosen) else { return Ok(None) };
        self.conclude(position.find_move(from, to, Some(role)))
    }

    /// Picks up the piece on `square`, or puts the selected one there.
    fn touch(&mut self, square: Square, position: &VariantPosition) -> Response {
        let piece = position.board().piece_at(square);
        let is_own = piece.is_some_and(|piece| piece.color == position.turn());
        match self.selected {
            Some(held) if held == Held::On(square) => self.selected = None,
            // A king castles by going to its own rook.
            Some(held) if !is_own || self.destinations(position).contains(square) => {
                return self.conclude(held.move_to(square, position));
            }
            _ => {
                self.selected = is_own.then_some(Held::On(square));
                if piece.is_some() && self.destinations(position).is_empty() {
                    return Err(Board::why_immobile(position, square));
                }
            }
        }
        Ok(None)
    }

    /// Takes a piece from the pocket, or puts it back.
    fn touch_pocket(&mut self, piece: Piece, position: &VariantPosition) -> Response {
        let (held, earlier) = (Held::Pocketed(piece.role), self.selected.take());
        if piece.color != position.turn() {
            return Err(format!("That pocket is {}'s.", piece.color));
        }
        self.selected = (position.pockets[piece] > 0 && earlier != Some(held)).then_some(held);
        self.shows_cursor = false;
        Ok(None)
    }

    fn conclude(&mut self, found: Found) -> Response {
        self.selected = None;
        if let Err(IllegalMove::PromotionNeeded { from, to }) = found {
            self.ask_promotion(from, to);
            return Ok(None);
        }
        found.map(Some).map_err(Board::refusal)
    }

    /// The sentence that refuses a move.
    pub(crate) fn refusal(cause: IllegalMove) -> String {
        match cause {
            IllegalMove::Ambiguous { .. } | IllegalMove::PromotionNeeded { .. } => sentence(cause),
            _ => format!("Illegal move: {cause}."),
        }
    }

    /// The sentence for a square from which no legal move starts.
    pub(crate) fn why_immobile(position: &VariantPosition, square: Square) -> String {
        match position.board().piece_at(square) {
            None => sentence(IllegalMove::NoPiece { square }),
            Some(Piece { color, role }) if color != position.turn() => {
                sentence(IllegalMove::OpponentsPiece { role, square })
            }
            Some(Piece { role, .. }) => format!("The {role} on {square} has no legal move."),
        }
    }

    /// The squares to which the selected piece can be moved.
    fn destinations(&self, position: &VariantPosition) -> Bitboard {
        let Some(held) = self.selected else { return Bitboard::EMPTY };
        let is_legal = |&to: &Square| {
            matches!(held.move_to(to, position), Ok(_) | Err(IllegalMove::PromotionNeeded { .. }))
        };
        Square::ALL.into_iter().filter(is_legal).collect()
    }

    fn cursor(&self, position: &VariantPosition) -> Square {
        let side = self.player.unwrap_or(position.turn());
        self.cursors[side].unwrap_or(ByColor::new(Square::E2, Square::E7)[side])
    }

    fn set_cursor(&mut self, position: &VariantPosition, square: Square, is_shown: bool) {
        self.cursors[self.player.unwrap_or(position.turn())] = Some(square);
        self.shows_cursor = is_shown;
    }

    /// Moves the cursor right and up as the player sees the board.
    fn move_cursor(&mut self, position: &VariantPosition, right: i8, up: i8) {
        let is_flipped = self.layout.is_some_and(|layout| layout.bottom == Color::Black);
        let sign = if is_flipped { -1 } else { 1 };
        let cursor = self.cursor(position);
        self.set_cursor(position, cursor.offset(sign * right, sign * up).unwrap_or(cursor), true);
    }
}
