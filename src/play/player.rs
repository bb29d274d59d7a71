//! Who plays a side.

use std::{fmt, time::Duration};

use crate::{ByColor, Color, pgn::Tags, text::printable};

/// One side of a [`Match`](super::Match), as it stands.
///
/// ```
/// use tabiya::{Color, Position, play::{Match, PlayerStatus}};
///
/// let game = Match::new(Position::default());
/// let black = game.player(Color::Black);
/// assert_eq!(black.to_string(), "Player 2 (black)");
/// assert_eq!((black.status, black.clock), (PlayerStatus::Waiting, None));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player<'a> {
    /// The name, which holds no control characters.
    pub name: &'a str,
    /// The side.
    pub color: Color,
    /// The time left, in a game with clocks.
    pub clock: Option<Duration>,
    /// What the player is doing, or how the game went.
    pub status: PlayerStatus,
}

/// `Ann (white)`
impl fmt::Display for Player<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.color)
    }
}

/// What a player is doing, or how the game went for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PlayerStatus {
    ToMove,
    InCheck,
    Waiting,
    Won,
    Lost,
    Drew,
}

/// The side that an engine plays, as a save records it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Computer {
    /// Its side.
    pub color: Color,
    /// The rating to which it is held.
    pub elo: Option<u16>,
    /// The name of an outside engine. Its path is not kept, so that no file can start a program.
    pub engine: Option<String>,
}

pub(super) fn default_name(color: Color) -> &'static str {
    ByColor::new("Player 1", "Player 2")[color]
}

/// A name on one line, unless it is blank or PGN's mark for an unknown one.
pub(super) fn tidy_name(name: &str) -> Option<String> {
    let name = printable(name).split_whitespace().collect::<Vec<_>>().join(" ");
    (!Tags::is_unknown(&name)).then_some(name)
}
