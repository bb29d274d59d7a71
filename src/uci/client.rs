//! Drives another engine.

use std::{
    error::Error,
    ffi::OsStr,
    fmt, io,
    process::{Command, ExitStatus},
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

use super::{
    go,
    info::{Gathered, without_moves},
    options::is_same_name,
    position,
    process::Process,
    split_at_word,
};
use crate::{
    CastlingStyle, Game, MoveError, Position,
    engine::{Limits, Report},
    text::{excerpt, printable},
};

const DEFAULT_PATIENCE: Duration = Duration::from_secs(15);

/// A running UCI engine, set up for analysis. Dropping it ends the program.
///
/// ```no_run
/// use tabiya::{Game, engine::Limits, uci::Client};
///
/// let mut engine = Client::spawn("stockfish")?;
/// engine.set_option("Hash", 64)?;
/// let report = engine.analyse(&Game::default(), &Limits::default().depth(12))?;
/// println!("{} says {}", engine.name(), report.lines[0].score);
/// # Ok::<(), tabiya::uci::ClientError>(())
/// ```
#[derive(Debug)]
pub struct Client {
    process: Process,
    patience: Duration,
    name: String,
    options: Vec<String>,
    style: CastlingStyle,
    lines: usize,
}

impl Client {
    /// Starts the program at this path, or of this name on the `PATH`. No shell is involved.
    ///
    /// # Errors
    /// The program cannot be started, or does not answer as an engine within 15 seconds.
    pub fn spawn(program: impl AsRef<OsStr>) -> Result<Client, ClientError> {
        Client::from_command(&mut Command::new(program), DEFAULT_PATIENCE)
    }

    /// Starts an engine that needs arguments, and waits for each answer as long as `patience`.
    ///
    /// # Errors
    /// As for [`Client::spawn`].
    pub fn from_command(command: &mut Command, patience: Duration) -> Result<Client, ClientError> {
        let mut client = Client {
            process: Process::spawn(command).map_err(ClientError::Start)?,
            patience,
            name: command.get_program().to_string_lossy().into_owned(),
            options: Vec::new(),
            style: CastlingStyle::Standard,
            lines: 1,
        };
        client.shake_hands().map_err(|_| ClientError::NotAnEngine)?;
        // A book move comes without a score.
        for (name, value) in [("OwnBook", false), ("UCI_AnalyseMode", true)] {
            if client.has_option(name) {
                client.set_option(name, value)?;
            }
        }
        Ok(client)
    }

    /// The name that the engine gave, without control characters.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the engine has an option of this name, in any case.
    #[must_use]
    pub fn has_option(&self, name: &str) -> bool {
        self.options.iter().any(|known| is_same_name(known, name))
    }

    /// Sets an option, or presses a button if `value` is empty, and waits until that is done.
    ///
    /// [`Client::analyse`] sets `MultiPV` and `UCI_Chess960` itself.
    ///
    /// # Errors
    /// There is no such option, the value is not one line, or the engine has failed.
    pub fn set_option(&mut self, name: &str, value: impl fmt::Display) -> Result<(), ClientError> {
        let known = self.options.iter().find(|known| is_same_name(known, name));
        let name = known.ok_or_else(|| ClientError::NoSuchOption(excerpt(name)))?;
        let value = value.to_string();
        if value.contains(char::is_control) {
            return Err(ClientError::ControlCharacter);
        }
        let keyword = if value.is_empty() { "" } else { " value " };
        self.process.send(&format!("setoption name {name}{keyword}{value}"));
        self.ask("isready", "readyok", |_| {})
    }

    /// Makes the engine forget its earlier searches.
    ///
    /// # Errors
    /// The engine has failed.
    pub fn new_game(&mut self) -> Result<(), ClientError> {
        self.process.send("ucinewgame");
        self.ask("isready", "readyok", |_| {})
    }

    /// Searches the game's current position, and reports as [`Engine::search`] does.
    ///
    /// An engine that overruns its time, or falls silent and ignores `isready`, is told to stop.
    ///
    /// [`Engine::search`]: crate::engine::Engine::search
    ///
    /// # Errors
    /// There is no limit, the engine lacks Chess960 for a game that needs it, or it has failed.
    pub fn analyse(&mut self, game: &Game, limits: &Limits) -> Result<Report, ClientError> {
        let position = game.position();
        if !go::is_bounded(limits) {
            return Err(ClientError::NoLimit);
        }
        if !position.has_legal_moves() {
            return Ok(without_moves(position.is_check()));
        }
        self.prepare(game, limits)?;
        self.process.send(&position::write(game, self.style));
        self.process.send(&go::write(limits, position, self.style));
        let mut gathered = Gathered::default();
        let answer = self.await_best_move(position, limits, &mut gathered)?;
        let text = answer.split_whitespace().next().unwrap_or_default();
        let best = position::read_move(position, text).map_err(ClientError::BadMove)?;
        let mut report = gathered.finish(best).ok_or(ClientError::NoScore)?;
        report.lines.truncate(self.lines);
        Ok(report)
    }

    fn shake_hands(&mut self) -> Result<(), ClientError> {
        let (mut name, mut options) = (self.name.clone(), Vec::new());
        self.ask("uci", "uciok", |line| match split_at_word(line, "name") {
            Some(("id", given)) => name = given.to_owned(),
            Some(("option", rest)) => {
                options.extend(split_at_word(rest, "type").map(|(option, _)| option.to_owned()));
            }
            _ => {}
        })?;
        (self.name, self.options) = (printable(&name).into_owned(), options);
        Ok(())
    }

    fn prepare(&mut self, game: &Game, limits: &Limits) -> Result<(), ClientError> {
        let style = game.start().castling_style();
        if style != self.style {
            self.set_option("UCI_Chess960", style == CastlingStyle::Chess960)?;
            self.style = style;
        }
        let lines = limits.lines.clamp(1, game.position().count_legal_moves());
        if lines != self.lines && self.has_option("MultiPV") {
            self.set_option("MultiPV", lines)?;
            self.lines = lines;
        }
        Ok(())
    }

    /// Sends `question`, and hands `hear` every line before `answer`.
    fn ask(
        &mut self,
        question: &'static str,
        answer: &str,
        mut hear: impl FnMut(&str),
    ) -> Result<(), ClientError> {
        self.process.send(question);
        let asked = Instant::now();
        loop {
            match self.process.receive(asked, self.patience) {
                Ok(line) if line == answer => return Ok(()),
                Ok(line) => hear(&line),
                Err(cause) => return Err(self.give_up(cause, question)),
            }
        }
    }

    /// Returns what follows the word `bestmove`.
    fn await_best_move(
        &mut self,
        position: &Position,
        limits: &Limits,
        gathered: &mut Gathered,
    ) -> Result<String, ClientError> {
        let time = go::time_allowed(limits);
        let mut allowed = self.patience.saturating_add(time.unwrap_or_default());
        let (mut since, mut was_pinged, mut was_stopped) = (Instant::now(), false, false);
        loop {
            match self.process.receive(since, allowed) {
                Ok(line) => {
                    if let Some(("", answer)) = split_at_word(&line, "bestmove") {
                        return Ok(answer.to_owned());
                    } else if let Some(("", info)) = split_at_word(&line, "info") {
                        gathered.add(info, position);
                    }
                    // Without a time limit, a search may go on while it shows signs of life.
                    if time.is_none() && !was_stopped {
                        (since, was_pinged) = (Instant::now(), false);
                    }
                }
                Err(RecvTimeoutError::Timeout) if !was_stopped => {
                    was_stopped = was_pinged || time.is_some();
                    self.process.send(if was_stopped { "stop" } else { "isready" });
                    (since, allowed, was_pinged) = (Instant::now(), self.patience, true);
                }
                Err(cause) => return Err(self.give_up(cause, "stop")),
            }
        }
    }

    /// Ends the engine, because a late answer would be taken for that to the next question.
    fn give_up(&mut self, cause: RecvTimeoutError, question: &'static str) -> ClientError {
        let status = self.process.abandon();
        match cause {
            RecvTimeoutError::Timeout => ClientError::Timeout(question),
            RecvTimeoutError::Disconnected => ClientError::Ended(status),
        }
    }
}

/// Why another engine gave no answer.
#[derive(Debug)]
#[non_exhaustive]
pub enum ClientError {
    /// The program could not be started.
    Start(io::Error),
    /// The program ended or kept silent instead of answering `uci`.
    NotAnEngine,
    /// The engine is gone, with this status if it exited by itself.
    Ended(Option<ExitStatus>),
    /// The engine did not answer this command in time, and was ended.
    Timeout(&'static str),
    /// The engine has no option of this name.
    NoSuchOption(String),
    /// An option's value holds a line break or another control character.
    ControlCharacter,
    /// The limits would let the search go on for ever.
    NoLimit,
    /// The engine's best move cannot be played.
    BadMove(MoveError),
    /// The engine gave a move without any score.
    NoScore,
}

impl fmt::Display for ClientError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(cause) => write!(f, "the engine cannot be started: {cause}"),
            Self::NotAnEngine => f.write_str("the program is no UCI engine: it never said uciok"),
            Self::Ended(Some(status)) => write!(f, "the engine ended unexpectedly ({status})"),
            Self::Ended(None) => f.write_str("the engine ended unexpectedly"),
            Self::Timeout(command) => write!(f, "the engine did not answer {command:?} in time"),
            Self::NoSuchOption(name) => write!(f, "the engine has no option {name:?}"),
            Self::ControlCharacter => f.write_str("an option cannot hold a control character"),
            Self::NoLimit => f.write_str("the search needs a limit on its depth, nodes or time"),
            Self::BadMove(cause) => write!(f, "the engine's best move is wrong: {cause}"),
            Self::NoScore => f.write_str("the engine gave a move but no score"),
        }
    }
}

impl Error for ClientError {}
