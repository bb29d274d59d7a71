//! Files, ranks and squares.

#![allow(unsafe_code)]

use std::{fmt, str::FromStr};

use super::{Color, Direction};
use crate::{ParseValueError, text::ShortText};

macro_rules! axis {
    ($(#[$doc:meta])* $name:ident, $first:literal, $expected:literal, [$($variant:ident),*]) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs)]
        #[repr(u8)]
        pub enum $name { $($variant),* }

        impl $name {
            /// All eight, in ascending order.
            pub const ALL: [$name; 8] = [$($name::$variant),*];

            /// The one with this index, counted from 0.
            #[inline(always)]
            #[must_use]
            pub const fn from_index(index: usize) -> Option<$name> {
                if index < 8 { Some($name::from_low_bits(index as u8)) } else { None }
            }

            #[inline(always)]
            pub(crate) const fn from_low_bits(bits: u8) -> $name {
                // SAFETY: the enum is `repr(u8)` and has a variant for each of 0..8.
                unsafe { std::mem::transmute::<u8, $name>(bits & 7) }
            }

            /// The index, from 0 to 7.
            #[inline(always)]
            #[must_use]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// Reads the character used in a square's name.
            #[inline(always)]
            #[must_use]
            pub const fn from_char(name: char) -> Option<$name> {
                $name::from_index((name as usize).wrapping_sub($first as usize))
            }

            /// The character used in a square's name.
            #[inline(always)]
            #[must_use]
            pub const fn char(self) -> char {
                ($first + self as u8) as char
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.char().fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = ParseValueError;

            fn from_str(name: &str) -> Result<$name, ParseValueError> {
                let character = name.parse().ok().map(|it: char| it.to_ascii_lowercase());
                character.and_then($name::from_char).ok_or(ParseValueError::expected($expected))
            }
        }
    };
}

axis!(
    /// A column of the board, `a` to `h`.
    ///
    /// ```
    /// use tabiya::{File, Square};
    ///
    /// assert_eq!(File::from_char('e'), Some(Square::E4.file()));
    /// assert_eq!(File::E.index(), 4);
    /// ```
    File, b'a', "a file from a to h", [A, B, C, D, E, F, G, H]
);
axis!(
    /// A row of the board, `1` to `8`.
    ///
    /// ```
    /// use tabiya::{Color, Rank, Square};
    ///
    /// assert_eq!(Square::E7.rank().relative_to(Color::Black), Rank::Second);
    /// ```
    Rank, b'1', "a rank from 1 to 8", [First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth]
);

impl Rank {
    /// This rank as counted from `color`'s side: Black's first rank is the eighth.
    #[inline(always)]
    #[must_use]
    pub const fn relative_to(self, color: Color) -> Rank {
        Rank::from_low_bits(self as u8 ^ (color as u8 * 7))
    }
}

/// One of the 64 squares, numbered from `a1` = 0 by way of `h1` = 7 to `h8` = 63.
///
/// ```
/// use tabiya::{Direction, File, Square};
///
/// let square: Square = "e4".parse()?;
/// assert_eq!(square.file(), File::E);
/// assert_eq!(square.step(Direction::North), Some(Square::E5));
/// # Ok::<(), tabiya::ParseValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Square {
    A1, B1, C1, D1, E1, F1, G1, H1,
    A2, B2, C2, D2, E2, F2, G2, H2,
    A3, B3, C3, D3, E3, F3, G3, H3,
    A4, B4, C4, D4, E4, F4, G4, H4,
    A5, B5, C5, D5, E5, F5, G5, H5,
    A6, B6, C6, D6, E6, F6, G6, H6,
    A7, B7, C7, D7, E7, F7, G7, H7,
    A8, B8, C8, D8, E8, F8, G8, H8,
}

impl Square {
    /// Every square, from `a1` to `h8`.
    pub const ALL: [Square; 64] = {
        let mut all = [Square::A1; 64];
        let mut index = 0;
        while index < 64 {
            all[index] = Square::from_low_bits(index as u8);
            index += 1;
        }
        all
    };

    /// The square where a file and a rank cross.
    #[inline(always)]
    #[must_use]
    pub const fn new(file: File, rank: Rank) -> Square {
        Square::from_low_bits(rank as u8 * 8 + file as u8)
    }

    /// The square with this number.
    #[inline(always)]
    #[must_use]
    pub const fn from_index(index: usize) -> Option<Square> {
        if index < 64 { Some(Square::from_low_bits(index as u8)) } else { None }
    }

    #[inline(always)]
    pub(crate) const fn from_low_bits(bits: u8) -> Square {
        // SAFETY: the enum is `repr(u8)` and has a variant for each of 0..64.
        unsafe { std::mem::transmute::<u8, Square>(bits & 63) }
    }

    /// The square's number, from 0 to 63.
    #[inline(always)]
    #[must_use]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The square's file.
    #[inline(always)]
    #[must_use]
    pub const fn file(self) -> File {
        File::from_low_bits(self as u8)
    }

    /// The square's rank.
    #[inline(always)]
    #[must_use]
    pub const fn rank(self) -> Rank {
        Rank::from_low_bits(self as u8 >> 3)
    }

    /// This square as seen from `color`'s side: the ranks are mirrored for Black.
    #[inline(always)]
    #[must_use]
    pub const fn relative_to(self, color: Color) -> Square {
        Square::from_low_bits(self as u8 ^ (color as u8 * 56))
    }

    /// The square with the ranks reversed: `a1` becomes `a8`.
    #[inline(always)]
    #[must_use]
    pub const fn flip_vertical(self) -> Square {
        self.relative_to(Color::Black)
    }

    /// The square with the files reversed: `a1` becomes `h1`.
    #[inline(always)]
    #[must_use]
    pub const fn flip_horizontal(self) -> Square {
        Square::from_low_bits(self as u8 ^ 7)
    }

    /// The neighbouring square, unless the edge is in the way.
    #[inline]
    #[must_use]
    pub const fn step(self, direction: Direction) -> Option<Square> {
        let (files, ranks) = direction.offset();
        self.offset(files, ranks)
    }

    /// The square that many files to the east and ranks to the north, if it is on the board.
    #[inline]
    #[must_use]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        let file = File::from_index((self.file() as isize + files as isize) as usize);
        let rank = Rank::from_index((self.rank() as isize + ranks as isize) as usize);
        match (file, rank) {
            (Some(file), Some(rank)) => Some(Square::new(file, rank)),
            _ => None,
        }
    }

    /// The neighbour of a square that is known not to be on that edge.
    #[inline(always)]
    pub(crate) const fn wrapping_step(self, direction: Direction) -> Square {
        Square::from_low_bits((self as u8).wrapping_add_signed(direction.stride()))
    }

    /// How many king moves lie between two squares.
    #[inline]
    #[must_use]
    pub fn distance(self, other: Square) -> usize {
        let files = self.file().index().abs_diff(other.file().index());
        files.max(self.rank().index().abs_diff(other.rank().index()))
    }

    #[inline]
    pub(crate) fn name(self) -> ShortText {
        self.before(ShortText::default())
    }

    /// The square's name, and then `word`.
    #[inline(always)]
    pub(crate) fn before(self, word: ShortText) -> ShortText {
        // This moves the rank's three bits to the second byte.
        let both = ((self as u16 | (self as u16) << 5) & 0x0707) + u16::from_le_bytes(*b"a1");
        word.after_two(both)
    }

    /// Whether the square is a light one, as `h1` is.
    #[inline]
    #[must_use]
    pub const fn is_light(self) -> bool {
        (self.file() as u8 + self.rank() as u8) % 2 == 1
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name().to_str())
    }
}

impl FromStr for Square {
    type Err = ParseValueError;

    fn from_str(name: &str) -> Result<Square, ParseValueError> {
        let read =
            |(file, rank): (&str, &str)| Some(Square::new(file.parse().ok()?, rank.parse().ok()?));
        name.split_at_checked(1)
            .and_then(read)
            .ok_or(ParseValueError::expected("a square from a1 to h8"))
    }
}
