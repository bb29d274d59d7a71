//! The chosen games, on their way to the engine and the report.
//!
//! Reading takes no time beside searching. Doing it first tells how much there is to search.

use std::io;

use anyhow::Context;
use tabiya::{
    Color,
    analysis::review::{Review, Reviewer},
    engine::Control,
    pgn::GameTree,
    toolkit::Spool,
};

use super::{
    super::progress::Progress,
    report::{Report, Unsearched},
};
use crate::cli::status::{counted, diagnose};

/// A game that the filter flags chose, with the side of the player whom the review is for.
pub(super) enum Chosen {
    Game(GameTree, Option<Color>),
    Reviewed(Review, Option<Color>),
    /// A variant's game or a lesson's diagram, which no engine takes.
    Unsearched(Unsearched),
}

enum Waiting {
    /// The next in the spool.
    Game {
        side: Option<Color>,
        is_reviewed: bool,
    },
    Unsearched(Unsearched),
}

pub(super) struct Queue {
    report: Report,
    wants_puzzles: bool,
    spool: Spool,
    waiting: Vec<Waiting>,
    games: usize,
    /// Those that are to be searched.
    positions: u64,
}

impl Queue {
    pub(super) fn new(report: Report, wants_puzzles: bool) -> io::Result<Queue> {
        let spool = Spool::new()?;
        Ok(Queue { report, wants_puzzles, spool, waiting: Vec::new(), games: 0, positions: 0 })
    }

    /// A game that needs no engine is reported at once, unless others wait before it.
    pub(super) fn push(&mut self, game: Chosen) -> io::Result<()> {
        self.games += 1;
        self.report.has_room_for(self.games)?;
        let (tree, side, is_reviewed) = match game {
            Chosen::Reviewed(review, side) if self.waiting.is_empty() && !self.wants_puzzles => {
                return self.report.add(&review, side);
            }
            Chosen::Reviewed(ref review, side) => (review.tree(), side, true),
            Chosen::Game(ref tree, side) => (tree, side, false),
            Chosen::Unsearched(game) => {
                self.waiting.push(Waiting::Unsearched(game));
                return Ok(());
            }
        };
        self.positions += if is_reviewed { 0 } else { tree.mainline().count() as u64 + 1 };
        self.waiting.push(Waiting::Game { side, is_reviewed });
        self.spool.push(&tree.to_string())
    }

    /// Reviews the games that wait, and gives the report back with the puzzles.
    pub(super) fn review(self, reviewer: &mut Reviewer) -> anyhow::Result<(Report, Vec<GameTree>)> {
        let Queue { mut report, wants_puzzles, spool, waiting, positions, .. } = self;
        let (mut texts, progress) = (spool.finish()?, Progress::of_positions(positions));
        let (mut puzzles, mut unsearched, mut deeper) = (Vec::new(), 0, 0);
        for game in waiting {
            let (side, is_reviewed) = match game {
                Waiting::Game { side, is_reviewed } => (side, is_reviewed),
                Waiting::Unsearched(game) => {
                    unsearched += 1;
                    progress.make_way(|| report.add_unsearched(game))?;
                    continue;
                }
            };
            let tree: GameTree =
                texts.next().context("a temporary file was cut short")??.parse()?;
            let [white, black] =
                ["White", "Black"].map(|side| tree.tags().get(side).unwrap_or("?"));
            let task = format!("reviewing {white:?} against {black:?}");
            let review = match is_reviewed.then(|| Review::written_in(&tree)).flatten() {
                Some(review) => review,
                None => reviewer
                    .review_with(tree, &Control::new(), &|| progress.advance())
                    .inspect(|review| deeper += u64::from(review.is_earlier()))
                    .context(task.clone())?,
            };
            progress.make_way(|| report.add(&review, side))?;
            if wants_puzzles {
                puzzles.extend(reviewer.puzzles(&review, side).context(task)?);
            }
        }
        drop(progress);
        if unsearched > 0 {
            let games = counted(unsearched, "game");
            diagnose(format_args!(
                "warning: {games} of a variant, or without a king, copied and not reviewed"
            ));
        }
        if deeper > 0 {
            let games = counted(deeper, "game");
            diagnose(format_args!(
                "{games} kept a deeper review; `tabiya pgn fmt --strip evals` gives that up"
            ));
        }
        Ok((report, puzzles))
    }
}
