//! Who is at the keyboard, and what of a match is worth keeping.

use tabiya::{Color, play::VariantMatch, variant::VariantPosition};

/// The side that a person plays against the computer.
pub(super) fn lone_human(game: &VariantMatch) -> Option<Color> {
    game.computer.as_ref().map(|computer| !computer.color)
}

/// The side whose player is at the keyboard.
pub(super) fn acting_side(game: &VariantMatch) -> Color {
    lone_human(game).unwrap_or(game.turn())
}

pub(super) fn is_computers_turn(game: &VariantMatch) -> bool {
    lone_human(game) == Some(!game.turn()) && game.outcome().is_none()
}

/// Holds the clocks of a game that is taken up again, as the players may not have sat down yet.
pub(super) fn wait_for_players(game: &mut VariantMatch) {
    game.set_paused(game.time_controls().is_some() && game.plies() > 0 && !is_computers_turn(game));
}

/// Whether dropping the match would lose no move and no position.
pub(super) fn is_blank(game: &VariantMatch) -> bool {
    game.plies() == 0 && game.outcome().is_none() && *game.start() == game.start().rules.start()
}

/// Whether names, a clock, the computer, Chess960 or a variant have been chosen.
pub(super) fn has_terms(game: &VariantMatch) -> bool {
    game.restart(game.position().rules.start())
        != VariantMatch::from_start(VariantPosition::default())
}
