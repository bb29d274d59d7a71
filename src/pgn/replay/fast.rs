//! Plays runs of tidy moves. This is all of a walk that is compiled again for each caller.

use super::sink::{Line, Sink};
use crate::{
    Move, Role,
    cpu::Cpu,
    pgn::{
        Flow, Ply,
        input::frame::span,
        syntax::plain::{self, Route, Shape, Upcoming},
    },
};

/// Goes on for as long as the fast path can, and returns the rest of `input`.
#[inline(always)]
pub(super) fn play<'a, S: Sink>(sink: &mut S, line: &mut Line, input: &'a [u8]) -> &'a [u8] {
    Cpu::detect().run(
        #[inline(always)]
        || Player { sink, line }.plain_tokens(input),
    )
}

struct Player<'a, S> {
    sink: &'a mut S,
    line: &'a mut Line,
}

impl<S: Sink> Player<'_, S> {
    #[inline(always)]
    fn plain_tokens<'a>(&mut self, input: &'a [u8]) -> &'a [u8] {
        let mut upcoming = Upcoming::at(input, self.line.position.turn());
        // Reading a move ahead has each shape ready by the time that the processor branches on it.
        while !matches!(upcoming.shape, Shape::Other)
            && self.sink.flow() == Flow::Continue
            && let Some((comment, next)) = upcoming.next(!self.line.position.turn())
        {
            let text = upcoming.text;
            let played = match upcoming.shape {
                Shape::Pawn => self.plain_move(text, Role::Pawn, false),
                Shape::PawnTakes => self.plain_move(text, Role::Pawn, true),
                Shape::Knight => self.plain_move(text, Role::Knight, false),
                Shape::KnightTakes => self.plain_move(text, Role::Knight, true),
                Shape::Bishop => self.plain_move(text, Role::Bishop, false),
                Shape::BishopTakes => self.plain_move(text, Role::Bishop, true),
                Shape::Rook => self.plain_move(text, Role::Rook, false),
                Shape::RookTakes => self.plain_move(text, Role::Rook, true),
                Shape::Queen => self.plain_move(text, Role::Queen, false),
                Shape::QueenTakes => self.plain_move(text, Role::Queen, true),
                Shape::King => self.plain_move(text, Role::King, false),
                Shape::KingTakes => self.plain_move(text, Role::King, true),
                Shape::Castling => self.plain_castling(text),
                Shape::Other => None,
            };
            if played.is_none() {
                break;
            }
            if let Some(comment) = comment {
                // The brace may be escaped, which is for the general tokenizer to say.
                if comment.ends_with(b"\\") {
                    return &input[span(input, comment).start - 1..];
                }
                self.sink.comment(comment);
            }
            upcoming = next;
        }
        upcoming.text
    }

    /// Each shape gets a copy of this, from which the branches of playing a move fold away.
    #[inline(always)]
    fn plain_move(&mut self, input: &[u8], role: Role, captures: bool) -> Option<()> {
        let (_, Route { origins, to }) = plain::route(input, role, captures).ok()?;
        self.advance(self.line.position.resolve_ordinary(role, origins, to, captures)?);
        Some(())
    }

    #[inline(always)]
    fn plain_castling(&mut self, input: &[u8]) -> Option<()> {
        let (_, side) = plain::castling(input).ok()?;
        self.advance(self.line.position.find_castling(side).ok()?);
        Some(())
    }

    #[inline(always)]
    fn advance(&mut self, mv: Move) {
        self.line.announce(self.sink, Ply::Move(mv));
        self.line.position.play_unchecked(mv);
    }
}
