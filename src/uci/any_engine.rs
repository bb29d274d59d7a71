//! One interface to this crate's engine and to other programs.

use std::path::Path;

use super::{Client, ClientError};
use crate::{
    Game, Move,
    engine::{Control, Elo, Engine, Limits, Report},
};

/// The built-in engine or another program, for code that works with either.
///
/// ```
/// use tabiya::{Game, engine::{Control, Limits}, uci::AnyEngine};
///
/// let mut engine = AnyEngine::open(None)?; // or `Some("stockfish".as_ref())`
/// let control = Control::new();
/// let report = engine.search(&Game::default(), &Limits::default().lines(3), &control, |so_far| {
///     if so_far.depth >= 2 {
///         control.stop(); // as any other thread may
///     }
/// })?;
/// assert_eq!(report.lines.len(), 3);
/// # Ok::<(), tabiya::uci::ClientError>(())
/// ```
#[derive(Debug)]
pub struct AnyEngine(Backend);

#[derive(Debug)]
enum Backend {
    BuiltIn(Box<Engine>),
    Uci(Box<Client>),
}

impl AnyEngine {
    /// Starts `program` as [`Client::spawn`] does or, without one, the built-in engine.
    ///
    /// # Errors
    /// The program cannot be started, or is no engine.
    pub fn open(program: Option<&Path>) -> Result<AnyEngine, ClientError> {
        program.map_or_else(|| Ok(AnyEngine::default()), |it| Client::spawn(it).map(Into::into))
    }

    /// The engine's name and version, without control characters.
    #[must_use]
    pub fn name(&self) -> &str {
        match &self.0 {
            Backend::BuiltIn(_) => concat!("tabiya ", env!("CARGO_PKG_VERSION")),
            Backend::Uci(client) => client.name(),
        }
    }

    /// Makes the engine forget its earlier searches.
    ///
    /// # Errors
    /// The other program has failed.
    pub fn new_game(&mut self) -> Result<(), ClientError> {
        match &mut self.0 {
            Backend::BuiltIn(engine) => engine.new_game(),
            Backend::Uci(client) => client.new_game()?,
        }
        Ok(())
    }

    /// Makes the engine play at about this rating, or at full strength.
    ///
    /// # Errors
    /// The other program cannot play at that rating, or has failed.
    pub fn set_strength(&mut self, strength: Option<Elo>) -> Result<(), ClientError> {
        match &mut self.0 {
            Backend::BuiltIn(engine) => engine.set_strength(strength),
            Backend::Uci(client) => client.set_strength(strength)?,
        }
        Ok(())
    }

    /// Searches until a limit is reached or `control` says stop. `progress` hears of new lines.
    ///
    /// # Errors
    /// As for [`Client::search`]. The built-in engine never fails.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, ClientError> {
        let progress: &mut dyn FnMut(&Report) = &mut progress;
        match &mut self.0 {
            Backend::BuiltIn(engine) => Ok(engine.search(game, limits, control, progress)),
            Backend::Uci(client) => client.search(game, limits, control, progress),
        }
    }

    /// The move that the engine would play, unless there is no legal one. It needs no score.
    ///
    /// # Errors
    /// As for [`Client::search`].
    pub fn choose_move(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
    ) -> Result<Option<Move>, ClientError> {
        match &mut self.0 {
            Backend::BuiltIn(_) => Ok(self.search(game, limits, control, |_| {})?.best_move()),
            Backend::Uci(client) => client.choose_move(game, limits, control),
        }
    }
}

/// The built-in engine.
impl Default for AnyEngine {
    fn default() -> AnyEngine {
        Engine::new().into()
    }
}

impl From<Engine> for AnyEngine {
    fn from(engine: Engine) -> AnyEngine {
        AnyEngine(Backend::BuiltIn(engine.into()))
    }
}

impl From<Client> for AnyEngine {
    fn from(client: Client) -> AnyEngine {
        AnyEngine(Backend::Uci(client.into()))
    }
}
