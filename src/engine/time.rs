//! How long to think.

use std::time::Duration;

use super::{Clock, Limits};

/// Without a time control ahead, the clock is shared out as if this many moves were left.
const HORIZON_MOVES: u32 = 20;

pub(super) struct TimeBudget {
    /// No new depth starts after about this long.
    soft: Option<Duration>,
    /// The search is cut off here.
    hard: Option<Duration>,
}

/// How settled the search looks after a depth.
pub(super) struct Confidence {
    /// The depths in a row with the same best move.
    pub(super) stable_depths: u32,
    /// The share of all nodes spent below the best move.
    pub(super) best_move_share: f64,
    /// How far the score has fallen since the depth before, in centipawns.
    pub(super) score_drop: f64,
}

impl TimeBudget {
    pub(super) fn new(limits: &Limits) -> TimeBudget {
        let on_clock = limits.clock.map(|clock| share_out(clock, limits.overhead));
        // A front end may count a fixed time as strictly as a clock.
        let fixed = limits.move_time.map(|time| time - limits.overhead.min(time / 10));
        TimeBudget {
            soft: on_clock.map(|(soft, _)| soft),
            hard: on_clock.map(|(_, hard)| hard).into_iter().chain(fixed).min(),
        }
    }

    pub(super) fn is_on_clock(&self) -> bool {
        self.soft.is_some()
    }

    pub(super) fn is_spent(&self, elapsed: impl FnOnce() -> Duration) -> bool {
        self.hard.is_some_and(|hard| elapsed() >= hard)
    }

    pub(super) fn is_enough(&self, elapsed: Duration, confidence: &Confidence) -> bool {
        let stability = 1.3 - 0.06 * f64::from(confidence.stable_depths.min(8));
        let effort = 2.1 - 1.45 * confidence.best_move_share;
        let worry = (1.0 + confidence.score_drop / 80.0).clamp(0.9, 1.5);
        self.soft.is_some_and(|soft| {
            elapsed.as_secs_f64() >= soft.as_secs_f64() * stability * effort * worry
        })
    }
}

/// The soft and the hard limit for one move.
fn share_out(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let moves = clock
        .moves_to_go
        .filter(|&moves| moves > 0)
        .map_or(HORIZON_MOVES, |moves| moves.min(HORIZON_MOVES) + 1);
    // The reserve absorbs a stall of the machine when play has come down to the increment.
    let reserve = overhead.saturating_add((clock.remaining / 2).min(Duration::from_millis(100)));
    let usable = clock.remaining.saturating_sub(reserve);
    let soft = (usable / moves).saturating_add(clock.increment / 3 * 2);
    let hard = soft.saturating_mul(4).min(usable / 5 * 3);
    (soft.min(hard), hard)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_clock_is_ever_overdrawn() {
        let times = [0, 1, 9, 50, 2_000, 600_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in
            times.into_iter().flat_map(|left| times.map(|more| (left, more)))
        {
            for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                let overhead = Duration::from_millis(10);
                let (soft, hard) = share_out(Clock { remaining, increment, moves_to_go }, overhead);
                assert!(soft <= hard && hard <= remaining.saturating_sub(overhead));
            }
        }
    }
}
