//! A position's moves as sets of squares.

use super::{
    VariantMove,
    sink::{Sink, Tally},
};
use crate::{Bitboard, Role, Square};

/// Moves as sets of squares, for a caller that lists them in an order of its own.
///
/// ```
/// use tabiya::{Bitboard, Square, variant::VariantPosition};
///
/// let sets = VariantPosition::default().legal_move_sets();
/// assert_eq!(sets.origins.count(), 10);
/// assert_eq!(sets.targets[Square::G1.index()], Bitboard::from(Square::F3) | Square::H3);
/// ```
#[derive(Clone, Debug)]
pub struct MoveSets {
    /// The squares that have any `targets`.
    pub origins: Bitboard,
    /// By a man's square, where it can go without castling or capturing en passant. A pawn that
    /// reaches its last rank has each of [`Rules::promotions`](super::Rules::promotions).
    pub targets: [Bitboard; 64],
    /// The king that can castle.
    pub castling_king: Option<Square>,
    /// The rooks with which it can.
    pub castling_rooks: Bitboard,
    /// The pawns that can capture en passant.
    pub en_passant_origins: Bitboard,
    /// By the index of a role, where it can be dropped.
    pub drops: [Bitboard; 6],
    total: usize,
}

impl MoveSets {
    pub(super) const EMPTY: MoveSets = MoveSets {
        origins: Bitboard::EMPTY,
        targets: [Bitboard::EMPTY; 64],
        castling_king: None,
        castling_rooks: Bitboard::EMPTY,
        en_passant_origins: Bitboard::EMPTY,
        drops: [Bitboard::EMPTY; 6],
        total: 0,
    };
}

impl Sink for MoveSets {
    #[inline(always)]
    fn add(&mut self, targets: Bitboard, make: impl Fn(Square) -> VariantMove) {
        self.total += targets.count();
        for mv in targets.into_iter().map(make) {
            match mv {
                VariantMove::Normal { from, to, .. } => {
                    self.origins |= from;
                    self.targets[from.index()] |= to;
                }
                VariantMove::Castle { king, rook } => {
                    self.castling_king = Some(king);
                    self.castling_rooks |= rook;
                }
                VariantMove::EnPassant { from, .. } => self.en_passant_origins |= from,
                VariantMove::Drop { role, to } => self.drops[role.index()] |= to,
                VariantMove::Null => {}
            }
        }
    }

    #[inline(always)]
    fn add_piece(&mut self, _: Role, from: Square, targets: Bitboard) {
        self.total += targets.count();
        self.origins |= Bitboard(u64::from(targets.any()) << from.index());
        self.targets[from.index()] |= targets;
    }
}

impl Tally for MoveSets {
    #[inline(always)]
    fn total(&self) -> usize {
        self.total
    }
}
