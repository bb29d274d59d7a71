//! The part of a game that a position belongs to.

use crate::{Position, Role};

/// The part of a game that a position belongs to. `Display` gives its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Phase {
    /// Up to move 12, with more than ten pieces besides kings and pawns.
    Opening,
    /// Between the other two.
    Middlegame,
    /// At most six pieces besides kings and pawns.
    Endgame,
}

impl Phase {
    /// The phase of a position.
    #[must_use]
    pub fn of(position: &Position) -> Phase {
        let board = position.board();
        match (board.occupied() ^ board.by_role(Role::Pawn) ^ board.by_role(Role::King)).count() {
            ..=6 => Phase::Endgame,
            11.. if position.fullmove_number() <= 12 => Phase::Opening,
            _ => Phase::Middlegame,
        }
    }
}
