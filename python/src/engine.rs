//! Searching a position, with the built-in engine or another program.

use std::{
    mem,
    path::{Path, PathBuf},
    process,
    sync::{Arc, Mutex},
    time::Duration,
};

use pyo3::{IntoPyObjectExt, prelude::*};
use tabiya::{
    analysis::review::Reviewer,
    engine::{self, Elo, Limits},
    syzygy::Tablebases,
    uci::{AnyEngine, Client, ClientError},
};

use crate::{
    chess::{Line, Move},
    errors,
    job::{Job, Outbox, lock, thread_count},
    values::Score,
};

const MOST_HASH_MEGABYTES: i64 = 1 << 20;
const MOST_LINES: i64 = 256;

/// The arguments of `tabiya.Engine`. What is not given stays as the engine has it.
#[derive(Default, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    path: Option<PathBuf>,
    threads: Option<i64>,
    hash: Option<i64>,
    strength: Option<i64>,
    seed: Option<u64>,
    syzygy: Option<String>,
    network: Option<PathBuf>,
    options: Vec<(String, String)>,
}

impl Settings {
    pub fn of_program(path: Option<PathBuf>) -> Settings {
        Settings { path, ..Settings::default() }
    }

    /// The built-in engine gets no larger a hash table than `limits` can fill, since clearing it
    /// would take longer than a short search.
    pub fn for_fresh_searches(path: Option<PathBuf>, limits: &Limits) -> Settings {
        let is_short = limits.nodes.is_some_and(|nodes| nodes <= 20_000)
            || limits.depth.is_some_and(|depth| depth <= 8);
        Settings { hash: (is_short && path.is_none()).then_some(1), ..Settings::of_program(path) }
    }

    pub fn open(&self) -> PyResult<AnyEngine> {
        let threads = self.threads.map(|count| thread_count(Some(count))).transpose()?;
        let hash = self.hash.map(|size| errors::within("hash", size, 1..=MOST_HASH_MEGABYTES));
        let hash: Option<usize> = hash.transpose()?;
        let ratings = Elo::MIN.get().into()..=Elo::MAX.get().into();
        let strength = self.strength.map(|elo| errors::within("strength", elo, ratings));
        let strength = strength.transpose()?.and_then(Elo::new);
        let mut opened = match &self.path {
            Some(path) => self.program(path, threads.map(usize::from), hash)?.into(),
            None => {
                let mut built_in = self.built_in()?;
                if let Some(threads) = threads {
                    built_in.set_threads(threads);
                }
                hash.map_or(Ok(()), |size| built_in.set_hash(size)).map_err(errors::engine)?;
                AnyEngine::from(built_in)
            }
        };
        if strength.is_some() {
            opened.set_strength(strength).map_err(errors::engine)?;
        }
        Ok(opened)
    }

    fn built_in(&self) -> PyResult<engine::Engine> {
        if !self.options.is_empty() {
            return Err(errors::argument(
                "options",
                "these are for another program, given by path",
            ));
        }
        let mut built_in = engine::Engine::new();
        if let Some(seed) = self.seed {
            built_in.set_seed(seed);
        }
        if let Some(paths) = &self.syzygy {
            let tables =
                Tablebases::open(paths).map_err(|cause| errors::argument("syzygy", cause))?;
            built_in.set_tablebases(Some(Arc::new(tables)));
        }
        if let Some(file) = &self.network {
            built_in.set_network(Some(file)).map_err(|cause| errors::argument("network", cause))?;
        }
        Ok(built_in)
    }

    fn program(
        &self,
        path: &Path,
        threads: Option<usize>,
        hash: Option<usize>,
    ) -> PyResult<Client> {
        if self.seed.is_some() {
            return Err(errors::argument("seed", "only the built-in engine has one"));
        }
        let failed = |cause| match cause {
            ClientError::Managed(_) | ClientError::BadValue { .. } => errors::input(cause),
            _ => errors::engine(format_args!("{}: {cause}", path.display())),
        };
        let mut client = Client::spawn(path).map_err(failed)?;
        let usual = [
            ("Threads", threads.map(|count| count.to_string())),
            ("Hash", hash.map(|size| size.to_string())),
            ("SyzygyPath", self.syzygy.clone()),
            ("EvalFile", self.network.as_ref().map(|file| file.display().to_string())),
        ];
        let usual = usual.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        for (name, value) in usual.chain(self.options.iter().cloned()) {
            client.set_option(&name, value).map_err(failed)?;
        }
        Ok(client)
    }
}

/// When a search ends.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Bounds {
    depth: Option<i64>,
    nodes: Option<i64>,
    move_time: Option<f64>,
    mate: Option<i64>,
}

impl Bounds {
    /// The limits, unless there is none.
    fn limits(&self) -> PyResult<Option<Limits>> {
        let plies = |name, value| errors::within(name, value, 1..=u16::MAX.into());
        let time = |seconds: f64| {
            let time =
                Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds <= u32::MAX.into());
            time.ok_or_else(|| errors::argument("move_time", "expected a number of seconds"))
        };
        let mut limits = Limits::default();
        limits.depth = self.depth.map(|depth| plies("depth", depth)).transpose()?;
        limits.mate = self.mate.map(|moves| plies("mate", moves)).transpose()?;
        limits.nodes =
            self.nodes.map(|it| errors::within("nodes", it, 1..=i64::MAX)).transpose()?;
        limits.move_time = self.move_time.map(time).transpose()?;
        Ok(Some(limits).filter(|limits| *limits != Limits::default()))
    }

    /// The limits, or else those of a review.
    pub fn or_usual(&self) -> PyResult<Limits> {
        Ok(self.limits()?.unwrap_or(Limits::default().nodes(Reviewer::USUAL_NODES)))
    }

    fn required(&self) -> PyResult<Limits> {
        self.limits()?
            .ok_or_else(|| errors::input("a search needs depth, nodes, move_time or mate"))
    }
}

/// An engine, which does one job at a time.
#[pyclass(frozen, module = "tabiya._native")]
pub struct Engine {
    engine: Arc<Mutex<AnyEngine>>,
    #[pyo3(get)]
    name: String,
    /// The process that opened it.
    process: u32,
}

/// A fork leaves its copy alone, or it would end the program that its parent still uses.
impl Drop for Engine {
    fn drop(&mut self) {
        if self.is_inherited() {
            mem::forget(Arc::clone(&self.engine));
        }
    }
}

impl Engine {
    fn start(
        &self,
        work: impl FnOnce(&mut AnyEngine, &Outbox) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Job> {
        let engine = Arc::clone(&self.engine);
        Job::start(move |outbox| work(&mut lock(&engine), outbox))
    }
}

#[pymethods]
impl Engine {
    /// A job whose value is the engine. Another program may be slow to answer.
    #[staticmethod]
    fn start_opening(settings: Settings) -> PyResult<Job> {
        Job::start(move |outbox| {
            let engine = settings.open()?;
            outbox.send(Engine {
                name: engine.name().to_owned(),
                engine: Arc::new(Mutex::new(engine)),
                process: process::id(),
            });
            Ok(())
        })
    }

    /// Whether this is a fork's copy, which may have been taken in the middle of a search.
    fn is_inherited(&self) -> bool {
        self.process != process::id()
    }

    /// A job without a value.
    fn start_new_game(&self) -> PyResult<Job> {
        self.start(|engine, _| engine.new_game().map_err(errors::engine))
    }

    /// A job whose value is the depth, the nodes, the seconds, and each line's score and moves.
    fn start_analysis(
        &self,
        board: Line,
        bounds: Bounds,
        lines: i64,
        moves: Vec<Move>,
    ) -> PyResult<Job> {
        let (game, style) = (board.to_game()?, board.style());
        let moves = moves.iter().map(|mv| mv.resolve_real(game.position()));
        let limits = bounds.required()?.moves(moves.collect::<PyResult<Vec<_>>>()?);
        let limits = limits.lines(errors::within("lines", lines, 1..=MOST_LINES)?);
        self.start(move |engine, outbox| {
            outbox.set_total(limits.depth.map_or(0, u64::from));
            let searched = engine.search(&game, &limits, &outbox.control, |so_far| {
                outbox.set_done(so_far.depth.into())
            });
            let report = searched.map_err(errors::engine)?;
            let line = |it: &engine::Line| {
                (Score::from(it.score), Move::line(game.position(), &it.moves, style))
            };
            let lines: Vec<_> = report.lines.iter().map(line).collect();
            let values = (report.depth, report.nodes, report.elapsed.as_secs_f64(), lines);
            outbox.send_with(|py| values.into_py_any(py));
            Ok(())
        })
    }

    /// A job whose value is the move to play, if there is one.
    fn start_choosing(&self, board: Line, bounds: Bounds) -> PyResult<Job> {
        let (game, style, limits) = (board.to_game()?, board.style(), bounds.required()?);
        self.start(move |engine, outbox| {
            let chosen =
                engine.choose_move(&game, &limits, &outbox.control).map_err(errors::engine)?;
            outbox.send(chosen.map(|mv| Move::of(mv.into(), game.position(), style)));
            Ok(())
        })
    }
}
