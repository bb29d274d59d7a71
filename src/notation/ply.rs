//! A move or a pass.

use std::fmt;

use arrayvec::ArrayString;

use crate::{Move, Position};

/// One side's turn in a recorded game.
///
/// ```
/// use tabiya::{Position, pgn::Ply};
///
/// let start = Position::default();
/// assert_eq!(Ply::from(start.parse_move("g1f3")?).san(&start).to_string(), "Nf3");
/// assert_eq!(Ply::Null.to_move(), None);
/// # Ok::<(), tabiya::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ply {
    /// A legal move.
    Move(Move),
    /// A pass, written `--`, as annotators use to show a threat.
    Null,
}

impl Ply {
    /// The move, unless this is a pass.
    #[must_use]
    pub const fn to_move(self) -> Option<Move> {
        match self {
            Ply::Move(mv) => Some(mv),
            Ply::Null => None,
        }
    }

    /// The ply as PGN has it, given the position before it: SAN, or `--` for a pass.
    #[must_use]
    pub fn san(self, before: &Position) -> impl fmt::Display + use<> {
        self.text(before)
    }

    /// The position that the ply leads to, from one in which it is legal.
    #[inline(always)]
    pub(crate) fn after(self, before: &Position) -> Position {
        match self {
            Ply::Move(mv) => before.after(mv),
            Ply::Null => before.after_null_move().unwrap_or(*before),
        }
    }

    #[inline(always)]
    pub(crate) fn text(self, before: &Position) -> ArrayString<12> {
        match self {
            Ply::Move(mv) => before.san(mv).text(),
            Ply::Null => ArrayString::from("--").unwrap_or_default(),
        }
    }
}

impl From<Move> for Ply {
    fn from(mv: Move) -> Ply {
        Ply::Move(mv)
    }
}
