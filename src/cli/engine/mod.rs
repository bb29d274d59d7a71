//! The commands that run the engine.

mod bench;
mod suite;

use std::{
    io::{self, IsTerminal, Write},
    num::NonZeroUsize,
    path::PathBuf,
    time::Duration,
};

use tabiya::{
    Color, Game, Position,
    engine::{Engine, Limits, Score},
    uci,
};

use super::status::{Status, diagnose, invalid_fen};

const DEFAULT_TIME: Duration = Duration::from_secs(2);

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Print the best lines in a position, or run a test suite
    Analyse(Analyse),
    /// Speak UCI to a chess GUI, as with no arguments at all
    #[command(after_help = "\
Examples:
  tabiya uci
  printf 'position startpos moves e2e4\\ngo depth 10\\n' | tabiya")]
    Uci,
    /// Run a fixed search, and print its node count and speed
    #[command(after_help = "\
Examples:
  tabiya bench")]
    Bench,
}

#[derive(clap::Args)]
#[command(
    visible_alias = "analyze",
    after_help = "\
Scores are in pawns from White's side; #3 is White's mate in three and #-3 is Black's.

Examples:
  tabiya analyse '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1' --depth 10
  tabiya analyse startpos --time 0.5 --lines 3
  tabiya analyse --epd suite.epd --time 1"
)]
pub(super) struct Analyse {
    /// The position, or "startpos"
    #[arg(required_unless_present = "epd")]
    fen: Option<String>,
    /// Search each position of a test suite, and count those that meet their bm, am and dm
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "lines"])]
    epd: Option<PathBuf>,
    /// Search to this depth
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this long [default: 2, unless there is a depth]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value = "1")]
    lines: NonZeroUsize,
    /// The number of threads
    #[arg(short, long, value_name = "N", default_value = "1")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: u16,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected seconds, such as 0.5 or 10")
}

pub(super) fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Analyse(arguments) => return analyse(&arguments),
        Command::Uci => {
            if io::stdin().is_terminal() {
                diagnose(
                    "This is tabiya's UCI engine (\"quit\" ends it). Try `tabiya play` or `tabiya --help`.",
                );
            }
            uci::serve(io::stdin().lock(), io::stdout())?;
        }
        Command::Bench => {
            let bench = bench::bench(bench::DEPTH);
            writeln!(io::stdout(), "{} nodes {} nps", bench.nodes, bench.nodes_per_second())?;
        }
    }
    Ok(Status::Success)
}

/// OpenBench passes `genfens` and `quit` as arguments, each a line of UCI. `None` for any other call.
pub(super) fn openbench() -> Option<anyhow::Result<Status>> {
    let arguments = std::env::args_os().skip(1).map(|text| text.to_string_lossy().into_owned());
    let line = arguments.take_while(|text| text != "quit").collect::<Vec<_>>().join(" ");
    line.strip_prefix("genfens ").map(|arguments| {
        uci::print_openings(arguments.trim(), io::stdout())?;
        Ok(Status::Success)
    })
}

fn whites_score(position: &Position, score: Score) -> Score {
    if position.turn() == Color::White { score } else { -score }
}

fn analyse(arguments: &Analyse) -> anyhow::Result<Status> {
    let mut limits = Limits::default().lines(arguments.lines.get());
    limits.depth = arguments.depth;
    limits.move_time = arguments.time.or(arguments.depth.is_none().then_some(DEFAULT_TIME));
    let mut engine = Engine::new();
    engine.set_threads(usize::from(arguments.jobs).try_into()?);
    match &arguments.epd {
        Some(path) => suite::run(path, &mut engine, &limits),
        None => print_lines(arguments.fen.as_deref().unwrap_or_default(), &mut engine, &limits),
    }
}

fn print_lines(fen: &str, engine: &mut Engine, limits: &Limits) -> anyhow::Result<Status> {
    let game = Game::new(fen.parse().map_err(invalid_fen)?);
    let mut out = io::stdout().lock();
    if let Some(outcome) = game.outcome() {
        writeln!(out, "The game is over: {outcome}.")?;
        return Ok(Status::Success);
    }
    let report = engine.analyse(&game, limits);
    for line in &report.lines {
        let score = whites_score(game.position(), line.score);
        writeln!(out, "{score:>7}  {}", game.position().numbered_line(&line.moves))?;
    }
    let seconds = report.elapsed.as_secs_f64();
    diagnose(format_args!("depth {}, {} nodes, {seconds:.2} s", report.depth, report.nodes));
    Ok(Status::Success)
}
