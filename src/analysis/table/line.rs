//! A game's main line, read once for all the columns.

use std::time::Duration;

use super::source::{OfMove, Per, Source};
use crate::{
    CastlingStyle, Color, Position, Score,
    analysis::facts::main_line,
    notation::time_control::is_daily,
    pgn::{Comment, Error, Flow, GameResult, GameTree, MAX_TREE_ITEMS, Ply, RawGame, Visitor},
};

/// A valid game, or a diagram, which has tags but no position.
pub(super) struct Line<'a> {
    pub(super) game: &'a RawGame<'a>,
    pub(super) start: Position,
    pub(super) end: Position,
    pub(super) style: CastlingStyle,
    pub(super) plies: Vec<Ply>,
    /// One for each ply, if a column needs them.
    pub(super) readings: Vec<Readings>,
    /// The times that comments give for the first plies, if a column needs them.
    pub(super) elapsed: Vec<Option<Duration>>,
    /// The game with its notes, if a column needs them.
    pub(super) tree: Option<GameTree>,
}

/// What the comments after one ply say in numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Readings {
    pub(super) clock: Option<Duration>,
    pub(super) eval: Option<Score>,
}

struct Collector {
    plies: Vec<Ply>,
    readings: Vec<Readings>,
    elapsed: Vec<Option<Duration>>,
    mover: Color,
    /// Whether a command gave the last ply's clock, and its evaluation.
    is_clock_settled: bool,
    is_eval_settled: bool,
    end: Position,
    wants_clocks: bool,
    wants_elapsed: bool,
    wants_evals: bool,
}

impl Collector {
    #[inline(never)]
    fn read_slowly(&mut self, comment: Comment<'_>) {
        let Some(Readings { clock, eval }) = self.readings.last_mut() else { return };
        if self.wants_clocks {
            let is_command = || comment.has_command("clk");
            offer(clock, &mut self.is_clock_settled, comment.clock(), is_command);
        }
        if self.wants_evals {
            let is_command = || comment.has_command("eval");
            offer(eval, &mut self.is_eval_settled, comment.eval(self.mover), is_command);
        }
        if let Some(time) = self.wants_elapsed.then(|| comment.elapsed()).flatten() {
            self.elapsed.resize(self.readings.len(), None);
            self.elapsed[self.readings.len() - 1].get_or_insert(time);
        }
    }
}

/// The first command counts, and only without one the first value in a program's own words.
#[inline(always)]
fn offer<T>(
    kept: &mut Option<T>,
    is_settled: &mut bool,
    found: Option<T>,
    is_command: impl FnOnce() -> bool,
) {
    if found.is_some() && !*is_settled {
        *is_settled = is_command();
        if *is_settled || kept.is_none() {
            *kept = found;
        }
    }
}

impl Visitor for Collector {
    fn begin_game(&mut self, _: &RawGame<'_>) -> Flow {
        Flow::Continue
    }

    #[inline(always)]
    fn ply(&mut self, before: &Position, ply: Ply) -> Flow {
        self.plies.push(ply);
        self.readings.push(Readings::default());
        (self.mover, self.is_clock_settled, self.is_eval_settled) = (before.turn(), false, false);
        Flow::Continue
    }

    #[inline(never)]
    fn comment(&mut self, comment: Comment<'_>) -> Flow {
        if let Some(Readings { clock, eval }) = self.readings.last_mut() {
            match comment.as_lichess() {
                Some((left, verdict)) => {
                    offer(clock, &mut self.is_clock_settled, Some(left), || true);
                    offer(eval, &mut self.is_eval_settled, verdict, || true);
                }
                None => self.read_slowly(comment),
            }
        }
        Flow::Continue
    }

    fn begin_variation(&mut self) -> Flow {
        Flow::SkipVariation
    }

    fn end_game(&mut self, end: Option<&Position>, _: GameResult) -> Flow {
        self.end = end.copied().unwrap_or(self.end);
        Flow::Continue
    }
}

impl<'a> Line<'a> {
    pub(super) fn read(
        game: &'a RawGame<'a>,
        per: Per,
        sources: &[Source],
    ) -> Result<Line<'a>, Error> {
        use OfMove::*;
        let wants = |facts: &[OfMove]| facts.iter().any(|&it| sources.contains(&Source::Move(it)));
        let is_diagram = game.is_diagram();
        let start = if is_diagram { Position::default() } else { game.start()? };
        // Few games have more than one ply in eight bytes.
        let room = (game.bytes().len() / 8).min(256);
        let mut read = Collector {
            plies: Vec::with_capacity(room),
            readings: Vec::new(),
            elapsed: Vec::new(),
            mover: start.turn(),
            is_clock_settled: false,
            is_eval_settled: false,
            end: start,
            wants_clocks: wants(&[Clock, TimeSpent]),
            wants_elapsed: wants(&[TimeSpent]),
            wants_evals: wants(&[Eval, Mate, EvalBefore, MateBefore, WinChance, WinChanceLoss]),
        };
        if read.wants_clocks || read.wants_evals || is_diagram {
            read.readings.reserve(room);
            let _ = game.visit(&mut read)?;
        } else {
            read.end = main_line::replay(game, &mut |_, ply| read.plies.push(ply))?;
        }
        if read.wants_clocks && is_daily(|name| game.tag(name)) {
            read.readings.iter_mut().for_each(|it| it.clock = None);
        }
        let Collector { plies, readings, elapsed, end, .. } = read;
        // A tree refuses a game that is too long, which bounds the rows that one game can add.
        let is_too_long = per == Per::Move && plies.len() > MAX_TREE_ITEMS;
        let needs_tree = is_too_long || (wants(&[Nags, Comment]) && !is_diagram);
        let tree = needs_tree.then(|| game.tree()).transpose()?;
        Ok(Line { game, start, end, style: start.castling_style(), plies, readings, elapsed, tree })
    }

    /// Visits each ply, with the positions before and after it.
    #[inline(always)]
    pub(super) fn for_each_ply(&self, mut visit: impl FnMut(&Position, Ply, &Position)) {
        let mut before = self.start;
        for &ply in &self.plies {
            let after = ply.after(&before);
            visit(&before, ply, &after);
            before = after;
        }
    }

    /// Who made the ply with this index.
    pub(super) fn mover(&self, index: usize) -> Color {
        if index.is_multiple_of(2) { self.start.turn() } else { !self.start.turn() }
    }
}
