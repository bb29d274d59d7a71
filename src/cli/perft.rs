//! `tabiya perft`

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    thread,
    time::Instant,
};

use super::status::{Status, diagnose, refuse};
use crate::{Move, Position, perft};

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
    let counts = arguments
        .depth
        .checked_sub(1)
        .map(|depth| count_after_each_move(&position, depth, arguments.jobs));
    let leaves: u64 =
        counts.as_ref().map_or(1, |counts| counts.iter().map(|(_, count)| count).sum());
    let seconds = start.elapsed().as_secs_f64();

    let mut out = io::stdout().lock();
    if arguments.divide {
        let style = position.castling_style();
        let line = |&(mv, count): &(Move, u64)| format!("{}: {count}\n", position.uci(mv, style));
        let mut lines: Vec<String> = counts.iter().flatten().map(line).collect();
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

fn count_after_each_move(position: &Position, depth: u8, jobs: NonZeroUsize) -> Vec<(Move, u64)> {
    let counts: Vec<_> =
        position.legal_moves().into_iter().map(|mv| (mv, AtomicU64::new(0))).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        while let Some((mv, count)) = counts.get(next.fetch_add(1, Relaxed)) {
            count.store(perft(&position.after(*mv), depth), Relaxed);
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs.get().min(counts.len()) {
            scope.spawn(work);
        }
        work();
    });
    counts.into_iter().map(|(mv, count)| (mv, count.into_inner())).collect()
}
