//! Which game a session starts with: the saved one, a new one, or one from a file.

use std::{
    error::Error,
    fmt, io,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;

use super::{
    Match, Session, TimeControl,
    model::{Computer, default_name, tidy_name},
    record::{self, Saved},
    store::Autosave,
    wording,
};
use crate::{
    ByColor, Color, Position, engine::Elo, text::printable_lines, toolkit::paths::resolved,
};

/// What the players ask for on the command line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) start: Start,
    pub(crate) names: ByColor<Option<String>>,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) computer: Option<Color>,
    pub(crate) elo: Option<Elo>,
    pub(crate) auto_flip: bool,
    /// In place of the file in the user's data directory.
    pub(crate) save: Option<PathBuf>,
}

/// Where the game comes from.
#[derive(Clone, Debug, Default)]
pub(crate) enum Start {
    /// The saved game if it is unfinished, or else a new one.
    #[default]
    Resume,
    /// A new game from this position.
    Position(Position),
    /// A new game of Chess960, from this position or a random one.
    Chess960(Option<Position>),
    /// The game with this number in a PGN file, or its last.
    File(PathBuf, Option<NonZeroUsize>),
}

impl Session {
    /// Takes hold of the save, and starts or resumes a game.
    pub(crate) fn start(options: &Options) -> Result<Session, StartError> {
        let path = options.save.clone().map_or_else(default_save, Ok)?;
        let mut autosave = Autosave::open(&path)?;
        let path = autosave.path().to_owned();
        let resumes = matches!(options.start, Start::Resume);
        let (mut game, notes) = options.new_game(&path)?;
        match record::read_save(&path, autosave.contents()) {
            Ok(None) => {}
            Ok(Some(Saved { game: saved, is_ours })) => {
                let difference = options.difference_from(&saved);
                if resumes && saved.outcome().is_none() && !(is_ours && saved.is_blank()) {
                    if let Some(difference) = difference {
                        return Err(StartError::Differs { path, difference });
                    }
                    return Ok(resume(saved, autosave, options));
                } else if !is_ours {
                    return Err(StartError::WouldDrop { path, what: "another game" });
                } else if !saved.is_blank() {
                    autosave.shelve(record::archive_name(&saved), autosave.contents().to_vec());
                } else if resumes && difference.is_none() && saved.has_terms() {
                    return Ok(resume(saved, autosave, options));
                }
            }
            // A file that the user named may be anything at all, and is never moved.
            Err(StartError::Damaged { .. }) if !resumes && options.save.is_none() => {
                autosave.shelve("damaged".to_owned(), autosave.contents().to_vec());
            }
            Err(StartError::Damaged { path, cause }) => {
                return Err(StartError::DamagedSave { path, cause, named: options.save.is_some() });
            }
            Err(other) => return Err(other),
        }
        record::stamp(&mut game);
        Ok(Session::new(game, autosave, options.auto_flip, notes))
    }
}

fn resume(mut game: Match, autosave: Autosave, options: &Options) -> Session {
    let note = format!("Resumed the game {}. Type new to start afresh.", wording::summary(&game));
    game.wait_for_players();
    Session::new(game, autosave, options.auto_flip, vec![note])
}

fn default_save() -> Result<PathBuf, StartError> {
    let folders = etcetera::choose_base_strategy().map_err(|_| StartError::NoHome)?;
    Ok(folders.data_dir().join("tabiya").join("game.pgn"))
}

pub(super) fn random_chess960() -> Position {
    Position::chess960(rand::random_range(0..960)).unwrap_or_default()
}

impl Options {
    /// The game to play unless the saved one is resumed, and what to tell the players about it.
    fn new_game(&self, save: &Path) -> Result<(Match, Vec<String>), StartError> {
        let (mut game, notes) = match &self.start {
            Start::Resume => (Match::new(Position::default()), Vec::new()),
            Start::Position(position) => (Match::new(*position), Vec::new()),
            Start::Chess960(position) => {
                let mut game = Match::new(position.unwrap_or_else(random_chess960));
                game.chess960 = true;
                (game, Vec::new())
            }
            Start::File(path, _) if resolved(path) == save => {
                return Err(StartError::SameFile { path: path.clone() });
            }
            Start::File(path, number) => record::import(path, *number)?,
        };
        if let Some(color) = self.computer {
            game.computer = Some(Computer { color, elo: self.elo });
            if game.player(color).name == default_name(color) {
                game.set_name(color, "Computer");
            }
        }
        for color in Color::ALL {
            game.set_name(color, self.names[color].as_deref().unwrap_or_default());
        }
        if let Some(control) = self.clock.filter(|&asked| Some(asked) != game.time_control()) {
            game.set_time_control(control);
        }
        if matches!(self.start, Start::File(..)) {
            game.wait_for_players();
        }
        Ok((game, notes))
    }

    /// The first thing about the saved game that is not as asked.
    fn difference_from(&self, saved: &Match) -> Option<String> {
        for color in Color::ALL {
            let name = saved.player(color).name;
            if let Some(asked) = self.names[color].as_deref().and_then(tidy_name)
                && asked != name
            {
                return Some(format!("has {name} playing {color}, not {asked}"));
            }
        }
        if self.clock.is_some_and(|asked| Some(asked) != saved.time_control()) {
            let control = saved.time_control();
            return Some(control.map_or("has no clock".into(), |it| format!("has a {it} clock")));
        }
        match (self.computer?, saved.computer) {
            (_, None) => Some("is between two people".to_owned()),
            (asked, Some(Computer { color, .. })) if asked != color => {
                Some(format!("has the computer playing {color}"))
            }
            (_, Some(Computer { elo, .. })) => (self.elo.is_some() && self.elo != elo)
                .then(|| "has the computer at another strength".to_owned()),
        }
    }
}

/// Why a game cannot be started or loaded.
#[derive(Debug)]
pub(crate) enum StartError {
    /// There is no data directory for the default save.
    NoHome,
    /// A file cannot be read.
    Unreadable { path: PathBuf, cause: io::Error },
    /// Another instance holds the save.
    InUse { path: PathBuf },
    /// A file does not hold the game that it should.
    Damaged { path: PathBuf, cause: String },
    /// The save is damaged; `named` if the user chose the file.
    DamagedSave { path: PathBuf, cause: String, named: bool },
    /// The save holds something that writing a game there would drop.
    WouldDrop { path: PathBuf, what: &'static str },
    /// The unfinished game is not the one that the options describe.
    Differs { path: PathBuf, difference: String },
    /// The file to continue from is the save.
    SameFile { path: PathBuf },
}

impl StartError {
    /// Whether a file's contents are at fault, rather than the options or the system.
    pub(crate) fn is_invalid_input(&self) -> bool {
        matches!(self, Self::Damaged { .. } | Self::DamagedSave { .. })
    }
}

impl fmt::Display for StartError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable_lines(&match self {
            Self::NoHome => "there is no home directory to save in; use --save FILE".to_owned(),
            Self::Unreadable { path, cause } => format!("cannot read {}: {cause}", path.display()),
            Self::InUse { path } => format!(
                "another tabiya is already playing the game in {}; quit it, or use --save with \
                 another file",
                path.display()
            ),
            Self::Damaged { path, cause } => {
                format!("cannot play from {}: {cause}", path.display())
            }
            Self::DamagedSave { path, cause, named } => format!(
                "the save {} is damaged, and has been left untouched: {cause}\nMend it, or {}.",
                path.display(),
                if *named {
                    "use --save with another file"
                } else {
                    "use --new, which moves it to the archive"
                }
            ),
            Self::WouldDrop { path, what } => format!(
                "{} holds {what}, which saving there would drop; continue a game from it with \
                 --from, and use --save with another file or move this one away",
                path.display()
            ),
            Self::Differs { path, difference } => format!(
                "the unfinished game in {} {difference}; use --new to archive it and start \
                 afresh, or leave that option out to resume it",
                path.display()
            ),
            Self::SameFile { path } => format!(
                "{} is also the save, but --from leaves its file unchanged; use --save with \
                 another file",
                path.display()
            ),
        }))
    }
}

impl Error for StartError {}
