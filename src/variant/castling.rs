//! Castling with any placement, where a right may have lost its king or its rook.

use super::{VariantMove, VariantPosition, sink::Sink};
use crate::{
    Bitboard, CastlingSide, CastlingStyle, Color, File, IllegalMove, Role, Square, attacks,
    rules::{exposure_to, nearest},
};

impl VariantPosition {
    /// Those rooks of `setup.castling_rooks` that the rules, the board and the style let castle.
    #[must_use]
    pub fn castling_rooks(&self) -> Bitboard {
        let mut rooks = Bitboard::EMPTY;
        if self.setup.castling_rooks.any() {
            for color in Color::ALL {
                for side in CastlingSide::ALL {
                    rooks.extend(self.castling_rook(color, side));
                }
            }
        }
        rooks
    }

    /// The rook with which `color` keeps the right to castle on `side`.
    #[inline(always)]
    #[must_use]
    pub fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        let rooks = self.setup.castling_rooks & self.board().pieces(color, Role::Rook);
        let rook = side.outermost(self.castling_king(color)?, rooks)?;
        let fits = self.castling_style == CastlingStyle::Chess960 || rook == side.corner(color);
        (fits && self.rules.has_castling()).then_some(rook)
    }

    /// Chess960 only if the standard style would lose a right.
    pub(super) fn needed_castling_style(&self) -> CastlingStyle {
        let rooks = |castling_style| VariantPosition { castling_style, ..*self }.castling_rooks();
        let is_standard = rooks(CastlingStyle::Standard) == rooks(CastlingStyle::Chess960);
        if is_standard { CastlingStyle::Standard } else { CastlingStyle::Chess960 }
    }

    /// The king that the rights of `color` belong to. Of several, that on the `e` file comes first.
    #[inline(always)]
    pub(super) fn castling_king(&self, color: Color) -> Option<Square> {
        let kings = self.board().pieces(color, Role::King) & color.back_rank() & !self.promoted;
        let elsewhere = kings.first().filter(|_| self.castling_style == CastlingStyle::Chess960);
        (kings & File::E).first().or(elsewhere)
    }

    /// The legal move that castles on `side`.
    ///
    /// # Errors
    /// Says why the side to move cannot.
    pub fn find_castling(&self, side: CastlingSide) -> Result<VariantMove, IllegalMove> {
        self.require_in_play()?;
        let mv = self.castling(side)?;
        self.judge_effect(mv).map(|()| mv)
    }

    /// Castling as standard chess judges it. A variant may yet forbid it.
    pub(super) fn castling(&self, side: CastlingSide) -> Result<VariantMove, IllegalMove> {
        let us = self.turn();
        let castlers = self.castling_king(us).zip(self.castling_rook(us, side));
        let (king, rook) = castlers.ok_or(IllegalMove::CastlingRightLost { side })?;
        let (king_to, rook_to) = (side.king_target(us), side.rook_target(us));
        let (crossed, others) =
            (attacks::between(king, king_to), self.board().occupied() ^ king ^ rook);
        let needed = crossed | king_to | attacks::between(rook, rook_to) | rook_to;
        if let Some(square) = nearest(king, needed & others) {
            return Err(IllegalMove::Blocked { square });
        }
        let is_attacked = |square: &Square| self.king_attackers(us, *square, others | rook).any();
        if is_attacked(&king) {
            return Err(IllegalMove::CastlingOutOfCheck);
        }
        if let Some(square) = nearest(king, crossed.into_iter().filter(is_attacked).collect()) {
            return Err(IllegalMove::CastlingThroughCheck { square });
        }
        let checkers = self.king_attackers(us, king_to, others | rook_to);
        if checkers.any() {
            return Err(exposure_to(self.board(), checkers));
        }
        Ok(VariantMove::Castle { king, rook })
    }

    #[inline(always)]
    pub(super) fn add_castlings(&self, sink: &mut impl Sink) {
        let rooks = self.setup.castling_rooks & self.turn().back_rank();
        if rooks.is_empty() {
            return;
        }
        let Some(king) = self.castling_king(self.turn()) else { return };
        for rook in rooks {
            // Nearly always a piece between the two settles it.
            let mv = VariantMove::Castle { king, rook };
            if (attacks::between(king, rook) & self.board().occupied()).is_empty()
                && self.castling(CastlingSide::of_rook(king, rook)) == Ok(mv)
            {
                sink.add_one(mv);
            }
        }
    }
}
