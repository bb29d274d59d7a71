//! The native half of the Python package `tabiya`.
//!
//! Boards, moves and games are classes that users see. Every long call is a [`job::Job`], which the
//! package's Python half waits for, so no thread started here ever runs Python code.

mod arrow;
mod chess;
mod columns;
mod engine;
mod errors;
mod guarded;
mod job;
mod pgn;
mod polyglot;
mod positions;
mod reading;
mod replay;
mod review;
mod review_table;
mod svg;
mod syzygy;
mod table;
mod training;
mod uci;
mod values;

// `guarded` relies on the interpreter's lock.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arrow::{Rows, RowsReader, Schema},
        chess::{checked_board, chess},
        engine::Engine,
        job::Job,
        pgn::pgn,
        polyglot::polyglot,
        positions::Positions,
        reading::{Reading, filter_names},
        replay::Replay,
        review::start_review,
        review_table::start_reviews,
        svg::svg,
        syzygy::syzygy,
        table::Table,
        training::{Batches, BoardVector, all_moves},
        uci::uci,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::guarded::require_lock(module.py())?;
        // Python imports the submodules of a native module only if it already knows them.
        let known = module.py().import("sys")?.getattr("modules")?;
        let mut submodules = module.dict().iter().filter(|it| it.1.is_instance_of::<PyModule>());
        submodules.try_for_each(|(name, it)| known.set_item(format!("tabiya._native.{name}"), it))
    }
}
