//! A fixed workload, whose node count shows whether a change altered play.

use tabiya::{
    Game, Position,
    engine::{Engine, Limits, Report},
};

pub(super) const DEPTH: u32 = 14;
/// Standard chess and two Chess960 arrays.
const STARTS: [u16; 3] = [518, 100, 777];
const PLIES_PER_GAME: usize = 120;
const PLIES_PER_SEARCH: usize = 15;

/// Plays a few quick games on one thread, with a search to `depth` every few moves, and adds up
/// the nodes and the time.
pub(super) fn bench(depth: u32) -> Report {
    let (mut engine, mut bench) = (Engine::new(), Report::default());
    for start in STARTS.into_iter().filter_map(Position::chess960) {
        let mut game = Game::new(start);
        for ply in 0..PLIES_PER_GAME {
            let depth = if ply % PLIES_PER_SEARCH == 0 { depth } else { depth.div_ceil(3) };
            let limits = Limits::default().depth(depth);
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
