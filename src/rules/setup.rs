//! A position as someone describes it, and the checks that make it a [`Position`].

use std::{error::Error, fmt};

use super::{CastlingSide, Position};
use crate::board::{Bitboard, Board, Color, Rank, Role, Square};

/// The parts of a position, not yet checked. `Position::try_from` checks them.
///
/// ```
/// use tabiya::{Color, Piece, Position, Role, Setup, Square};
///
/// let mut setup = Setup::empty();
/// setup.board.set(Square::E1, Some(Piece::new(Color::White, Role::King)));
/// assert_eq!(Position::try_from(setup).unwrap_err().to_string(), "black has no king");
/// setup.board.set(Square::E8, Some(Piece::new(Color::Black, Role::King)));
/// assert!(Position::try_from(setup).is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    /// The pieces.
    pub board: Board,
    /// The side to move.
    pub turn: Color,
    /// The rooks that may castle: on their king's back rank, and at most one on each side of it.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just passed. It is dropped if no capture there is legal.
    pub en_passant: Option<Square>,
    /// The plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move in progress; 0 is read as 1.
    pub fullmove_number: u32,
}

impl Setup {
    /// An empty board with White to play move 1.
    #[must_use]
    pub fn empty() -> Setup {
        Setup {
            board: Board::default(),
            turn: Color::White,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }

    fn check_side(&self, color: Color) -> Result<(), SetupError> {
        let kings = self.board.pieces(color, Role::King);
        let king = kings.first().ok_or(SetupError::NoKing(color))?;
        if kings.has_several() {
            return Err(SetupError::SeveralKings(color));
        }
        if self.board.by_color(color).count() > 16 {
            return Err(SetupError::TooManyMen(color));
        }
        if color != self.turn && self.board.attackers(king, !color, self.board.occupied()).any() {
            return Err(SetupError::OpponentInCheck(color));
        }
        Ok(())
    }

    fn check_castling(&self) -> Result<(), SetupError> {
        let mut unexplained = self.castling_rooks;
        for color in Color::ALL {
            let rooks = self.castling_rooks & self.board.pieces(color, Role::Rook);
            for king in self.board.pieces(color, Role::King) & color.back_rank() {
                for rook in
                    CastlingSide::ALL.into_iter().filter_map(|side| side.outermost(king, rooks))
                {
                    unexplained ^= rook;
                }
            }
        }
        unexplained.first().map_or(Ok(()), |square| Err(SetupError::CastlingRook(square)))
    }

    /// The en passant square, unless no pawn can just have passed it.
    pub(crate) fn plausible_en_passant(&self) -> Result<Option<Square>, SetupError> {
        let Some(square) = self.en_passant else { return Ok(None) };
        match square.rank().relative_to(self.turn) {
            Rank::Sixth => {}
            Rank::Third => return Err(SetupError::EnPassantTurn(square)),
            _ => return Err(SetupError::EnPassantRank(square)),
        }
        let passed = Bitboard::from(square);
        let pawn = passed.shift((!self.turn).forward()) & self.board.pieces(!self.turn, Role::Pawn);
        let in_the_way = (passed | passed.shift(self.turn.forward())) & self.board.occupied();
        Ok((pawn.any() && in_the_way.is_empty()).then_some(square))
    }
}

impl From<Position> for Setup {
    fn from(position: Position) -> Setup {
        Setup {
            board: *position.board(),
            turn: position.turn(),
            castling_rooks: position.castling_rooks(),
            en_passant: position.en_passant(),
            halfmove_clock: position.halfmove_clock(),
            fullmove_number: position.fullmove_number(),
        }
    }
}

impl TryFrom<Setup> for Position {
    type Error = SetupError;

    fn try_from(setup: Setup) -> Result<Position, SetupError> {
        setup.check_side(setup.turn)?;
        setup.check_side(!setup.turn)?;
        if let Some(square) = (setup.board.by_role(Role::Pawn) & Bitboard::BACK_RANKS).first() {
            return Err(SetupError::PawnOnBackRank(square));
        }
        setup.check_castling()?;
        Ok(Position::from_valid(&Setup { en_passant: setup.plausible_en_passant()?, ..setup }))
    }
}

/// Why play cannot go on from a [`Setup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// This side has no king.
    NoKing(Color),
    /// This side has more than one king.
    SeveralKings(Color),
    /// This side has more than sixteen men.
    TooManyMen(Color),
    /// This side is in check, but not to move.
    OpponentInCheck(Color),
    /// A pawn stands on the first or the eighth rank.
    PawnOnBackRank(Square),
    /// No rook on this square can have a right to castle.
    CastlingRook(Square),
    /// The en passant square is on neither the third nor the sixth rank.
    EnPassantRank(Square),
    /// The en passant square is behind a pawn of the side to move.
    EnPassantTurn(Square),
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoKing(color) => write!(f, "{color} has no king"),
            Self::SeveralKings(color) => write!(f, "{color} has more than one king"),
            Self::TooManyMen(color) => write!(f, "{color} has more than sixteen men"),
            Self::OpponentInCheck(color) => write!(f, "{color} is in check but is not to move"),
            Self::PawnOnBackRank(square) => write!(f, "a pawn stands on a back rank, on {square}"),
            Self::CastlingRook(square) => write!(f, "no rook on {square} can castle"),
            Self::EnPassantRank(square) => {
                write!(f, "the en passant square {square} is not on rank 3 or 6")
            }
            Self::EnPassantTurn(square) => {
                write!(f, "the en passant square {square} contradicts the side to move")
            }
        }
    }
}

impl Error for SetupError {}
