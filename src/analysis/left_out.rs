//! The games that a scan passes over because its work is for standard chess.

use std::fmt;

use crate::{
    pgn::{Error, ErrorKind, RawGame},
    variant::Rules,
};

/// The games that were chosen, but that the work or a pattern could not take, because it asked for
/// a [`Position`](crate::Position). They are not invalid.
///
/// `Display` gives one line, such as `left out 3 games that are not standard chess: 2 Atomic, 1 Horde`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LeftOut(Vec<(Rules, u64)>);

impl LeftOut {
    /// How many games there are in all.
    #[must_use]
    pub fn games(&self) -> u64 {
        self.iter().map(|(_, games)| games).sum()
    }

    /// How many there are of each variant, in the order in which those came. Diagrams without a
    /// king count as [`Rules::Standard`].
    pub fn iter(&self) -> impl Iterator<Item = (Rules, u64)> {
        self.0.iter().copied()
    }

    /// Makes the fault of a diagram's FEN one that [`LeftOut::add`] knows without the game.
    #[cold]
    #[must_use]
    pub fn name_cause(game: &RawGame<'_>, error: Error) -> Error {
        let is_diagram = matches!(error.kind(), ErrorKind::Fen(_)) && game.is_diagram();
        if is_diagram { game.tag_error("FEN", ErrorKind::Diagram) } else { error }
    }

    /// Counts a game if its only fault is its rules, and says whether it has.
    pub fn add(&mut self, error: &Error) -> bool {
        let rules = match error.kind() {
            ErrorKind::UnsupportedVariant(name) if let Ok(rules) = name.parse() => rules,
            ErrorKind::Diagram => Rules::Standard,
            _ => return false,
        };
        match self.0.iter_mut().find(|(known, _)| *known == rules) {
            Some((_, games)) => *games += 1,
            None => self.0.push((rules, 1)),
        }
        true
    }
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |(rules, games)| match rules {
            Rules::Standard => format!("{games} without a king"),
            _ => format!("{games} {rules}"),
        };
        let (games, parts) = (self.games(), self.iter().map(part).collect::<Vec<_>>().join(", "));
        let what = if games == 1 { "game that is" } else { "games that are" };
        write!(f, "left out {games} {what} not standard chess: {parts}")
    }
}
