//! The library's half of `tabiya.chess.engine`, whose Python half carries lines and waits.

mod search;
mod session;

use std::io::{self, BufReader, Write};

use pyo3::prelude::*;
use tabiya::uci::EngineOption;

use crate::job::{Job, Outbox};

#[pyo3::pymodule(submodule, module = "tabiya._native")]
pub mod uci {
    #[pymodule_export]
    use super::{managed_options, search::Search, session::Session, start_server};
}

/// The names of the options that each search sets.
#[pyfunction]
fn managed_options() -> [&'static str; 4] {
    EngineOption::MANAGED
}

/// The built-in engine as a job, which is fed commands and whose values are the bytes of its answers.
#[pyfunction]
fn start_server() -> PyResult<Job> {
    Job::start(|outbox| Ok(tabiya::uci::serve(BufReader::new(outbox.stream()), Answers(outbox))?))
}

struct Answers<'a>(&'a Outbox);

impl Write for Answers<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
