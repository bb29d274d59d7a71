//! Syzygy tablebases: true ones, made-up ones of five to seven men, and damaged ones.

#![cfg(feature = "syzygy")]

mod bad_input;
mod compressed;
mod large;
mod random;
mod real;
mod synthetic;

use std::path::Path;

use tabiya::{
    Move, Position,
    syzygy::{Tablebases, Wdl},
};

fn open(directory: &Path) -> Tablebases {
    Tablebases::open(directory.to_str().unwrap()).unwrap()
}

/// The result, and the fastest ways to keep it, if the tables have distances.
fn best_moves(tables: &Tablebases, position: &Position) -> Option<(Wdl, Vec<Move>)> {
    let moves = tables.ranked_moves(position)?;
    let best = moves.iter().filter(|ranked| ranked.rank == 0).map(|ranked| ranked.mv);
    let has_distances = moves.iter().all(|ranked| ranked.plies_to_zeroing.is_some());
    has_distances.then_some((moves.first()?.result, best.collect()))
}
