//! How a move changes the general position.

use std::hint::cold_path;

use super::{
    Rules, VariantMove, VariantPosition,
    exceptions::{atomic, crazyhouse, three_check},
};
use crate::{Bitboard, CastlingSide, Color, IllegalMove, Piece, Rank, Role, Square};

impl VariantPosition {
    /// Plays `mv` if it is legal.
    ///
    /// # Errors
    /// Says why the move is illegal, and leaves the position as it was.
    pub fn play(&mut self, mv: VariantMove) -> Result<(), IllegalMove> {
        self.judge(mv)?;
        *self = self.after(mv);
        Ok(())
    }

    /// The position after `mv`, which must be as for [`VariantPosition::play_unchecked`].
    #[must_use]
    pub fn after(&self, mv: VariantMove) -> VariantPosition {
        let mut next = *self;
        next.play_unchecked(mv);
        next
    }

    /// Plays a legal or pseudo-legal move, the null move, or any that
    /// [`move_between`](VariantPosition::move_between) gives here.
    ///
    /// Another move leaves a meaningless position, but never panics.
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: VariantMove) {
        let us = self.turn();
        self.setup.en_passant = None;
        self.setup.halfmove_clock = self.setup.halfmove_clock.saturating_add(1);
        match mv {
            VariantMove::Normal { role, from, to, promotion } => {
                self.move_man(role, from, to, to);
                if let Some(promotion) = promotion {
                    self.promote(promotion, to);
                }
            }
            VariantMove::EnPassant { from, to } => {
                cold_path();
                self.move_man(Role::Pawn, from, to, Square::new(to.file(), from.rank()));
            }
            VariantMove::Castle { king, rook } => self.castle(king, rook),
            VariantMove::Drop { role, to } => crazyhouse::drop(self, role, to),
            VariantMove::Null => {}
        }
        self.setup.turn = !us;
        self.setup.fullmove_number = self.setup.fullmove_number.saturating_add(us.index() as u32);
        if self.rules == Rules::ThreeCheck {
            three_check::count_check(self);
        }
    }

    /// What the pseudo-legal move `mv` takes, an explosion's other victims aside.
    #[inline]
    #[must_use]
    pub fn captured(&self, mv: VariantMove) -> Option<Role> {
        match mv {
            VariantMove::Normal { to, .. } => self.board().role_at(to),
            VariantMove::EnPassant { .. } => Some(Role::Pawn),
            _ => None,
        }
    }

    /// Whether the pseudo-legal move `mv` takes a piece.
    #[inline]
    #[must_use]
    pub fn is_capture(&self, mv: VariantMove) -> bool {
        self.captured(mv).is_some()
    }

    /// Whether the pseudo-legal move `mv` gives check.
    #[must_use]
    pub fn gives_check(&self, mv: VariantMove) -> bool {
        self.after(mv).is_check()
    }

    /// Moves a man, who takes what stands on `taken`.
    #[inline(always)]
    fn move_man(&mut self, role: Role, from: Square, to: Square, taken: Square) {
        let (us, both) = (self.turn(), Bitboard::from(from) ^ to);
        if role == Role::King {
            self.give_up_castling(us, from);
        }
        let victim = self.board().piece_at(taken);
        if let Some(victim) = victim {
            self.take(victim, taken);
        }
        self.setup.board.toggle(Piece::new(us, role), both);
        self.setup.castling_rooks &= !both;
        if (self.promoted & both).any() {
            cold_path();
            let arrived = if self.promoted.contains(from) { to.into() } else { Bitboard::EMPTY };
            self.promoted = self.promoted & !both | arrived;
        }
        if role == Role::Pawn {
            self.setup.halfmove_clock = 0;
            // A double step from the first rank, as in Horde, allows no capture en passant.
            let leaps = from.rank() == Rank::Second.relative_to(us)
                && from.index().abs_diff(to.index()) == 16;
            self.setup.en_passant = leaps.then_some(Square::from_low_bits(to as u8 ^ 8));
        }
        if victim.is_some() && self.rules == Rules::Atomic {
            atomic::explode(self, to);
        }
    }

    #[inline(always)]
    fn take(&mut self, victim: Piece, square: Square) {
        if victim.role == Role::King {
            self.give_up_castling(victim.color, square);
        } else if self.rules == Rules::Crazyhouse {
            crazyhouse::pocket(self, victim.role, square);
        }
        self.setup.board.toggle(victim, square.into());
        self.setup.halfmove_clock = 0;
    }

    #[cold]
    fn promote(&mut self, role: Role, square: Square) {
        // In Atomic the pawn may have exploded.
        if self.board().occupied().contains(square) {
            self.setup.board.set(square, Some(Piece::new(self.turn(), role)));
            self.promoted |= square;
        }
    }

    #[cold]
    fn castle(&mut self, king: Square, rook: Square) {
        let (us, side) = (self.turn(), CastlingSide::of_rook(king, rook));
        let (king_to, rook_to) = (side.king_target(us), side.rook_target(us));
        self.setup.board.set(king, None);
        self.setup.board.set(rook, None);
        self.setup.board.set(king_to, Some(Piece::new(us, Role::King)));
        self.setup.board.set(rook_to, Some(Piece::new(us, Role::Rook)));
        self.setup.castling_rooks &= !Bitboard::from(us.back_rank());
        self.promoted &= !(Bitboard::from(king) | rook | king_to | rook_to);
    }

    /// Notes that a king leaves `square`. The rights stay only if they are another king's.
    #[inline(always)]
    pub(super) fn give_up_castling(&mut self, color: Color, square: Square) {
        let rights = self.setup.castling_rooks & color.back_rank();
        if rights.any() && self.castling_king(color).is_none_or(|king| king == square) {
            self.setup.castling_rooks ^= rights;
        }
    }
}
