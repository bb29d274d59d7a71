//! What the players ask for: the new game that it gives, and how a saved one differs from it.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use tabiya::{
    Bitboard, ByColor, Color, Language, Position, TimeControl,
    engine::Elo,
    play::{Computer, VariantMatch},
    toolkit::paths::resolved,
    variant::{Rules, VariantPosition},
};

use super::{StartError, computer::BUILT_IN_NAME, import::import, sides, wording};
use crate::cli::variant::NamedRules;

/// What the players ask for on the command line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) start: Start,
    pub(in crate::cli) variant: Option<NamedRules>,
    pub(crate) language: Language,
    pub(crate) names: ByColor<Option<String>>,
    pub(crate) clocks: Option<ByColor<TimeControl>>,
    pub(crate) computer: Option<Color>,
    pub(crate) elo: Option<Elo>,
    /// Whether an engine, a book or a strength was named, which asks for a computer on some side.
    pub(crate) wants_computer: bool,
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
    /// A new game from the start that the rules give.
    New,
    /// A new game from this position.
    Position(VariantPosition),
    /// A new game without the men of these squares.
    Odds(Bitboard),
    /// A new game of Chess960, from this position or a random one.
    Chess960(Option<Position>),
    /// The game with this number in a PGN file, or its last.
    File(PathBuf, Option<NonZeroUsize>),
}

pub(super) fn engine_of(game: &VariantMatch) -> Option<&str> {
    game.computer.as_ref()?.engine.as_deref()
}

pub(super) fn random_chess960() -> VariantPosition {
    Position::chess960(rand::random_range(0..960)).unwrap_or_default().into()
}

impl Options {
    /// The game to play unless the saved one is resumed, and what to tell the players about it.
    pub(super) fn new_game(
        &self,
        save: &Path,
        engine: Option<&str>,
    ) -> Result<(VariantMatch, Vec<String>), StartError> {
        let NamedRules { rules, style } = self.variant.unwrap_or_default();
        let from = |start| (VariantMatch::from_start(start), Vec::new());
        let (mut game, notes) = match &self.start {
            Start::Resume | Start::New if style.is_some() => from(random_chess960()),
            Start::Resume | Start::New => from(rules.start()),
            Start::Position(position) => from(*position),
            Start::Odds(odds) => match VariantMatch::from_odds(*odds) {
                Some(game) => (game, Vec::new()),
                None => from(rules.start()),
            },
            Start::Chess960(position) => from(position.map_or_else(random_chess960, Into::into)),
            Start::File(path, _) if resolved(path) == save => {
                return Err(StartError::SameFile { path: path.clone() });
            }
            Start::File(path, number) => import(path, *number, self.language)?,
        };
        if style.is_some() || matches!(self.start, Start::Chess960(_)) {
            game.mark_as_chess960();
        }
        let needs_side = self.wants_computer && game.computer.is_none();
        if let Some(color) = self.computer.or(needs_side.then_some(Color::Black)) {
            if game.position().rules != Rules::Standard {
                return Err(StartError::NoEngine { rules: game.position().rules });
            }
            game.computer = Some(Computer { color, elo: self.elo.map(Elo::get), engine: None });
            // An offer from the loaded game would let the person answer for the computer.
            game.decline_draw().ok();
            if game.player(color).name
                == VariantMatch::from_start(VariantPosition::default()).player(color).name
            {
                game.set_name(color, engine.unwrap_or(BUILT_IN_NAME));
            }
        }
        if let Some((computer, elo)) = game.computer.as_mut().zip(self.elo) {
            computer.elo = Some(elo.get());
        }
        for color in Color::ALL {
            game.set_name(color, self.names[color].as_deref().unwrap_or_default());
        }
        if self.clocks.is_some() && self.clocks != game.time_controls() {
            game.set_time_controls(self.clocks);
        }
        if matches!(self.start, Start::File(..)) {
            sides::wait_for_players(&mut game);
        }
        Ok((game, notes))
    }

    /// The first thing about the saved game that is not as asked.
    pub(super) fn difference_from(
        &self,
        saved: &VariantMatch,
        engine: Option<&str>,
    ) -> Option<String> {
        let kind = (saved.position().rules, saved.is_chess960());
        if self.variant.is_some_and(|asked| (asked.rules, asked.style.is_some()) != kind) {
            return Some(format!(
                "is of {}",
                wording::variant(saved).unwrap_or("standard chess".into())
            ));
        }
        let mut renamed = saved.clone();
        for color in Color::ALL {
            renamed.set_name(color, self.names[color].as_deref().unwrap_or_default());
            let (name, asked) = (saved.player(color).name, renamed.player(color).name);
            if asked != name {
                return Some(format!("has {name} playing {color}, not {asked}"));
            }
        }
        if self.clocks.is_some() && self.clocks != saved.time_controls() {
            return Some(match saved.time_controls().map(|it| Color::ALL.map(|color| it[color])) {
                None => "has no clock".to_owned(),
                Some([white, black]) if white == black => format!("has a {white} clock"),
                Some([white, black]) => {
                    format!("has clocks of {white} for white and {black} for black")
                }
            });
        }
        let Some(computer) = &saved.computer else {
            let is_asked = self.computer.is_some() || self.wants_computer;
            return is_asked.then(|| "is between two people".to_owned());
        };
        if self.computer.is_some_and(|asked| asked != computer.color) {
            Some(format!("has the computer playing {}", computer.color))
        } else if self.elo.is_some_and(|asked| Some(asked.get()) != computer.elo) {
            Some("has the computer at another strength".to_owned())
        } else if engine.is_some() && engine != engine_of(saved) {
            Some(format!("is against {}", engine_of(saved).unwrap_or("the built-in engine")))
        } else {
            None
        }
    }
}
