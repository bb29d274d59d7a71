//! Drives another engine.

use std::{
    error::Error,
    ffi::OsStr,
    fmt, io,
    ops::RangeInclusive,
    process::{Command, ExitStatus},
    time::{Duration, Instant},
};

use super::{
    gathered::{Gathered, field},
    go,
    info::without_moves,
    options::is_same_name,
    position,
    process::{Heard, MAX_LINE_BYTES, Process},
    split_at_word,
    watch::{Action, MAX_BYTES_A_MINUTE, MAX_LINES_A_MINUTE, Meter, Watch},
};
use crate::{
    CastlingStyle, Game, Move, MoveError,
    engine::{Control, Elo, Limits, Report},
    text::{excerpt, printable},
};

const CHESS960: &str = "UCI_Chess960";
const LINES: &str = "MultiPV";
const DEFAULT_PATIENCE: Duration = Duration::from_secs(15);

/// A running UCI engine, set up for analysis. Dropping it ends the program.
///
/// On Unix the program runs in a process group of its own. The group is killed with the client,
/// or when this process ends in any way, so the program's children do not stay behind.
///
/// An engine is ended with an error if it writes a line of over 64 KiB, or over 200,000 lines or
/// 32 MiB in a minute without answering.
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
    ratings: Option<RangeInclusive<u16>>,
    style: CastlingStyle,
    lines: usize,
    /// Whether the options behind those two may since have been given other values.
    is_disturbed: bool,
}

impl Client {
    /// Starts the program at this path, or of this name on the `PATH`. No shell reads the name.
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
            ratings: None,
            style: CastlingStyle::Standard,
            lines: 1,
            is_disturbed: false,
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
    /// [`Client::analyse`] sets `MultiPV` and `UCI_Chess960` itself, whatever they were set to here.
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
        self.is_disturbed |= [CHESS960, LINES].iter().any(|managed| is_same_name(managed, name));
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

    pub(super) fn set_strength(&mut self, strength: Option<Elo>) -> Result<(), ClientError> {
        const SWITCH: &str = "UCI_LimitStrength";
        match (strength.map(Elo::get), &self.ratings) {
            (None, _) if !self.has_option(SWITCH) => Ok(()),
            (None, _) => self.set_option(SWITCH, false),
            // An engine ignores a value outside the range, without a word.
            (Some(rating), Some(range)) if !range.contains(&rating) => {
                Err(ClientError::RatingOutside(range.clone()))
            }
            (Some(rating), _) => {
                self.set_option("UCI_Elo", rating)?;
                self.set_option(SWITCH, true)
            }
        }
    }

    /// Searches the game's current position, and reports as [`Engine::search`] does.
    ///
    /// [`Engine::search`]: crate::engine::Engine::search
    ///
    /// # Errors
    /// There is no limit, or as for [`Client::search`].
    pub fn analyse(&mut self, game: &Game, limits: &Limits) -> Result<Report, ClientError> {
        if !go::is_bounded(limits) {
            return Err(ClientError::NoLimit);
        }
        self.search(game, limits, &Control::new(), |_| {})
    }

    /// Searches until a limit is reached or `control` says stop. `progress` hears of new lines.
    ///
    /// An engine is told to stop if it overruns its time, falls silent and ignores `isready`, or
    /// no longer advances towards its limit. If it ignores that too, it is ended.
    ///
    /// ```no_run
    /// use tabiya::{Game, engine::{Control, Limits}, uci::Client};
    ///
    /// let (mut engine, control) = (Client::spawn("stockfish")?, Control::new());
    /// engine.search(&Game::default(), &Limits::default().lines(3), &control, |report| {
    ///     println!("depth {}: {}", report.depth, report.lines[0].score);
    ///     if report.depth >= 20 {
    ///         control.stop();
    ///     }
    /// })?;
    /// # Ok::<(), tabiya::uci::ClientError>(())
    /// ```
    ///
    /// # Errors
    /// The engine lacks Chess960 for a game that needs it, gives no score, or has failed.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, ClientError> {
        let position = game.position();
        if !position.has_legal_moves() {
            return Ok(without_moves(position.is_check()));
        }
        let (best, gathered) = self.go(game, limits, control, &mut progress)?;
        gathered.report(best, self.lines).ok_or(ClientError::NoScore)
    }

    pub(super) fn choose_move(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
    ) -> Result<Option<Move>, ClientError> {
        let can_move = game.position().has_legal_moves();
        can_move.then(|| Ok(self.go(game, limits, control, &mut |_| {})?.0)).transpose()
    }

    fn shake_hands(&mut self) -> Result<(), ClientError> {
        let (mut name, mut options, mut ratings) = (self.name.clone(), Vec::new(), None);
        self.ask("uci", "uciok", |line| match split_at_word(line, "name") {
            Some(("id", given)) => name = given.to_owned(),
            Some(("option", rest)) => {
                let Some((option, kind)) = split_at_word(rest, "type") else { return };
                if is_same_name(option, "UCI_Elo") {
                    ratings = field(kind, "min").zip(field(kind, "max"));
                }
                options.push(option.to_owned());
            }
            _ => {}
        })?;
        (self.name, self.options) = (printable(&name).into_owned(), options);
        self.ratings = ratings.map(|(least, most)| least..=most);
        Ok(())
    }

    fn prepare(&mut self, game: &Game, limits: &Limits) -> Result<(), ClientError> {
        let style = game.start().castling_style();
        if style != self.style || self.is_disturbed && self.has_option(CHESS960) {
            self.set_option(CHESS960, style == CastlingStyle::Chess960)?;
            self.style = style;
        }
        let lines = limits.lines.clamp(1, game.position().count_legal_moves());
        if (lines != self.lines || self.is_disturbed) && self.has_option(LINES) {
            self.set_option(LINES, lines)?;
            self.lines = lines;
        }
        self.is_disturbed = false;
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
        let (asked, mut meter) = (Instant::now(), Meter::new());
        loop {
            match self.receive(&mut meter)? {
                Some(line) if line == answer => return Ok(()),
                Some(line) => hear(&line),
                None => {}
            }
            if asked.elapsed() > self.patience {
                return Err(self.give_up(ClientError::Timeout(question)));
            }
        }
    }

    /// Runs a search to its `bestmove`.
    fn go(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<(Move, Gathered), ClientError> {
        let position = game.position();
        self.prepare(game, limits)?;
        self.process.send(&position::write(game, self.style));
        let endless = if go::is_bounded(limits) { "" } else { " infinite" };
        let command = go::write(limits, position, self.style);
        self.process.send(&command.replacen("go", &format!("go{endless}"), 1));
        let (started, mut meter) = (Instant::now(), Meter::new());
        let (mut watch, mut gathered) = (Watch::new(limits, self.patience), Gathered::default());
        loop {
            if let Some(line) = self.receive(&mut meter)? {
                if let Some(("", answer)) = split_at_word(&line, "bestmove") {
                    let text = answer.split_whitespace().next().unwrap_or_default();
                    let best = position::read_move(position, text).map_err(ClientError::BadMove)?;
                    return Ok((best, gathered));
                } else if let Some(("", info)) = split_at_word(&line, "info")
                    && gathered.add(info, position)
                    && let Some(report) = gathered.so_far(self.lines)
                {
                    progress(&report);
                }
                watch.hear(started.elapsed(), gathered.totals());
            }
            match watch.next(started.elapsed(), control.is_stopped()) {
                Action::Wait => {}
                Action::Ping => self.process.send("isready"),
                Action::Stop => self.process.send("stop"),
                Action::GiveUp => return Err(self.give_up(ClientError::Timeout("stop"))),
            }
        }
    }

    /// The next line, if one comes within a moment.
    fn receive(&mut self, meter: &mut Meter) -> Result<Option<String>, ClientError> {
        match self.process.receive() {
            Heard::Silence => Ok(None),
            Heard::Line(line) if meter.admits(&line) => Ok(Some(line)),
            Heard::Line(_) => Err(self.give_up(ClientError::Flood)),
            Heard::LineTooLong => Err(self.give_up(ClientError::LineTooLong)),
            Heard::End => Err(ClientError::Ended(self.process.abandon())),
        }
    }

    /// Ends the engine, because a late answer would be taken for that to the next question.
    fn give_up(&mut self, cause: ClientError) -> ClientError {
        self.process.abandon();
        cause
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
    /// The engine wrote a line of over 64 KiB, and was ended.
    LineTooLong,
    /// The engine wrote over 200,000 lines or 32 MiB in a minute without answering, and was ended.
    Flood,
    /// The engine can only play at these ratings.
    RatingOutside(RangeInclusive<u16>),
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
            Self::LineTooLong => {
                write!(f, "the engine wrote a line of over {} KiB", MAX_LINE_BYTES >> 10)
            }
            Self::Flood => write!(
                f,
                "the engine floods its output: over {MAX_LINES_A_MINUTE} lines or {} MiB in a \
                 minute, and no answer",
                MAX_BYTES_A_MINUTE >> 20
            ),
            Self::RatingOutside(range) => {
                write!(
                    f,
                    "the engine only plays at ratings from {} to {}",
                    range.start(),
                    range.end()
                )
            }
        }
    }
}

impl Error for ClientError {}
