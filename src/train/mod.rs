//! Games of the engine against itself: matches, tuning of the search's constants, and the samples
//! to which the chances of a win are fitted. `docs/training.md` is the manual.
//!
//! ```
//! use std::num::NonZeroUsize;
//! use tabiya::train::{Bank, Contender, Match};
//!
//! let bank = Bank { start: 2000, increment: 20.try_into()? };
//! let duel = Match { pairs: 1, seed: 0, bank, test: None, threads: NonZeroUsize::MIN };
//! let results = duel.run(&[Contender::default(), Contender::default()], |_| {})?;
//! assert!(results.to_string().starts_with("50.0% of 2 games"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod games;
mod matches;
mod player;
mod record;
mod self_play;
mod spsa;
mod statistics;
mod wdl;

use std::{io, num::NonZeroUsize};

pub use matches::Match;
pub use player::{Bank, Contender};
pub use self_play::SelfPlay;
pub use spsa::{Spsa, Tuning};
pub use statistics::{Pentanomial, Sprt};
pub use wdl::WdlSamples;

use crate::engine::search_pool;

/// Runs `work` on this many threads at once, and gives the first error.
fn on_threads(threads: NonZeroUsize, work: impl Fn() -> io::Result<()> + Sync) -> io::Result<()> {
    search_pool(threads).map_err(io::Error::other)?.broadcast(|_| work()).into_iter().collect()
}

fn invalid(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}
