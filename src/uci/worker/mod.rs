//! The thread that owns the engine, and does in order whatever takes time.

pub(super) mod genfens;
mod perft;

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc::Sender},
    thread,
};

use super::info::{Format, without_moves};
use crate::{
    CastlingStyle, Game, Position,
    engine::{Control, Elo, Engine, Limits, Report},
    syzygy::Tablebases,
};

pub(super) enum Job {
    Say(String),
    /// Tells the other end that the jobs before this one are done.
    HangUp(Sender<()>),
    SetHash(usize),
    SetThreads(NonZeroUsize),
    OpenTablebases(String),
    SetProbeLimit(usize),
    /// An empty path stands for the built-in network.
    OpenNetwork(String),
    #[cfg(feature = "tune")]
    SetParameter(crate::engine::tuning::Parameter, i32),
    NewGame,
    Evaluate(Position),
    /// `genfens`, with its arguments.
    Openings(String),
    Search(Box<Search>),
    Perft {
        position: Position,
        depth: u8,
        style: CastlingStyle,
        control: Control,
    },
}

pub(super) struct Search {
    /// `None` after a `position` that was refused.
    pub(super) game: Option<Game>,
    pub(super) limits: Limits,
    pub(super) strength: Option<Elo>,
    pub(super) format: Format,
    pub(super) infinite: bool,
    /// The worker stops it too when it is done, which tells the server so.
    pub(super) control: Control,
}

/// The output that both threads share. It keeps its first error, and then writes no more.
pub(super) struct Output<W>(Mutex<io::Result<W>>);

impl<W: Write> Output<W> {
    pub(super) fn new(writer: W) -> Output<W> {
        Output(Mutex::new(Ok(writer)))
    }

    /// Writes whole lines at once.
    pub(super) fn say(&self, mut lines: String) {
        lines.push('\n');
        let mut state = self.lock();
        if let Ok(writer) = &mut *state
            && let Err(error) = writer.write_all(lines.as_bytes()).and_then(|()| writer.flush())
        {
            *state = Err(error);
        }
    }

    pub(super) fn has_failed(&self) -> bool {
        self.lock().is_err()
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
    }

    fn lock(&self) -> MutexGuard<'_, io::Result<W>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A remark for the user, as the protocol carries it.
pub(super) fn note(message: impl std::fmt::Display) -> String {
    format!("info string {message}")
}

pub(super) fn work(jobs: impl IntoIterator<Item = Job>, output: &Output<impl Write>) {
    let mut engine = Engine::new();
    for job in jobs {
        match job {
            Job::Say(lines) => output.say(lines),
            Job::HangUp(marker) => drop(marker),
            Job::SetHash(megabytes) => {
                if let Err(cause) = engine.set_hash(megabytes) {
                    output.say(note(format_args!("Hash is unchanged: {cause}")));
                }
            }
            Job::SetThreads(threads) => engine.set_threads(threads),
            Job::OpenTablebases(paths) => open_tablebases(&mut engine, &paths, output),
            Job::SetProbeLimit(men) => engine.set_probe_limit(men),
            Job::OpenNetwork(path) => {
                if let Err(cause) = engine.set_network((!path.is_empty()).then_some(path.as_ref()))
                {
                    output.say(note(format_args!(
                        "EvalFile is unchanged: cannot use {path:?}: {cause}"
                    )));
                }
            }
            #[cfg(feature = "tune")]
            Job::SetParameter(row, value) => engine.parameters.set(row, value),
            Job::NewGame => engine.new_game(),
            Job::Evaluate(position) => {
                let [network, value] = engine.evaluate(&position);
                output.say(format!("Network: {network}\nEvaluation: {value}"));
            }
            Job::Openings(arguments) => {
                if let Err(cause) = genfens::run(&arguments, &mut engine, output) {
                    output.say(note(format_args!("no positions: {cause}")));
                }
            }
            Job::Search(search) => search.run(&mut engine, output),
            Job::Perft { position, depth, style, control } => {
                let total = perft::divide(&position, depth, style, &control, output);
                control.stop();
                output.say(total.map_or(note("perft was stopped"), |total| {
                    format!("\nNodes searched: {total}")
                }));
            }
        }
    }
}

fn open_tablebases(engine: &mut Engine, paths: &str, output: &Output<impl Write>) {
    // An empty or a wrong path leaves no tables in use.
    engine.set_tablebases(None);
    if paths.is_empty() {
        return;
    }
    output.say(match Tablebases::open(paths) {
        Ok(tables) => {
            let men = tables.max_pieces();
            engine.set_tablebases(Some(Arc::new(tables)));
            note(format_args!("found Syzygy tables for up to {men} men"))
        }
        Err(cause) => note(format_args!("SyzygyPath is not used: {cause}")),
    });
}

impl Search {
    fn run(&self, engine: &mut Engine, output: &Output<impl Write>) {
        let position = self.game.as_ref().map_or_else(Position::default, |game| *game.position());
        let mut last_told = None;
        let mut tell = |report: &Report| {
            let news = Some((report.nodes, report.lines.clone()));
            if news != last_told {
                output.say(self.format.info(report, &position));
                last_told = news;
            }
            if output.has_failed() {
                self.control.stop();
            }
        };
        engine.set_strength(self.strength);
        let report = match &self.game {
            Some(game) => engine.search(game, &self.limits, &self.control, &mut tell),
            None => without_moves(false),
        };
        tell(&report);
        while !self.control.is_stopped() && (self.infinite || self.control.is_pondering()) {
            thread::park();
        }
        self.control.stop();
        output.say(self.format.best_move(&report, &position));
    }
}
