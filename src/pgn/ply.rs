//! A move or a pass.

use crate::Move;

/// One side's turn in a recorded game.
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
}

impl From<Move> for Ply {
    fn from(mv: Move) -> Ply {
        Ply::Move(mv)
    }
}
