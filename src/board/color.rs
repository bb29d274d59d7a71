//! The two sides, and a value for each.

use std::{
    fmt,
    ops::{Index, IndexMut, Not},
    str::FromStr,
};

use super::{Direction, Rank};
use crate::ParseValueError;

/// One of the two sides. `!color` is the other.
///
/// ```
/// use tabiya::{Color, Rank};
///
/// assert_eq!(!Color::White, Color::Black);
/// assert_eq!(Color::Black.back_rank(), Rank::Eighth);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Color {
    White,
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Color; 2] = [Color::White, Color::Black];

    /// 0 for White and 1 for Black.
    #[inline(always)]
    #[must_use]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The rank where this side's king starts.
    #[inline(always)]
    #[must_use]
    pub const fn back_rank(self) -> Rank {
        Rank::First.relative_to(self)
    }

    /// The way this side's pawns walk.
    #[inline(always)]
    #[must_use]
    pub const fn forward(self) -> Direction {
        match self {
            Color::White => Direction::North,
            Color::Black => Direction::South,
        }
    }

    /// The ways this side's pawns capture, west first.
    #[inline(always)]
    pub(crate) const fn capture_directions(self) -> [Direction; 2] {
        match self {
            Color::White => [Direction::NorthWest, Direction::NorthEast],
            Color::Black => [Direction::SouthWest, Direction::SouthEast],
        }
    }
}

impl Not for Color {
    type Output = Color;

    #[inline(always)]
    fn not(self) -> Color {
        match self {
            Color::White => Color::Black,
            Color::Black => Color::White,
        }
    }
}

/// `white` or `black`.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["white", "black"][self.index()])
    }
}

/// The name or its first letter, in any case.
impl FromStr for Color {
    type Err = ParseValueError;

    fn from_str(name: &str) -> Result<Color, ParseValueError> {
        match &*name.to_ascii_lowercase() {
            "white" | "w" => Ok(Color::White),
            "black" | "b" => Ok(Color::Black),
            _ => Err(ParseValueError::expected("white or black")),
        }
    }
}

/// One value for each side, indexed by [`Color`].
///
/// ```
/// use tabiya::{ByColor, Color};
///
/// let mut seconds = ByColor::new(300, 300);
/// seconds[Color::Black] -= 12;
/// assert_eq!(seconds.map(|left| left / 60), ByColor::new(5, 4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByColor<T>([T; 2]);

impl<T> ByColor<T> {
    /// Pairs White's value with Black's.
    pub const fn new(white: T, black: T) -> ByColor<T> {
        ByColor([white, black])
    }

    /// Asks `value` for White's value, then for Black's.
    pub fn from_fn(value: impl FnMut(Color) -> T) -> ByColor<T> {
        ByColor(Color::ALL.map(value))
    }

    /// Converts White's value, then Black's.
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> ByColor<U> {
        ByColor(self.0.map(convert))
    }
}

/// White's value, then Black's.
impl<T> IntoIterator for ByColor<T> {
    type Item = T;
    type IntoIter = std::array::IntoIter<T, 2>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, color: Color) -> &T {
        &self.0[color.index()]
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    #[inline(always)]
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self.0[color.index()]
    }
}
