//! Chooses the games of one run, by a filter and by their numbers.

use std::{
    num::NonZeroUsize,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use super::{Filter, Span};
use crate::{
    analysis::{MissingTag, index::Sieve},
    pgn::{Error, RawGame},
    toolkit::{Diagnostic, Pipeline},
};

/// Chooses the games of one run of a [`Pipeline`], as the command's flags do. Threads can share it.
///
/// Beyond a [`Filter`], it picks games by their numbers, and notices what was asked for in vain.
///
/// ```
/// use std::ops::ControlFlow;
/// use tabiya::{
///     analysis::{Chooser, Filter},
///     toolkit::{Event, Pipeline},
/// };
///
/// let chooser = Chooser::new(Filter::default(), [2.into(), 7.into()]);
/// let games = Pipeline::from_stream("club", &b"1. e4 1-0\n\n1. d4 0-1\n\n1. c4 *"[..]);
/// let mut results = Vec::new();
/// chooser.narrow(games).run(
///     |game, warn| Ok(chooser.chooses(game, warn)?.then(|| game.result().as_str())),
///     |event| {
///         if let Event::Game(result, _) = event {
///             results.push(result);
///         }
///         Ok(ControlFlow::Continue(()))
///     },
/// )?;
/// assert_eq!(results, ["0-1"]);
/// assert_eq!(chooser.misses()[0].to_string(), "there is no game 7; the input has 3");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Chooser(pub(crate) Arc<Sieve>);

/// Something that a [`Chooser`] was asked for, and that the games do not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Miss {
    /// A tag that the filter tests.
    #[error("{0}")]
    Tag(MissingTag),
    /// A game beyond the last.
    #[error("there is no game {number}; the input has {games}")]
    Game {
        /// The lowest such number.
        number: u32,
        /// How many games there are.
        games: u64,
    },
}

impl Chooser {
    /// Chooses the games that `filter` accepts and, unless `numbers` is empty, that have one of
    /// those. Games are numbered from 1 through all files, the invalid too.
    pub fn new(filter: Filter, numbers: impl IntoIterator<Item = Span<u32>>) -> Chooser {
        Chooser(Arc::new(Sieve { numbers: numbers.into_iter().collect(), ..Sieve::new(filter) }))
    }

    /// Lets a pipeline use the [`Index`](crate::analysis::Index) of each file that has one, to pass
    /// over games that are not wanted. The worker must still ask about the games that it gets.
    /// Game numbers and diagnostics stay as they were, but for a note on an index that is ignored.
    ///
    /// With numbers it also puts the pipeline on one thread, where it must stay: only there is a
    /// game's number known before it is worked on.
    #[must_use]
    pub fn narrow(&self, pipeline: Pipeline) -> Pipeline {
        let pipeline = pipeline.guided_by(self.0.clone());
        if self.0.numbers.is_empty() { pipeline } else { pipeline.threads(NonZeroUsize::MIN) }
    }

    /// Whether the game is wanted. The worker calls this or [`Chooser::skip`] once for each game.
    ///
    /// # Errors
    /// As for [`Filter::accepts_with_warnings`].
    pub fn chooses(&self, game: &RawGame<'_>, warn: &mut dyn FnMut(Error)) -> Result<bool, Error> {
        Ok(self.count(game) && self.0.filter.accepts_with_warnings(game, warn)?)
    }

    /// Counts a game without judging it.
    pub fn skip(&self, game: &RawGame<'_>) {
        self.count(game);
    }

    /// Returns whether the game's number is wanted.
    fn count(&self, game: &RawGame<'_>) -> bool {
        let Sieve { numbers, census, reached, .. } = &*self.0;
        census.note(game);
        numbers.is_empty() || self.0.wants_number(reached.fetch_add(1, Relaxed) + 1)
    }

    /// Whether a diagnostic is of a file, or of a game whose number is wanted.
    #[must_use]
    pub fn concerns(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.overall_game().is_none_or(|number| self.0.wants_number(number))
    }

    /// Whether no later game has a wanted number. The workers run ahead of the events, so ask this
    /// at an [`Event::Progress`](crate::toolkit::Event::Progress).
    #[must_use]
    pub fn is_done(&self) -> bool {
        let (numbers, reached) = (&self.0.numbers, self.0.reached.load(Relaxed));
        let is_past = |span: &Span<u32>| span.last().is_some_and(|last| u64::from(last) <= reached);
        !numbers.is_empty() && numbers.iter().all(is_past)
    }

    /// What was asked for in vain, once the input has ended or [`Chooser::is_done`].
    #[must_use]
    pub fn misses(&self) -> Vec<Miss> {
        let games = self.0.reached.load(Relaxed);
        let firsts = self.0.numbers.iter().filter_map(Span::first);
        let beyond = firsts.filter(|&number| u64::from(number) > games).min();
        let tags = self.0.census.missing(&[]).into_iter().map(Miss::Tag);
        tags.chain(beyond.map(|number| Miss::Game { number, games })).collect()
    }
}
