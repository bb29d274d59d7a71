//! A review of the game on the board, made in the background.

use std::{
    fmt::Write,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    thread,
};

use tabiya::{
    Color,
    analysis::review::{Fault, Review, Reviewer},
    engine::Limits,
    pgn::{GameTree, Tags},
    uci::{AnyEngine, ClientError},
};

use crate::cli::widgets::Task;

/// More would save a second or two, and each takes memory.
const MOST_ENGINES: NonZeroUsize = NonZeroUsize::new(4).unwrap();

#[derive(Debug)]
pub(super) struct Reviewing {
    task: Task<Progress>,
    searched: usize,
    positions: usize,
}

#[derive(Debug)]
enum Progress {
    Position,
    End(Box<Result<Review, ClientError>>),
}

impl Reviewing {
    /// Has `program` review the game, or else the built-in engine.
    pub(super) fn start(tree: GameTree, program: Option<PathBuf>) -> Reviewing {
        let positions = tree.mainline().count() + 1;
        let task = Task::spawn(move |reporter| {
            let progress = || reporter.send(Progress::Position);
            let review = reviewer(program.as_deref())
                .and_then(|mut it| it.review_with(tree, &reporter.control, &progress));
            reporter.send(Progress::End(review.into()));
        });
        Reviewing { task, searched: 0, positions }
    }

    pub(super) fn percent(&self) -> usize {
        100 * self.searched / self.positions
    }

    /// The review, once it is done.
    pub(super) fn poll(&mut self) -> Option<Result<Review, ClientError>> {
        loop {
            match self.task.poll()? {
                Progress::Position => self.searched += 1,
                Progress::End(review) => return Some(*review),
            }
        }
    }
}

/// With `program`, or else the built-in engine.
pub(crate) fn reviewer(program: Option<&Path>) -> Result<Reviewer, ClientError> {
    let limits = Limits::default().nodes(Reviewer::USUAL_NODES);
    let count = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN).min(MOST_ENGINES);
    Reviewer::with_engines(count, limits, || AnyEngine::open(program))
}

/// Each player's accuracy, and the faulty moves with what went wrong.
pub(crate) fn review_text(review: &Review) -> String {
    let mut text = String::new();
    for side in Color::ALL {
        let Some(accuracy) = review.accuracy(side) else { continue };
        let name = review.tree().tags().known(Tags::PLAYERS[side]);
        let name = name.map_or(side.to_string(), |name| format!("{name} ({side})"));
        let counts =
            Fault::ALL.map(|fault| crate::cli::faults::counted(fault, review.count(side, fault)));
        let _ = writeln!(text, "{name}: accuracy {accuracy:.0}%, {}.", counts.join(", "));
    }
    for step in review.faults(Fault::Inaccuracy, None) {
        let why = step.explanation().map(|why| format!(" {why}")).unwrap_or_default();
        let better =
            step.better().first().map(|&mv| format!(" {} was better.", step.position().san(mv)));
        let _ = write!(text, "\n{step}{why}{}", better.unwrap_or_default());
    }
    if text.is_empty() { "There is no move to review.".to_owned() } else { text }
}
