//! The players from whose side a question is asked.

use crate::{
    Color,
    analysis::facts::{player, player_name::PlayerName},
    pgn::RawGame,
};

/// Some players, perhaps with one colour only, and perhaps against some others only.
#[derive(Clone, Debug, Default)]
pub(in crate::analysis) struct Viewpoint {
    players: Vec<PlayerName>,
    side: Option<Color>,
    opponents: Vec<PlayerName>,
}

impl Viewpoint {
    pub(super) fn new(players: &[impl AsRef<str>], side: Option<Color>) -> Viewpoint {
        Viewpoint { players: names(players), side, opponents: Vec::new() }
    }

    pub(super) fn against(self, opponents: &[impl AsRef<str>]) -> Viewpoint {
        Viewpoint { opponents: names(opponents), ..self }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.players.is_empty()
    }

    pub(super) fn players(&self) -> impl Iterator<Item = &str> {
        self.players.iter().map(PlayerName::as_asked)
    }

    /// Whether the players had `side` in the game.
    pub(super) fn has(&self, side: Color, game: &RawGame<'_>) -> bool {
        let plays =
            |names: &[PlayerName], side| names.iter().any(|it| it.fits(&player(game, side)));
        self.side != Some(!side)
            && plays(&self.players, side)
            && (self.opponents.is_empty() || plays(&self.opponents, !side))
    }

    pub(super) fn side_in(&self, game: &RawGame<'_>) -> Option<Color> {
        Color::ALL.into_iter().find(|&side| self.has(side, game))
    }

    /// Each name, with its side if it can have only one.
    pub(super) fn names(&self) -> impl Iterator<Item = (&PlayerName, Option<Color>)> {
        let opponents = self.opponents.iter().map(|name| (name, self.side.map(|it| !it)));
        self.players.iter().map(|name| (name, self.side)).chain(opponents)
    }
}

/// The side that one of `players` had in a game. Names fit as for
/// [`Criterion::player`](super::Criterion::player).
#[must_use]
pub fn side_of(game: &RawGame<'_>, players: &[impl AsRef<str>]) -> Option<Color> {
    Viewpoint::new(players, None).side_in(game)
}

fn names(asked: &[impl AsRef<str>]) -> Vec<PlayerName> {
    asked.iter().map(|name| PlayerName::new(name.as_ref())).collect()
}
