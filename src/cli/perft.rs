//! `tabiya perft`

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    time::Instant,
};

use rayon::prelude::*;
use tabiya::{Move, Position, perft};

use super::status::{Status, diagnose, refuse};

/// Count the legal move sequences of a given length
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tabiya perft 6
  tabiya perft 4 --divide --fen '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1'")]
pub(super) struct Arguments {
    /// The length of the sequences, in plies
    #[arg(value_parser = clap::value_parser!(u8).range(..=64))]
    depth: u8,
    /// The position to start from, instead of the standard one
    #[arg(long)]
    fen: Option<String>,
    /// Also print the count after each first move
    #[arg(long)]
    divide: bool,
    /// The number of threads
    #[arg(short, long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let position = match arguments.fen.as_deref().map(str::parse::<Position>).transpose() {
        Ok(position) => position.unwrap_or_default(),
        Err(cause) => return Ok(refuse(format_args!("invalid FEN: {cause}"))),
    };
    let start = Instant::now();
    // At depth 0 there is one sequence, which has no first move.
    let moves = if arguments.depth == 0 { Vec::new() } else { position.legal_moves().to_vec() };
    let count = |&mv| (mv, perft(&position.after(mv), arguments.depth - 1));
    let threads = arguments.jobs.get().min(moves.len().max(1));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build()?;
    let counts: Vec<_> = pool.install(|| moves.par_iter().with_max_len(1).map(count).collect());
    let leaves: u64 = if arguments.depth == 0 { 1 } else { counts.iter().map(|it| it.1).sum() };
    let seconds = start.elapsed().as_secs_f64();

    let mut out = io::stdout().lock();
    if arguments.divide {
        let style = position.castling_style();
        let line = |&(mv, count): &(Move, u64)| format!("{}: {count}\n", position.uci(mv, style));
        let mut lines: Vec<String> = counts.iter().map(line).collect();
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
