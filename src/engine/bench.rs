//! A fixed workload, whose node count shows whether a change altered play.

use std::time::Duration;

use super::{Engine, Limits, report::per_second};
use crate::{Game, Position};

const DEPTH: u32 = 14;
/// Standard chess and two Chess960 arrays.
const STARTS: [u16; 3] = [518, 100, 777];
const PLIES_PER_GAME: usize = 120;
const PLIES_PER_SEARCH: usize = 15;

/// The totals of [`bench()`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bench {
    /// The positions visited: the same on every machine.
    pub(crate) nodes: u64,
    /// The time spent searching.
    pub(crate) elapsed: Duration,
}

impl Bench {
    /// The speed of the search.
    pub(crate) fn nodes_per_second(&self) -> u64 {
        per_second(self.nodes, self.elapsed)
    }
}

/// Plays a few quick games on one thread, with a deep search every few moves.
pub(crate) fn bench() -> Bench {
    let (mut engine, mut bench) = (Engine::new(), Bench::default());
    for start in STARTS.into_iter().filter_map(Position::chess960) {
        let mut game = Game::new(start);
        for ply in 0..PLIES_PER_GAME {
            let limits =
                Limits::default().depth(if ply % PLIES_PER_SEARCH == 0 { DEPTH } else { 5 });
            let report = engine.analyse(&game, &limits);
            bench.nodes += report.nodes;
            bench.elapsed += report.elapsed;
            if report.best_move().is_none_or(|mv| game.play(mv).is_err()) {
                break;
            }
        }
    }
    bench
}
