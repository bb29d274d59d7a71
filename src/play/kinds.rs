//! What a match needs of the two kinds of position, and of their games.

use std::fmt::Debug;

#[cfg(feature = "variants")]
use crate::{
    CastlingStyle,
    variant::{Rules, VariantGame, VariantMove, VariantPosition},
};
use crate::{
    Color, DrawReason, Game, IllegalMove, Move, Outcome, Position, Role,
    pgn::{GamePosition, Tree},
};

/// What a [`Match`](super::Match) is played on: a [`Position`] or, with the feature `variants`, a
/// `VariantPosition`.
pub trait MatchPosition: GamePosition + From<Position> + Judged {
    /// Its moves.
    type Move: Copy;
    /// Its games.
    type Game: History<Self>;
}

pub trait Judged {
    fn is_check(&self) -> bool;
    /// Whether the opponent's fallen flag makes `color` win.
    fn can_win(&self, color: Color) -> bool;
    fn is_chess960(&self) -> bool;
    fn is_variant(&self) -> bool;
}

pub trait History<P: MatchPosition>: Clone + Debug + Eq {
    fn new(start: P) -> Self;
    /// The main line, unless it has a null move.
    fn of(tree: &Tree<P>) -> Option<Self>;
    fn tree(&self) -> Tree<P>;
    fn positions(&self) -> &[P];
    /// What the move with index `ply` took.
    fn captured(&self, ply: usize) -> Option<Role>;
    fn play(&mut self, mv: P::Move) -> Result<(), IllegalMove>;
    fn undo(&mut self) -> Option<P::Move>;
    fn redo(&mut self) -> Option<P::Move>;
    fn outcome(&self) -> Option<Outcome>;
    fn claimable_draw(&self) -> Option<DrawReason>;
}

/// Both kinds of game have these calls under the same names.
macro_rules! play_on {
    ($position:ty, $move:ty, $game:ty) => {
        impl MatchPosition for $position {
            type Move = $move;
            type Game = $game;
        }

        impl History<$position> for $game {
            fn new(start: $position) -> Self {
                Self::new(start)
            }
            fn of(tree: &Tree<$position>) -> Option<Self> {
                Some(tree.game_to(tree.end())).filter(|game| !game.has_null_move())
            }
            fn tree(&self) -> Tree<$position> {
                self.into()
            }
            fn positions(&self) -> &[$position] {
                self.positions()
            }
            fn captured(&self, ply: usize) -> Option<Role> {
                self.positions()[ply].captured(self.moves()[ply])
            }
            fn play(&mut self, mv: $move) -> Result<(), IllegalMove> {
                self.play(mv)
            }
            fn undo(&mut self) -> Option<$move> {
                self.undo()
            }
            fn redo(&mut self) -> Option<$move> {
                self.redo()
            }
            fn outcome(&self) -> Option<Outcome> {
                self.outcome()
            }
            fn claimable_draw(&self) -> Option<DrawReason> {
                self.claimable_draw()
            }
        }
    };
}

play_on!(Position, Move, Game);
#[cfg(feature = "variants")]
play_on!(VariantPosition, VariantMove, VariantGame);

impl Judged for Position {
    fn is_check(&self) -> bool {
        self.is_check()
    }
    fn can_win(&self, color: Color) -> bool {
        self.has_mating_material(color)
    }
    fn is_chess960(&self) -> bool {
        self.needs_chess960()
    }
    fn is_variant(&self) -> bool {
        false
    }
}

#[cfg(feature = "variants")]
impl Judged for VariantPosition {
    fn is_check(&self) -> bool {
        self.is_check()
    }
    fn can_win(&self, color: Color) -> bool {
        self.has_winning_material(color)
    }
    fn is_chess960(&self) -> bool {
        !self.is_variant() && self.castling_style == CastlingStyle::Chess960
    }
    fn is_variant(&self) -> bool {
        self.rules != Rules::Standard
    }
}
