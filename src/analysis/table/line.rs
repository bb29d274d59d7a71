//! A game's main line, read once for all the columns.

use std::{mem, time::Duration};

use super::{
    moves::Moves,
    source::{Notation, OfLine, OfMove, OfPosition, Per, Source},
};
use crate::{
    Color, Position, Score,
    notation::time_control::is_daily,
    pgn::{
        Annotations, Comment, Error, Flow, GamePosition, GameResult, MAX_TREE_ITEMS, RawGame,
        Visitor, replay::memo::Played,
    },
    rules::Packer,
    text::ShortText,
    variant::VariantPosition,
};

/// A valid game.
pub(super) struct Line<'a> {
    pub(super) game: &'a RawGame<'a>,
    pub(super) moves: Moves<'a>,
    /// In standard chess one for each ply, if a column needs them. Mate may be marked as a check.
    pub(super) sans: Vec<ShortText>,
    /// In standard chess each position, if a column of moves needs them.
    pub(super) packed: Vec<[u8; 32]>,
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

/// What a table's columns need of a game, besides its moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Needs {
    sans: bool,
    packed: bool,
    clocks: bool,
    elapsed: bool,
    evals: bool,
    notes: bool,
}

impl Needs {
    pub(super) fn add(&mut self, source: &Source, per: Per) {
        use OfMove::*;
        match source {
            Source::Move(Text(Notation::San)) | Source::Line(OfLine::Moves(Notation::San)) => {
                self.sans = true
            }
            Source::Before(OfPosition::Packed) | Source::After(OfPosition::Packed) => {
                self.packed = per == Per::Move
            }
            Source::Move(Clock | ClockBefore) => self.clocks = true,
            Source::Move(TimeSpent) => (self.clocks, self.elapsed) = (true, true),
            Source::Move(Eval | Mate | EvalBefore | MateBefore | WinChance | WinChanceLoss) => {
                self.evals = true
            }
            Source::Move(Nags | Comment) => self.notes = true,
            _ => {}
        }
    }

    fn readings(self) -> bool {
        self.clocks || self.evals
    }
}

struct Collector<'a, P: GamePosition, F> {
    played: Played<P>,
    readings: &'a mut Vec<Readings>,
    elapsed: &'a mut Vec<Option<Duration>>,
    /// Collects what only one kind of position has.
    also: F,
    needs: Needs,
    mover: Color,
    /// Whether a command gave the last ply's clock, and its evaluation.
    is_clock_settled: bool,
    is_eval_settled: bool,
}

impl<'a, P: GamePosition, F: FnMut(&P, P::Ply)> Collector<'a, P, F> {
    fn new(
        start: P,
        needs: Needs,
        (readings, elapsed): (&'a mut Vec<Readings>, &'a mut Vec<Option<Duration>>),
        also: F,
    ) -> Self {
        Collector {
            played: Played { start, end: start, plies: Vec::new() },
            readings,
            elapsed,
            also,
            needs,
            mover: start.turn(),
            is_clock_settled: false,
            is_eval_settled: false,
        }
    }

    #[inline(never)]
    fn read_slowly(&mut self, comment: Comment<'_>) {
        let Some(Readings { clock, eval }) = self.readings.last_mut() else { return };
        if self.needs.clocks {
            let is_command = || comment.has_command("clk");
            offer(clock, &mut self.is_clock_settled, comment.clock(), is_command);
        }
        if self.needs.evals {
            let is_command = || comment.has_command("eval");
            offer(eval, &mut self.is_eval_settled, comment.eval(self.mover), is_command);
        }
        if let Some(time) = self.needs.elapsed.then(|| comment.elapsed()).flatten() {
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

impl<P: GamePosition, F: FnMut(&P, P::Ply)> Visitor<P> for Collector<'_, P, F> {
    fn begin_game(&mut self, _: &RawGame<'_>) -> Flow {
        Flow::Continue
    }

    #[inline(always)]
    fn ply(&mut self, before: &P, ply: P::Ply) -> Flow {
        self.played.plies.push(ply);
        (self.also)(before, ply);
        if self.needs.readings() {
            self.readings.push(Readings::default());
            (self.mover, self.is_clock_settled, self.is_eval_settled) =
                (before.turn(), false, false);
        }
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
    pub(super) fn read(game: &'a RawGame<'a>, per: Per, needs: Needs) -> Result<Line<'a>, Error> {
        // Few games have more plies, and larger lists take longer to allocate.
        let room = |is_needed| if is_needed { 128 } else { 0 };
        let (mut sans, mut elapsed) = (Vec::with_capacity(room(needs.sans)), Vec::new());
        let mut readings = Vec::with_capacity(room(needs.readings()));
        let mut packed = Vec::with_capacity(room(needs.packed));
        let lists = (&mut readings, &mut elapsed);
        let moves = if game.is_variant() {
            let mut read = Collector::new(game.valid_variant_start()?, needs, lists, |_, _| {});
            let _ = game.variant_visit(&mut read)?;
            Moves::General(read.played)
        } else if needs.sans || needs.packed || needs.readings() {
            let (mut hashes, mut packer) = (Vec::with_capacity(room(true)), Packer::default());
            let mut read = Collector::new(
                game.start()?,
                needs,
                lists,
                #[inline(always)]
                |before, ply| {
                    hashes.push(before.zobrist());
                    if needs.sans {
                        sans.push(ply.word_before_reply(before));
                    }
                    if needs.packed {
                        packed.push(packer.pack(before, ply.to_move()));
                    }
                },
            );
            read.played.plies.reserve(room(true));
            let _ = game.visit(&mut read)?;
            let played = read.played;
            packed.extend(needs.packed.then(|| played.end.pack()));
            Moves::standard(game.remember(played, hashes))
        } else {
            Moves::standard(game.main_line()?)
        };
        if needs.clocks && is_daily(|name| game.tag(name)) {
            readings.iter_mut().for_each(|it| it.clock = None);
        }
        // A tree refuses a game that is too long, which bounds the rows that one game can add.
        let is_too_long = per == Per::Move && moves.len() > MAX_TREE_ITEMS;
        let notes = match moves {
            _ if !is_too_long && !needs.notes => Vec::new(),
            Moves::Standard(..) => notes::<Position>(game)?,
            Moves::General(_) => notes::<VariantPosition>(game)?,
        };
        Ok(Line { game, moves, sans, packed, readings, elapsed, notes })
    }
}

fn notes<P: GamePosition>(game: &RawGame<'_>) -> Result<Vec<Annotations>, Error> {
    let mut tree = game.build::<P>(&mut drop)?;
    let nodes: Vec<_> = tree.mainline().collect();
    Ok(nodes.into_iter().map(|node| mem::take(tree.annotations_mut(node))).collect())
}
