//! The search and its evaluation, behind a typed interface that knows no protocol.
//!
//! ```
//! use tabiya::engine::{Engine, Limits, Score};
//! use tabiya::Game;
//!
//! let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse()?);
//! let limits = Limits::default().depth(4);
//! let report = Engine::new().analyse(&game, &limits);
//! assert_eq!(report.best_move().unwrap().to_string(), "a1a8");
//! assert_eq!(report.lines[0].score, Score::Mate(1));
//! # Ok::<(), tabiya::FenError>(())
//! ```

mod control;
mod corrections;
mod eval;
mod exchange;
mod helpers;
mod history;
mod huge_pages;
mod limits;
pub(crate) mod opening;
mod parameters;
mod picker;
mod problem;
mod report;
mod search;
mod stack;
mod strength;
mod table;
mod time;
#[cfg(feature = "train")]
pub mod tuning;
mod value;

use std::{fmt, io, num::NonZeroUsize, path::Path, sync::Arc, thread};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub use control::Control;
pub(crate) use eval::network::Network;
#[cfg(any(feature = "analysis", feature = "train"))]
pub(crate) use helpers::search_pool;
pub(crate) use limits::Pace;
pub use limits::{Clock, Limits};
pub use problem::{Problem, ProblemError};
#[cfg(feature = "train")]
pub use report::WdlModel;
pub use report::{Line, Report, Score};
pub use strength::Elo;

use crate::{Game, Position, cpu::Cpu, syzygy::Tablebases};
use corrections::Corrections;
use eval::Evaluator;
use helpers::Helpers;
use search::{Memory, Probes, Task, Worker};
use strength::Handicap;
use table::Table;

/// Far more than the deepest search needs.
const STACK_BYTES: usize = 8 << 20;

/// A thread with enough stack for any search, whatever the platform's default.
pub fn search_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// A chess engine, with what it has learned in the searches since [`Engine::new_game`].
pub struct Engine {
    table: Table,
    corrections: Corrections,
    main: Memory,
    helpers: Helpers,
    strength: Option<Elo>,
    /// Decides the errors of a limited level.
    rng: Xoshiro256PlusPlus,
    tablebases: Option<Arc<Tablebases>>,
    probe_limit: usize,
    #[cfg(feature = "train")]
    pub(crate) parameters: tuning::Parameters,
}

impl Engine {
    /// The size of a new engine's hash table, in mebibytes.
    pub const DEFAULT_HASH_MEGABYTES: usize = 16;

    /// The most men with which a new engine consults tablebases.
    pub const DEFAULT_PROBE_LIMIT: usize = 7;

    /// An engine at full strength, on one thread.
    #[must_use]
    pub fn new() -> Engine {
        Engine::with(Network::built_in(), Engine::DEFAULT_HASH_MEGABYTES)
    }

    pub(crate) fn with(network: Arc<Network>, hash_megabytes: usize) -> Engine {
        Engine {
            table: Table::new(hash_megabytes),
            corrections: Corrections::new(),
            main: Memory::new(Evaluator::new(network)),
            helpers: Helpers::default(),
            strength: None,
            rng: rand::make_rng(),
            tablebases: None,
            probe_limit: Engine::DEFAULT_PROBE_LIMIT,
            #[cfg(feature = "train")]
            parameters: tuning::Parameters::default(),
        }
    }

    /// Replaces the hash table with an empty one of this many mebibytes.
    ///
    /// # Errors
    /// Fails if the memory cannot be had. The old table then stays.
    pub fn set_hash(&mut self, megabytes: usize) -> io::Result<()> {
        self.table = Table::try_new(megabytes).ok_or_else(|| {
            let cause = format!("cannot allocate a hash table of {megabytes} MB");
            io::Error::new(io::ErrorKind::OutOfMemory, cause)
        })?;
        Ok(())
    }

    /// Sets how many threads search. Only a search on one thread is repeatable.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.helpers.resize(threads.get() - 1, || Memory::new(self.main.evaluator.clone()));
    }

    /// Makes the engine play at about this rating, or at full strength.
    pub fn set_strength(&mut self, strength: Option<Elo>) {
        self.strength = strength;
    }

    /// Makes the errors of a limited level, and so its games, repeatable.
    pub fn set_seed(&mut self, seed: u64) {
        self.rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    }

    /// Evaluates with the network in a file, or with the built-in one, and forgets earlier searches.
    ///
    /// # Errors
    /// The file cannot be read or, with [`io::ErrorKind::InvalidData`], is no network.
    /// The old network then stays.
    pub fn set_network(&mut self, file: Option<&Path>) -> io::Result<()> {
        let network =
            file.map_or_else(|| Ok(Network::built_in()), |path| Network::open(path).map(Arc::new))?;
        let evaluator = Evaluator::new(network);
        for memory in self.helpers.memories().chain([&mut self.main]) {
            memory.evaluator = evaluator.clone();
        }
        self.new_game();
        Ok(())
    }

    /// Consults the tablebases only with at most this many men on the board.
    pub fn set_probe_limit(&mut self, men: usize) {
        self.probe_limit = men;
    }

    /// Sets the endgame tablebases to consult.
    pub fn set_tablebases(&mut self, tablebases: Option<Arc<Tablebases>>) {
        self.tablebases = tablebases;
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.table.clear();
        self.corrections.clear();
        self.main.history.clear();
        self.helpers.memories().for_each(|memory| memory.history.clear());
        self.main.last_value = None;
    }

    /// The network's own output for the side to move, and the evaluation that is made of it.
    pub(crate) fn evaluate(&mut self, position: &Position) -> [i32; 2] {
        let evaluator = &mut self.main.evaluator;
        evaluator.reset();
        [
            evaluator.network_value(Cpu::PORTABLE, position),
            evaluator.evaluate(Cpu::detect(), position),
        ]
    }

    /// Searches the game's current position until one of `limits` is reached, so it needs one.
    pub fn analyse(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search(game, limits, &Control::new(), |_| {})
    }

    /// Searches the game's current position until a limit is reached or `control` says stop.
    ///
    /// `progress` hears of every finished depth. The report returned is the last word: it has at
    /// least one line, whose moves are empty only if there is no legal move.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        #[cfg(feature = "train")]
        self.parameters.install();
        self.helpers.revive(|| Memory::new(self.main.evaluator.clone()));
        self.table.next_search();
        let probes = self.tablebases.as_deref().map(|tables| Probes::new(tables, self.probe_limit));
        let handicap =
            self.strength.map(|elo| Handicap::new(elo, game.position(), self.rng.random()));
        let task =
            Task::new(game, limits, control, &self.table, &self.corrections, probes, handicap);
        let assist = |memory: &mut Memory| {
            #[cfg(feature = "train")]
            self.parameters.install();
            Worker::new(&task, memory).assist()
        };
        let mut lead = || {
            let _ends_helpers = task.finish_on_drop();
            Worker::new(&task, &mut self.main).lead(&mut progress)
        };
        let (mut report, others) = if handicap.is_some() {
            (lead(), Vec::new())
        } else {
            self.helpers.beside(assist, lead)
        };
        // A helper has only one line, and knows no depth at which to stop.
        if limits.lines <= 1 && limits.depth.is_none() {
            report = helpers::most_convincing(report, others);
        }
        task.add_totals(&mut report);
        report
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let threads = self.helpers.count() + 1;
        f.debug_struct("Engine")
            .field("threads", &threads)
            .field("strength", &self.strength)
            .finish_non_exhaustive()
    }
}
