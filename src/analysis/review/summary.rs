//! A player's faults over many games, by phase, by cause and by the time left.

use std::{cmp::Reverse, collections::BTreeMap, time::Duration};

use super::{Cause, Fault, Phase, Review};
use crate::{Color, pgn::Ply, sort};

/// How much time a player had left after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
enum TimeLeft {
    #[strum(to_string = "5 min or more")]
    Plenty,
    #[strum(to_string = "1 to 5 min")]
    UnderFiveMinutes,
    #[strum(to_string = "10 to 60 s")]
    UnderOneMinute,
    #[strum(to_string = "under 10 s")]
    UnderTenSeconds,
    #[strum(to_string = "no clock")]
    Unknown,
}

impl TimeLeft {
    fn of(clock: Option<Duration>) -> TimeLeft {
        match clock.map(|time| time.as_secs()) {
            Some(300..) => TimeLeft::Plenty,
            Some(60..) => TimeLeft::UnderFiveMinutes,
            Some(10..) => TimeLeft::UnderOneMinute,
            Some(_) => TimeLeft::UnderTenSeconds,
            None => TimeLeft::Unknown,
        }
    }
}

/// Some moves, and how many of them were faults.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Counts {
    pub moves: u64,
    pub inaccuracies: u64,
    pub mistakes: u64,
    pub blunders: u64,
}

impl Counts {
    fn add(&mut self, fault: Option<Fault>) {
        let counts = [&mut self.inaccuracies, &mut self.mistakes, &mut self.blunders];
        for (count, kind) in counts.into_iter().zip(Fault::ALL) {
            *count = count.saturating_add((fault == Some(kind)).into());
        }
        self.moves = self.moves.saturating_add(1);
    }

    /// The mistakes and blunders in every hundred moves.
    #[must_use]
    pub fn rate(&self) -> f64 {
        100.0 * (self.mistakes as f64 + self.blunders as f64) / self.moves.max(1) as f64
    }
}

/// The moves of many reviews, counted by phase, by cause and by the time left.
///
/// ```
/// use tabiya::{Color, analysis::review::{Cause, Reviewer, Summary}, engine::Limits, uci::AnyEngine};
///
/// let mut reviewer = Reviewer::new(AnyEngine::default(), Limits::default().depth(4));
/// let mut summary = Summary::default();
/// summary.add(&reviewer.review("1. f3 e5 2. g4 Qh4# 0-1".parse()?)?, Some(Color::White));
/// assert_eq!((summary.total().moves, summary.total().blunders), (2, 1));
/// assert_eq!(summary.by_cause().next().unwrap().0, Some(Cause::MateAllowed));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Summary {
    games: u64,
    total: Counts,
    phases: BTreeMap<Phase, Counts>,
    causes: BTreeMap<Cause, Counts>,
    unexplained: Counts,
    times: BTreeMap<TimeLeft, Counts>,
}

impl Summary {
    /// Counts the moves of `side`, or of both sides.
    pub fn add(&mut self, review: &Review, side: Option<Color>) {
        self.games = self.games.saturating_add(1);
        for step in review.steps.iter().filter(|step| step.is_by(side) && step.ply != Ply::Null) {
            let fault = step.fault();
            self.total.add(fault);
            self.phases.entry(Phase::of(&step.position)).or_default().add(fault);
            self.times.entry(TimeLeft::of(step.clock)).or_default().add(fault);
            match step.cause() {
                Some(cause) => self.causes.entry(cause).or_default().add(fault),
                None if fault.is_some() => self.unexplained.add(fault),
                None => {}
            }
        }
    }

    /// How many reviews were added.
    #[must_use]
    pub fn games(&self) -> u64 {
        self.games
    }

    /// All moves.
    #[must_use]
    pub fn total(&self) -> Counts {
        self.total
    }

    /// The moves of each phase that has any, from the opening.
    pub fn by_phase(&self) -> impl Iterator<Item = (Phase, Counts)> {
        self.phases.iter().map(|(&phase, &counts)| (phase, counts))
    }

    /// The faults of each cause, the most frequent first. Last are those without an explanation.
    pub fn by_cause(&self) -> impl Iterator<Item = (Option<Cause>, Counts)> {
        let mut rows: Vec<_> = self.causes.iter().map(|(&cause, &it)| (Some(cause), it)).collect();
        sort::by_key(&mut rows, |(_, counts)| Reverse(counts.moves));
        rows.into_iter().chain((self.unexplained.moves > 0).then_some((None, self.unexplained)))
    }

    /// The moves by the time left, from the most, each under words such as `1 to 5 min`.
    pub fn by_time_left(&self) -> impl Iterator<Item = (&'static str, Counts)> {
        self.times.iter().map(|(&time, &counts)| (time.into(), counts))
    }
}
