//! Reads commands and answers the quick ones. It never waits for a search, so `stop` gets through.

use std::{
    io::{self, BufRead, Write},
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, Thread},
    time::Duration,
};

use super::{
    go::{self, Go},
    info::Format,
    options::{self, Setting},
    position, split_at_word,
    worker::{self, Job, Output, Search, note},
};
use crate::{
    CastlingStyle, Game, Move,
    book::Book,
    engine::{Control, Elo, Limits, search_thread},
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
pub fn serve(input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
    let output = Output::new(output);
    let (jobs, queue) = mpsc::channel();
    thread::scope(|scope| {
        let worker = search_thread().spawn_scoped(scope, || worker::work(queue, &output))?;
        Server::new(&output, jobs, worker.thread().clone()).run(input)
    })?;
    output.finish()
}

/// A `go` that has been handed to the worker.
struct Pending {
    control: Control,
    is_bounded: bool,
    /// Hangs up once the worker is through with everything before this search.
    turn: Receiver<()>,
}

struct Server<'a, W> {
    output: &'a Output<W>,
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

impl<'a, W: Write> Server<'a, W> {
    fn new(output: &'a Output<W>, jobs: Sender<Job>, worker: Thread) -> Server<'a, W> {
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
                "setoption" => match options::read(arguments()) {
                    Ok(setting) => self.apply(setting),
                    Err(cause) => self.say(note(cause)),
                },
                "ucinewgame" => self.queue(Job::NewGame),
                "position" => self.set_position(arguments()),
                "go" => self.go(arguments()),
                "stop" => self.signal(Control::stop),
                "ponderhit" => self.signal(Control::ponder_hit),
                "d" => self.say(self.game.as_ref().map_or_else(no_position, position::describe)),
                "eval" => self.queue(match &self.game {
                    Some(game) => Job::Evaluate(*game.position()),
                    None => Job::Say(no_position()),
                }),
                "genfens" => self.queue(Job::Openings(arguments().to_owned())),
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
        let Some(search) = self.pending.first() else { return self.queue(Job::Say(lines)) };
        let _ = search.turn.recv();
        self.output.say(lines);
    }

    fn queue(&self, job: Job) {
        // Only a panic ends the worker early, and the scope passes that on.
        let _ = self.jobs.send(job);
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

    fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Hash(megabytes) => self.queue(Job::SetHash(megabytes)),
            Setting::Threads(threads) => {
                self.queue(Job::SetThreads(
                    NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN),
                ));
            }
            Setting::Lines(lines) => self.lines = lines,
            Setting::Ponder => {}
            Setting::OverheadMilliseconds(time) => {
                self.overhead = Duration::from_millis(time as u64)
            }
            Setting::ClearHash => self.queue(Job::NewGame),
            Setting::Chess960(true) => self.format.style = CastlingStyle::Chess960,
            Setting::Chess960(false) => self.format.style = CastlingStyle::Standard,
            Setting::ShowWdl(on) => self.format.shows_wdl = on,
            Setting::LimitStrength(on) => self.limits_strength = on,
            Setting::Elo(rating) => self.elo = u16::try_from(rating).ok().and_then(Elo::new),
            Setting::OwnBook(on) => self.uses_book = on,
            Setting::BookFile(path) if path.is_empty() => self.book = None,
            Setting::BookFile(path) => {
                let refuse = |cause| self.say(note(format_args!("BookFile is not used: {cause}")));
                self.book = Book::open(path).map_err(refuse).ok();
            }
            Setting::SyzygyPath(paths) => self.queue(Job::OpenTablebases(paths)),
            Setting::SyzygyProbeLimit(men) => self.queue(Job::SetProbeLimit(men)),
            Setting::EvalFile(path) => self.queue(Job::OpenNetwork(path)),
            #[cfg(feature = "tune")]
            Setting::Parameter(row, value) => self.queue(Job::SetParameter(row, value)),
        }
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
            self.queue(Job::Say(no_position()));
        } else {
            notes.into_iter().for_each(|message| self.queue(Job::Say(note(message))));
        }
        let control = if go.ponder { Control::pondering() } else { Control::new() };
        let is_bounded = !go.infinite && go::is_bounded(&go.limits);
        let (marker, turn) = mpsc::channel();
        let pending = Pending { control: control.clone(), is_bounded, turn };
        self.queue(Job::HangUp(marker));
        self.queue(match (go.perft, position) {
            (None, _) => Job::Search(Box::new(self.search(go, control))),
            (Some(depth), Some(position)) if depth <= DEEPEST_PERFT.into() => {
                Job::Perft { position, depth: depth as u8, style: self.format.style, control }
            }
            (Some(_), None) => return self.queue(Job::Say("\nNodes searched: 0".into())),
            (Some(_), _) => {
                return self.say(note(format_args!("perft ends at depth {DEEPEST_PERFT}")));
            }
        });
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
