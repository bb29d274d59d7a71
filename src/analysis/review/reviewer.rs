//! Has engines search each position of a game.

use std::{
    io,
    num::NonZeroUsize,
    sync::{Mutex, PoisonError},
};

use rayon::prelude::*;

use super::Review;
use crate::{
    Game, Move,
    engine::{Control, Limits, Line, search_pool},
    pgn::{GameTree, NodeId},
    uci::{AnyEngine, ClientError},
};

/// So many positions in a row share an engine's memory. Each stretch starts afresh, so that the
/// result does not depend on which engine got it.
const STRETCH: usize = 8;
/// The plies before a position that an engine is told of. Fifty moves hold every repetition that
/// can matter, and more would make the time grow with the square of a game's length.
const HISTORY: usize = 100;
/// One game has no work for more, and each takes memory.
const MOST_ENGINES: usize = 16;

/// Reviews games with one or more engines, each on a thread of its own.
///
/// Unless the limit is a time, neither the run nor the number of engines changes the result.
///
/// ```
/// use tabiya::{Color, analysis::review::Reviewer, engine::Limits, uci::AnyEngine};
///
/// let limits = Limits::default().nodes(1_000);
/// let mut reviewer = Reviewer::with_engines(2.try_into()?, limits, || AnyEngine::open(None))?;
/// let review = reviewer.review("1. f3 e5 2. g4 Qh4# 0-1".parse()?)?;
/// assert!(review.accuracy(Color::Black) > review.accuracy(Color::White));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reviewer {
    /// Never empty.
    engines: Vec<AnyEngine>,
    limits: Limits,
}

impl Reviewer {
    /// The nodes for each position that the command searches, unless it is told otherwise.
    pub const USUAL_NODES: u64 = 100_000;

    /// A reviewer that searches each position to the depth, nodes or time of `limits`.
    #[must_use]
    pub fn new(engine: AnyEngine, limits: Limits) -> Reviewer {
        Reviewer { engines: vec![engine], limits: limits.lines(1).moves([]) }
    }

    /// As [`Reviewer::new`], with `count` engines from `open` to share the work, but 16 at most.
    ///
    /// # Errors
    /// The first that `open` gives.
    pub fn with_engines<E>(
        count: NonZeroUsize,
        limits: Limits,
        mut open: impl FnMut() -> Result<AnyEngine, E>,
    ) -> Result<Reviewer, E> {
        let mut reviewer = Reviewer::new(open()?, limits);
        for _ in 1..count.get().min(MOST_ENGINES) {
            reviewer.engines.push(open()?);
        }
        Ok(reviewer)
    }

    /// Searches every position of the main line.
    ///
    /// # Errors
    /// The limits have no depth, nodes or time, or an outside engine has failed.
    pub fn review(&mut self, tree: GameTree) -> Result<Review, ClientError> {
        self.review_with(tree, &Control::new(), &|| {})
    }

    /// As [`Reviewer::review`], but `control` can cancel it, and `progress` is called after each
    /// position. There is one more position than there are plies.
    ///
    /// # Errors
    /// As for [`Reviewer::review`], or it was cancelled.
    pub fn review_with(
        &mut self,
        tree: GameTree,
        control: &Control,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Review, ClientError> {
        let nodes: Vec<_> = [GameTree::ROOT].into_iter().chain(tree.mainline()).collect();
        let stretches: Vec<_> = nodes.chunks(STRETCH).collect();
        let lines = self.share(&stretches, control, |searcher, stretch| {
            // Backwards, so that the engine knows what came of each move.
            let search = |&node| {
                let line = searcher.search(&game_up_to(&tree, node), &[]);
                line.inspect(|_| progress())
            };
            let mut lines = stretch.iter().rev().map(search).collect::<Result<Vec<_>, _>>()?;
            lines.reverse();
            Ok(lines)
        })?;
        let (lines, depths) = lines.into_iter().flatten().unzip();
        Ok(Review::new(tree, self.engines[0].name().to_owned(), lines, depths))
    }

    /// The best line that starts with each of these legal moves at the end of `game`.
    ///
    /// # Errors
    /// As for [`Reviewer::review`], or the engine cannot be held to one move.
    pub fn lines_after(&mut self, game: &Game, moves: &[Move]) -> Result<Vec<Line>, ClientError> {
        self.share(moves, &Control::new(), |searcher, &mv| searcher.best_line(game, &[mv]))
    }

    /// Does `work` for each job on an engine that has forgotten the others, and keeps their order.
    pub(super) fn share<J: Sync, T: Send>(
        &mut self,
        jobs: &[J],
        control: &Control,
        work: impl Fn(&mut Searcher<'_>, &J) -> Result<T, ClientError> + Sync,
    ) -> Result<Vec<T>, ClientError> {
        let limits = &self.limits;
        let Limits { depth, nodes, move_time, clock, .. } = limits;
        if depth.is_none() && nodes.is_none() && move_time.is_none() && clock.is_none() {
            return Err(ClientError::NoLimit);
        }
        let engines: Vec<_> =
            self.engines.iter_mut().take(jobs.len().max(1)).map(Mutex::new).collect();
        let pool = search_pool(NonZeroUsize::new(engines.len()).unwrap_or(NonZeroUsize::MIN))
            .map_err(|cause| ClientError::Start(io::Error::other(cause)))?;
        let run = |job| {
            let own = &engines[pool.current_thread_index().unwrap_or_default()];
            let engine = &mut **own.lock().unwrap_or_else(PoisonError::into_inner);
            engine.new_game()?;
            work(&mut Searcher { engine, limits, control }, job)
        };
        pool.install(|| jobs.par_iter().with_max_len(1).map(run).collect())
    }
}

/// The built-in engine, at [`Reviewer::USUAL_NODES`].
impl Default for Reviewer {
    fn default() -> Reviewer {
        Reviewer::new(AnyEngine::default(), Limits::default().nodes(Reviewer::USUAL_NODES))
    }
}

/// One engine, for the length of a job.
pub(super) struct Searcher<'a> {
    engine: &'a mut AnyEngine,
    limits: &'a Limits,
    control: &'a Control,
}

impl Searcher<'_> {
    /// The best line that starts with one of `moves` or, if there are none, with any move.
    pub(super) fn best_line(&mut self, game: &Game, moves: &[Move]) -> Result<Line, ClientError> {
        Ok(self.search(game, moves)?.0)
    }

    /// [`Searcher::best_line`], and the depth that was reached.
    fn search(&mut self, game: &Game, moves: &[Move]) -> Result<(Line, u32), ClientError> {
        let limits = self.limits.clone().moves(moves.iter().copied());
        let report = self.engine.search(game, &limits, self.control, |_| {});
        if self.control.is_stopped() {
            return Err(ClientError::Cancelled);
        }
        let report = report?;
        let line = report.lines.into_iter().next().ok_or(ClientError::NoScore)?;
        if !moves.is_empty() && line.moves.first().is_none_or(|first| !moves.contains(first)) {
            return Err(ClientError::IgnoresSearchMoves);
        }
        Ok((line, report.depth))
    }
}

/// What an engine is told of the game at `node`.
pub(super) fn game_up_to(tree: &GameTree, node: NodeId) -> Game {
    tree.last_moves_to(node, HISTORY)
}
