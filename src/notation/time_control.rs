//! Time controls, as PGN and as players write them.

use std::{fmt, str::FromStr, time::Duration};

use arrayvec::ArrayVec;

use crate::ParseValueError;

/// Longer than any game, and short enough that sums of such times cannot overflow.
pub(crate) const LONGEST: Duration = Duration::from_secs(1000 * 3600);

/// Each player's time, and the time added after each move.
///
/// `FromStr` and `Display` have it as players say it: minutes, then seconds. PGN's tag looks the
/// same but is all in seconds. With the feature `analysis`, `TimeControl::of` reads a game's tag in
/// whatever unit it is written.
///
/// ```
/// let blitz: tabiya::TimeControl = "5+3".parse()?;
/// assert_eq!((blitz.base().as_secs(), blitz.increment().as_secs()), (300, 3));
/// assert_eq!(blitz.to_tag(), "300+3");
/// # Ok::<(), tabiya::ParseValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TimeControl {
    base: Duration,
    increment: Duration,
    pub(crate) time_for_forty_moves: Duration,
    /// Up to which move the clock gains the increment and nothing else.
    pub(crate) regular_moves: u32,
}

impl TimeControl {
    /// These times to the millisecond, if the base is above zero and neither is over 1,000 hours.
    #[must_use]
    pub fn new(base: Duration, increment: Duration) -> Option<TimeControl> {
        let (time, increment) = (seconds(base.as_secs_f64())?, seconds(increment.as_secs_f64())?);
        (!time.is_zero())
            .then(|| TimeControl::of_stages(&[Period { moves: None, time, increment }]))
    }

    /// There is at least one stage, and the last repeats.
    pub(crate) fn of_stages(stages: &[Period]) -> TimeControl {
        let (mut time, mut moves_left) = (Duration::ZERO, 40);
        for stage in stages.iter().chain(stages.last().into_iter().cycle()) {
            let moves = stage.moves.unwrap_or(moves_left).clamp(1, moves_left);
            time += stage.time + stage.increment * moves;
            moves_left -= moves;
            if moves_left == 0 {
                break;
            }
        }
        let Period { time: base, increment, moves } = stages[0];
        let regular_moves = match moves {
            Some(moves) => moves.saturating_sub(1),
            None if stages.len() == 1 => u32::MAX,
            None => 0,
        };
        TimeControl { base, increment, time_for_forty_moves: time, regular_moves }
    }

    /// The time that each player starts with.
    #[must_use]
    pub const fn base(self) -> Duration {
        self.base
    }

    /// The increment or the delay for each move of the first stage.
    #[must_use]
    pub const fn increment(self) -> Duration {
        self.increment
    }

    /// Reads PGN's form, such as `180+2`. A control in stages is not supported.
    #[must_use]
    pub fn from_tag(text: &str) -> Option<TimeControl> {
        TimeControl::read(text, 1.0)
    }

    /// The first stage in PGN's form, such as `180+2`.
    #[must_use]
    pub fn to_tag(self) -> String {
        format!("{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }

    fn read(text: &str, seconds_per_base_unit: f64) -> Option<TimeControl> {
        match periods(text, seconds_per_base_unit)?[..] {
            [Period { moves: None, time, increment }] => TimeControl::new(time, increment),
            _ => None,
        }
    }
}

impl FromStr for TimeControl {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<TimeControl, ParseValueError> {
        TimeControl::read(text, 60.0).ok_or(ParseValueError::expected(
            "minutes (above 0) and seconds a move, such as 5+3, 10 or 0.5+1",
        ))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs_f64() / 60.0, self.increment.as_secs_f64())
    }
}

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

/// Whether a game's tags show that it is one of Chess.com's daily games, such as `1/259200`. Their
/// clocks rise and fall at will, so they are no time left.
#[cfg(feature = "scan")]
pub(crate) fn is_daily<T: AsRef<str>>(tag: impl Fn(&'static str) -> Option<T>) -> bool {
    let seconds = |control: T| control.as_ref().strip_prefix("1/")?.parse::<u32>().ok();
    let names_site = |value: T| value.as_ref().to_ascii_lowercase().contains("chess.com");
    tag("TimeControl").and_then(seconds).is_some_and(|seconds| seconds >= 86_400)
        && ["Site", "Link"].into_iter().filter_map(tag).any(names_site)
}
