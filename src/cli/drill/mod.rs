//! `tabiya drill`

mod attempt;
mod panel;
mod schedule;
mod screen;
#[cfg(test)]
mod tests;

use std::{
    io::{self, Write},
    path::PathBuf,
    time::{Duration, SystemTime},
};

use anyhow::Context;
use tabiya::{
    Color, analysis::Scan, analysis::review::Reviewer, engine::Limits, pgn::Reader,
    toolkit::paths::is_standard_stream, uci::AnyEngine,
};

use self::{
    schedule::{Deck, Progress, Queue},
    screen::Screen,
};
use super::{
    reading::{Reading, letters_in, report, report_remarks},
    status::{Status, diagnose},
    widgets::{LookFlags, Terminal},
};

/// Enough to tell a move that is as good, without a wait.
const JUDGING_NODES: u64 = 200_000;
const LONGEST_JUDGING: Duration = Duration::from_secs(1);

/// Practise puzzles or a repertoire; misses come back sooner
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya pgn review --player Ada --summary --puzzles mine.pgn games.pgn
  tabiya drill mine.pgn
  tabiya drill sicilian.pgn --side black

A game with a FEN tag is a puzzle, and any other is a repertoire with an exercise for each line.")]
pub(super) struct Arguments {
    /// A PGN file, which is never changed
    file: PathBuf,
    /// The side to play [default: the side that wins a puzzle, or else moves first; in a repertoire, the one with fewer alternatives]
    #[arg(long, value_name = "COLOR")]
    side: Option<Color>,
    /// Take games that start from a FEN for a repertoire too, and not for puzzles
    #[arg(long)]
    repertoire: bool,
    /// Also set the exercises that are not due yet
    #[arg(long)]
    all: bool,
    /// Where to keep the progress [default: the file's name with .progress added]
    #[arg(long, value_name = "FILE")]
    progress: Option<PathBuf>,
    /// A UCI engine to judge other moves, in place of the built-in one
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    look: LookFlags,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let path = progress_path(arguments)?;
    let (deck, status) = read_deck(arguments)?;
    if deck.exercises().is_empty() {
        if status == Status::Success {
            diagnose(format_args!("{:?} has no move to find", arguments.file));
        }
        return Ok(Status::InvalidInput);
    }
    let progress = Progress::load(&path)?;
    let queue = match arguments.all {
        true => Queue::all(&deck, &progress),
        false => Queue::due(&deck, &progress, SystemTime::now()),
    };
    let engine = AnyEngine::open(arguments.engine.as_deref());
    let engine =
        engine.with_context(|| format!("{:?}", arguments.engine.clone().unwrap_or_default()))?;
    let judge =
        Reviewer::new(engine, Limits::default().nodes(JUDGING_NODES).move_time(LONGEST_JUDGING));
    let look = arguments.look.look(arguments.reading.language);
    let Some(mut screen) = Screen::new(queue, path, judge, look) else {
        writeln!(io::stdout(), "{} Use --all to practise anyway.", outlook(&deck, &progress))?;
        return Ok(status);
    };
    Terminal::take_over()?.run(&mut screen)?;
    let (solved, missed) = (screen.solved, screen.missed);
    let progress = screen.finish().context("the progress is not saved")?;
    writeln!(io::stdout(), "{solved} solved, {missed} missed. {}", outlook(&deck, &progress))?;
    Ok(status)
}

fn progress_path(Arguments { file, progress, .. }: &Arguments) -> anyhow::Result<PathBuf> {
    if let Some(path) = progress {
        return Ok(path.clone());
    }
    let is_stream = is_standard_stream(file) || file.exists() && !file.is_file() && !file.is_dir();
    anyhow::ensure!(
        !is_stream,
        "{file:?} is a stream, so name a file for its progress with --progress"
    );
    // Without a folder's last slash, which would put the progress inside.
    let mut name = file.components().as_path().as_os_str().to_owned();
    name.push(".progress");
    Ok(name.into())
}

fn read_deck(arguments: &Arguments) -> anyhow::Result<(Deck, Status)> {
    let (scan, mut deck) =
        (Scan::from(arguments.reading.pipeline([&arguments.file])), Deck::default());
    deck.has_no_puzzles = arguments.repertoire;
    let summary = scan.validate(false).run(
        |game, warn| {
            let asked = arguments.reading.language;
            let is_english = letters_in(game.bytes(), asked).is_some_and(|found| found != asked);
            match Reader::new(game.bytes()).next_game() {
                Ok(Some(english)) if is_english => english.tree(),
                _ => game.tree_with_warnings(warn),
            }
            .map(Some)
        },
        |event| report(event, |tree| deck.add(tree, arguments.side).map_err(io::Error::other)),
    )?;
    report_remarks(&summary);
    Ok((deck, Status::from(&summary)))
}

/// How many exercises are due, or when the next one will be.
fn outlook(deck: &Deck, progress: &Progress) -> String {
    let now = SystemTime::now();
    let waits = deck.exercises().iter().filter_map(|it| progress.due(it)?.duration_since(now).ok());
    let due = Queue::due(deck, progress, now).len();
    match waits.min().map(|wait| wait.as_secs().div_ceil(60 * 60)) {
        Some(..=1) if due == 0 => "Nothing is due for up to an hour.".to_owned(),
        Some(hours @ ..48) if due == 0 => format!("Nothing is due for {hours} hours."),
        Some(hours) if due == 0 => format!("Nothing is due for {} days.", (hours + 12) / 24),
        _ => format!("Still due: {due} of {}.", deck.exercises().len()),
    }
}
