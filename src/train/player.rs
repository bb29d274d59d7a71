//! An engine that is limited by nodes and not by time, so that a busy machine cannot skew its games.

use std::{io, num::NonZeroU32, path::Path, sync::Arc, time::Duration};

use crate::{
    Game,
    engine::{Clock, Engine, Limits, Network, Pace, Score, tuning::Parameters},
};

const MATE_SCORE: i16 = 32_000;
/// What a bank's increment stands for, since time use has margins in milliseconds.
const INCREMENT: Duration = Duration::from_millis(20);
/// A table that fits the cache is faster.
const NODES_PER_MEGABYTE: u64 = 4000;
const MOST_MEGABYTES: u64 = 256;

/// A version of the engine. The default is the one that is built in.
#[derive(Clone)]
pub struct Contender {
    network: Arc<Network>,
    /// The constants of its search.
    pub parameters: Parameters,
}

impl Contender {
    /// The engine with the network in a file.
    ///
    /// # Errors
    /// The file cannot be read or is no network.
    pub fn with_network(path: &Path) -> io::Result<Contender> {
        Ok(Contender { network: Arc::new(Network::open(path)?), parameters: Parameters::default() })
    }
}

impl Default for Contender {
    fn default() -> Contender {
        Contender { network: Network::built_in(), parameters: Parameters::default() }
    }
}

/// A clock that counts nodes. Every node is paid for, so pruning less wins no free work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bank {
    /// The nodes that each side has at first.
    pub start: u32,
    /// The nodes added after each move.
    pub increment: NonZeroU32,
}

pub(super) struct Player {
    pub(super) engine: Engine,
    pub(super) limits: Limits,
    full_clock: Option<Clock>,
}

impl Player {
    /// Starts no further depth after `nodes`, and stops at many times that.
    pub(super) fn with_nodes(contender: &Contender, nodes: u64) -> Player {
        let limits = Limits::default().nodes(nodes.saturating_mul(20));
        Player::new(contender, nodes, Limits { pace: Pace::SoftNodes(nodes), ..limits })
    }

    /// Shares out its nodes as the engine does its time.
    pub(super) fn with_bank(contender: &Contender, bank: Bank) -> Player {
        let node = (INCREMENT / bank.increment.get()).max(Duration::from_nanos(1));
        let limits =
            Limits::default().clock(Clock::new(node * bank.start, node * bank.increment.get()));
        let usual_move = u64::from(bank.increment.get()) + u64::from(bank.start / 60);
        Player::new(contender, usual_move, Limits { pace: Pace::NodeTime(node), ..limits })
    }

    fn new(contender: &Contender, nodes_per_move: u64, limits: Limits) -> Player {
        let megabytes = (nodes_per_move / NODES_PER_MEGABYTE).clamp(1, MOST_MEGABYTES) as usize;
        let mut engine = Engine::with(Arc::clone(&contender.network), megabytes);
        engine.parameters = contender.parameters;
        Player { engine, full_clock: limits.clock, limits }
    }

    pub(super) fn new_game(&mut self) {
        self.engine.new_game();
        self.limits.clock = self.full_clock;
    }

    /// Plays a move, and returns the score that the mover gave the position before it.
    pub(super) fn play(&mut self, game: &mut Game) -> Option<i16> {
        let report = self.engine.analyse(game, &self.limits);
        if let Some(clock) = &mut self.limits.clock {
            clock.remaining = clock.remaining.saturating_sub(report.elapsed) + clock.increment;
        }
        game.play(report.best_move()?).ok()?;
        Some(match report.lines[0].score {
            Score::Centipawns(score) => score as i16,
            Score::Mate(moves) => moves.signum() as i16 * MATE_SCORE,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bank_pays_for_every_node_and_is_never_overdrawn() {
        let bank = Bank { start: 20_000, increment: NonZeroU32::new(200).unwrap() };
        let [mut player, mut twin] =
            [(); 2].map(|()| Player::with_bank(&Contender::default(), bank));
        let (mut game, mut left) = (Game::default(), u64::from(bank.start));
        for _ in 0..60 {
            let nodes = twin.engine.analyse(&game, &player.limits).nodes;
            player.play(&mut game).unwrap();
            assert!(nodes < left);
            left = left - nodes + 200;
            assert_eq!(player.limits.clock.unwrap().remaining, INCREMENT / 200 * left as u32);
        }
        assert!(left < 5000, "{left} nodes are unused");
    }
}
