//! A move or a pass.

use std::fmt;

use crate::text::ShortText;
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
        self.word(before).to_str()
    }

    /// The position that the ply leads to, from one in which it is legal.
    #[inline(always)]
    pub(crate) fn after(self, before: &Position) -> Position {
        match self {
            Ply::Move(mv) => before.after(mv),
            Ply::Null => before.after_null_move().unwrap_or(*before),
        }
    }

    /// As [`Ply::after`], but in place. A copy just after a move would wait for its stores.
    #[cfg(feature = "scan")]
    #[inline(always)]
    pub(crate) fn play(self, position: &mut Position) {
        match self {
            Ply::Move(mv) => position.play_unchecked(mv),
            Ply::Null => *position = self.after(position),
        }
    }

    #[inline(always)]
    pub(crate) fn word(self, before: &Position) -> ShortText {
        match self {
            Ply::Move(mv) => before.san(mv).word(),
            Ply::Null => ShortText::default().after_all("--"),
        }
    }

    /// [`Ply::word`], but much faster, and mate may be marked as a check.
    #[inline(always)]
    pub(crate) fn word_before_reply(self, before: &Position) -> ShortText {
        match self {
            Ply::Move(mv) => before.word_before_reply(mv),
            Ply::Null => Ply::Null.word(before),
        }
    }
}

impl From<Move> for Ply {
    fn from(mv: Move) -> Ply {
        Ply::Move(mv)
    }
}
