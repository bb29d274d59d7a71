//! One `go`, as the worker carries it out.

use std::thread;

use super::output::Output;
use crate::{
    Game, Position,
    engine::{Control, Elo, Engine, Limits, Report},
    uci::info::{Format, without_moves},
};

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

impl Search {
    pub(super) fn run(&self, engine: &mut Engine, output: &Output<'_>) {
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
