//! A game's main line, read once for all the columns.

use std::{borrow::Cow, mem, time::Duration};

use super::{
    moves::Moves,
    source::{OfMove, Per, Source},
};
use crate::{
    Color, Score,
    notation::time_control::is_daily,
    pgn::{
        Annotations, Comment, Error, Flow, GamePosition, GameResult, MAX_TREE_ITEMS, RawGame,
        Visitor, replay::memo::Played,
    },
};

/// A valid game.
pub(super) struct Line<'a> {
    pub(super) game: &'a RawGame<'a>,
    pub(super) moves: Moves<'a>,
    /// One for each ply, if a column needs them.
    pub(super) readings: Vec<Readings>,
    /// The times that comments give for the first plies, if a column needs them.
    pub(super) elapsed: Vec<Option<Duration>>,
    /// One for each ply, if a column needs them.
    pub(super) notes: Vec<Annotations>,
}

/// What the comments after one ply say in numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Readings {
    pub(super) clock: Option<Duration>,
    pub(super) eval: Option<Score>,
}

struct Collector<P: GamePosition> {
    played: Played<P>,
    readings: Vec<Readings>,
    elapsed: Vec<Option<Duration>>,
    mover: Color,
    /// Whether a command gave the last ply's clock, and its evaluation.
    is_clock_settled: bool,
    is_eval_settled: bool,
    wants_clocks: bool,
    wants_elapsed: bool,
    wants_evals: bool,
}

impl<P: GamePosition> Collector<P> {
    fn new(start: P, sources: &[Source]) -> Collector<P> {
        use OfMove::*;
        Collector {
            played: Played { start, end: start, plies: Vec::new() },
            readings: Vec::new(),
            elapsed: Vec::new(),
            mover: start.turn(),
            is_clock_settled: false,
            is_eval_settled: false,
            wants_clocks: wants(sources, &[Clock, ClockBefore, TimeSpent]),
            wants_elapsed: wants(sources, &[TimeSpent]),
            wants_evals: wants(
                sources,
                &[Eval, Mate, EvalBefore, MateBefore, WinChance, WinChanceLoss],
            ),
        }
    }

    fn make_room(&mut self, game: &RawGame<'_>) -> &mut Self {
        // Few games have more than one ply in eight bytes.
        let room = (game.bytes().len() / 8).min(256);
        self.played.plies.reserve(room);
        self.readings.reserve(room);
        self
    }

    fn wants_comments(&self) -> bool {
        self.wants_clocks || self.wants_evals
    }

    fn finish<'a>(
        self,
        game: &'a RawGame<'a>,
        per: Per,
        sources: &[Source],
        moves: impl FnOnce(Played<P>) -> Moves<'a>,
    ) -> Result<Line<'a>, Error> {
        let Collector { played, mut readings, elapsed, wants_clocks, .. } = self;
        let moves = moves(played);
        if wants_clocks && is_daily(|name| game.tag(name)) {
            readings.iter_mut().for_each(|it| it.clock = None);
        }
        // A tree refuses a game that is too long, which bounds the rows that one game can add.
        let is_too_long = per == Per::Move && moves.len() > MAX_TREE_ITEMS;
        let mut notes = Vec::new();
        if is_too_long || wants(sources, &[OfMove::Nags, OfMove::Comment]) {
            let mut tree = game.build::<P>(&mut drop)?;
            let nodes: Vec<_> = tree.mainline().collect();
            notes.extend(nodes.into_iter().map(|node| mem::take(tree.annotations_mut(node))));
        }
        Ok(Line { game, moves, readings, elapsed, notes })
    }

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

fn wants(sources: &[Source], facts: &[OfMove]) -> bool {
    facts.iter().any(|&it| sources.contains(&Source::Move(it)))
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

impl<P: GamePosition> Visitor<P> for Collector<P> {
    fn begin_game(&mut self, _: &RawGame<'_>) -> Flow {
        Flow::Continue
    }

    #[inline(always)]
    fn ply(&mut self, before: &P, ply: P::Ply) -> Flow {
        self.played.plies.push(ply);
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

    fn end_game(&mut self, end: Option<&P>, _: GameResult) -> Flow {
        self.played.end = end.copied().unwrap_or(self.played.end);
        Flow::Continue
    }
}

impl<'a> Line<'a> {
    pub(super) fn read(
        game: &'a RawGame<'a>,
        per: Per,
        sources: &[Source],
    ) -> Result<Line<'a>, Error> {
        if game.is_variant() {
            let mut read = Collector::new(game.valid_variant_start()?, sources);
            let _ = game.variant_visit(read.make_room(game))?;
            return read.finish(game, per, sources, Moves::General);
        }
        let mut read = Collector::new(game.start()?, sources);
        let style = read.played.start.castling_style();
        if read.wants_comments() {
            let _ = game.visit(read.make_room(game))?;
            return read.finish(game, per, sources, |it| Moves::Standard(Cow::Owned(it), style));
        }
        let played = match game.main_line()? {
            Cow::Borrowed(line) => Cow::Borrowed(&line.played),
            Cow::Owned(line) => Cow::Owned(line.played),
        };
        read.finish(game, per, sources, |_| Moves::Standard(played, style))
    }
}
