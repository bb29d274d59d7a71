//! What to search, and for how long.

use std::time::Duration;

use crate::Move;

/// The bounds of a search. It ends at the first one reached; the default has none.
///
/// ```
/// use std::time::Duration;
/// use tabiya::engine::Limits;
///
/// let limits = Limits::default().move_time(Duration::from_secs(1)).lines(3);
/// assert_eq!(limits.depth, None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The depth, in plies.
    pub depth: Option<u32>,
    /// The number of positions to visit.
    pub nodes: Option<u64>,
    /// Stop at a mate in at most this many moves, or once deep enough to have seen one.
    pub mate: Option<u32>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The mover's clock, from which the engine chooses its time.
    pub clock: Option<Clock>,
    /// What each move loses on the clock outside the search.
    pub overhead: Duration,
    /// The first moves to consider. With no legal move among them, all are considered.
    pub moves: Vec<Move>,
    /// How many of the best moves get a line each.
    pub lines: usize,
    pub(crate) pace: Pace,
}

/// How a search measures its work. Only games of the engine against itself count nodes for time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "train"), allow(dead_code))]
pub(crate) enum Pace {
    RealTime,
    /// No further depth starts after this many nodes.
    SoftNodes(u64),
    /// Each node takes this long, whatever the machine.
    NodeTime(Duration),
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            depth: None,
            nodes: None,
            mate: None,
            move_time: None,
            clock: None,
            overhead: Duration::from_millis(10),
            moves: Vec::new(),
            lines: 1,
            pace: Pace::RealTime,
        }
    }
}

impl Limits {
    /// Sets the depth.
    #[must_use]
    pub fn depth(self, plies: u32) -> Limits {
        Limits { depth: Some(plies), ..self }
    }

    /// Sets the number of positions to visit.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..self }
    }

    /// Sets the length of the mate to look for.
    #[must_use]
    pub fn mate(self, moves: u32) -> Limits {
        Limits { mate: Some(moves), ..self }
    }

    /// Sets the time for this move.
    #[must_use]
    pub fn move_time(self, time: Duration) -> Limits {
        Limits { move_time: Some(time), ..self }
    }

    /// Sets the mover's clock.
    #[must_use]
    pub fn clock(self, clock: Clock) -> Limits {
        Limits { clock: Some(clock), ..self }
    }

    /// Sets what each move loses on the clock outside the search.
    #[must_use]
    pub fn overhead(self, overhead: Duration) -> Limits {
        Limits { overhead, ..self }
    }

    /// Sets the first moves to consider.
    #[must_use]
    pub fn moves(self, moves: impl IntoIterator<Item = Move>) -> Limits {
        Limits { moves: moves.into_iter().collect(), ..self }
    }

    /// Sets how many of the best moves get a line each.
    #[must_use]
    pub fn lines(self, lines: usize) -> Limits {
        Limits { lines, ..self }
    }
}

/// One player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until the clock is refilled, if it ever is.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock that is never refilled.
    #[must_use]
    pub const fn new(remaining: Duration, increment: Duration) -> Clock {
        Clock { remaining, increment, moves_to_go: None }
    }

    /// Sets the moves until the clock is refilled.
    #[must_use]
    pub const fn moves_to_go(self, moves: u32) -> Clock {
        Clock { moves_to_go: Some(moves), ..self }
    }
}
