//! `tabiya pgn review`

use std::{
    io::{self, BufWriter, Seek, Write},
    num::{NonZeroU32, NonZeroU64, NonZeroUsize},
    path::PathBuf,
    thread,
    time::Duration,
};

use anyhow::Context;

use super::{
    progress::Progress,
    shared::{Files, counted},
};
use crate::{
    Color,
    analysis::{Analyst, Fault, Review, ReviewPage, facts::player},
    cli::status::Status,
    engine::Limits,
    pgn::Reader,
    uci::Client,
};

const USUAL_NODES: u64 = 100_000;
/// One game has no work for more, and each takes memory.
const MOST_ENGINES: usize = 16;

/// Have an engine mark inaccuracies, mistakes and blunders
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn review game.pgn
  tabiya pgn review --player Ada --list blunders games.pgn
  tabiya pgn review --player Ada --result loss --limit 5 --html games.pgn -o losses.html
  tabiya pgn review --engine stockfish --depth 18 game.pgn -o reviewed.pgn

A move that loses 5, 10 or 15 points of winning chances is an inaccuracy, a mistake or a blunder.")]
pub(in crate::cli) struct Arguments {
    /// Write one self-contained web page, as an -o that ends in .html also does
    #[arg(long)]
    html: bool,
    /// Only list the moves that are at least this bad; with --player, that player's
    #[arg(long, value_name = "FAULTS", conflicts_with = "html")]
    list: Option<Fault>,
    /// A UCI engine to use in place of the built-in one
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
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

impl Arguments {
    fn limits(&self) -> Limits {
        let is_unlimited = self.depth.is_none() && self.movetime.is_none();
        Limits {
            nodes: self.nodes.map(u64::from).or(is_unlimited.then_some(USUAL_NODES)),
            depth: self.depth.map(u32::from),
            move_time: self.movetime.map(|time| Duration::from_millis(time.get())),
            ..Limits::default()
        }
    }

    fn analysts(&self) -> anyhow::Result<Vec<Analyst>> {
        let jobs = self.files.jobs.or(thread::available_parallelism().ok());
        let start = |_| match &self.engine {
            None => Ok(Analyst::BuiltIn(Box::default())),
            Some(path) => {
                let client = Client::spawn(path).with_context(|| format!("{path:?}"))?;
                Ok(Analyst::Uci(client.into()))
            }
        };
        (0..jobs.map_or(1, NonZeroUsize::get).min(MOST_ENGINES)).map(start).collect()
    }

    fn wants_page(&self) -> bool {
        let extension = self.files.output.as_ref().and_then(|path| path.extension());
        self.html || extension.is_some_and(|it| it.eq_ignore_ascii_case("html"))
    }
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let (files, limits) = (&arguments.files, arguments.limits());
    let (mut output, mut analysts) = (files.output()?, arguments.analysts()?);
    // Reading takes no time beside searching. Doing it first tells how much there is to search.
    let (mut chosen, mut positions) = (BufWriter::new(tempfile::tempfile()?), 0);
    let tally = files.for_each_game(
        true,
        |game, warn| {
            let tree = game.tree_with_warnings(warn)?;
            Ok(Some((tree.to_string(), tree.mainline().count() as u64 + 1)))
        },
        |(text, length)| {
            positions += length;
            chosen.write_all(text.as_bytes())
        },
    )?;
    chosen.rewind()?;
    let mut reader = Reader::new(chosen.get_ref());
    let progress = Progress::of_positions(positions);
    let mut next_review = || -> anyhow::Result<_> {
        let Some(game) = reader.next_game()? else { return Ok(None) };
        let review = Review::new(game.tree()?, &mut analysts, &limits, || progress.advance())
            .with_context(|| {
                let [white, black] = Color::ALL.map(|side| player(&game, side));
                format!("reviewing {white:?} against {black:?}")
            })?;
        Ok(Some((review, files.filters.side_in(&game))))
    };
    if let Some(least) = arguments.list {
        let mut found = 0;
        while let Some((review, side)) = next_review()? {
            found += progress.make_way(|| -> io::Result<u64> {
                let count = review.list_faults(least, side, &mut output)?;
                output.flush().map(|()| count)
            })?;
        }
        writeln!(output, "{} in {}", counted(found, "such move"), counted(tally.games, "game"))?;
    } else if arguments.wants_page() {
        let mut page = ReviewPage::new(&mut output)?;
        while let Some((review, side)) = next_review()? {
            progress.make_way(|| page.add(&review, side.unwrap_or(Color::White)))?;
        }
        page.finish()?;
    } else {
        while let Some((review, _)) = next_review()? {
            progress.make_way(|| -> io::Result<()> {
                write!(output, "{}", review.annotated())?;
                output.flush()
            })?;
        }
    }
    drop(progress);
    files.finish(output, tally)?;
    Ok(tally.status())
}
