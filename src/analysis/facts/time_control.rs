//! A game's time control, in whatever unit its tag is written.

use std::time::Duration;

use arrayvec::ArrayVec;

use super::{
    Speed,
    main_line::{first_clock, time_used},
    time_words,
};
use crate::{
    TimeControl,
    notation::time_control::{Period, periods},
    pgn::RawGame,
    text::is_dash,
};

/// Nobody means minutes by a larger number.
const MOST_MINUTES: u64 = 180;

impl TimeControl {
    /// The control of a game, if it had one and its `TimeControl` tag has only one reading.
    ///
    /// The standard gives the tag in seconds, but people also write minutes (`90+30`), words
    /// (`90 min + 30 sec`, `G/60;d5`) and stages. Where the unit is open, the game's clocks decide,
    /// or else a speed that it or `Event` names. Without either, numbers that are common in both units
    /// leave the control unknown.
    ///
    /// ```
    /// use tabiya::{TimeControl, pgn::Reader};
    ///
    /// let text = "[TimeControl \"90+30\"]\n\n1. d4 { [%clk 1:30:21] } *";
    /// let control = TimeControl::of(&Reader::new(text.as_bytes()).next_game()?.unwrap()).unwrap();
    /// assert_eq!((control.base().as_secs(), control.increment().as_secs()), (5400, 30));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[must_use]
    pub fn of(game: &RawGame<'_>) -> Option<TimeControl> {
        match TimeControl::readings(game)[..] {
            [control] => Some(control),
            _ => None,
        }
    }

    /// The class of the control.
    #[must_use]
    pub fn speed(self) -> Speed {
        Speed::of_forty_moves(self.time_for_forty_moves)
    }

    /// What a player's clock gains with their move of this number, unless a new stage may begin.
    pub(crate) fn gain_at(self, move_number: u32) -> Option<Duration> {
        (move_number <= self.regular_moves).then_some(self.increment())
    }

    /// What the tag may mean: nothing, one control, or one in seconds and one in minutes.
    pub(super) fn readings(game: &RawGame<'_>) -> ArrayVec<TimeControl, 2> {
        let tag = game.tag("TimeControl").unwrap_or_default();
        // A leading `*` marks an hourglass.
        let numbers = tag.trim().trim_start_matches('*');
        if numbers.starts_with(is_dash) {
            return ArrayVec::new();
        }
        // Is `1/2+0` half a minute, or two seconds for each move?
        let mut fractions = ["1/2", "1/4", "3/4"].iter().filter_map(|it| numbers.strip_prefix(it));
        if fractions.any(|rest| rest.trim_start().starts_with(['+', '|', 'm'])) {
            return ArrayVec::new();
        }
        let stages = periods(numbers, 1.0).filter(|stages| {
            // `1:30:00` is a time, since a stage for all the moves can only be the last.
            stages[0].moves.is_some() || stages.len() == 1 || stages[0].time.as_secs() >= 60
        });
        if let Some(stages) = stages {
            return TimeControl::in_either_unit(&stages, numbers.contains('|'), game);
        }
        let Some(read) = time_words::read(&tag) else { return ArrayVec::new() };
        let mut controls = match read.has_unit {
            true => [TimeControl::of_stages(&[read.period])].into_iter().collect(),
            false => TimeControl::in_either_unit(&[read.period], false, game),
        };
        if read.has_delay {
            controls.iter_mut().for_each(|control| control.regular_moves = 0);
        }
        controls
    }

    fn in_either_unit(
        stages: &[Period],
        has_bar: bool,
        game: &RawGame<'_>,
    ) -> ArrayVec<TimeControl, 2> {
        let seconds = TimeControl::of_stages(stages);
        // Programs write `0` for want of a control.
        if seconds.time_for_forty_moves.is_zero() {
            return ArrayVec::new();
        }
        if seconds.base().is_zero()
            || seconds.base().as_secs() > MOST_MINUTES
            || !has_bar && is_from_server(game)
        {
            return [seconds].into_iter().collect();
        }
        let scaled = |stage: &Period| Period { time: stage.time * 60, ..*stage };
        let minutes = TimeControl::of_stages(&stages.iter().map(scaled).collect::<Vec<_>>());
        // A first clock may include an increment or two, and time given by the opponent.
        let allows =
            |control: TimeControl, clock| clock <= (control.base() + control.increment()) * 3;
        let is_named = |control: TimeControl| Speed::named_by(game) == Some(control.speed());
        let (may_be_seconds, may_be_minutes) = match first_clock(game) {
            Some(clock) if allows(seconds, clock) => (true, clock >= minutes.base()),
            Some(clock) => (false, allows(minutes, clock)),
            // Players and Chess.com write `5|0` for five minutes, but nobody plays `180|2` so.
            None if has_bar => {
                (seconds.base().as_secs() == MOST_MINUTES, seconds.base().as_secs() < MOST_MINUTES)
            }
            None if is_overrun(seconds, game) => (false, true),
            None if is_named(seconds) != is_named(minutes) => {
                (is_named(seconds), is_named(minutes))
            }
            // No second stage starts after three minutes.
            None if stages.len() > 1 => (false, true),
            None => (true, is_usual_in_minutes(stages[0])),
        };
        let readings = [may_be_seconds.then_some(seconds), may_be_minutes.then_some(minutes)];
        readings.into_iter().flatten().collect()
    }
}

/// Whether the times of the moves add up to far more than `control` gives both players.
fn is_overrun(control: TimeControl, game: &RawGame<'_>) -> bool {
    let (used, plies) = time_used(game);
    control.regular_moves == u32::MAX
        && used > (control.base() * 2 + control.increment() * plies) * 2
}

/// Whether a server wrote the tags of a game that was played there, and so in seconds.
fn is_from_server(game: &RawGame<'_>) -> bool {
    let site = game.tag("Site").unwrap_or_default();
    // Studies and broadcasts have longer addresses, and the tags that people gave them.
    let is_game = |(_, path): (&str, &str)| {
        !path.is_empty() && path.bytes().all(|it| it.is_ascii_alphanumeric())
    };
    let is_rated_or_casual = |event: &str| {
        ["rated", "casual"]
            .iter()
            .any(|word| event.split(' ').next().is_some_and(|it| it.eq_ignore_ascii_case(word)))
    };
    site == "Chess.com"
        || site.starts_with("FICS")
        || site.contains("freechess.org")
        || site.split_once("lichess.org/").is_some_and(is_game)
        || site.contains("lichess.org")
            && game.tag("Event").is_some_and(|it| is_rated_or_casual(&it))
}

/// Whether people play these numbers as minutes, such as `3+2`, `15+10`, `90+30` or `40/120`.
fn is_usual_in_minutes(stage: Period) -> bool {
    // Only engines get parts of a second.
    stage.increment.subsec_nanos() == 0
        && match (stage.moves, stage.time.as_secs(), stage.increment.as_secs()) {
            (Some(moves), ..) => moves > 1,
            (None, ..15, _) | (None, ..30, 2..) | (None, ..=150, 5..) => true,
            (None, 20 | 25 | 40 | 45 | 50 | 75 | 90, _) => true,
            _ => false,
        }
}
