//! Scores, to and from Python.

use pyo3::{prelude::*, sync::PyOnceLock};

/// An evaluation in centipawns, or else as a mate.
pub struct Score(Option<i32>, Option<i32>);

impl From<tabiya::Score> for Score {
    fn from(score: tabiya::Score) -> Score {
        match score {
            tabiya::Score::Centipawns(lead) => Score(Some(lead), None),
            tabiya::Score::Mate(moves) => Score(None, Some(moves)),
        }
    }
}

impl<'py> IntoPyObject<'py> for Score {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        CLASS.import(py, "tabiya._values", "Score")?.call1((self.0, self.1))
    }
}

/// The inverse of the conversion above.
pub fn eval(score: &Bound<'_, PyAny>) -> PyResult<tabiya::Score> {
    Ok(match score.getattr("mate")?.extract()? {
        Some(moves) => tabiya::Score::Mate(moves),
        None => tabiya::Score::Centipawns(score.getattr("centipawns")?.extract()?),
    })
}
