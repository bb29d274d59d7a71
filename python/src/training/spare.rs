//! Arrays that are used again once Python has let go of them.

use numpy::{Element, PyArray1};
use pyo3::{prelude::*, sync::PyOnceLock};

/// A loop holds one state while it asks for the next.
const KEPT: usize = 2;

/// New memory at each step would halve the speed of a large vector, in page faults. Callers hand out
/// only views, and each view, or view of one, holds a reference to its array.
pub struct Spare<T>(Vec<(Py<PyArray1<T>>, usize)>);

impl<T> Default for Spare<T> {
    fn default() -> Self {
        Spare(Vec::new())
    }
}

impl<T: Element> Spare<T> {
    /// An array with any content, which nobody else can see. `length` must always be the same.
    pub fn take<'py>(
        &mut self,
        py: Python<'py>,
        length: usize,
    ) -> PyResult<Bound<'py, PyArray1<T>>> {
        for (array, when_unused) in &self.0 {
            if references(array.bind(py))? == *when_unused {
                return Ok(array.bind(py).clone());
            }
        }
        let array = PyArray1::zeros(py, length, false);
        let when_unused = references(&array)?;
        self.0.truncate(KEPT - 1);
        self.0.insert(0, (array.clone().unbind(), when_unused));
        Ok(array)
    }
}

fn references(object: &Bound<'_, PyAny>) -> PyResult<usize> {
    static COUNT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    COUNT.import(object.py(), "sys", "getrefcount")?.call1((object,))?.extract()
}
