//! How long to think.

use std::time::Duration;

use super::{Clock, Limits, parameters as param};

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
    /// The same since the last search.
    pub(super) drop_since_last_move: f64,
    /// The changes of the best move, which count half for each depth since.
    pub(super) best_move_changes: f64,
}

impl TimeBudget {
    pub(super) fn new(limits: &Limits, move_number: u32) -> TimeBudget {
        let on_clock = limits.clock.map(|clock| share_out(clock, limits.overhead, move_number));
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

    /// How many nodes fit before the hard limit, if each takes `node_time`.
    pub(super) fn nodes(&self, node_time: Duration) -> Option<u64> {
        self.hard.map(|hard| hard.div_duration_f64(node_time) as u64)
    }

    pub(super) fn is_spent(&self, elapsed: impl FnOnce() -> Duration) -> bool {
        self.hard.is_some_and(|hard| elapsed() >= hard)
    }

    pub(super) fn is_enough(&self, elapsed: Duration, confidence: &Confidence) -> bool {
        let stable_depths = confidence.stable_depths.min(param::time_stable_depths() as u32);
        let stability = share(param::time_unstable_percent())
            - share(param::time_per_stable_depth_percent()) * f64::from(stable_depths);
        let effort = share(param::time_effort_base_percent())
            - share(param::time_effort_slope_percent()) * confidence.best_move_share;
        let fickleness =
            1.0 + share(param::time_per_change_percent()) * confidence.best_move_changes;
        let drop = confidence.score_drop
            + share(param::time_last_move_percent()) * confidence.drop_since_last_move;
        let worry = (1.0 + drop / f64::from(param::time_score_drop())).clamp(
            share(param::time_least_worry_percent()),
            share(param::time_most_worry_percent()),
        );
        let factor = stability * fickleness * effort * worry;
        self.soft.is_some_and(|soft| elapsed.as_secs_f64() >= soft.as_secs_f64() * factor)
    }
}

fn share(percent: i32) -> f64 {
    f64::from(percent) / 100.0
}

fn scaled(time: Duration, percent: i32) -> Duration {
    (time / 100).saturating_mul(percent as u32)
}

/// The soft and the hard limit for one move.
fn share_out(clock: Clock, overhead: Duration, move_number: u32) -> (Duration, Duration) {
    // Early on more moves are still to come, and fewer of them decide the game.
    let opening_left = (param::time_opening_moves() as u32).saturating_sub(move_number);
    let horizon = param::time_horizon() as u32
        + opening_left * param::time_opening_horizon_percent() as u32 / 100;
    let moves = clock
        .moves_to_go
        .filter(|&moves| moves > 0)
        .map_or(horizon, |moves| moves.min(horizon) + 1);
    // Absorbs a stall of the machine when play has come down to the increment.
    let reserve = Duration::from_millis(param::time_reserve_milliseconds() as u64);
    let reserve = overhead.saturating_add((clock.remaining / 2).min(reserve));
    let usable = clock.remaining.saturating_sub(reserve);
    let soft =
        (usable / moves).saturating_add(scaled(clock.increment, param::time_increment_percent()));
    let hard = scaled(soft, param::time_hard_percent())
        .min(scaled(usable, param::time_most_clock_percent()));
    (soft.min(hard), hard)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_middlegame_move_gets_more_of_the_same_clock_than_an_opening_move() {
        let remaining = Duration::from_secs(60);
        let clock = Clock { remaining, increment: Duration::ZERO, moves_to_go: None };
        let [first, middle, late] =
            [1, 30, u32::MAX].map(|at| share_out(clock, Duration::ZERO, at));
        assert!(first.0 < middle.0 && first.1 < middle.1);
        assert_eq!(middle, late);
    }

    #[test]
    fn no_clock_is_ever_overdrawn() {
        let times = [0, 1, 9, 50, 2_000, 600_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in
            times.into_iter().flat_map(|left| times.map(|more| (left, more)))
        {
            for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                let overhead = Duration::from_millis(10);
                let (soft, hard) =
                    share_out(Clock { remaining, increment, moves_to_go }, overhead, 30);
                assert!(soft <= hard && hard <= remaining.saturating_sub(overhead));
            }
        }
    }
}
