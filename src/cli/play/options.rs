//! What the players ask for: the new game that it gives, and how a saved one differs from it.

use std::path::Path;

use anyhow::{bail, ensure};
use tabiya::{
    ByColor, Color, Position, TimeControl,
    engine::Elo,
    play::{Computer, Match, VariantMatch},
    toolkit::paths::resolved,
    variant::{Rules, VariantPosition},
};

use super::{Arguments, StartError, computer::BUILT_IN_NAME, import::import, sides, wording};
use crate::cli::{
    status::{invalid, invalid_fen},
    variant::{NamedRules, VariantFlag, valid},
};

pub(super) fn engine_of(game: &VariantMatch) -> Option<&str> {
    game.computer.as_ref()?.engine.as_deref()
}

pub(super) fn random_chess960() -> VariantPosition {
    Position::chess960(rand::random_range(0..960)).unwrap_or_default().into()
}

impl Arguments {
    /// Whether no flag asks for a game of its own, so that an unfinished one is resumed.
    pub(super) fn resumes(&self) -> bool {
        let has_start = self.fen.is_some() || self.chess960.is_some() || self.from.is_some();
        !self.new && !has_start && self.odds.is_empty()
    }

    /// An engine, a book or a strength asks for a computer on some side.
    fn wants_computer(&self) -> bool {
        self.engine.is_some() || self.book.is_some() || self.elo.is_some()
    }

    /// The clocks that are asked for, unless `game` has them.
    fn other_clocks(&self, game: &VariantMatch) -> Option<ByColor<TimeControl>> {
        let [white, black] = [self.white_clock, self.black_clock].map(|it| it.or(self.clock));
        Some(ByColor::new(white?, black?)).filter(|&it| Some(it) != game.time_controls())
    }

    fn name_players(&self, game: &mut VariantMatch) {
        game.set_name(Color::White, self.white.as_deref().unwrap_or_default());
        game.set_name(Color::Black, self.black.as_deref().unwrap_or_default());
    }

    /// The position of `--fen`, which must be one that the rules allow.
    fn position(&self, fen: &str) -> anyhow::Result<VariantPosition> {
        let variant = self.variant.filter(|named| named.rules != Rules::Standard);
        if let Some(general) = (VariantFlag { variant }).read(fen) {
            return valid(general).map_err(invalid_fen);
        }
        let style = self.variant.and_then(|named| named.style);
        let position = style.map_or_else(|| fen.parse(), |it| Position::from_fen(fen, it));
        position.map(Into::into).map_err(invalid_fen)
    }

    /// The game to play unless the saved one is resumed, and what to tell the players about it.
    pub(super) fn new_game(
        &self,
        save: &Path,
        engine: Option<&str>,
    ) -> anyhow::Result<(VariantMatch, Vec<String>)> {
        ensure!(
            self.clock.is_some() || self.white_clock.is_some() == self.black_clock.is_some(),
            "both sides need a clock: give --white-clock and --black-clock"
        );
        let NamedRules { rules, style } = self.variant.unwrap_or_default();
        let is_chess960 = style.is_some() || self.chess960.is_some();
        let numbered = self.chess960.flatten().and_then(Position::chess960);
        let from = |start| (VariantMatch::from_start(start), Vec::new());
        let (mut game, notes) = match (&self.fen, &self.from) {
            (Some(fen), _) => from(self.position(fen)?),
            (_, Some(path)) if resolved(path) == resolved(save) => bail!(
                "{} is also the save, but --from leaves its file unchanged; use --save with \
                 another file",
                path.display()
            ),
            (_, Some(path)) => import(path, self.game, self.language).map_err(|it| match it {
                StartError::Damaged { .. } => invalid(it),
                _ => it.into(),
            })?,
            _ if is_chess960 => from(numbered.map_or_else(random_chess960, Into::into)),
            _ => match VariantMatch::from_odds(self.odds.iter().copied().collect()) {
                Some(game) if game.odds().any() => (game, Vec::new()),
                _ => from(rules.start()),
            },
        };
        if is_chess960 {
            game.mark_as_chess960();
        }
        let needs_side = self.wants_computer() && game.computer.is_none();
        if let Some(color) = self.computer.or(needs_side.then_some(Color::Black)) {
            let rules = game.position().rules;
            ensure!(
                rules == Rules::Standard,
                "the engine plays only standard chess and Chess960, so {rules} needs two people"
            );
            game.computer = Some(Computer { color, elo: self.elo.map(Elo::get), engine: None });
            // An offer from the loaded game would let the person answer for the computer.
            game.decline_draw().ok();
            if game.player(color).name == Match::new(Position::default()).player(color).name {
                game.set_name(color, engine.unwrap_or(BUILT_IN_NAME));
            }
        }
        if let Some((computer, elo)) = game.computer.as_mut().zip(self.elo) {
            computer.elo = Some(elo.get());
        }
        self.name_players(&mut game);
        if let Some(clocks) = self.other_clocks(&game) {
            game.set_time_controls(Some(clocks));
        }
        if self.from.is_some() {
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
            let name = wording::variant(saved).unwrap_or("standard chess".into());
            return Some(format!("is of {name}"));
        }
        let mut renamed = saved.clone();
        self.name_players(&mut renamed);
        for color in Color::ALL {
            let (name, asked) = (saved.player(color).name, renamed.player(color).name);
            if asked != name {
                return Some(format!("has {name} playing {color}, not {asked}"));
            }
        }
        if self.other_clocks(saved).is_some() {
            return Some(match saved.time_controls().map(|it| Color::ALL.map(|color| it[color])) {
                None => "has no clock".to_owned(),
                Some([white, black]) if white == black => format!("has a {white} clock"),
                Some([white, black]) => {
                    format!("has clocks of {white} for white and {black} for black")
                }
            });
        }
        let Some(computer) = &saved.computer else {
            let is_asked = self.computer.is_some() || self.wants_computer();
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
