//! The library's session, with Python's values.

use std::{iter, time::Duration};

use pyo3::{IntoPyObjectExt, prelude::*};
use tabiya::uci::{self, Answer, EngineOption};

use super::search::Search;
use crate::{chess::Move, errors};

/// The fields of `Option`, with the default as text.
type Announced = (String, String, Option<String>, Option<i64>, Option<i64>, Vec<String>);

/// A talk with one engine. After each call, `lines` has what must be sent.
#[pyclass(module = "tabiya._native.uci")]
#[derive(Default)]
pub struct Session(uci::Session);

#[pymethods]
impl Session {
    #[new]
    fn new() -> Session {
        Session::default()
    }

    fn id(&self) -> Vec<(String, String)> {
        self.0.id().into()
    }

    fn options(&self) -> Vec<Announced> {
        let fields = |it: EngineOption| (it.name, it.kind, it.default, it.min, it.max, it.choices);
        self.0.options().cloned().map(fields).collect()
    }

    fn introduce(&mut self) {
        self.0.introduce();
    }

    fn ping(&mut self) {
        self.0.ping();
    }

    fn set_option(&mut self, name: &str, value: &str) -> PyResult<()> {
        self.0.set_option(name, value).map_err(errors::engine)
    }

    fn search(&mut self, search: &Search, is_new_game: bool) -> PyResult<()> {
        let mut request = search.request.clone();
        request.is_new_game = is_new_game;
        self.0.search(&request).map_err(errors::engine)
    }

    /// Thinks on, after `search` has taken so many `seconds` to find `best`.
    fn ponder(&mut self, search: &Search, best: Move, reply: Move, seconds: f64) {
        let spent = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        let moves = [best, reply].map(|mv| mv.to_string());
        self.0.ponder(search.request.after(moves, search.position.turn(), spent));
    }

    fn stop(&mut self) {
        self.0.stop();
    }

    fn lines(&mut self) -> Vec<String> {
        iter::from_fn(|| self.0.next_line()).collect()
    }

    /// Says whether a line is `info` with a dict, the `end` of the oldest command with its two
    /// moves, `unexpected`, or `nothing`. `search` is that command, if it is one.
    fn hear(
        &mut self,
        py: Python<'_>,
        line: &str,
        search: Option<&Search>,
    ) -> PyResult<(&'static str, Py<PyAny>)> {
        Ok(match (self.0.hear(line), search) {
            (Answer::Info(facts), Some(search)) => ("info", search.info(py, &facts)?),
            (Answer::BestMove(best, reply), Some(search)) => {
                ("end", search.best_move(best, reply)?.into_py_any(py)?)
            }
            (Answer::Ready, _) => ("end", (py.None(), py.None()).into_py_any(py)?),
            (Answer::Unexpected, _) => ("unexpected", py.None()),
            _ => ("nothing", py.None()),
        })
    }
}
