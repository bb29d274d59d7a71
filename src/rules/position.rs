//! A legal position, and how a move changes it.

use std::{
    hash::{Hash, Hasher},
    hint::{cold_path, select_unpredictable},
};

use super::{
    IllegalMove, Move, MoveKind, Setup, ZobristHash, ordinary::Ordinary, zobrist::HashedBoard,
};
use crate::board::{Bitboard, Board, Color, Piece, Role, Square, attacks};

/// A position from which play can go on, in standard chess or Chess960.
///
/// It has one king a side, at most sixteen men a side, no pawn on a back rank, and the side that
/// has just moved is not in check. It need not be reachable from the start. The default is the
/// standard starting position; `FromStr` and `Display` read and write FEN.
///
/// Equality includes the move counters. To find transpositions, compare with
/// [`Position::repeats`], or key a table by [`Position::zobrist`].
///
/// ```
/// use tabiya::Position;
///
/// let mut position = Position::default();
/// assert_eq!(position.legal_moves().len(), 20);
/// position.play(position.parse_move("e4")?)?;
/// assert_eq!(position.to_string(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
///
/// let refusal = position.parse_move("Bc5").unwrap_err();
/// assert_eq!(refusal.to_string(), "the path is blocked on e7");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Eq)]
pub struct Position {
    pieces: HashedBoard,
    /// The squares on which castling and en passant depend, so that one test tells whether a move
    /// concerns either. On the back ranks: the rooks that may castle, and their kings. On the third
    /// or sixth: the target of a legal en passant capture. On the fourth or fifth: a pawn that only
    /// a pin or a check saves from that capture, which matters to Polyglot's keys alone.
    rights: Bitboard,
    /// Twice the move number, plus one if Black is to move.
    ply: u64,
    /// Wider than it is shown, so that a move need not test for overflow.
    halfmove_clock: u64,
}

const EN_PASSANT_TARGETS: Bitboard = Bitboard(0x0000_ff00_00ff_0000);
const SAVED_PAWNS: Bitboard = Bitboard(0x0000_00ff_ff00_0000);

impl Position {
    /// Trusts that `setup` is playable, and that its en passant square follows a double step.
    pub(super) fn from_valid(setup: &Setup) -> Position {
        let mut position = Position {
            pieces: HashedBoard::new(setup.board),
            rights: with_kings(&setup.board, setup.castling_rooks),
            halfmove_clock: setup.halfmove_clock.into(),
            ply: 2 * u64::from(setup.fullmove_number.max(1)) + setup.turn.index() as u64,
        };
        if setup.turn == Color::Black {
            position.pieces.toggle_turn();
        }
        for rook in setup.castling_rooks {
            position.pieces.toggle_right(rook);
        }
        if let Some(square) = setup.en_passant {
            position.note_double_step(!setup.turn, square);
        }
        position
    }

    /// The pieces.
    #[inline(always)]
    #[must_use]
    pub fn board(&self) -> &Board {
        self.pieces.board()
    }

    /// The side to move.
    #[inline(always)]
    #[must_use]
    pub fn turn(&self) -> Color {
        if self.ply.is_multiple_of(2) { Color::White } else { Color::Black }
    }

    /// The rooks, of both sides, that keep the right to castle.
    #[inline(always)]
    #[must_use]
    pub fn castling_rooks(&self) -> Bitboard {
        self.rights & self.board().by_role(Role::Rook)
    }

    /// The square where a pawn can legally capture en passant.
    #[inline(always)]
    #[must_use]
    pub fn en_passant(&self) -> Option<Square> {
        (self.rights & EN_PASSANT_TARGETS).first()
    }

    /// The square where a pawn could capture en passant if its king did not matter.
    #[cfg(feature = "book")]
    pub(crate) fn pseudo_legal_en_passant(&self) -> Option<Square> {
        self.en_passant().or((self.rights & SAVED_PAWNS).shift(self.turn().forward()).first())
    }

    /// The plies since the last capture or pawn move.
    #[inline(always)]
    #[must_use]
    pub fn halfmove_clock(&self) -> u32 {
        u32::try_from(self.halfmove_clock).unwrap_or(u32::MAX)
    }

    /// The number of the move in progress: 1 at the start, and one more after each of Black's.
    #[inline(always)]
    #[must_use]
    pub fn fullmove_number(&self) -> u32 {
        u32::try_from(self.ply / 2).unwrap_or(u32::MAX)
    }

    /// The hash, which every move keeps current.
    #[inline(always)]
    #[must_use]
    pub fn zobrist(&self) -> ZobristHash {
        self.pieces.hash()
    }

    /// Where a side's king stands.
    #[inline(always)]
    #[must_use]
    pub fn king(&self, color: Color) -> Square {
        self.board().pieces(color, Role::King).first_or_a1()
    }

    /// Whether the rules count the two as one position: only the move counters may differ.
    #[must_use]
    pub fn repeats(&self, other: &Position) -> bool {
        self.pieces == other.pieces
            && self.turn() == other.turn()
            && ((self.rights ^ other.rights) & !SAVED_PAWNS).is_empty()
    }

    /// Whether the legal move `mv` takes a piece.
    #[inline(always)]
    #[must_use]
    pub fn is_capture(&self, mv: Move) -> bool {
        self.board().by_color(!self.turn()).contains(mv.to()) | mv.is_en_passant()
    }

    /// Whether the legal move `mv` resets the halfmove clock: it takes a piece or moves a pawn.
    #[inline]
    #[must_use]
    pub fn is_zeroing(&self, mv: Move) -> bool {
        mv.role() == Role::Pawn || self.is_capture(mv)
    }

    /// What the legal move `mv` takes.
    #[inline(always)]
    #[must_use]
    pub fn captured(&self, mv: Move) -> Option<Role> {
        self.is_capture(mv).then_some(self.board().role_or_pawn_at(mv.to()))
    }

    /// Plays `mv` if it is legal.
    ///
    /// # Errors
    /// Says why the move is illegal, and leaves the position as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if !self.is_legal(mv) {
            return Err(self.explain_move(mv));
        }
        self.play_unchecked(mv);
        Ok(())
    }

    /// The position after `mv`, which must be legal, as for [`Position::play_unchecked`].
    ///
    /// In the hottest loops, copying the position and playing on the copy is a little faster.
    #[inline(always)]
    #[must_use]
    pub fn after(&self, mv: Move) -> Position {
        let mut next = *self;
        next.play_unchecked(mv);
        next
    }

    /// Plays a move that is known to be legal here.
    ///
    /// An illegal move leaves a meaningless position, but is never undefined behaviour.
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move) {
        if mv.is_special() {
            cold_path();
            return self.play_special(mv);
        }
        // Any move ends the chance to capture en passant.
        let at_stake = mv.from().lone_bit() ^ mv.to().lone_bit() | !Bitboard::BACK_RANKS;
        if (self.rights & at_stake).any() {
            cold_path();
            return self.play_with_rights(mv);
        }
        self.play_plainly(mv);
    }

    /// [`Position::play_unchecked`] for a recorded game, where a branch on the role would often be
    /// mispredicted.
    #[inline(always)]
    pub(crate) fn play_ordinary(&mut self, mv: Ordinary) {
        let (us, Ordinary { role, from, to, captures }) = (self.turn(), mv);
        if (self.rights & (Bitboard::from(from) | to | !Bitboard::BACK_RANKS)).any() {
            cold_path();
            return self.play_with_rights(mv.to_move());
        }
        self.halfmove_clock = select_unpredictable(role == Role::Pawn, 0, self.halfmove_clock + 1);
        if captures {
            self.pieces.toggle(Piece::new(!us, self.board().role_or_pawn_at(to)), to);
            self.halfmove_clock = 0;
        }
        self.hand_over_turn();
        self.pieces.relocate(Piece::new(us, role), from, to);
        if mv.is_double_step() {
            self.note_double_step(us, mv.to_move().passed_square());
        }
    }

    /// The hash after `mv` unless that is special or changes a right: good enough for a prefetch.
    #[cfg(feature = "engine")]
    #[inline(always)]
    pub(crate) fn likely_zobrist_after(&self, mv: Move) -> ZobristHash {
        let (us, to, mut pieces) = (self.turn(), mv.to(), self.pieces);
        if self.board().occupied().contains(to) {
            pieces.toggle(Piece::new(!us, self.board().role_or_pawn_at(to)), to);
        }
        pieces.relocate(Piece::new(us, mv.role()), mv.from(), to);
        pieces.toggle_turn();
        pieces.hash()
    }

    /// The position after a null move, which only hands over the turn. There is none in check.
    #[inline(always)]
    #[must_use]
    pub fn after_null_move(&self) -> Option<Position> {
        let mut next = *self;
        next.end_en_passant();
        next.hand_over_turn();
        next.halfmove_clock += 1;
        (!self.is_check()).then_some(next)
    }

    /// Moves the man, takes what stands on the target, and hands over the turn.
    #[inline(always)]
    fn play_plainly(&mut self, mv: Move) {
        let (us, to) = (self.turn(), mv.to());
        if (self.board().occupied() & to.lone_bit()).any() {
            // Not rare, but the code for a quiet move then runs straight through.
            cold_path();
            self.pieces.toggle(Piece::new(!us, self.victim_on(to)), to);
            self.halfmove_clock = 0;
        } else {
            self.halfmove_clock += 1;
        }
        self.hand_over_turn();
        self.pieces.relocate(Piece::new(us, mv.role()), mv.from(), to);
        if mv.role() == Role::Pawn {
            self.halfmove_clock = 0;
            if mv.is(MoveKind::DoubleStep) {
                self.note_double_step(us, mv.passed_square());
            }
        }
    }

    /// Most victims are pawns, which one test finds.
    #[inline(always)]
    fn victim_on(&self, square: Square) -> Role {
        let is_pawn = (self.board().by_role(Role::Pawn) & square.lone_bit()).any();
        if is_pawn { Role::Pawn } else { self.board().role_or_pawn_at(square) }
    }

    #[inline(always)]
    fn hand_over_turn(&mut self) {
        self.ply += 1;
        self.pieces.toggle_turn();
    }

    /// Plays a move that may cost a right. It is out of line to keep the usual ones short.
    #[inline(never)]
    fn play_with_rights(&mut self, mv: Move) {
        self.give_up_rights(mv);
        self.play_plainly(mv);
    }

    /// Plays castling, en passant or a promotion.
    #[inline(never)]
    fn play_special(&mut self, mv: Move) {
        let (us, from, to, rooks) = (self.turn(), mv.from(), mv.to(), self.castling_rooks());
        self.give_up_rights(mv);
        if let Some(side) = mv.castling_side() {
            let rook = (rooks & us.back_rank() & side.beyond(from)).first_or_a1();
            self.pieces.relocate(Piece::new(us, Role::King), from, to);
            self.pieces.relocate(Piece::new(us, Role::Rook), rook, side.rook_target(us));
            self.halfmove_clock += 1;
            return self.hand_over_turn();
        }
        self.play_plainly(mv);
        if let Some(role) = mv.promotion() {
            self.pieces.toggle(Piece::new(us, Role::Pawn), to);
            self.pieces.toggle(Piece::new(us, role), to);
        } else {
            self.pieces.toggle(Piece::new(!us, Role::Pawn), mv.en_passant_victim());
        }
    }

    /// Takes away the rights that `mv` is about to cost either side.
    #[inline(always)]
    fn give_up_rights(&mut self, mv: Move) {
        self.end_en_passant();
        let touched = mv.from().lone_bit() | mv.to().lone_bit();
        if (self.rights & touched).is_empty() {
            return;
        }
        let mut kept = self.rights & !touched;
        for color in Color::ALL {
            // A right takes both the king and a rook.
            let castlers = kept & color.back_rank();
            if !castlers.has_several() || (castlers & self.board().by_role(Role::King)).is_empty() {
                kept ^= castlers;
            }
        }
        for rook in self.castling_rooks() & !kept {
            self.pieces.toggle_right(rook);
        }
        self.rights = kept;
    }

    #[inline(always)]
    fn end_en_passant(&mut self) {
        if let Some(square) = self.en_passant() {
            self.pieces.toggle_right(square);
        }
        self.rights &= Bitboard::BACK_RANKS;
    }

    /// Notes that a pawn of `mover` has passed `square`.
    #[inline(always)]
    fn note_double_step(&mut self, mover: Color, square: Square) {
        if (attacks::pawn(mover, square) & self.board().pieces(!mover, Role::Pawn)).any() {
            cold_path();
            self.offer_en_passant(square);
        }
    }

    /// The hash changes only if the capture is legal, so that equal positions hash alike.
    #[inline(never)]
    fn offer_en_passant(&mut self, square: Square) {
        if self.en_passant_capturers(square).any() {
            self.rights |= square;
            self.pieces.toggle_right(square);
        } else {
            self.rights |= square.wrapping_step((!self.turn()).forward());
        }
    }
}

#[inline(always)]
fn with_kings(board: &Board, rooks: Bitboard) -> Bitboard {
    let mut castlers = rooks;
    for color in Color::ALL {
        if (rooks & color.back_rank()).any() {
            castlers |= board.pieces(color, Role::King);
        }
    }
    castlers
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.repeats(other)
            && self.halfmove_clock() == other.halfmove_clock()
            && self.fullmove_number() == other.fullmove_number()
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.zobrist().hash(state);
    }
}
