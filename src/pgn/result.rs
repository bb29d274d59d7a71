//! The result of a game, as its tag and its last token record it.

use std::fmt;

use crate::{Color, Outcome};

/// Who won. `Display` gives `1-0`, `0-1`, `1/2-1/2` or `*`.
///
/// ```
/// use tabiya::pgn::GameResult;
///
/// assert_eq!("½–½".parse(), Ok(GameResult::Draw));
/// assert_eq!(GameResult::Draw.to_string(), "1/2-1/2");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Win(Color),
    /// `1/2-1/2`
    Draw,
    /// `*`: unfinished, abandoned or not recorded.
    #[default]
    Unknown,
}

impl GameResult {
    /// The standard spelling.
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        match self {
            GameResult::Win(Color::White) => "1-0",
            GameResult::Win(Color::Black) => "0-1",
            GameResult::Draw => "1/2-1/2",
            GameResult::Unknown => "*",
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> GameResult {
        outcome.winner().map_or(GameResult::Draw, GameResult::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
