//! Moves and positions as a few bytes, in forms that never change.

use std::{error::Error, fmt};

use super::{Move, MoveKind, Position, Setup, SetupError};
use crate::board::{Bitboard, Color, File, Piece, Rank, Role, Square, attacks};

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
        self.pack_with(self.packed_men())
    }

    #[inline(always)]
    fn pack_with(&self, men: u128) -> [u8; 32] {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&self.board().occupied().0.to_le_bytes());
        bytes[8..24].copy_from_slice(&men.to_le_bytes());
        bytes[24..28].copy_from_slice(&self.halfmove_clock().to_le_bytes());
        bytes[28..].copy_from_slice(&self.fullmove_number().to_le_bytes());
        bytes
    }

    fn packed_men(&self) -> u128 {
        let (files, mut men, mut count) = (self.codes_by_file(), 0_u128, 0);
        // Only a board garbled by illegal unchecked moves has more than 32 men.
        for square in self.board().occupied().into_iter().take(32) {
            let code = files[square.file().index()] >> (8 * square.rank().index());
            (men, count) = (men >> 4 | u128::from(code) << 124, count + 1);
        }
        men.unbounded_shr(4 * (32 - count))
    }

    /// For each file a byte for each rank, with the code of its man. All squares are worked out at
    /// once, since a branch on each man would be mispredicted.
    #[inline(always)]
    fn codes_by_file(&self) -> [u64; 8] {
        let mut planes = [0_u64; 4];
        let mut mark = |code: u8, squares: Bitboard| {
            for (bit, plane) in planes.iter_mut().enumerate() {
                *plane =
                    if code >> bit & 1 == 1 { *plane | squares.0 } else { *plane & !squares.0 };
            }
        };
        for color in Color::ALL {
            for role in Role::ALL {
                mark(code_of(Piece::new(color, role)), self.board().pieces(color, role));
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
        std::array::from_fn(|file| (0..4).map(|bit| (planes[bit] >> file & a_file) << bit).sum())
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

/// Packs the positions of a line, faster than [`Position::pack`] would: most moves only shift
/// one man's code.
#[cfg(feature = "scan")]
#[derive(Default)]
pub(crate) struct Packer {
    /// Of the last position.
    men: u128,
    occupied: Bitboard,
    rights: (Bitboard, Option<Square>),
    /// The move that was made there, if it was neither special nor a pass.
    played: Option<Move>,
}

#[cfg(feature = "scan")]
impl Packer {
    /// Packs the next position, in which `next` is then played.
    #[inline(always)]
    pub(crate) fn pack(&mut self, position: &Position, next: Option<Move>) -> [u8; 32] {
        let rights = (position.castling_rooks(), position.en_passant());
        let men = match self.played {
            Some(mv) if rights == self.rights => self.men_after(mv, position),
            _ => position.packed_men(),
        };
        let played = next.filter(|mv| !mv.is_special());
        *self = Packer { men, occupied: position.board().occupied(), rights, played };
        position.pack_with(men)
    }

    #[inline(always)]
    fn men_after(&self, mv: Move, position: &Position) -> u128 {
        /// The bits of so many men.
        static FIRST: [u128; 64] = {
            let (mut masks, mut count) = ([0; 64], 0);
            while count < 64 {
                masks[count] = !u128::MAX.unbounded_shl(4 * count as u32);
                count += 1;
            }
            masks
        };
        let place = |square: Square, occupied: Bitboard| {
            (occupied.0 & ((1 << square.index()) - 1)).count_ones() as usize % 32
        };
        let with_code = |men: u128, place: usize, code: u8| {
            let (bits, all) = (FIRST[place + 1] ^ FIRST[place], u64::MAX / 15 * u64::from(code));
            men & !bits | (u128::from(all) << 64 | u128::from(all)) & bits
        };
        let (before, after, us) = (self.occupied, position.board().occupied(), !position.turn());
        let (staying, target) = (FIRST[place(mv.from(), before)], place(mv.to(), after));
        let others = self.men & staying | self.men >> 4 & !staying;
        let parted = others & FIRST[target] | others << 4 & !FIRST[target];
        let with_room = std::hint::select_unpredictable(before.contains(mv.to()), others, parted);
        let moved = with_code(with_room, target, code_of(Piece::new(us, mv.role())));
        let king = [BLACK_KING_TO_MOVE, code_of(Piece::new(Color::Black, Role::King))][us.index()];
        with_code(moved, place(position.king(Color::Black), after), king)
    }
}

#[inline(always)]
fn code_of(piece: Piece) -> u8 {
    (6 * piece.color.index() + piece.role.index()) as u8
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
