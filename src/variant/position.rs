//! The general position: its parts, and what can be read off them.

use std::hash::{Hash, Hasher};

use super::{
    Rules,
    exceptions::{atomic, three_check},
};
use crate::{
    Bitboard, Board, ByColor, CastlingStyle, Color, Material, Piece, Position, Role, Setup, Square,
};

/// Any placement of pieces, under any [`Rules`]. The default is the start of standard chess.
///
/// Every field may be set to any value. What the rules or the board rule out is then ignored, and
/// [`faults`](VariantPosition::faults) says what is invalid. A side without a king is never in
/// check. Of several kings, only the one on the highest square must be kept safe.
///
/// `FromStr` and `Display` read and write FEN. Equality is
/// [`repeats`](VariantPosition::repeats) with equal move counters.
///
/// ```
/// use tabiya::{Color, Piece, Role, Setup, Square, variant::{Rules, VariantPosition}};
///
/// let mut lesson = VariantPosition::new(Rules::Standard, Setup::empty());
/// lesson.setup.board.set(Square::A1, Some(Piece::new(Color::White, Role::Knight)));
/// assert_eq!(lesson.legal_moves().len(), 2);
/// assert_eq!(lesson.faults()[0].to_string(), "white has no king");
/// ```
#[derive(Clone, Copy, Eq)]
pub struct VariantPosition {
    /// The rules of play.
    pub rules: Rules,
    /// What standard chess has too. Every double step from a pawn's second rank sets the en
    /// passant square, whether or not a capture can follow.
    pub setup: Setup,
    /// Which kings and rooks can have a right to castle, and how UCI writes the move.
    pub castling_style: CastlingStyle,
    /// The pieces that were pawns. Crazyhouse pockets them as pawns, and such a king cannot castle.
    pub promoted: Bitboard,
    /// What each side may drop in Crazyhouse.
    pub pockets: Material,
    /// How many more checks each side must give to win Three-check.
    pub checks_left: ByColor<u8>,
}

impl VariantPosition {
    /// `setup` with nothing promoted, nothing pocketed and no check given. The castling style is
    /// Chess960 only if a right needs that.
    #[must_use]
    pub fn new(rules: Rules, setup: Setup) -> VariantPosition {
        let position = VariantPosition {
            rules,
            setup,
            castling_style: CastlingStyle::Standard,
            promoted: Bitboard::EMPTY,
            pockets: Material::default(),
            checks_left: three_check::ALL_CHECKS,
        };
        VariantPosition { castling_style: position.needed_castling_style(), ..position }
    }

    /// The pieces.
    #[inline(always)]
    #[must_use]
    pub fn board(&self) -> &Board {
        &self.setup.board
    }

    /// The side to move.
    #[inline(always)]
    #[must_use]
    pub fn turn(&self) -> Color {
        self.setup.turn
    }

    /// The king that `color` must keep out of check. Antichess has none.
    #[inline(always)]
    #[must_use]
    pub fn king(&self, color: Color) -> Option<Square> {
        self.board().pieces(color, Role::King).last().filter(|_| !self.rules.is_antichess())
    }

    /// The pieces that give check to the side to move.
    #[inline(always)]
    #[must_use]
    pub fn checkers(&self) -> Bitboard {
        self.checkers_of(self.turn())
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    #[must_use]
    pub fn is_check(&self) -> bool {
        self.checkers().any()
    }

    /// The pieces that give check to `color`, whoever is to move.
    #[inline(always)]
    #[must_use]
    pub fn checkers_of(&self, color: Color) -> Bitboard {
        match self.king(color) {
            Some(king) => self.king_attackers(color, king, self.board().occupied()),
            None => Bitboard::EMPTY,
        }
    }

    /// What would give check to a king of `color` on `square`, with only `occupied` in the way.
    #[inline(always)]
    pub(super) fn king_attackers(
        &self,
        color: Color,
        square: Square,
        occupied: Bitboard,
    ) -> Bitboard {
        if self.rules.is_antichess() || atomic::shelters(self, color, square) {
            return Bitboard::EMPTY;
        }
        self.board().attackers(square, !color, occupied)
    }

    /// The same position without what its rules ignore: castling rights that the board rules out,
    /// an en passant square with no legal capture, and the parts of other variants.
    #[must_use]
    pub fn normalized(&self) -> VariantPosition {
        let setup = Setup {
            castling_rooks: self.castling_rooks(),
            en_passant: self.en_passant(),
            fullmove_number: self.setup.fullmove_number.max(1),
            ..self.setup
        };
        let (promoted, pockets, checks_left) =
            (Bitboard::EMPTY, Material::default(), three_check::ALL_CHECKS);
        let mut normal = VariantPosition { setup, promoted, pockets, checks_left, ..*self };
        if self.rules == Rules::Crazyhouse {
            normal.promoted = self.promoted & self.board().occupied();
            normal.pockets = self.pockets;
            for color in Color::ALL {
                normal.pockets[Piece::new(color, Role::King)] = 0;
            }
        } else if self.rules == Rules::ThreeCheck {
            normal.checks_left = self.checks_left;
        }
        normal
    }

    /// Whether the rules count the two as one position: the move counters may differ.
    #[must_use]
    pub fn repeats(&self, other: &VariantPosition) -> bool {
        self.board() == other.board() && self.identity() == other.identity()
    }

    /// All that counts for repetition.
    fn identity(&self) -> impl Eq + Hash + use<> {
        let VariantPosition { rules, setup, promoted, pockets, checks_left, .. } =
            self.normalized();
        (
            rules,
            Setup { halfmove_clock: 0, fullmove_number: 1, ..setup },
            promoted,
            pockets,
            checks_left,
        )
    }

    /// The same position as the faster type, if the rules are standard and it can be one.
    ///
    /// ```
    /// use tabiya::{Position, variant::Rules};
    ///
    /// assert_eq!(Rules::Standard.start().to_standard(), Some(Position::default()));
    /// assert_eq!(Rules::Atomic.start().to_standard(), None);
    /// ```
    #[must_use]
    pub fn to_standard(&self) -> Option<Position> {
        let en_passant = self.pseudo_legal_en_passant();
        let setup = Setup { castling_rooks: self.castling_rooks(), en_passant, ..self.setup };
        Position::try_from(setup).ok().filter(|_| self.rules == Rules::Standard)
    }
}

impl Default for VariantPosition {
    fn default() -> VariantPosition {
        Rules::Standard.start()
    }
}

impl From<Position> for VariantPosition {
    fn from(position: Position) -> VariantPosition {
        VariantPosition::new(Rules::Standard, position.into())
    }
}

impl PartialEq for VariantPosition {
    fn eq(&self, other: &VariantPosition) -> bool {
        let counters = |it: &Setup| (it.halfmove_clock, it.fullmove_number.max(1));
        self.repeats(other) && counters(&self.setup) == counters(&other.setup)
    }
}

impl Hash for VariantPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
