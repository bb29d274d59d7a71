//! Signs that a playable position cannot come from a game.

use std::fmt;

use crate::{Bitboard, Color, Position, Role, Square, attacks};

/// Why no game can reach a position. `Display` gives a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unreachable {
    /// No one move gives all these checks.
    Checks,
    /// This side's pawns and promoted pieces are more than eight.
    Material(Color),
}

impl Position {
    /// Why no game of chess or Chess960 can reach this position, if its checks or its material show
    /// that. Without such a sign, it may still be unreachable.
    ///
    /// ```
    /// use tabiya::{Position, Unreachable};
    ///
    /// let triple_check: Position = "4k3/8/8/8/1b5b/4r3/8/4K3 w".parse()?;
    /// assert_eq!(triple_check.unreachable(), Some(Unreachable::Checks));
    /// # Ok::<(), tabiya::FenError>(())
    /// ```
    #[must_use]
    pub fn unreachable(&self) -> Option<Unreachable> {
        let has_too_much = Color::ALL.into_iter().find(|&color| self.pawns_needed(color) > 8);
        self.has_impossible_checks()
            .then_some(Unreachable::Checks)
            .or(has_too_much.map(Unreachable::Material))
    }

    /// One of two checks is discovered, by a man that leaves its line.
    fn has_impossible_checks(&self) -> bool {
        let (checkers, board) = (self.checkers(), self.board());
        let leapers = board.by_role(Role::Pawn) | board.by_role(Role::Knight);
        checkers.count() > 2
            || (checkers & leapers).has_several()
            || is_between_two(self.king(self.turn()), checkers)
    }

    fn pawns_needed(&self, color: Color) -> usize {
        let men = |role| self.board().pieces(color, role);
        let beyond = |men: Bitboard, usual: usize| men.count().saturating_sub(usual);
        men(Role::Pawn).count()
            + beyond(men(Role::Queen), 1)
            + beyond(men(Role::Rook), 2)
            + beyond(men(Role::Knight), 2)
            + beyond(men(Role::Bishop) & Bitboard::LIGHT, 1)
            + beyond(men(Role::Bishop) & Bitboard::DARK, 1)
    }
}

/// Whether checks come from opposite ends of one line.
pub(crate) fn is_between_two(king: Square, checkers: Bitboard) -> bool {
    let faces =
        |one: Square| checkers.into_iter().any(|it| attacks::between(one, it).contains(king));
    checkers.into_iter().any(faces)
}

impl fmt::Display for Unreachable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checks => f.write_str("no move gives these checks together"),
            Self::Material(color) => {
                write!(f, "{color} has more than eight pawns and promoted pieces")
            }
        }
    }
}
