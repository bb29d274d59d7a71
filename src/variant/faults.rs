//! What makes a placement invalid.

use std::{error::Error, fmt};

use super::{
    Rules, VariantPosition,
    exceptions::{atomic, crazyhouse, horde, racing_kings},
};
use crate::{Bitboard, Color, Role, Setup, SetupError, Square, rules::is_between_two};

/// One reason why no game under its rules can reach a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlacementFault {
    /// What would also keep it from being a [`Position`](crate::Position).
    Setup(SetupError),
    /// The board has no piece.
    Empty,
    /// This side has more than eight pawns.
    TooManyPawns(Color),
    /// No pawn can just have passed this en passant square.
    EnPassantPawn(Square),
    /// More than two pieces give check.
    TooManyCheckers,
    /// No last move can have given this check.
    ImpossibleCheck,
    /// The horde has a king.
    HordeKing,
    /// The horde has more than 36 men.
    HordeSize,
    /// A king is in check in Racing Kings.
    RaceCheck,
    /// Black is to move, though both kings have finished the race.
    RaceOver,
    /// A side has a pawn, or more of a piece than it starts the race with.
    RaceMaterial,
}

impl VariantPosition {
    /// All that is invalid here, the gravest first. Without a fault, the position may still be one
    /// that no game reaches.
    #[must_use]
    pub fn faults(&self) -> Vec<PlacementFault> {
        let mut faults = Vec::new();
        if self.board().occupied().is_empty() {
            faults.push(PlacementFault::Empty);
        }
        for color in Color::ALL {
            if self.rules == Rules::Horde && color == Color::White {
                faults.extend(horde::faults(self.board()));
            } else {
                faults.extend(self.king_fault(color).map(PlacementFault::Setup));
                faults.extend(self.army_faults(color));
            }
        }
        if self.checkers_of(!self.turn()).any() && !atomic::has_lost(self, self.turn()) {
            faults.push(PlacementFault::Setup(SetupError::OpponentInCheck(!self.turn())));
        }
        faults.extend(self.check_faults());
        if self.rules == Rules::RacingKings {
            faults.extend(racing_kings::faults(self));
        }
        let stale = (self.setup.castling_rooks & !self.castling_rooks()).into_iter();
        faults.extend(stale.map(SetupError::CastlingRook).map(PlacementFault::Setup));
        faults.extend(match (self.setup.en_passant, self.setup.plausible_en_passant()) {
            (_, Err(cause)) => Some(PlacementFault::Setup(cause)),
            (Some(square), Ok(None)) => Some(PlacementFault::EnPassantPawn(square)),
            _ => None,
        });
        faults
    }

    fn king_fault(&self, color: Color) -> Option<SetupError> {
        match self.board().pieces(color, Role::King).count() {
            _ if self.rules.is_antichess() => None,
            0 if color == self.turn() && atomic::has_lost(self, color) => None,
            0 => Some(SetupError::NoKing(color)),
            1 => None,
            _ => Some(SetupError::SeveralKings(color)),
        }
    }

    fn army_faults(&self, color: Color) -> impl Iterator<Item = PlacementFault> + use<> {
        let (men, pawns) = (self.board().by_color(color), self.board().pieces(color, Role::Pawn));
        let too_many_men = men.count() > 16 && !crazyhouse::explains_men(self);
        let too_many_pawns = pawns.count() > 8 && !crazyhouse::explains_pawns(self);
        let stranded = (pawns & Bitboard::BACK_RANKS).first().map(SetupError::PawnOnBackRank);
        let faults = [
            too_many_men.then_some(PlacementFault::Setup(SetupError::TooManyMen(color))),
            too_many_pawns.then_some(PlacementFault::TooManyPawns(color)),
            stranded.map(PlacementFault::Setup),
        ];
        faults.into_iter().flatten()
    }

    fn check_faults(&self) -> impl Iterator<Item = PlacementFault> + use<> {
        let checkers = self.checkers();
        // An explosion opens many lines at once, and so does a king that ends its shelter.
        let together = if self.rules == Rules::Atomic { Bitboard::EMPTY } else { checkers };
        let passed = self.setup.plausible_en_passant().ok().flatten().filter(|_| checkers.any());
        let is_impossible = self.king(self.turn()).is_some_and(|it| is_between_two(it, together))
            || passed
                .is_some_and(|it| checkers.has_several() || self.before_double_step(it).is_check());
        let too_many = (together.count() > 2).then_some(PlacementFault::TooManyCheckers);
        too_many.into_iter().chain(is_impossible.then_some(PlacementFault::ImpossibleCheck))
    }

    fn before_double_step(&self, passed: Square) -> VariantPosition {
        let (mut board, ahead) = (*self.board(), self.turn().forward());
        let (from, to) = (passed.wrapping_step(ahead), passed.wrapping_step(ahead.opposite()));
        board.set(from, board.piece_at(to));
        board.set(to, None);
        VariantPosition { setup: Setup { board, ..self.setup }, ..*self }
    }
}

impl fmt::Display for PlacementFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setup(cause) => cause.fmt(f),
            Self::Empty => f.write_str("the board is empty"),
            Self::TooManyPawns(color) => write!(f, "{color} has more than eight pawns"),
            Self::EnPassantPawn(square) => {
                write!(f, "no pawn has just passed the en passant square {square}")
            }
            Self::TooManyCheckers => f.write_str("more than two pieces give check"),
            Self::ImpossibleCheck => f.write_str("no last move can have given this check"),
            Self::HordeKing => f.write_str("the horde has a king"),
            Self::HordeSize => f.write_str("the horde has more than 36 men"),
            Self::RaceCheck => f.write_str("a king is in check, which Racing Kings never allows"),
            Self::RaceOver => {
                f.write_str("black is to move, but both kings have finished the race")
            }
            Self::RaceMaterial => {
                f.write_str("a side has a pawn, or more of a piece than it starts the race with")
            }
        }
    }
}

impl Error for PlacementFault {}
