//! Lists and counts legal moves.
//!
//! `generator` holds the rules, and hands sets of targets to a `sink`. The vector code writes or
//! counts the same moves faster, and `dispatch` chooses among them.

#[cfg(target_arch = "x86_64")]
mod count_avx2;
#[cfg(target_arch = "x86_64")]
mod count_avx512;
mod dispatch;
mod generator;
#[cfg(target_arch = "x86_64")]
mod list_avx512;
mod move_list;
mod perft;
mod sink;

pub use move_list::{MoveList, Moves};
pub use perft::perft;

use self::{
    generator::generate,
    sink::{AnyMove, Sink},
};
use super::Position;
use crate::{
    board::{Bitboard, Color},
    cpu::Cpu,
};

/// Which of the legal moves to generate. Always a constant, so the tests on it compile away.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "engine"), allow(dead_code))]
pub(crate) enum Selection {
    All,
    Captures,
    /// Captures and promotions.
    Noisy,
    /// All that are not noisy.
    Quiet,
}

impl Position {
    /// Every legal move, in no promised order, but in the same one on every processor.
    #[inline(always)]
    #[must_use]
    pub fn legal_moves(&self) -> MoveList {
        self.list_on(Cpu::detect())
    }

    /// The legal moves from a square of `origins` to one of `targets`.
    ///
    /// Castling goes from the king's square to where the king lands.
    ///
    /// ```
    /// # use tabiya::{Bitboard, Position, Rank, Square};
    /// let position = Position::default();
    /// assert_eq!(position.legal_moves_between(Square::G1.into(), Bitboard::FULL).len(), 2);
    /// assert_eq!(position.legal_moves_between(Bitboard::FULL, Rank::Fourth.into()).len(), 8);
    /// ```
    #[must_use]
    pub fn legal_moves_between(&self, origins: Bitboard, targets: Bitboard) -> MoveList {
        let mut moves = self.legal_moves();
        moves.retain(|mv| origins.contains(mv.from()) & targets.contains(mv.to()));
        moves
    }

    /// The legal moves that take a piece, en passant included.
    ///
    /// ```
    /// # use tabiya::Position;
    /// let position: Position = "4k3/8/8/3pP3/8/8/8/3RK3 w - d6".parse()?;
    /// assert_eq!(position.legal_captures().len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn legal_captures(&self) -> MoveList {
        let mut moves = MoveList::default();
        generate(self, Selection::Captures, &mut moves);
        moves
    }

    /// How many legal moves there are. Much faster than listing them.
    #[inline(always)]
    #[must_use]
    pub fn count_legal_moves(&self) -> usize {
        self.count_on(Cpu::detect())
    }

    /// Whether the side to move has a legal move. It stops at the first that it finds.
    ///
    /// ```
    /// # use tabiya::Position;
    /// assert!(!"k7/2Q5/8/8/8/8/8/K7 b - -".parse::<Position>()?.has_legal_moves());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn has_legal_moves(&self) -> bool {
        let mut found = AnyMove(Bitboard::EMPTY);
        generate(self, Selection::All, &mut found);
        found.is_satisfied()
    }

    /// Whether the side to move is in check and has no legal move.
    #[must_use]
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_moves()
    }

    /// Whether the side to move is not in check and has no legal move.
    #[must_use]
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && !self.has_legal_moves()
    }

    /// The men of `color` that alone shield their king from a slider, whoever is to move.
    ///
    /// ```
    /// # use tabiya::{Color, Position, Square};
    /// let position: Position = "4k3/8/2n5/1B6/8/8/8/4K3 w - -".parse()?;
    /// assert_eq!(position.pinned_men(Color::Black), Square::C6.into());
    /// assert!(position.pinned_men(Color::White).is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn pinned_men(&self, color: Color) -> Bitboard {
        generator::pinned_men(self, color)
    }

    /// The squares that the side not to move attacks, seen through the other king.
    #[inline(always)]
    #[must_use]
    pub fn threats(&self) -> Bitboard {
        generator::threats(self, self.turn())
    }
}
