//! A main line's moves, in the kind of position that holds them.

use std::borrow::Cow;

use crate::{
    CastlingStyle, Color, Position,
    pgn::{
        GamePosition,
        replay::memo::{MainLine, Played},
    },
    variant::VariantPosition,
};

pub(super) enum Moves<'a> {
    Standard(Cow<'a, Played<Position>>, CastlingStyle),
    /// Of a variant, or from a diagram.
    General(Played<VariantPosition>),
}

impl<'a> Moves<'a> {
    pub(super) fn standard(line: Cow<'a, MainLine>) -> Moves<'a> {
        let style = line.played.start.castling_style();
        match line {
            Cow::Borrowed(line) => Moves::Standard(Cow::Borrowed(&line.played), style),
            Cow::Owned(line) => Moves::Standard(Cow::Owned(line.played), style),
        }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Moves::Standard(played, _) => played.plies.len(),
            Moves::General(played) => played.plies.len(),
        }
    }

    /// Who made the ply with this index.
    pub(super) fn mover(&self, index: usize) -> Color {
        let first = match self {
            Moves::Standard(played, _) => played.start.turn(),
            Moves::General(played) => played.start.turn(),
        };
        if index.is_multiple_of(2) { first } else { !first }
    }

    pub(super) fn first_move_number(&self) -> u32 {
        match self {
            Moves::Standard(played, _) => played.start.fullmove_number(),
            Moves::General(played) => played.start.setup.fullmove_number,
        }
    }

    /// The FEN of the start, unless that is the usual one of the game's rules.
    pub(super) fn unusual_start(&self) -> Option<String> {
        match self {
            Moves::Standard(played, _) => {
                (played.start != Position::default()).then(|| played.start.to_string())
            }
            Moves::General(Played { start, .. }) => {
                (*start != start.rules.start()).then(|| start.to_string())
            }
        }
    }

    /// Whether the last position ends the game by itself.
    pub(super) fn is_over(&self) -> bool {
        match self {
            Moves::Standard(played, _) => played.end.outcome(1).is_some(),
            Moves::General(played) => played.end.outcome(1).is_some(),
        }
    }
}

impl<P: GamePosition> Played<P> {
    /// Visits each ply, with the positions before and after it.
    #[inline(always)]
    pub(super) fn for_each_ply(&self, mut visit: impl FnMut(&P, P::Ply, &P)) {
        let mut before = self.start;
        for &ply in &self.plies {
            let after = before.after_ply(ply);
            visit(&before, ply, &after);
            before = after;
        }
    }
}
