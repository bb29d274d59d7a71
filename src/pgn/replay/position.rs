//! What the walk and the tree need of either kind of position.

use std::{fmt, hash::Hash};

use super::{
    fast,
    sink::{Line, Sink},
    start::Start,
};
use crate::{
    Board, CastlingSide, Color, IllegalMove, Position, Role, San, Square,
    pgn::{Error, Ply, RawGame},
    text::ShortText,
};

/// A kind of position in which games are read: [`Position`] or, with the feature `variants`,
/// `VariantPosition`. No other type can be one.
#[allow(private_bounds)]
pub trait GamePosition:
    Copy + Eq + Hash + Default + fmt::Debug + fmt::Display + Replay<<Self as GamePosition>::Ply>
{
    /// A move or a pass.
    type Ply: Copy + Eq + Hash + fmt::Debug;

    /// The pieces.
    fn board(&self) -> &Board;

    /// The side to move.
    fn turn(&self) -> Color;

    /// The number of the next move.
    fn fullmove_number(&self) -> u32;
}

/// The rules, for plies of the type `M`.
pub(crate) trait Replay<M>: Sized {
    const PASS: M;

    fn start_of(game: &RawGame<'_>) -> Result<Self, Error>;
    fn to_start(self) -> Start;

    /// Plays what a fast path can of `input`, and returns the rest.
    fn play_tidy<'a>(_: &mut impl Sink<Self>, _: &mut Line<Self>, input: &'a [u8]) -> &'a [u8]
    where
        Self: GamePosition,
    {
        input
    }

    fn read_move(&self, san: San) -> Result<M, IllegalMove>;
    fn read_drop(&self, role: Role, to: Square) -> Result<M, IllegalMove>;
    fn can_castle(&self, side: CastlingSide) -> bool;
    /// A pass is legal unless in check.
    fn allows(&self, ply: M) -> bool;
    /// The position after a legal ply.
    fn after_ply(&self, ply: M) -> Self;
    /// The SAN of a move on the board.
    fn board_san(&self, ply: M) -> Option<San>;
    fn ply_text(&self, ply: M) -> ShortText;

    /// As `ply_text`, but it may leave a check in `doubt`, for the caller to see whether it mates.
    fn hasty_text(&self, ply: M, _doubt: &mut Option<(Position, Ply)>) -> ShortText {
        self.ply_text(ply)
    }
}

/// Twice the move number, and one more for Black's move.
pub(crate) fn ply_index(position: &impl GamePosition) -> u64 {
    2 * u64::from(position.fullmove_number()) + position.turn().index() as u64
}

impl GamePosition for Position {
    type Ply = Ply;

    #[inline(always)]
    fn board(&self) -> &Board {
        self.board()
    }

    #[inline(always)]
    fn turn(&self) -> Color {
        self.turn()
    }

    #[inline(always)]
    fn fullmove_number(&self) -> u32 {
        self.fullmove_number()
    }
}

impl Replay<Ply> for Position {
    const PASS: Ply = Ply::Null;

    fn start_of(game: &RawGame<'_>) -> Result<Position, Error> {
        game.start()
    }

    fn to_start(self) -> Start {
        Start::Standard(self)
    }

    #[inline(always)]
    fn play_tidy<'a>(sink: &mut impl Sink, line: &mut Line, input: &'a [u8]) -> &'a [u8] {
        fast::play(sink, line, input)
    }

    #[inline(always)]
    fn read_move(&self, san: San) -> Result<Ply, IllegalMove> {
        san.to_move(self).map(Ply::Move)
    }

    fn read_drop(&self, _: Role, _: Square) -> Result<Ply, IllegalMove> {
        Err(IllegalMove::NoDrops)
    }

    fn can_castle(&self, side: CastlingSide) -> bool {
        self.find_castling(side).is_ok()
    }

    fn allows(&self, ply: Ply) -> bool {
        ply.to_move().map_or(!self.is_check(), |mv| self.is_legal(mv))
    }

    #[inline(always)]
    fn after_ply(&self, ply: Ply) -> Position {
        ply.after(self)
    }

    fn board_san(&self, ply: Ply) -> Option<San> {
        ply.to_move().map(|mv| self.san(mv))
    }

    #[inline(always)]
    fn ply_text(&self, ply: Ply) -> ShortText {
        ply.word(self)
    }

    #[inline(always)]
    fn hasty_text(&self, ply: Ply, doubt: &mut Option<(Position, Ply)>) -> ShortText {
        let text = ply.word_before_reply(self);
        if text.ends_with('+') {
            *doubt = Some((*self, ply));
        }
        text
    }
}
