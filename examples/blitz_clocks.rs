//! How long strong blitz players think, move by move.
//!
//! ```sh
//! cargo run --release --no-default-features --features scan --example blitz_clocks games.pgn.zst
//! ```

use std::{collections::BTreeMap, error::Error, ops::ControlFlow};

use tabiya::{
    analysis::{Criterion, Filter, Per, Scan, Speed, Table, Value},
    toolkit::Event,
};

fn main() -> Result<(), Box<dyn Error>> {
    let filter = Filter::default()
        .require(Criterion::speed(Speed::Blitz))
        .require(Criterion::ratings(2000..))
        .require(Criterion::has_clocks());
    let table = Table::new(Per::Move, ["ply", "time_spent"])?;
    // For each ten moves, the seconds spent and the number of moves made.
    let mut totals = BTreeMap::<i64, (f64, u32)>::new();

    table.scan(&Scan::new(std::env::args_os().skip(1)).query(filter), |batch, event| {
        match (event, batch.columns()) {
            (Event::Game(rows, _), [plies, times]) => {
                for values in rows.map(|row| (plies.get(row), times.get(row))) {
                    if let (Value::Integer(ply), Value::Float(spent)) = values {
                        let (seconds, moves) = totals.entry((ply - 1) / 20).or_default();
                        (*seconds, *moves) = (*seconds + spent, *moves + 1);
                    }
                }
            }
            (Event::Diagnostic(diagnostic), _) => eprintln!("{diagnostic}"),
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    })?;

    for (tens, (seconds, moves)) in totals {
        let (first, average) = (tens * 10 + 1, seconds / f64::from(moves));
        println!("moves {first:>3} to {:>3}: {average:>5.1} s, from {moves} moves", first + 9);
    }
    Ok(())
}
