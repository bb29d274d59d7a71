//! Tells another engine that is at work from one that hangs or floods.

use std::time::{Duration, Instant};

use super::go;
use crate::engine::{Limits, Report};

pub(super) const MAX_LINES_A_MINUTE: usize = 200_000;
pub(super) const MAX_BYTES_A_MINUTE: usize = 32 << 20;
/// Each depth takes some times as long as all before it, and an engine may be silent meanwhile.
const LONGEST_GAP_PER_TIME_SPENT: u32 = 20;

/// Counts the output that comes before one answer.
pub(super) struct Meter {
    since: Instant,
    lines: usize,
    bytes: usize,
}

impl Meter {
    pub(super) fn new() -> Meter {
        Meter { since: Instant::now(), lines: 0, bytes: 0 }
    }

    /// Counts a line, and says whether the output is still within the limits.
    pub(super) fn admits(&mut self, line: &str) -> bool {
        if self.since.elapsed() > Duration::from_secs(60) {
            *self = Meter::new();
        }
        self.lines += 1;
        self.bytes += line.len();
        self.lines <= MAX_LINES_A_MINUTE && self.bytes <= MAX_BYTES_A_MINUTE
    }
}

/// What a search needs from the client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Wait,
    Ping,
    Stop,
    GiveUp,
}

/// The deadlines of one search. All times count from its start.
pub(super) struct Watch<'a> {
    limits: &'a Limits,
    patience: Duration,
    heard_at: Duration,
    was_pinged: bool,
    advanced_at: Duration,
    depth: u32,
    nodes: u64,
    stopped_at: Option<Duration>,
}

impl Watch<'_> {
    pub(super) fn new(limits: &Limits, patience: Duration) -> Watch<'_> {
        Watch {
            limits,
            patience,
            heard_at: Duration::ZERO,
            was_pinged: false,
            advanced_at: Duration::ZERO,
            depth: 0,
            nodes: 0,
            stopped_at: None,
        }
    }

    /// Notes a line, after which the search stands at `totals`.
    pub(super) fn hear(&mut self, now: Duration, totals: &Report) {
        (self.heard_at, self.was_pinged) = (now, false);
        let Limits { depth, nodes, .. } = *self.limits;
        // An engine that has passed its limit gains no more time by going on.
        let is_within = depth.is_none_or(|limit| totals.depth <= limit)
            && nodes.is_none_or(|limit| totals.nodes <= limit);
        if is_within && (totals.nodes > self.nodes || depth.is_some() && totals.depth > self.depth)
        {
            (self.advanced_at, self.depth, self.nodes) = (now, totals.depth, totals.nodes);
        }
    }

    pub(super) fn next(&mut self, now: Duration, is_cancelled: bool) -> Action {
        let silence = now.saturating_sub(self.heard_at);
        if let Some(stopped_at) = self.stopped_at {
            let is_late = now.saturating_sub(stopped_at) > self.patience;
            if is_late { Action::GiveUp } else { Action::Wait }
        } else if is_cancelled || self.is_overdue(now, silence) {
            self.stopped_at = Some(now);
            Action::Stop
        } else if silence > self.patience && !self.was_pinged {
            self.was_pinged = true;
            Action::Ping
        } else {
            Action::Wait
        }
    }

    fn is_overdue(&self, now: Duration, silence: Duration) -> bool {
        if let Some(time) = go::time_allowed(self.limits) {
            return now > time.saturating_add(self.patience);
        }
        let grace = self.patience.saturating_mul(2);
        let longest_gap = grace.max(self.advanced_at.saturating_mul(LONGEST_GAP_PER_TIME_SPENT));
        self.was_pinged && silence > grace
            || go::is_bounded(self.limits) && now.saturating_sub(self.advanced_at) > longest_gap
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The second at which an engine is stopped that reports these nodes each second, if any.
    fn stopped_at(limits: &Limits, nodes: impl Fn(u64) -> Option<u64>) -> Option<u64> {
        let mut watch = Watch::new(limits, Duration::from_secs(15));
        (1..10_000).find(|&second| {
            let now = Duration::from_secs(second);
            if let Some(nodes) = nodes(second) {
                watch.hear(now, &Report { nodes, ..Report::default() });
            }
            watch.next(now, false) == Action::Stop
        })
    }

    #[test]
    fn a_search_may_last_while_it_advances_towards_its_limit() {
        let (deep, small) = (Limits::default().depth(40), Limits::default().nodes(1));
        assert_eq!(stopped_at(&deep, Some), None);
        assert_eq!(stopped_at(&deep, |_| None), Some(31));
        assert_eq!(stopped_at(&deep, |_| Some(0)), Some(31));
        assert_eq!(stopped_at(&deep, |second| Some(second.min(100))), Some(2101));
        assert_eq!(stopped_at(&deep, |second| (second <= 100).then_some(second)), Some(131));
        assert_eq!(stopped_at(&small, Some), Some(32));
        assert_eq!(stopped_at(&deep.move_time(Duration::from_secs(5)), Some), Some(21));
    }

    #[test]
    fn an_endless_search_only_has_to_answer() {
        assert_eq!(stopped_at(&Limits::default(), |_| Some(0)), None);
        assert_eq!(stopped_at(&Limits::default(), |_| None), Some(31));
    }
}
