//! The standard's grammar of a `TimeControl` tag.

use std::time::Duration;

use arrayvec::ArrayVec;

/// Longer than any game, and short enough that sums of such times cannot overflow.
pub(crate) const LONGEST: Duration = Duration::from_secs(1000 * 3600);

/// The stages of a time control. No tournament has had more.
pub(crate) type Periods = ArrayVec<Period, 8>;

/// One stage of a time control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    /// The moves to be made in it, or `None` for the rest of the game.
    pub(crate) moves: Option<u32>,
    pub(crate) time: Duration,
    pub(crate) increment: Duration,
}

/// Reads such text as `180+2`, `180|2` or `40/7200:3600`. Increments are always in seconds.
pub(crate) fn periods(text: &str, seconds_per_unit: f64) -> Option<Periods> {
    let mut periods = Periods::new();
    for stage in text.split(':') {
        let (moves, times) = match stage.split_once('/') {
            Some((moves, times)) => (Some(moves.trim().parse().ok().filter(|&it| it > 0)?), times),
            None => (None, stage),
        };
        let (time, increment) = times.split_once(['+', '|']).unwrap_or((times, "0"));
        let time = seconds(time.trim().parse::<f64>().ok()? * seconds_per_unit)?;
        let increment = seconds(increment.trim().parse().ok()?)?;
        periods.try_push(Period { moves, time, increment }).ok()?;
    }
    Some(periods)
}

/// A number of seconds that a clock can hold, to the millisecond.
pub(crate) fn seconds(count: f64) -> Option<Duration> {
    let fits = (0.0..=LONGEST.as_secs_f64()).contains(&count);
    fits.then(|| Duration::from_millis((count * 1000.0).round() as u64))
}
