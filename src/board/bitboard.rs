//! Sets of squares in one machine word.

use std::{fmt, iter::FusedIterator, ops};

use super::{Direction, File, Rank, Square};

/// A set of squares: bit `n` stands for the square numbered `n`.
///
/// `&`, `|`, `^`, `-` and `!` are the set operations, and take a square, file or rank on the right
/// too. `<<` and `>>` move the bits, also round the edge, where [`Bitboard::shift`] drops them.
///
/// ```
/// use tabiya::{Bitboard, File, Rank, Square};
///
/// let crossing = Bitboard::from(File::E) & Rank::Fourth;
/// assert_eq!(crossing.into_iter().collect::<Vec<_>>(), [Square::E4]);
/// assert_eq!((crossing << 8) - Rank::Fourth, Square::E5.into());
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Bitboard = Bitboard(0);
    /// Every square.
    pub const FULL: Bitboard = Bitboard(!0);
    /// The 32 light squares.
    pub const LIGHT: Bitboard = Bitboard(0x55aa_55aa_55aa_55aa);
    /// The 32 dark squares.
    pub const DARK: Bitboard = Bitboard(!Bitboard::LIGHT.0);
    /// The first and the eighth rank.
    pub(crate) const BACK_RANKS: Bitboard = Bitboard(0xff00_0000_0000_00ff);
    const FILE_A: u64 = 0x0101_0101_0101_0101;

    /// Whether the set has no square.
    #[inline(always)]
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has a square.
    #[inline(always)]
    #[must_use]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether the set has both a light and a dark square.
    #[inline(always)]
    pub(crate) const fn has_both_shades(self) -> bool {
        self.0 & Bitboard::LIGHT.0 != 0 && self.0 & Bitboard::DARK.0 != 0
    }

    /// Whether the set has two squares or more.
    #[inline(always)]
    #[must_use]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Whether `square` is in the set.
    #[inline(always)]
    #[must_use]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    /// The number of squares.
    #[doc(alias = "len")]
    #[inline(always)]
    #[must_use]
    pub const fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The square with the lowest number.
    #[inline(always)]
    #[must_use]
    pub const fn first(self) -> Option<Square> {
        if self.any() { Some(self.first_or_a1()) } else { None }
    }

    /// The square with the highest number.
    #[inline(always)]
    #[must_use]
    pub const fn last(self) -> Option<Square> {
        if self.any() { Some(Square::from_low_bits(self.0.ilog2() as u8)) } else { None }
    }

    /// The lowest square of a set that is known to have one, without the branch.
    #[inline(always)]
    pub(crate) const fn first_or_a1(self) -> Square {
        Square::from_low_bits(self.0.trailing_zeros() as u8)
    }

    /// Moves every square one step. Squares that leave the board are dropped.
    #[inline(always)]
    #[must_use]
    pub const fn shift(self, direction: Direction) -> Bitboard {
        let (files, _) = direction.offset();
        let staying = match files {
            1 => self.0 & !(Bitboard::FILE_A << 7),
            -1 => self.0 & !Bitboard::FILE_A,
            _ => self.0,
        };
        let bits = direction.stride();
        Bitboard(if bits > 0 { staying << bits } else { staying >> -bits })
    }

    /// The set with the ranks reversed: `a1` becomes `a8`.
    ///
    /// ```
    /// # use tabiya::{Bitboard, File, Rank};
    /// assert_eq!(Bitboard::from(Rank::Second).flip_vertical(), Rank::Seventh.into());
    /// assert_eq!(Bitboard::from(File::B).flip_horizontal(), File::G.into());
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn flip_vertical(self) -> Bitboard {
        Bitboard(self.0.swap_bytes())
    }

    /// The set with the files reversed: `a1` becomes `h1`.
    #[inline(always)]
    #[must_use]
    pub const fn flip_horizontal(self) -> Bitboard {
        Bitboard(self.0.reverse_bits().swap_bytes())
    }
}

impl Square {
    /// The square as a set, from a table. Without BMI2, a load is shorter than a shift.
    #[inline(always)]
    pub(crate) fn lone_bit(self) -> Bitboard {
        static SETS: [u64; 64] = {
            let (mut sets, mut index) = ([0; 64], 0);
            while index < 64 {
                sets[index] = 1 << index;
                index += 1;
            }
            sets
        };
        Bitboard(SETS[self.index()])
    }
}

impl From<Square> for Bitboard {
    #[inline(always)]
    fn from(square: Square) -> Bitboard {
        Bitboard(1 << square.index())
    }
}

impl From<File> for Bitboard {
    #[inline(always)]
    fn from(file: File) -> Bitboard {
        Bitboard(Bitboard::FILE_A << file.index())
    }
}

impl From<Rank> for Bitboard {
    #[inline(always)]
    fn from(rank: Rank) -> Bitboard {
        Bitboard(0xff << (8 * rank.index()))
    }
}

macro_rules! set_operation {
    ($operation:ident, $method:ident, $assigning:ident, $assigning_method:ident) => {
        impl<T: Into<Bitboard>> ops::$operation<T> for Bitboard {
            type Output = Bitboard;

            #[inline(always)]
            fn $method(self, other: T) -> Bitboard {
                Bitboard(ops::$operation::$method(self.0, other.into().0))
            }
        }

        impl<T: Into<Bitboard>> ops::$assigning<T> for Bitboard {
            #[inline(always)]
            fn $assigning_method(&mut self, other: T) {
                *self = ops::$operation::$method(*self, other);
            }
        }
    };
}

set_operation!(BitAnd, bitand, BitAndAssign, bitand_assign);
set_operation!(BitOr, bitor, BitOrAssign, bitor_assign);
set_operation!(BitXor, bitxor, BitXorAssign, bitxor_assign);

impl<T: Into<Bitboard>> ops::Sub<T> for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn sub(self, other: T) -> Bitboard {
        self & !other.into()
    }
}

impl<T: Into<Bitboard>> ops::SubAssign<T> for Bitboard {
    #[inline(always)]
    fn sub_assign(&mut self, other: T) {
        *self = *self - other;
    }
}

macro_rules! shift_operation {
    ($operation:ident, $method:ident, $assigning:ident, $assigning_method:ident, $unbounded:ident) => {
        /// By 64 bits or more, nothing is left.
        impl ops::$operation<u32> for Bitboard {
            type Output = Bitboard;

            #[inline(always)]
            fn $method(self, bits: u32) -> Bitboard {
                Bitboard(self.0.$unbounded(bits))
            }
        }

        impl ops::$assigning<u32> for Bitboard {
            #[inline(always)]
            fn $assigning_method(&mut self, bits: u32) {
                *self = ops::$operation::$method(*self, bits);
            }
        }
    };
}

shift_operation!(Shl, shl, ShlAssign, shl_assign, unbounded_shl);
shift_operation!(Shr, shr, ShrAssign, shr_assign, unbounded_shr);

impl ops::Not for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn not(self) -> Bitboard {
        Bitboard(!self.0)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

macro_rules! as_number {
    ($($radix:ident),*) => {$(
        impl fmt::$radix for Bitboard {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::$radix::fmt(&self.0, f)
            }
        }
    )*};
}

as_number!(Binary, Octal, LowerHex, UpperHex);

impl Extend<Square> for Bitboard {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        *self |= Bitboard::from_iter(squares);
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Bitboard {
        squares.into_iter().fold(Bitboard::EMPTY, |set, square| set | square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

/// The squares of a [`Bitboard`], lowest first.
#[derive(Clone, Debug)]
#[must_use]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.count(), Some(self.0.count()))
    }
}

impl DoubleEndedIterator for Squares {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Square> {
        self.0.last().inspect(|&square| self.0 ^= square)
    }
}

impl ExactSizeIterator for Squares {}
impl FusedIterator for Squares {}
