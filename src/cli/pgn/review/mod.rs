//! `tabiya pgn review`

mod page;
mod puzzles;
mod report;

use std::{
    io::{self, BufWriter, Seek, Write},
    num::{NonZeroU32, NonZeroU64, NonZeroUsize},
    path::PathBuf,
    process::Command,
    thread,
    time::Duration,
};

use anyhow::Context;
use tabiya::{
    Color,
    analysis::review::{Fault, ReviewError, Reviewer, Summary},
    engine::{Control, Limits},
    pgn::Reader,
    toolkit::{Format, Output, original_text},
    uci::{AnyEngine, Client},
};

use self::{page::ReviewPage, report::Report};
use super::{
    progress::Progress,
    shared::{Files, finish},
};
use crate::cli::status::Status;

/// Have an engine mark and explain inaccuracies, mistakes and blunders
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn review game.pgn
  tabiya pgn review --player Ada --list blunders games.pgn
  tabiya pgn review --player Ada --summary --puzzles mine.pgn games.pgn
  tabiya pgn review --player Ada --result loss --limit 5 --html games.pgn -o losses.html
  tabiya pgn review --engine stockfish --depth 18 game.pgn -o reviewed.pgn

A move that loses 5, 10 or 15 points of winning chances is an inaccuracy, a mistake or a blunder.
With --player, --white or --black, the list, the summary and the puzzles are that player's.")]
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

    fn output(&self) -> io::Result<(Output, Format)> {
        match self.list.is_some() || self.summary {
            true => self.files.output_among(None, &[Format::Text]),
            false => self
                .files
                .output_among(self.html.then_some(Format::Html), &[Format::Pgn, Format::Html]),
        }
    }

    fn report(&self, output: Output, format: Format) -> io::Result<Report> {
        let (list, has_summary) = (self.list.map(|least| Fault::ALL[least as usize]), self.summary);
        Ok(match format {
            Format::Pgn => Report::Games(output, self.files.reading.language),
            Format::Html => Report::Page(ReviewPage::new(output)?),
            _ => Report::Text { output, list, listed: 0, has_summary, summary: Summary::default() },
        })
    }
}

/// A game that the filter flags chose.
enum Chosen {
    /// The next in a temporary file, with the side of the player whom the review is for.
    Game(Option<Color>),
    /// A lesson's diagram, which has nothing to search.
    Diagram(String),
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let files = &arguments.files;
    let (mut output, format) = arguments.output()?;
    let puzzle_file =
        files.output_beside(&mut output, "--puzzles", arguments.puzzles.as_deref())?;
    let mut reviewer = arguments.reviewer()?;
    // Reading takes no time beside searching. Doing it first tells how much there is to search.
    let (mut spool, mut chosen, mut positions) =
        (BufWriter::new(tempfile::tempfile()?), Vec::new(), 0);
    let summary = files.for_each_game(
        true,
        |game, warn| {
            if game.is_diagram() {
                return Ok(Some((Chosen::Diagram(original_text(game)?), String::new(), 0)));
            }
            let (tree, side) = (game.tree_with_warnings(warn)?, files.flags.side_in(game));
            Ok(Some((Chosen::Game(side), tree.to_string(), tree.mainline().count() as u64 + 1)))
        },
        |(game, text, length)| {
            positions += length;
            chosen.push(game);
            spool.write_all(text.as_bytes())
        },
    )?;
    spool.rewind()?;
    let (mut reader, progress) = (Reader::new(spool.get_ref()), Progress::of_positions(positions));
    let (mut report, mut found) = (arguments.report(output, format)?, Vec::new());
    for game in chosen {
        let side = match game {
            Chosen::Game(side) => side,
            Chosen::Diagram(text) => {
                progress.make_way(|| report.add_diagram(&text))?;
                continue;
            }
        };
        let tree = reader.next_game()?.context("a temporary file was cut short")?.tree()?;
        let [white, black] = ["White", "Black"].map(|side| tree.tags().get(side).unwrap_or("?"));
        let task = format!("reviewing {white:?} against {black:?}");
        let failed = |cause: ReviewError| anyhow::Error::new(cause).context(task.clone());
        let review =
            reviewer.review_with(tree, &Control::new(), &|| progress.advance()).map_err(failed)?;
        progress.make_way(|| report.add(&review, side))?;
        if puzzle_file.is_some() {
            found.extend(reviewer.puzzles(&review, side).map_err(failed)?);
        }
    }
    drop(progress);
    let status = report.finish().map_err(Into::into).and_then(|it| finish(it, &summary));
    if let Some((file, path)) = puzzle_file.zip(arguments.puzzles.as_deref()) {
        puzzles::save(&found, file, path, &files.reading)?;
    }
    status
}
