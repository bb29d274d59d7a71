//! The scan behind every call on PGN, and how its events reach Python.

use std::{fmt::Display, io, num::NonZeroUsize, ops::ControlFlow, path::PathBuf};

use pyo3::prelude::*;
use tabiya::{
    Language,
    analysis::{Query, Scan, ScanSummary},
    toolkit::{Encoding, Event, Pipeline},
};

use crate::{
    errors::{self, Fault},
    job::{Outbox, thread_count},
};

#[derive(Clone, FromPyObject)]
enum Input {
    /// The name of a file object.
    Stream(String),
    Files(Vec<PathBuf>),
}

/// Which games to read, and how.
#[pyclass(frozen, module = "tabiya._native")]
#[derive(Clone)]
pub struct Reading {
    input: Input,
    pub query: Query,
    pub threads: NonZeroUsize,
    encoding: Option<Encoding>,
    language: Language,
}

#[pymethods]
impl Reading {
    /// `filters` has the names and values of the command's flags.
    #[new]
    fn new(
        source: Input,
        filters: Vec<(String, String)>,
        threads: Option<i64>,
        encoding: Option<&str>,
        language: &str,
    ) -> PyResult<Reading> {
        let query = Query::from_flags(filters).map_err(errors::input)?;
        if let Input::Files(files) = &source {
            Pipeline::new(files).total_bytes()?;
        }
        let encoding = encoding.map(str::parse).transpose();
        Ok(Reading {
            input: source,
            query,
            threads: thread_count(threads)?,
            encoding: encoding.map_err(|cause| errors::argument("encoding", cause))?,
            language: language.parse().map_err(|cause| errors::argument("language", cause))?,
        })
    }
}

impl Reading {
    /// Gives `run` the scan, whose work must replay the games, and warns of what that did not find.
    pub fn scan(
        &self,
        outbox: &Outbox,
        run: impl FnOnce(Scan) -> io::Result<ScanSummary>,
    ) -> PyResult<()> {
        let mut pipeline = match &self.input {
            Input::Stream(name) => Pipeline::from_stream(name, outbox.stream()),
            Input::Files(files) => Pipeline::new(files),
        };
        if let Some(encoding) = self.encoding {
            pipeline = pipeline.encoding(encoding);
        }
        outbox.set_total(pipeline.total_bytes()?.unwrap_or(0));
        let scan = Scan::from(pipeline.language(self.language)).threads(self.threads);
        let ScanSummary { misses, left_out, .. } =
            run(scan.query(self.query.clone()).validate(false))?;
        warn_of(outbox, misses);
        warn_of(outbox, Vec::from_iter((left_out.games() > 0).then_some(left_out)));
        Ok(())
    }
}

/// Passes a diagnostic or the progress on, and stops the scan once nobody listens.
pub fn relay<T>(outbox: &Outbox, event: &Event<'_, T>) -> ControlFlow<()> {
    match event {
        Event::Diagnostic(fault) => outbox.report(errors::of_diagnostic(fault)),
        Event::Progress(bytes) => outbox.set_done(*bytes),
        _ => {}
    }
    if outbox.control.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Warns of what was asked for in vain, such as a tag that no game has.
pub fn warn_of(outbox: &Outbox, misses: Vec<impl Display>) {
    for miss in misses {
        outbox.report(Fault { message: miss.to_string(), ..Fault::default() }.into_warning());
    }
}

/// The names of all the filters.
#[pyfunction]
pub fn filter_names() -> Vec<&'static str> {
    Query::FLAGS.into()
}
