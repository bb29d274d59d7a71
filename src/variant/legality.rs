//! Judges single moves of the general position, and says why one is refused.

use super::{
    Rules, VariantMove, VariantPosition,
    exceptions::{antichess, atomic, crazyhouse},
};
use crate::{
    Bitboard, CastlingSide, IllegalMove, Piece, Rank, Role, Square, attacks,
    rules::{explain_exposure, explain_reach, exposure_to},
};

impl VariantPosition {
    /// Whether `mv` is among the legal moves, wherever it came from.
    #[must_use]
    pub fn is_legal(&self, mv: VariantMove) -> bool {
        self.is_plainly_legal(mv) || self.judge(mv).is_ok()
    }

    /// A quick yes for most legal moves under rules that add no goal. A no proves nothing.
    #[inline]
    fn is_plainly_legal(&self, mv: VariantMove) -> bool {
        let VariantMove::Normal { role, from, to, promotion: None } = mv else { return false };
        let (board, us, occupied) = (self.board(), self.turn(), self.board().occupied());
        let mut reach = attacks::of(Piece::new(us, role), from, occupied) & !board.by_color(us);
        if role == Role::Pawn {
            let ahead = |squares: Bitboard| squares.shift(us.forward()) & !occupied;
            let step = ahead(from.into());
            let leap = ahead(step & Rank::Third.relative_to(us));
            reach = (reach & occupied | step | leap) & !Bitboard::BACK_RANKS;
        }
        let is_safe = |king: Square| {
            let king = if king == from { to } else { king };
            (board.attackers(king, !us, occupied ^ from | to) & !Bitboard::from(to)).is_empty()
        };
        matches!(self.rules, Rules::Standard | Rules::Crazyhouse)
            && board.pieces(us, role).contains(from)
            && reach.contains(to)
            && self.king(us).is_none_or(is_safe)
    }

    /// Whether `mv` is among the [pseudo-legal moves](VariantPosition::pseudo_legal_moves).
    #[must_use]
    pub fn is_pseudo_legal(&self, mv: VariantMove) -> bool {
        match mv {
            VariantMove::Normal { from, to, .. } | VariantMove::EnPassant { from, to } => {
                self.reaching(from.into(), to.into()).any()
                    && self.move_between(from, to, mv.promotion()) == Ok(mv)
                    && self.judge_promotion(mv).is_ok()
            }
            VariantMove::Castle { king, rook } => {
                self.castling(CastlingSide::of_rook(king, rook)) == Ok(mv)
            }
            VariantMove::Drop { role, to } => crazyhouse::judge_drop(self, role, to).is_ok(),
            VariantMove::Null => false,
        }
    }

    /// The legal move between two squares.
    ///
    /// Castling is the king's move onto its own rook, or to its target two or more files away.
    ///
    /// # Errors
    /// Says why there is no such move.
    pub fn find_move(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<VariantMove, IllegalMove> {
        let mv = self.move_between(from, to, promotion)?;
        self.judge(mv).map(|()| mv)
    }

    /// The move that [`VariantPosition::find_move`] would judge, legal or not.
    ///
    /// # Errors
    /// The side to move has no piece on `from`, or none that goes anywhere, or lacks the right to
    /// castle.
    pub fn move_between(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<VariantMove, IllegalMove> {
        let (us, side) = (self.turn(), CastlingSide::of_rook(from, to));
        let piece = self.board().piece_at(from).ok_or(IllegalMove::NoPiece { square: from })?;
        let role = piece.role;
        if piece.color != us {
            return Err(IllegalMove::OpponentsPiece { role, square: from });
        }
        if self.castling_king(us) == Some(from) && promotion.is_none() {
            let rook = self.castling_rook(us, side);
            if rook == Some(to) || to == side.king_target(us) && from.distance(to) > 1 {
                let rook = rook.ok_or(IllegalMove::CastlingRightLost { side })?;
                return Ok(VariantMove::Castle { king: from, rook });
            }
        }
        if from == to {
            return Err(IllegalMove::CannotMoveSo { role, from, to });
        }
        Ok(self.compose(role, from, to, promotion))
    }

    /// The legal move that drops a `role` on `to`.
    ///
    /// # Errors
    /// Says why there is no such move.
    pub fn find_drop(&self, role: Role, to: Square) -> Result<VariantMove, IllegalMove> {
        let mv = VariantMove::Drop { role, to };
        self.require_in_play()?;
        crazyhouse::judge_drop(self, role, to)?;
        self.judge_effect(mv).map(|()| mv)
    }

    pub(super) fn judge(&self, mv: VariantMove) -> Result<(), IllegalMove> {
        let (role, from, to) = match mv {
            VariantMove::Normal { role, from, to, .. } => (role, from, to),
            VariantMove::EnPassant { from, to } => (Role::Pawn, from, to),
            VariantMove::Castle { king, rook } => (Role::King, king, rook),
            VariantMove::Drop { role, to } => return self.find_drop(role, to).map(drop),
            VariantMove::Null => return Err(IllegalMove::Pass),
        };
        let found = match mv.castling_side() {
            Some(side) => self.find_castling(side)?,
            None => self.resolve(role, from.into(), to, mv.promotion())?,
        };
        if found == mv { Ok(()) } else { Err(IllegalMove::CannotMoveSo { role, from, to }) }
    }

    /// The one legal move, castling aside, by a `role` on one of `origins` to `to`.
    pub(super) fn resolve(
        &self,
        role: Role,
        origins: Bitboard,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<VariantMove, IllegalMove> {
        self.require_in_play()?;
        let (board, us) = (self.board(), self.turn());
        let (mut movers, mut refusal) = (Bitboard::EMPTY, None);
        for from in self.reaching(origins & board.by_role(role), to.into()) {
            match self.judge_effect(self.compose(role, from, to, promotion)) {
                Ok(()) => movers |= from,
                Err(cause) => refusal = refusal.or(Some(cause)),
            }
        }
        let Some(from) = movers.first() else {
            let no_victim = |_| IllegalMove::NothingToCapture { square: to };
            return Err(
                refusal.unwrap_or_else(|| explain_reach(board, us, role, origins, to, no_victim))
            );
        };
        if movers.has_several() {
            let capture = board.occupied().contains(to) || role == Role::Pawn;
            return Err(IllegalMove::Ambiguous { role, origins: movers, to, capture });
        }
        let mv = self.compose(role, from, to, promotion);
        self.judge_promotion(mv).map(|()| mv)
    }

    fn compose(
        &self,
        role: Role,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> VariantMove {
        let takes_passer = role == Role::Pawn
            && promotion.is_none()
            && from.file().index().abs_diff(to.file().index()) == 1
            && from.step(self.turn().forward()).map(Square::rank) == Some(to.rank())
            && self.pseudo_legal_en_passant() == Some(to);
        if takes_passer {
            VariantMove::EnPassant { from, to }
        } else {
            VariantMove::Normal { role, from, to, promotion }
        }
    }

    fn judge_promotion(&self, mv: VariantMove) -> Result<(), IllegalMove> {
        let VariantMove::Normal { role, from, to, promotion } = mv else { return Ok(()) };
        let promotes = role == Role::Pawn && to.rank() == (!self.turn()).back_rank();
        match promotion {
            None if promotes => Err(IllegalMove::PromotionNeeded { from, to }),
            Some(role) if !self.rules.promotions().contains(&role) => {
                Err(IllegalMove::CannotPromoteTo { role })
            }
            Some(_) if !promotes => Err(IllegalMove::NotAPromotion),
            _ => Ok(()),
        }
    }

    pub(super) fn require_in_play(&self) -> Result<(), IllegalMove> {
        self.goal_outcome().map_or(Ok(()), |outcome| Err(IllegalMove::GameOver { outcome }))
    }

    /// Whether a pseudo-legal move is legal in a game that goes on. It is played to find out.
    #[inline(never)]
    pub(super) fn judge_effect(&self, mv: VariantMove) -> Result<(), IllegalMove> {
        if self.rules.is_antichess() {
            return antichess::judge(self, mv);
        }
        let next = self.after(mv);
        if self.rules == Rules::Atomic && self.is_capture(mv) {
            atomic::judge_capture(self, mv, &next)?;
            if next.king(next.turn()).is_none() {
                return Ok(());
            }
        }
        self.judge_safety(mv, &next)?;
        if self.rules == Rules::RacingKings && next.is_check() {
            return Err(IllegalMove::GivesCheck);
        }
        Ok(())
    }

    fn judge_safety(&self, mv: VariantMove, next: &VariantPosition) -> Result<(), IllegalMove> {
        let Some(king) = self.king(self.turn()) else { return Ok(()) };
        let landed = mv.to().filter(|_| mv.from() == Some(king)).unwrap_or(king);
        let checkers = next.king_attackers(self.turn(), landed, next.board().occupied());
        match mv.role().zip(mv.from()) {
            _ if checkers.is_empty() => Ok(()),
            Some((role, from)) => Err(explain_exposure(self.board(), king, checkers, role, from)),
            None => Err(exposure_to(self.board(), checkers)),
        }
    }
}
