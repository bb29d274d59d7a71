//! The time that each move had, and took.

use std::time::Duration;

use super::line::Line;
use crate::{ByColor, TimeControl, notation::time_control::is_daily, pgn::RawGame};

/// By the clocks or, where they do not tell, as the comments state it.
pub(super) fn of_each_ply(line: &Line<'_>) -> impl Iterator<Item = Option<Duration>> {
    let (game, control) = (line.game, TimeControl::of(line.game));
    let clock = |index: usize| line.readings.get(index)?.clock;
    let is_berserk = who_went_berserk(line, control);
    // Nor does Lichess add one to a move that ends the game.
    let is_ended_by_move = is_lichess(game) && line.moves.is_over();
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

/// The mover's clock after their last move or, before their first, the time that they began with.
pub(super) fn clocks_before(line: &Line<'_>) -> impl Iterator<Item = Option<Duration>> {
    let (game, control) = (line.game, TimeControl::of(line.game));
    let is_berserk = who_went_berserk(line, control);
    // A game that is taken up in the middle does not begin with full clocks.
    let is_fresh = line.moves.first_move_number() == 1 && !is_daily(|name| game.tag(name));
    let base = control.filter(|_| is_fresh).map(TimeControl::base);
    (0..line.moves.len()).map(move |index| match index.checked_sub(2) {
        Some(last) => line.readings.get(last)?.clock,
        None => base.map(|time| if is_berserk[index] { time / 2 } else { time }),
    })
}

fn is_lichess(game: &RawGame<'_>) -> bool {
    game.tag("Site").is_some_and(|it| it.contains("lichess.org"))
}

/// For the first mover and the second. Berserk on Lichess gives up half of the time, and the increment.
fn who_went_berserk(line: &Line<'_>, control: Option<TimeControl>) -> [bool; 2] {
    [0, 1].map(|first| {
        let tag = ByColor::new("WhiteBerserk", "BlackBerserk")[line.moves.mover(first)];
        let clock = line.readings.get(first).and_then(|it| it.clock);
        line.game.tag(tag).is_some_and(|it| it.eq_ignore_ascii_case("true"))
            || is_lichess(line.game) && control.is_some_and(|it| clock == Some(it.base() / 2))
    })
}
