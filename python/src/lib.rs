//! The native half of the Python package `tabiya`.
//!
//! Boards, moves and games are classes that users see. Every long call is a [`job::Job`], which the
//! package's Python half waits for, so no thread started here ever runs Python code.

mod arrow;
mod board;
mod claims;
mod engine;
mod errors;
mod game;
mod job;
mod moves;
mod node;
mod reading;
mod replay;
mod review;
mod table;
mod training;
mod values;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrow::{Rows, RowsReader, Schema},
        board::Board,
        engine::Engine,
        game::{Game, start_games, write_file},
        job::Job,
        moves::{LegalMoves, Move},
        node::Node,
        reading::{Reading, filter_names},
        replay::Replay,
        review::start_review,
        table::Table,
        training::{all_moves, start_batches},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
