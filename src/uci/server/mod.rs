//! Reads commands and answers the quick ones. It never waits for a search, so `stop` gets through.
//!
//! A worker thread owns the engine, and does in order whatever takes time.

pub(super) mod genfens;
mod options;
mod output;
mod perft;
mod search;

use std::{
    io::{self, BufRead, Write},
    ops::ControlFlow,
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, Thread},
    time::Duration,
};

use self::{
    output::{Output, note},
    search::Search,
};
use super::{
    go::{self, Go},
    info::Format,
    position, split_at_word,
};
use crate::{
    CastlingStyle, Game, Move,
    book::Book,
    engine::{Control, Elo, Engine, Limits, search_thread},
    text::{excerpt, lines::Lines},
};

/// A book move is searched just enough to have a score and a reply to ponder on.
const BOOK_DEPTH: u32 = 6;
const DEEPEST_PERFT: u8 = 64;

/// Runs the engine on the commands in `input`, until `quit` or their end.
///
/// At the end of the input a search with a limit finishes, and one without is stopped. Bad commands
/// are answered with `info string`.
///
/// # Errors
/// Reading or writing failed, or a line is longer than 1 MiB.
pub fn serve(input: impl BufRead, mut output: impl Write + Send) -> io::Result<()> {
    let output = Output::new(&mut output);
    let (jobs, queue) = mpsc::channel::<Job>();
    let work = || {
        let mut engine = Engine::new();
        queue.into_iter().for_each(|job| job(&mut engine, &output));
    };
    thread::scope(|scope| {
        let worker = search_thread().spawn_scoped(scope, work)?;
        Server::new(&output, jobs, worker.thread().clone()).run(input)
    })?;
    output.finish()
}

type Job = Box<dyn FnOnce(&mut Engine, &Output<'_>) + Send>;

/// A `go` that has been handed to the worker.
struct Pending {
    control: Control,
    is_bounded: bool,
    /// Hangs up once the worker is through with everything before this search.
    turn: Receiver<()>,
}

struct Server<'a> {
    output: &'a Output<'a>,
    jobs: Sender<Job>,
    worker: Thread,
    pending: Vec<Pending>,
    /// `None` after a `position` that was refused.
    game: Option<Game>,
    format: Format,
    lines: usize,
    overhead: Duration,
    elo: Option<Elo>,
    limits_strength: bool,
    book: Option<Book>,
    uses_book: bool,
}

impl<'a> Server<'a> {
    fn new(output: &'a Output<'a>, jobs: Sender<Job>, worker: Thread) -> Server<'a> {
        let Limits { lines, overhead, .. } = Limits::default();
        Server {
            output,
            jobs,
            worker,
            pending: Vec::new(),
            game: Some(Game::default()),
            format: Format { style: CastlingStyle::Standard, shows_wdl: false },
            lines,
            overhead,
            elo: Elo::new(options::DEFAULT_ELO),
            limits_strength: false,
            book: None,
            uses_book: false,
        }
    }

    fn run(mut self, input: impl BufRead) -> io::Result<()> {
        for line in Lines::new(input) {
            let line = line.inspect_err(|_| self.signal(Control::stop))?;
            if self.obey(&line).is_break() || self.output.has_failed() {
                self.signal(Control::stop);
                break;
            }
        }
        self.stop_endless_search();
        Ok(())
    }

    /// Carries out the first word that is a command, as the protocol asks.
    fn obey(&mut self, line: &str) -> ControlFlow<()> {
        self.pending.retain(|search| !search.control.is_stopped());
        for word in line.split_whitespace() {
            let arguments = || split_at_word(line, word).unwrap_or_default().1;
            match word {
                "uci" => self.say(options::introduction()),
                "isready" => self.say("readyok".into()),
                "setoption" => {
                    options::set(self, arguments()).unwrap_or_else(|it| self.say(note(it)))
                }
                "ucinewgame" => self.queue(|engine, _| engine.new_game()),
                "position" => self.set_position(arguments()),
                "go" => self.go(arguments()),
                "stop" => self.signal(Control::stop),
                "ponderhit" => self.signal(Control::ponder_hit),
                "d" => self.say(self.game.as_ref().map_or_else(no_position, position::describe)),
                "eval" => self.evaluate(),
                "genfens" => self.make_openings(arguments().to_owned()),
                "debug" | "register" => {}
                "quit" => return ControlFlow::Break(()),
                _ => continue,
            }
            return ControlFlow::Continue(());
        }
        if !line.trim().is_empty() {
            self.say(note(format_args!("unknown command {:?}", excerpt(line.trim()))));
        }
        ControlFlow::Continue(())
    }

    /// Answers after the work that was asked for before, but without waiting for a search to end.
    fn say(&self, lines: String) {
        let Some(search) = self.pending.first() else { return self.say_in_turn(lines) };
        let _ = search.turn.recv();
        self.output.say(lines);
    }

    /// Answers after all that was asked for before, searches included.
    fn say_in_turn(&self, lines: String) {
        self.queue(|_, output| output.say(lines));
    }

    fn queue(&self, job: impl FnOnce(&mut Engine, &Output<'_>) + Send + 'static) {
        // Only a panic ends the worker early, and the scope passes that on.
        let _ = self.jobs.send(Box::new(job));
    }

    fn signal(&self, signal: impl Fn(&Control)) {
        self.pending.iter().for_each(|search| signal(&search.control));
        self.worker.unpark();
    }

    /// Each `go` does this, so only the last search can be endless.
    fn stop_endless_search(&self) {
        if let Some(search) = self.pending.last()
            && (!search.is_bounded || search.control.is_pondering())
        {
            search.control.stop();
            self.worker.unpark();
        }
    }

    fn evaluate(&self) {
        let Some(game) = &self.game else { return self.say_in_turn(no_position()) };
        let position = *game.position();
        self.queue(move |engine, output| {
            let [network, value] = engine.evaluate(&position);
            output.say(format!("Network: {network}\nEvaluation: {value}"));
        });
    }

    fn make_openings(&self, arguments: String) {
        self.queue(move |engine, output| {
            if let Err(cause) = genfens::run(&arguments, engine, output) {
                output.say(note(format_args!("no positions: {cause}")));
            }
        });
    }

    fn set_position(&mut self, arguments: &str) {
        let mut notes = Vec::new();
        let game = position::read(arguments, self.format.style, &mut notes);
        self.game = game.map_err(|cause| notes.push(cause)).ok();
        notes.into_iter().for_each(|message| self.say(note(message)));
    }

    fn go(&mut self, arguments: &str) {
        self.stop_endless_search();
        let position = self.game.as_ref().map(|game| *game.position());
        let mut notes = Vec::new();
        let go = Go::read(arguments, &position.unwrap_or_default(), &mut notes);
        if position.is_none() {
            self.say_in_turn(no_position());
        } else {
            notes.into_iter().for_each(|message| self.say_in_turn(note(message)));
        }
        let control = if go.ponder { Control::pondering() } else { Control::new() };
        let is_bounded = !go.infinite && go::is_bounded(&go.limits);
        let (marker, turn) = mpsc::channel();
        let pending = Pending { control: control.clone(), is_bounded, turn };
        self.queue(|_, _| drop(marker));
        match (go.perft, position) {
            (None, _) => {
                let search = self.search(go, control);
                self.queue(move |engine, output| search.run(engine, output));
            }
            (Some(depth), Some(position)) if depth <= DEEPEST_PERFT.into() => {
                let (depth, style) = (depth as u8, self.format.style);
                self.queue(move |_, out| perft::divide(&position, depth, style, &control, out));
            }
            (Some(_), None) => return self.say_in_turn("\nNodes searched: 0".into()),
            (Some(_), _) => {
                return self.say(note(format_args!("perft ends at depth {DEEPEST_PERFT}")));
            }
        }
        self.pending.push(pending);
    }

    fn search(&self, go: Go, control: Control) -> Search {
        let book_move = self.book_move(&go);
        let mut limits = go.limits.lines(self.lines).overhead(self.overhead);
        if let Some(mv) = book_move {
            let depth = limits.depth.map_or(BOOK_DEPTH, |depth| depth.min(BOOK_DEPTH));
            limits = limits.moves([mv]).depth(depth);
        }
        Search {
            game: self.game.clone(),
            limits,
            strength: self.elo.filter(|_| self.limits_strength),
            format: self.format,
            infinite: go.infinite,
            control,
        }
    }

    /// Analysis wants the engine's own opinion, so the book serves only plain requests for a move.
    fn book_move(&self, go: &Go) -> Option<Move> {
        let is_analysis = go.infinite
            || self.lines > 1
            || go.limits.mate.is_some()
            || !go.limits.moves.is_empty();
        let book = self.book.as_ref().filter(|_| self.uses_book && !is_analysis)?;
        book.choose_in(self.game.as_ref()?, rand::random())
    }
}

fn no_position() -> String {
    note("there is no position, because the last one was refused")
}
