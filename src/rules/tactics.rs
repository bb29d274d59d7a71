//! Checks, attackers and pins.

use super::{Move, Position};
use crate::board::{Bitboard, Color, Role, Square, attacks};

impl Position {
    /// The pieces that give check.
    #[inline(always)]
    #[must_use]
    pub fn checkers(&self) -> Bitboard {
        self.attackers(self.king(self.turn()), !self.turn())
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    #[must_use]
    pub fn is_check(&self) -> bool {
        self.checkers().any()
    }

    /// The men of `color` that attack or defend `square`, pinned or not.
    ///
    /// To look through some men, use [`Board::attackers`](crate::Board::attackers).
    ///
    /// ```
    /// # use tabiya::{Color, Position, Square};
    /// let attackers = Position::default().attackers(Square::F3, Color::White);
    /// assert!(attackers.into_iter().eq([Square::G1, Square::E2, Square::G2]));
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn attackers(&self, square: Square, color: Color) -> Bitboard {
        self.board().attackers(square, color, self.board().occupied())
    }

    /// Whether the legal move `mv` gives check, found without playing it.
    ///
    /// ```
    /// # use tabiya::Position;
    /// let position: Position = "5k2/8/8/8/8/8/8/4K2R w K -".parse()?;
    /// assert!(position.gives_check(position.parse_move("O-O")?));
    /// assert!(!position.gives_check(position.parse_move("Rh2")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn gives_check(&self, mv: Move) -> bool {
        let (us, board) = (self.turn(), self.board());
        let king = self.king(!us);
        let (mut role, mut to) = (mv.role(), mv.to());
        let (mut left, mut landed) = (Bitboard::from(mv.from()), Bitboard::from(to));
        if mv.is_special() {
            if let Some(side) = mv.castling_side() {
                left |= self.castling_rooks() & us.back_rank() & side.beyond(mv.from());
                (role, to) = (Role::Rook, side.rook_target(us));
                landed |= to;
            } else if mv.is_en_passant() {
                left |= mv.en_passant_victim();
            } else if let Some(promotion) = mv.promotion() {
                role = promotion;
            }
        }
        let occupied = board.occupied() & !left | landed;
        let (diagonals, straights) =
            (attacks::bishop(king, occupied), attacks::rook(king, occupied));
        let sliders = diagonals & board.diagonal_sliders() | straights & board.straight_sliders();
        let checking_squares = [
            attacks::pawn(!us, king),
            attacks::knight(king),
            diagonals,
            straights,
            diagonals | straights,
            Bitboard::EMPTY,
        ];
        (checking_squares[role.index()] & to | sliders & board.by_color(us) & !left).any()
    }
}
