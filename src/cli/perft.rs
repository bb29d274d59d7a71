//! `tabiya perft`

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    time::Instant,
};

use rayon::prelude::*;
use tabiya::{Position, perft, variant};

use super::{
    status::{Status, diagnose, invalid_fen},
    variant::{VariantFlag, warn_of_faults},
};

/// Count the legal move sequences of a given length
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya perft 6
  tabiya perft 5 --variant crazyhouse
  tabiya perft 4 --divide --fen '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1'")]
pub(super) struct Arguments {
    /// The length of the sequences, in plies
    #[arg(value_parser = clap::value_parser!(u8).range(..=64))]
    depth: u8,
    /// The position to count from [default: startpos]
    #[arg(long)]
    fen: Option<String>,
    #[command(flatten)]
    rules: VariantFlag,
    /// Also print the count after each first move
    #[arg(long)]
    divide: bool,
    /// The number of threads
    #[arg(short, long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let fen = arguments.fen.as_deref().unwrap_or("startpos");
    if let Some(general) = arguments.rules.read(fen) {
        let position = general.inspect(warn_of_faults).map_err(invalid_fen)?;
        let first = |mv| (position.uci(mv).to_string(), position.after(mv));
        return count(arguments, position.legal_moves().into_iter().map(first), variant::perft);
    }
    let position: Position = fen.parse().map_err(invalid_fen)?;
    let first = |mv| (position.uci(mv, position.castling_style()).to_string(), position.after(mv));
    count(arguments, position.legal_moves().into_iter().map(first), perft)
}

/// Counts and prints, given each first move's name and the position after it.
fn count<P: Sync>(
    arguments: &Arguments,
    first_moves: impl Iterator<Item = (String, P)>,
    perft: fn(&P, u8) -> u64,
) -> anyhow::Result<Status> {
    let start = Instant::now();
    // At depth 0 there is one sequence, which has no first move.
    let moves: Vec<_> = first_moves.filter(|_| arguments.depth > 0).collect();
    let count = |(_, next): &(String, P)| perft(next, arguments.depth - 1);
    let threads = arguments.jobs.get().min(moves.len().max(1));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build()?;
    let counts: Vec<_> = pool.install(|| moves.par_iter().with_max_len(1).map(count).collect());
    let leaves: u64 = if arguments.depth == 0 { 1 } else { counts.iter().sum() };
    let seconds = start.elapsed().as_secs_f64();

    let mut out = io::stdout().lock();
    if arguments.divide {
        let lines = moves.iter().zip(&counts).map(|((mv, _), count)| format!("{mv}: {count}\n"));
        let mut lines: Vec<String> = lines.collect();
        lines.sort();
        out.write_all(lines.concat().as_bytes())?;
    }
    writeln!(out, "{leaves}")?;
    diagnose(format_args!(
        "{seconds:.3} s, {:.0} million leaves a second",
        leaves as f64 / seconds.max(1e-9) / 1e6
    ));
    Ok(Status::Success)
}
