//! Moves and positions as a few bytes, in forms that never change.

use std::{error::Error, fmt};

use super::{Move, MoveKind, Position, Setup, SetupError};
use crate::{
    board::{Bitboard, Color, File, Piece, Rank, Role, Square, attacks},
    cpu::Cpu,
};

impl Move {
    /// The move as 16 bits, which are never all zero. **They will be the same in every version.**
    ///
    /// Bits 0 to 5 are the number of [`Move::to`], 6 to 11 that of [`Move::from`], and the rest:
    ///
    /// | Bits 12 to 15 | The move |
    /// |---|---|
    /// | 1 to 6 | An ordinary one of a pawn, knight, bishop, rook, queen or king |
    /// | 7, 8 | A double step, an en passant capture |
    /// | 9, 10 | Castling on the kingside, on the queenside |
    /// | 11 to 14 | A promotion to a knight, bishop, rook or queen |
    ///
    /// ```
    /// use tabiya::{Move, Position};
    ///
    /// let mv = Position::default().parse_move("Nf3")?;
    /// assert_eq!(mv.pack(), 0x2195);
    /// assert_eq!(Move::unpack(0x2195), Some(mv));
    /// assert_eq!(Move::unpack(0x2196), None); // a knight from g1 to g3
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn pack(self) -> u16 {
        self.bits()
    }

    /// The inverse of [`Move::pack`]. It refuses all bits that are a legal move in no position.
    ///
    /// Whether the move is legal in yours is for [`Position::is_legal`] to say.
    #[inline]
    #[must_use]
    pub fn unpack(bits: u16) -> Option<Move> {
        Move::from_bits(bits).filter(|mv| Color::ALL.into_iter().any(|us| mv.is_possible_for(us)))
    }

    fn is_possible_for(self, us: Color) -> bool {
        let (from, to) = (self.from(), self.to());
        if let Some(side) = self.castling_side() {
            let has_room_for_rook = (side.beyond(from) & us.back_rank()).any();
            return from.rank() == us.back_rank()
                && to == side.king_target(us)
                && has_room_for_rook;
        }
        let attacks = attacks::of(Piece::new(us, self.role()), from, Bitboard::EMPTY);
        if self.role() != Role::Pawn {
            return attacks.contains(to);
        }
        let step = Bitboard::from(from).shift(us.forward());
        let (targets, ranks) = if self.is(MoveKind::DoubleStep) {
            (step.shift(us.forward()), Rank::Second..=Rank::Second)
        } else if self.is_en_passant() {
            (attacks, Rank::Fifth..=Rank::Fifth)
        } else if self.promotion().is_some() {
            (step | attacks, Rank::Seventh..=Rank::Seventh)
        } else {
            (step | attacks, Rank::Second..=Rank::Sixth)
        };
        targets.contains(to) && ranks.contains(&from.rank().relative_to(us))
    }
}

// The codes that say more about a man than what it is. 15 is kept for another form.
const CASTLING_ROOK: u8 = 12;
const EN_PASSANT_VICTIM: u8 = 13;
const BLACK_KING_TO_MOVE: u8 = 14;

impl Position {
    /// The position as 32 bytes, move counters included. **They will be the same in every
    /// version**, and two positions are equal exactly when their bytes are.
    ///
    /// | Bytes | Content, with numbers low byte first |
    /// |---|---|
    /// | 0 to 7 | The occupied squares, as a [`Bitboard`] |
    /// | 8 to 23 | Four bits for each man from `a1` to `h8`, the low half of a byte first; then zeros |
    /// | 24 to 27 | The halfmove clock |
    /// | 28 to 31 | The move number |
    ///
    /// A man is 0 to 5 for White's pawn, knight, bishop, rook, queen and king, and 6 to 11 for
    /// Black's. But a rook that may castle is 12, a pawn that can be taken en passant is 13, and
    /// Black's king is 14 when Black is to move. 15 is reserved to mark another form, should one
    /// be added. So the first 24 bytes are equal exactly when one position
    /// [repeats](Position::repeats) the other.
    ///
    /// ```
    /// use tabiya::Position;
    ///
    /// let bytes = Position::default().pack();
    /// assert_eq!(Position::unpack(bytes), Ok(Position::default()));
    /// assert!(Position::unpack([0xff; 32]).is_err());
    /// ```
    #[must_use]
    pub fn pack(&self) -> [u8; 32] {
        let mut bytes = [0; 32];
        let men = Cpu::detect().run(
            #[inline(always)]
            || self.packed_men(),
        );
        bytes[..8].copy_from_slice(&self.board().occupied().0.to_le_bytes());
        bytes[8..24].copy_from_slice(men.map(u64::to_le_bytes).as_flattened());
        bytes[24..28].copy_from_slice(&self.halfmove_clock().to_le_bytes());
        bytes[28..].copy_from_slice(&self.fullmove_number().to_le_bytes());
        bytes
    }

    /// It takes 32 men however many there are, since the end of a loop would be mispredicted.
    #[inline(always)]
    fn packed_men(&self) -> [u64; 2] {
        let (codes, mut left) = (self.codes(), self.board().occupied().0);
        let mut halves = [0; 2];
        for half in &mut halves {
            for place in 0..16 {
                *half |= u64::from(codes[left.trailing_zeros() as usize]) << (4 * place);
                left &= left.wrapping_sub(1);
            }
        }
        halves
    }

    /// The code of the man on each square, and then a zero. All squares are worked out at once.
    #[inline(always)]
    fn codes(&self) -> [u8; 65] {
        let mut planes = [0_u64; 4];
        let mut mark = |code: u8, squares: Bitboard| {
            for (bit, plane) in planes.iter_mut().enumerate() {
                *plane =
                    if code >> bit & 1 == 1 { *plane | squares.0 } else { *plane & !squares.0 };
            }
        };
        for (color, first) in [(Color::White, 0), (Color::Black, 6)] {
            for role in Role::ALL {
                mark(first + role.index() as u8, self.board().pieces(color, role));
            }
        }
        if self.turn() == Color::Black {
            mark(BLACK_KING_TO_MOVE, self.board().pieces(Color::Black, Role::King));
        }
        if let Some(square) = self.en_passant() {
            mark(EN_PASSANT_VICTIM, square.wrapping_step((!self.turn()).forward()).into());
        }
        mark(CASTLING_ROOK, self.castling_rooks());
        let a_file = Bitboard::from(File::A).0;
        let (mut files, mut codes) = ([0; 8], [0; 65]);
        for (bit, plane) in planes.into_iter().enumerate() {
            for (file, ranks) in files.iter_mut().enumerate() {
                *ranks |= (plane >> file & a_file) << bit;
            }
        }
        for square in 0..64 {
            codes[square] = files[square % 8].to_le_bytes()[square / 8];
        }
        codes
    }

    /// The inverse of [`Position::pack`].
    ///
    /// # Errors
    /// Refuses all bytes that `pack` gives for no position.
    pub fn unpack(bytes: [u8; 32]) -> Result<Position, UnpackError> {
        let mut setup = Setup {
            halfmove_clock: u32::from_le_bytes(field(&bytes, 24)),
            fullmove_number: u32::from_le_bytes(field(&bytes, 28)),
            ..Setup::empty()
        };
        let occupied = Bitboard(u64::from_le_bytes(field(&bytes, 0)));
        let men = u128::from_le_bytes(field(&bytes, 8));
        if occupied.count() > 32 {
            return Err(UnpackError::Malformed);
        }
        for (index, square) in occupied.into_iter().enumerate() {
            place(&mut setup, square, (men >> (4 * index)) as u8 & 15)?;
        }
        let position = Position::try_from(setup).map_err(UnpackError::Unplayable)?;
        // This refuses what reading would repair or overlook, such as stray bits after the men.
        if position.pack() == bytes { Ok(position) } else { Err(UnpackError::Malformed) }
    }
}

fn field<const LENGTH: usize>(bytes: &[u8; 32], start: usize) -> [u8; LENGTH] {
    std::array::from_fn(|index| bytes[start + index])
}

fn place(setup: &mut Setup, square: Square, code: u8) -> Result<(), UnpackError> {
    let home_side = if square.rank() <= Rank::Fourth { Color::White } else { Color::Black };
    let piece = match code {
        ..CASTLING_ROOK => {
            Piece::new(Color::ALL[usize::from(code / 6)], Role::ALL[usize::from(code % 6)])
        }
        CASTLING_ROOK => {
            setup.castling_rooks |= square;
            Piece::new(home_side, Role::Rook)
        }
        EN_PASSANT_VICTIM => {
            setup.en_passant = square.step(home_side.forward().opposite());
            Piece::new(home_side, Role::Pawn)
        }
        BLACK_KING_TO_MOVE => {
            setup.turn = Color::Black;
            Piece::new(Color::Black, Role::King)
        }
        _ => return Err(UnpackError::Malformed),
    };
    setup.board.toggle(piece, square.into());
    Ok(())
}

/// Why [`Position::unpack`] refused some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnpackError {
    /// They are not in the form that [`Position::pack`] writes.
    Malformed,
    /// They describe a position from which play cannot go on.
    Unplayable(SetupError),
}

impl fmt::Display for UnpackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed => f.write_str("the bytes are not a packed position"),
            Self::Unplayable(cause) => write!(f, "in the packed position, {cause}"),
        }
    }
}

impl Error for UnpackError {}
