//! The eight ways from a square to its neighbours.

/// A compass direction on a board with White at the bottom: north is toward rank 8.
///
/// ```
/// use tabiya::{Direction, Square};
///
/// assert_eq!(Square::E4.step(Direction::NorthWest), Some(Square::D5));
/// assert_eq!(Square::A1.step(Direction::North.opposite()), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// All eight, clockwise from north.
    pub const ALL: [Direction; 8] = {
        use Direction::*;
        [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
    };

    /// The direction that leads back.
    #[inline(always)]
    #[must_use]
    pub const fn opposite(self) -> Direction {
        Direction::ALL[(self as usize + 4) % 8]
    }

    /// What one step adds to a square's number.
    #[inline(always)]
    pub(crate) const fn stride(self) -> i8 {
        let (files, ranks) = self.offset();
        8 * ranks + files
    }

    /// One step, as files to the east and ranks to the north.
    #[inline(always)]
    #[must_use]
    pub const fn offset(self) -> (i8, i8) {
        match self {
            Direction::North => (0, 1),
            Direction::NorthEast => (1, 1),
            Direction::East => (1, 0),
            Direction::SouthEast => (1, -1),
            Direction::South => (0, -1),
            Direction::SouthWest => (-1, -1),
            Direction::West => (-1, 0),
            Direction::NorthWest => (-1, 1),
        }
    }
}
