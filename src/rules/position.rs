//! A legal position, and how a move changes it.

use std::hash::{Hash, Hasher};

use super::{IllegalMove, Move, MoveKind, Setup, ZobristHash, zobrist::HashedBoard};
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
    /// The rooks that may castle and their kings: a move from or to these squares costs a right.
    castlers: Bitboard,
    /// Twice the move number, plus one if Black is to move.
    ply: u64,
    halfmove_clock: u32,
    en_passant: EnPassant,
}

/// The square that a pawn has just passed, where an enemy pawn attacks it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EnPassant {
    None,
    Legal(Square),
    /// A pin or a check forbids the capture. Only Polyglot's keys tell this from `None`.
    Illegal(Square),
}

impl Position {
    /// Trusts that `setup` is playable, and that its en passant square follows a double step.
    pub(super) fn from_valid(setup: &Setup) -> Position {
        let mut position = Position {
            pieces: HashedBoard::new(setup.board),
            castlers: with_kings(&setup.board, setup.castling_rooks),
            halfmove_clock: setup.halfmove_clock,
            ply: 2 * u64::from(setup.fullmove_number.max(1)) + setup.turn.index() as u64,
            en_passant: EnPassant::None,
        };
        if setup.turn == Color::Black {
            position.pieces.toggle_turn();
        }
        for rook in setup.castling_rooks {
            position.pieces.toggle_right(rook);
        }
        if let Some(square) = setup.en_passant {
            position.offer_en_passant(!setup.turn, square);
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
        self.castlers & self.board().by_role(Role::Rook)
    }

    /// The square where a pawn can legally capture en passant.
    #[inline(always)]
    #[must_use]
    pub fn en_passant(&self) -> Option<Square> {
        match self.en_passant {
            EnPassant::Legal(square) => Some(square),
            _ => None,
        }
    }

    /// The square where a pawn could capture en passant if its king did not matter.
    #[cfg(feature = "book")]
    pub(crate) fn pseudo_legal_en_passant(&self) -> Option<Square> {
        match self.en_passant {
            EnPassant::None => None,
            EnPassant::Legal(square) | EnPassant::Illegal(square) => Some(square),
        }
    }

    /// The plies since the last capture or pawn move.
    #[inline(always)]
    #[must_use]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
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
            && (self.turn(), self.castlers, self.en_passant())
                == (other.turn(), other.castlers, other.en_passant())
    }

    /// Whether the legal move `mv` takes a piece.
    #[inline(always)]
    #[must_use]
    pub fn is_capture(&self, mv: Move) -> bool {
        self.board().by_color(!self.turn()).contains(mv.to()) | mv.is_en_passant()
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
        let (us, from, to) = (self.turn(), mv.from(), mv.to());
        let piece = Piece::new(us, mv.role());
        let castling_rooks = self.castling_rooks();
        self.hand_over_turn();
        if piece.role == Role::Pawn {
            self.halfmove_clock = 0;
        }
        if self.board().by_color(!us).contains(to) {
            self.pieces.toggle(Piece::new(!us, self.board().role_or_pawn_at(to)), to);
            self.halfmove_clock = 0;
        }
        self.pieces.relocate(piece, from, to);
        if mv.is_special() {
            self.finish_special_move(us, mv, castling_rooks);
        }
        if (self.castlers & (Bitboard::from(from) | to)).any() {
            self.revoke_castling(us, mv, castling_rooks);
        }
    }

    #[inline(always)]
    fn revoke_castling(&mut self, us: Color, mv: Move, rooks: Bitboard) {
        let left =
            if mv.role() == Role::King { us.back_rank().into() } else { Bitboard::from(mv.from()) };
        let lost = rooks & (left | mv.to());
        for rook in lost {
            self.pieces.toggle_right(rook);
        }
        self.castlers = with_kings(self.board(), rooks ^ lost);
    }

    /// The position after a null move, which only hands over the turn. There is none in check.
    #[inline(always)]
    #[must_use]
    pub fn after_null_move(&self) -> Option<Position> {
        let mut next = *self;
        next.hand_over_turn();
        (!self.is_check()).then_some(next)
    }

    #[inline(always)]
    fn hand_over_turn(&mut self) {
        if let Some(square) = self.en_passant() {
            self.pieces.toggle_right(square);
        }
        self.en_passant = EnPassant::None;
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.ply += 1;
        self.pieces.toggle_turn();
    }

    #[inline(always)]
    fn finish_special_move(&mut self, us: Color, mv: Move, castling_rooks: Bitboard) {
        let to = mv.to();
        if mv.is(MoveKind::DoubleStep) {
            self.offer_en_passant(us, Square::from_low_bits((mv.from() as u8 + to as u8) / 2));
        } else if let Some(side) = mv.castling_side() {
            let rook = castling_rooks & us.back_rank() & side.beyond(mv.from());
            let rook_piece = Piece::new(us, Role::Rook);
            self.pieces.relocate(rook_piece, rook.first_or_a1(), side.rook_target(us));
        } else if let Some(role) = mv.promotion() {
            self.pieces.toggle(Piece::new(us, Role::Pawn), to);
            self.pieces.toggle(Piece::new(us, role), to);
        } else {
            self.pieces.toggle(Piece::new(!us, Role::Pawn), mv.en_passant_victim());
        }
    }

    /// Notes that a pawn of `mover` has passed `square`. The hash changes only if the capture is
    /// legal, so that equal positions hash alike.
    #[inline(always)]
    fn offer_en_passant(&mut self, mover: Color, square: Square) {
        if (attacks::pawn(mover, square) & self.board().pieces(!mover, Role::Pawn)).is_empty() {
            return;
        }
        if self.en_passant_capturers(square).any() {
            self.en_passant = EnPassant::Legal(square);
            self.pieces.toggle_right(square);
        } else {
            self.en_passant = EnPassant::Illegal(square);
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
        self.repeats(other) && (self.ply, self.halfmove_clock) == (other.ply, other.halfmove_clock)
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.zobrist().hash(state);
    }
}
