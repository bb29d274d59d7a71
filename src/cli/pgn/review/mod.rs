//! `tabiya pgn review`

mod puzzles;
mod queue;
mod report;

use std::{
    io,
    num::{NonZeroU32, NonZeroU64, NonZeroUsize},
    path::PathBuf,
    process::Command,
    thread,
    time::Duration,
};

use anyhow::Context;
use tabiya::{
    analysis::review::{Fault, Review, Reviewer, Summary},
    engine::Limits,
    pgn::{Error, RawGame},
    toolkit::{Format, Output, original_text},
    uci::{AnyEngine, Client},
};

use self::{
    queue::{Chosen, Queue},
    report::{Report, Unsearched},
};
use super::{
    page::{Look, Page, Section},
    shared::Files,
    writing::{DroppedProse, finish},
};
use crate::cli::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn review game.pgn
  tabiya pgn review --player Ada --list blunders games.pgn
  tabiya pgn review --player Ada --summary --puzzles mine.pgn games.pgn
  tabiya pgn review --player Ada --result loss --limit 5 --html games.pgn -o losses.html
  tabiya pgn review --engine stockfish --depth 18 game.pgn -o reviewed.pgn

A move that loses 5, 10 or 15 points of winning chances is an inaccuracy, a mistake or a blunder.
With --player, --white or --black, the list, the summary and the puzzles are that player's.
A game that holds a review is listed, summed up or made into a page without a search, unless
--engine or a limit is given. A deeper review is never replaced.")]
pub(in crate::cli) struct Arguments {
    /// Write one self-contained web page, as an -o that ends in .html also does
    #[arg(long)]
    html: bool,
    /// Only list the moves that are at least this bad
    #[arg(long, value_name = "FAULTS", conflicts_with = "html")]
    list: Option<Least>,
    /// Only sum up the faults by phase, kind and time left
    #[arg(long, conflicts_with = "html")]
    summary: bool,
    /// Add the mistakes that had one clearly best answer to this file, for `tabiya drill`
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
    /// A UCI engine to use in place of the built-in one
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// How long that engine may take to answer
    #[arg(long, value_name = "SECONDS", default_value = "15", requires = "engine")]
    engine_timeout: NonZeroU32,
    /// Search so many nodes in each position [default: 100000]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// Search each position to this depth
    #[arg(long, value_name = "PLIES")]
    depth: Option<NonZeroU32>,
    /// Search each position this long; the result then varies from run to run
    #[arg(long, value_name = "MILLISECONDS")]
    movetime: Option<NonZeroU64>,
    #[command(flatten)]
    pub(super) files: Files,
}

/// In the order of [`Fault::ALL`].
#[derive(Clone, Copy, clap::ValueEnum)]
enum Least {
    #[value(alias = "inaccuracy")]
    Inaccuracies,
    #[value(alias = "mistake")]
    Mistakes,
    #[value(alias = "blunder")]
    Blunders,
}

impl Arguments {
    fn limits(&self) -> Limits {
        let is_unlimited = self.depth.is_none() && self.movetime.is_none();
        let mut limits = Limits::default();
        limits.nodes = self.nodes.map(u64::from).or(is_unlimited.then_some(Reviewer::USUAL_NODES));
        limits.depth = self.depth.map(u32::from);
        limits.move_time = self.movetime.map(|time| Duration::from_millis(time.get()));
        limits
    }

    fn engine(&self) -> anyhow::Result<AnyEngine> {
        let Some(path) = &self.engine else { return Ok(AnyEngine::default()) };
        let patience = Duration::from_secs(self.engine_timeout.get().into());
        let client = Client::from_command(&mut Command::new(path), patience);
        Ok(client.with_context(|| format!("{path:?}"))?.into())
    }

    fn reviewer(&self) -> anyhow::Result<Reviewer> {
        let jobs = self.files.jobs.or(thread::available_parallelism().ok());
        Reviewer::with_engines(jobs.unwrap_or(NonZeroUsize::MIN), self.limits(), || self.engine())
    }

    /// Otherwise the games are written, and so are those that no engine takes.
    pub(super) fn only_lists(&self) -> bool {
        self.list.is_some() || self.summary
    }

    fn output(&self) -> io::Result<(Output, Format)> {
        match self.only_lists() {
            true => self.files.output_among(None, &[Format::Text]),
            false => self
                .files
                .output_among(self.html.then_some(Format::Html), &[Format::Pgn, Format::Html]),
        }
    }

    fn report(&self, output: Output, format: Format) -> Report {
        let language = self.files.reading.language;
        let (list, has_summary) = (self.list.map(|least| Fault::ALL[least as usize]), self.summary);
        match format {
            Format::Pgn => Report::Games(output, language),
            Format::Html => Report::Page(output, language, Page::new(&self.files, None)),
            _ => Report::Text { output, list, listed: 0, has_summary, summary: Summary::default() },
        }
    }

    /// Whether a review that a game holds will do, since no other is asked for.
    fn takes_earlier(&self, format: Format) -> bool {
        let is_limited = self.nodes.is_some() || self.depth.is_some() || self.movetime.is_some();
        format != Format::Pgn && !is_limited && self.engine.is_none()
    }

    fn read(
        &self,
        game: &RawGame<'_>,
        format: Format,
        warn: &mut dyn FnMut(Error),
    ) -> Result<Chosen, Error> {
        let side = self.files.flags.query.side_in(game);
        if game.is_variant() && !self.only_lists() {
            let (tree, look) =
                (game.variant_tree_with_warnings(warn)?, Look { side, language: game.language() });
            return Ok(Chosen::Unsearched(match format {
                Format::Html => Unsearched::Section(Section::of_game(&tree, look).into()),
                _ => Unsearched::Text(original_text(game)?),
            }));
        }
        let tree = game.tree_with_warnings(warn)?;
        Ok(match self.takes_earlier(format).then(|| Review::written_in(&tree)).flatten() {
            Some(review) => Chosen::Reviewed(review, side),
            None => Chosen::Game(tree, side),
        })
    }
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let files = &arguments.files;
    let (mut output, format) = arguments.output()?;
    let puzzle_file =
        files.output_beside(&mut output, "--puzzles", arguments.puzzles.as_deref())?;
    let mut reviewer = arguments.reviewer()?;
    let shows_progress = !output.is_terminal() || !arguments.takes_earlier(format);
    let mut queue = Queue::new(arguments.report(output, format), puzzle_file.is_some())?;
    let mut prose = DroppedProse::default();
    let summary = files.for_each_game(
        shows_progress,
        |game, warn| {
            let has_prose =
                format == Format::Pgn && !game.is_variant() && DroppedProse::is_around(game);
            Ok(Some((arguments.read(game, format, warn)?, has_prose)))
        },
        |(game, has_prose)| {
            prose.count(has_prose);
            queue.push(game)
        },
    )?;
    prose.report();
    let (report, found) = queue.review(&mut reviewer)?;
    let status = report.finish().map_err(Into::into).and_then(|it| finish(it, &summary));
    if let Some((file, path)) = puzzle_file.zip(arguments.puzzles.as_deref()) {
        puzzles::save(&found, file, path, &files.reading)?;
    }
    status
}
