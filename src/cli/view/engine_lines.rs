//! The engine's three best lines in the position on the board.

use std::{io, time::Duration};

use ratatui::{
    style::Style,
    text::{Line, Span},
};
use tabiya::{
    Game, Language,
    analysis::review::Standing,
    engine::{Limits, Report},
    uci::{AnyEngine, ClientError},
    variant::VariantMove,
};

use super::choice::Choice;
use crate::cli::widgets::{EngineThread, Task, general_move, spelled};

pub(super) const LINES: usize = 3;
/// A board that is left alone should not keep a processor busy.
const LONGEST_SEARCH: Duration = Duration::from_secs(120);

#[derive(Debug)]
pub(super) struct EngineLines {
    /// Comes before `engine`, which waits for its end when both are dropped.
    search: Option<Search>,
    engine: EngineThread,
}

#[derive(Debug)]
struct Search {
    game: Game,
    task: Task<Result<Report, ClientError>>,
    report: Report,
}

impl EngineLines {
    pub(super) fn new(engine: AnyEngine) -> io::Result<EngineLines> {
        Ok(EngineLines { search: None, engine: EngineThread::start(engine)? })
    }

    pub(super) fn is_on(&self) -> bool {
        self.search.is_some()
    }

    pub(super) fn stop(&mut self) {
        self.search = None;
    }

    /// Searches the end of `game`, unless that is being done already.
    pub(super) fn analyse(&mut self, game: Game) {
        if self.search.as_ref().is_some_and(|search| search.game == game) {
            return;
        }
        let searched = game.clone();
        let task = self.engine.run(move |engine, reporter| {
            let limits = Limits::default().lines(LINES).move_time(LONGEST_SEARCH);
            let progress = |report: &Report| reporter.send(Ok(report.clone()));
            reporter.send(engine.search(&searched, &limits, &reporter.control, progress));
        });
        self.search = Some(Search { game, task, report: Report::default() });
    }

    /// Takes in what the engine has found, and says whether there was anything. A failure stops it.
    pub(super) fn poll(&mut self) -> Result<bool, ClientError> {
        let Some(found) = self.search.as_ref().and_then(|it| it.task.latest()) else {
            return Ok(false);
        };
        let report = found.inspect_err(|_| self.stop())?;
        self.search = self.search.take().map(|search| Search { report, ..search });
        Ok(true)
    }

    pub(super) fn best_move(&self) -> Option<VariantMove> {
        let Search { game, report, .. } = self.search.as_ref()?;
        Some(general_move(game.position(), report.best_move()?))
    }

    pub(super) fn standing(&self) -> Option<Standing> {
        let Search { game, report, .. } = self.search.as_ref()?;
        Some(Standing::new(report.lines.first()?.score, game.position().turn()))
    }

    pub(super) fn title(&self) -> String {
        match self.search.as_ref().map(|search| search.report.depth) {
            None | Some(0) => self.engine.name.clone(),
            Some(depth) => format!("depth {depth}, {}", self.engine.name),
        }
    }

    pub(super) fn rows(&self, language: Language) -> Vec<Choice> {
        let Some(Search { game, report, .. }) = &self.search else { return Vec::new() };
        let lines = report.lines.iter().filter(|line| !line.moves.is_empty()).take(LINES);
        let row = |line: &tabiya::engine::Line| {
            let score = Standing::new(line.score, game.position().turn());
            let moves =
                spelled(game.position().numbered_line(&line.moves), language).replace(". ", ".");
            let spans = [Span::styled(format!("{score:<5} "), Style::new().bold()), moves.into()];
            let mv = line.moves.first().map(|&mv| general_move(game.position(), mv));
            Choice { line: Line::from_iter(spans), mv }
        };
        lines.map(row).collect()
    }
}
