//! Who is at the keyboard, and what of a match is worth keeping.

use tabiya::{Color, Position, play::Match};

/// The side that a person plays against the computer.
pub(super) fn lone_human(game: &Match) -> Option<Color> {
    game.computer.as_ref().map(|computer| !computer.color)
}

/// The side whose player is at the keyboard.
pub(super) fn acting_side(game: &Match) -> Color {
    lone_human(game).unwrap_or(game.turn())
}

pub(super) fn is_computers_turn(game: &Match) -> bool {
    lone_human(game) == Some(!game.turn()) && game.outcome().is_none()
}

/// Holds the clocks of a game that is taken up again, as the players may not have sat down yet.
pub(super) fn wait_for_players(game: &mut Match) {
    game.set_paused(game.time_controls().is_some() && !is_computers_turn(game));
}

/// Whether dropping the match would lose no move and no position.
pub(super) fn is_blank(game: &Match) -> bool {
    game.plies() == 0 && game.outcome().is_none() && *game.position() == Position::default()
}

/// Whether names, a clock, the computer or Chess960 have been chosen.
pub(super) fn has_terms(game: &Match) -> bool {
    game.restart(Position::default()) != Match::new(Position::default())
}
