//! Time controls and the chess clock.

use std::{fmt, str::FromStr, time::Duration};

use crate::{
    ByColor, Color, ParseValueError,
    pgn::time_control::{LONGEST, Period, periods, seconds},
};

/// Each player's time for the game, and the time added after each move.
///
/// It is written as players say it: minutes, then seconds. PGN's `TimeControl` tag looks the same
/// but is all in seconds, and is read by [`TimeControl::from_tag`].
///
/// ```
/// # use std::time::Duration;
/// let blitz: tabiya::play::TimeControl = "5+3".parse()?;
/// assert_eq!(blitz.base(), Duration::from_secs(300));
/// assert_eq!(blitz.increment(), Duration::from_secs(3));
/// # Ok::<(), tabiya::ParseValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimeControl {
    base: Duration,
    increment: Duration,
}

impl TimeControl {
    /// These times to the millisecond, if the base is above zero and neither is over 1,000 hours.
    #[must_use]
    pub fn new(base: Duration, increment: Duration) -> Option<TimeControl> {
        let (base, increment) = (seconds(base.as_secs_f64())?, seconds(increment.as_secs_f64())?);
        (!base.is_zero()).then_some(TimeControl { base, increment })
    }

    /// The time that each player starts with.
    #[must_use]
    pub fn base(self) -> Duration {
        self.base
    }

    /// The time added after each move.
    #[must_use]
    pub fn increment(self) -> Duration {
        self.increment
    }

    /// Reads PGN's form, such as `180+2`. A control in stages is not supported.
    #[must_use]
    pub fn from_tag(text: &str) -> Option<TimeControl> {
        TimeControl::read(text, 1.0)
    }

    /// PGN's form, such as `180+2`.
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

/// Both players' times, now and at the start of every turn so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Clock {
    pub(super) controls: ByColor<TimeControl>,
    pub(super) left: ByColor<Duration>,
    /// Indexed by ply. It goes on beyond the current one while there is something to redo.
    turns: Vec<ByColor<Duration>>,
}

impl Clock {
    /// A full clock for a game in which `plies` moves have been made without one.
    pub(super) fn new(controls: ByColor<TimeControl>, plies: usize) -> Clock {
        let left = controls.map(TimeControl::base);
        Clock { controls, left, turns: vec![left; plies + 1] }
    }

    pub(super) fn run(&mut self, color: Color, elapsed: Duration) {
        self.left[color] = self.left[color].saturating_sub(elapsed);
    }

    /// Ends the turn in which `color` made the move with index `ply`.
    pub(super) fn press(&mut self, color: Color, ply: usize) {
        self.left[color] += self.controls[color].increment;
        self.record(ply);
    }

    /// Notes the present times as those after the move with index `ply`.
    pub(super) fn record(&mut self, ply: usize) {
        self.left = self.left.map(|left| left.min(LONGEST));
        self.turns.truncate(ply + 1);
        self.turns.push(self.left);
    }

    /// Sets the times back or forth to when `plies` moves had just been made.
    pub(super) fn return_to(&mut self, plies: usize) {
        // A move that was taken back before there was a clock has no time of its own.
        self.turns.resize(self.turns.len().max(plies + 1), self.left);
        self.left = self.after(plies);
    }

    /// The times when `plies` moves had just been made.
    pub(super) fn after(&self, plies: usize) -> ByColor<Duration> {
        self.turns[plies]
    }
}
