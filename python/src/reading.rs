//! What every call on PGN does around its own work: it chooses games, reports faults and counts.

use std::{fmt::Display, io, num::NonZeroUsize, ops::ControlFlow, path::PathBuf};

use pyo3::prelude::*;
use tabiya::{
    Language,
    analysis::{Chooser, Criteria, Filter, Pattern, Span},
    pgn::{Error, RawGame},
    toolkit::{Encoding, Event, Pipeline},
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    errors::{self, Fault},
    job::{Outbox, thread_count},
};

#[derive(Clone, FromPyObject)]
enum Input {
    /// The name of a file object.
    Stream(String),
    Files(Vec<PathBuf>),
}

/// One of `count` parts of the games.
#[derive(Clone, Copy)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// A worker knows where a game starts, but not its number. The text counts too, since the
    /// first games of all files start at the same offset.
    fn holds(self, game: &RawGame<'_>) -> bool {
        self.count == 1 || xxh3_64_with_seed(game.bytes(), game.offset()) % self.count == self.index
    }
}

/// What [`Reading::run`] hands over, in the order of the input.
pub enum Step<T> {
    Game {
        value: T,
        /// From 1, through all inputs, counting the invalid and unchosen games too.
        number: u64,
    },
    /// A fault is about to be reported, which may end the job.
    BeforeFault,
    /// The state has no more games, or none that is wanted.
    EndOfBatch,
}

/// Which games to read, and how.
#[pyclass(frozen, module = "tabiya._native")]
#[derive(Clone)]
pub struct Reading {
    input: Input,
    filter: Filter,
    pub pattern: Option<Pattern>,
    numbers: Vec<Span<u32>>,
    limit: Option<u64>,
    pub shard: Shard,
    pub threads: NonZeroUsize,
    encoding: Option<Encoding>,
    language: Language,
}

#[pymethods]
impl Reading {
    /// `filters` has the names and values of the command's flags.
    #[new]
    fn new(
        source: Input,
        filters: Vec<(String, String)>,
        threads: Option<i64>,
        encoding: Option<&str>,
        language: &str,
    ) -> PyResult<Reading> {
        let (mut criteria, mut numbers, mut limit) = (Criteria::default(), Vec::new(), None);
        for (name, value) in &filters {
            let refusal = |cause: String| errors::argument(name, cause);
            match &**name {
                "game" => {
                    for part in value.split(',') {
                        numbers.push(
                            Span::of_games(part).map_err(|cause| refusal(cause.to_string()))?,
                        );
                    }
                }
                "limit" => {
                    let count = value.parse().map_err(|_| "expected a number of games".to_owned());
                    limit = Some(count.map_err(refusal)?);
                }
                _ => criteria.add(name, value).map_err(|cause| refusal(cause.to_string()))?,
            }
        }
        if !numbers.is_empty() && filters.iter().any(|(name, _)| name == "invert") {
            return Err(errors::input("game and invert do not go together"));
        }
        if let Input::Files(files) = &source {
            Pipeline::new(files).total_bytes()?;
        }
        let encoding = encoding.map(str::parse).transpose();
        Ok(Reading {
            input: source,
            filter: criteria.filter().map_err(errors::input)?,
            pattern: criteria.pattern(),
            numbers,
            limit,
            shard: Shard::WHOLE,
            threads: thread_count(threads)?,
            encoding: encoding.map_err(|cause| errors::argument("encoding", cause))?,
            language: language.parse().map_err(|cause| errors::argument("language", cause))?,
        })
    }
}

impl Reading {
    fn pipeline(&self, outbox: &Outbox) -> Pipeline {
        let pipeline = match &self.input {
            Input::Stream(name) => Pipeline::from_stream(name, outbox.stream()),
            Input::Files(files) => Pipeline::new(files),
        };
        let pipeline = self.encoding.into_iter().fold(pipeline, Pipeline::encoding);
        pipeline.language(self.language).threads(self.threads)
    }

    /// Gives the chosen games to `work` on any thread, and its values to `consume` in order. Each
    /// batch of games shares a state from `new`.
    pub fn run<S: Send, T: Send>(
        &self,
        outbox: &Outbox,
        new: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &RawGame<'_>, &mut dyn FnMut(Error)) -> Result<T, Error> + Sync,
        mut consume: impl FnMut(&mut S, Step<T>) -> io::Result<()>,
    ) -> PyResult<()> {
        let chooser = Chooser::new(self.filter.clone(), self.numbers.iter().cloned());
        let pipeline = chooser.narrow(self.pipeline(outbox));
        let mut wanted = self.limit.unwrap_or(u64::MAX);
        if wanted == 0 {
            return Ok(());
        }
        outbox.set_total(pipeline.total_bytes()?.unwrap_or(0));
        let worker = |state: &mut S, game: &RawGame<'_>, warn: &mut dyn FnMut(Error)| {
            let is_own = self.shard.holds(game);
            // A limit counts the games of all shards, so that together they give what one would.
            if !is_own && self.limit.is_none() || outbox.control.is_stopped() {
                chooser.skip(game);
                return Ok(None);
            }
            let is_chosen = chooser.chooses(game, warn)?;
            is_chosen.then(|| Ok((work(state, game, warn)?, is_own))).transpose()
        };
        pipeline.run_batched(new, worker, |state, event| {
            let mut is_done = outbox.control.is_stopped();
            match event {
                Event::Game((value, is_own), origin) => {
                    if is_own {
                        consume(state, Step::Game { value, number: origin.overall_number })?;
                    }
                    wanted -= 1;
                    if wanted == 0 {
                        is_done = true;
                        consume(state, Step::EndOfBatch)?;
                    }
                }
                Event::Diagnostic(fault) if chooser.concerns(&fault) => {
                    consume(state, Step::BeforeFault)?;
                    outbox.report(errors::of_diagnostic(&fault));
                }
                Event::Progress(bytes) => {
                    outbox.set_done(bytes);
                    consume(state, Step::EndOfBatch)?;
                    is_done |= chooser.is_done();
                }
                _ => {}
            }
            Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        if wanted > 0 {
            warn_of(outbox, chooser.misses());
        }
        Ok(())
    }
}

/// Warns of what was asked for in vain, such as a tag that no game has.
pub fn warn_of(outbox: &Outbox, misses: Vec<impl Display>) {
    for miss in misses {
        outbox.report(Fault { message: miss.to_string(), ..Fault::default() }.into_warning());
    }
}

/// The names of all the filters.
#[pyfunction]
pub fn filter_names() -> Vec<&'static str> {
    [Criteria::NAMES, &["game", "limit"]].concat()
}
