//! The time that each move took.

use std::time::Duration;

use super::line::Line;
use crate::{ByColor, TimeControl};

/// By the clocks or, where they do not tell, as the comments state it.
pub(super) fn of_each_ply(line: &Line<'_>) -> impl Iterator<Item = Option<Duration>> {
    let (game, control) = (line.game, TimeControl::of(line.game));
    let clock = |index: usize| line.readings.get(index)?.clock;
    let is_lichess = game.tag("Site").is_some_and(|it| it.contains("lichess.org"));
    // A player who goes berserk on Lichess gives up half of the time, and the increment.
    let is_berserk = [0, 1].map(|first| {
        let tag = ByColor::new("WhiteBerserk", "BlackBerserk")[line.moves.mover(first)];
        game.tag(tag).is_some_and(|it| it.eq_ignore_ascii_case("true"))
            || is_lichess && control.is_some_and(|it| clock(first) == Some(it.base() / 2))
    });
    // Nor does Lichess add one to a move that ends the game.
    let is_ended_by_move = is_lichess && line.moves.is_over();
    let by_clocks = move |index: usize| {
        // Sites differ on whether a side's first move runs the clock, so that move has no time.
        let (before, after) = (clock(index.checked_sub(2)?)?, clock(index)?);
        let gains = !(is_berserk[index % 2] || is_ended_by_move && index + 1 == line.moves.len());
        let available =
            before.checked_add(control?.gain_at(index as u32 / 2 + 1)? * u32::from(gains))?;
        // Clocks are rounded, so a move that took no time may seem to have gained a second.
        (after.saturating_sub(available) <= Duration::from_secs(1))
            .then(|| available.saturating_sub(after))
    };
    (0..line.moves.len()).map(move |index| by_clocks(index).or_else(|| *line.elapsed.get(index)?))
}
