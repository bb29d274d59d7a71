//! Drives another engine.

use std::{
    ffi::OsStr,
    fmt,
    process::Command,
    time::{Duration, Instant},
};

use super::{
    Answer, ClientError, Request, Session,
    gathered::Gathered,
    go,
    info::without_moves,
    position,
    process::{Heard, Process},
    session::option::LINES,
    watch::{Action, Meter, Watch},
};
use crate::{
    Game, Move,
    engine::{Control, Elo, Limits, Report},
    text::printable,
};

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
    session: Session,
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
            session: Session::default(),
        };
        client.session.introduce();
        client.wait("uci").map_err(|_| ClientError::NotAnEngine)?;
        if let Some((_, name)) = client.session.id().iter().rfind(|(key, _)| key == "name") {
            client.name = printable(name).into_owned();
        }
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
    fn has_option(&self, name: &str) -> bool {
        self.session.option(name).is_some()
    }

    /// Sets an option, or presses a button whatever the `value`, and waits until that is done.
    ///
    /// # Errors
    /// As for [`Session::set_option`], or the engine has failed.
    pub fn set_option(&mut self, name: &str, value: impl fmt::Display) -> Result<(), ClientError> {
        self.session.set_option(name, value)?;
        self.session.ping();
        self.wait("isready")
    }

    /// Makes the engine forget its earlier searches.
    ///
    /// # Errors
    /// The engine has failed.
    pub fn new_game(&mut self) -> Result<(), ClientError> {
        self.session.new_game();
        self.wait("isready")
    }

    pub(super) fn set_strength(&mut self, strength: Option<Elo>) -> Result<(), ClientError> {
        const SWITCH: &str = "UCI_LimitStrength";
        let ratings = self.session.option("UCI_Elo").and_then(|option| {
            Some(u16::try_from(option.min?).ok()?..=u16::try_from(option.max?).ok()?)
        });
        match (strength.map(Elo::get), ratings) {
            (None, _) if !self.has_option(SWITCH) => Ok(()),
            (None, _) => self.set_option(SWITCH, false),
            // An engine ignores a value outside the range, without a word.
            (Some(rating), Some(range)) if !range.contains(&rating) => {
                Err(ClientError::RatingOutside(range))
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
        gathered.report(best, self.lines(game, limits)).ok_or(ClientError::NoScore)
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

    /// How many lines the engine can give of those that are wanted.
    fn lines(&self, game: &Game, limits: &Limits) -> usize {
        let most = self.session.option(LINES).map_or(1, |it| it.max.unwrap_or(i64::MAX));
        limits.lines.min(game.position().count_legal_moves()).min(most as usize).max(1)
    }

    /// Carries lines both ways until `question` is answered.
    fn wait(&mut self, question: &'static str) -> Result<(), ClientError> {
        let (asked, mut meter) = (Instant::now(), Meter::new());
        while !self.session.is_idle() {
            if asked.elapsed() > self.patience {
                return Err(self.give_up(ClientError::Timeout(question)));
            }
            if let Some(line) = self.exchange(&mut meter)? {
                self.session.hear(&line);
            }
        }
        Ok(())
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
        let lines = self.lines(game, limits);
        self.session.search(&Request { lines: Some(lines), ..Request::new(game, limits) })?;
        let (started, mut meter) = (Instant::now(), Meter::new());
        let (mut watch, mut gathered) = (Watch::new(limits, self.patience), Gathered::default());
        loop {
            if let Some(line) = self.exchange(&mut meter)? {
                match self.session.hear(&line) {
                    Answer::BestMove(best, _) => {
                        let best = position::read_move(position, best.unwrap_or("(none)"));
                        return Ok((best.map_err(ClientError::BadMove)?, gathered));
                    }
                    Answer::Info(facts) if gathered.add(&facts, position) => {
                        gathered.so_far(lines).iter().for_each(&mut *progress);
                    }
                    _ => {}
                }
                watch.hear(started.elapsed(), gathered.totals());
            }
            match watch.next(started.elapsed(), control.is_stopped()) {
                Action::Wait => {}
                Action::Ping => self.process.send("isready"),
                Action::Stop => self.session.stop(),
                Action::GiveUp => return Err(self.give_up(ClientError::Timeout("stop"))),
            }
        }
    }

    /// Sends what the session has to say, and returns the next line if one comes within a moment.
    fn exchange(&mut self, meter: &mut Meter) -> Result<Option<String>, ClientError> {
        while let Some(line) = self.session.next_line() {
            self.process.send(&line);
        }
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
