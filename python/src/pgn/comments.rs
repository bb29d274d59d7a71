//! The comments at one place in a game, as one text or as a list.

use pyo3::{
    intern,
    prelude::*,
    types::{PyList, PyString},
};

/// Nothing, a string, or a list of strings that Python may hold too.
#[derive(Default)]
pub struct Comments(pub Option<Py<PyAny>>);

impl Comments {
    /// From a string, or from a list that is copied.
    pub fn of(value: &Bound<'_, PyAny>) -> PyResult<Comments> {
        Ok(Comments(Some(match value.cast::<PyList>() {
            Ok(list) => list.get_slice(0, list.len()).into_any().unbind(),
            Err(_) => value.clone().unbind(),
        })))
    }

    pub fn from_texts(py: Python<'_>, texts: &[String]) -> PyResult<Comments> {
        Ok(Comments(match texts {
            [] => None,
            [text] => Some(PyString::new(py, text).into_any().unbind()),
            _ => Some(PyList::new(py, texts)?.into_any().unbind()),
        }))
    }

    pub fn clone_ref(&self, py: Python<'_>) -> Comments {
        Comments(self.0.as_ref().map(|it| it.clone_ref(py)))
    }

    /// All of them, a space apart.
    pub fn text(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        match self.0.map(|it| it.into_bound(py)) {
            None => Ok(intern!(py, "").clone().into_any()),
            Some(list) if list.is_instance_of::<PyList>() => {
                intern!(py, " ").call_method1(intern!(py, "join"), (list,))
            }
            Some(text) => Ok(text),
        }
    }

    /// The list itself, if they are one already.
    pub fn list(self, py: Python<'_>) -> PyResult<Bound<'_, PyList>> {
        match self.0.map(|it| it.into_bound(py)) {
            Some(list) if list.is_instance_of::<PyList>() => Ok(list.cast_into()?),
            Some(text) if text.is_truthy()? => PyList::new(py, [text]),
            _ => Ok(PyList::empty(py)),
        }
    }

    pub fn texts(self, py: Python<'_>) -> PyResult<Vec<String>> {
        if self.0.is_none() { Ok(Vec::new()) } else { self.list(py)?.extract() }
    }

    /// With a further comment, or a list of them.
    pub fn and(self, more: &Bound<'_, PyAny>) -> PyResult<Comments> {
        if !more.is_truthy()? {
            return Ok(self);
        } else if self.0.is_none() {
            return Comments::of(more);
        }
        let list = self.list(more.py())?;
        Comments::of(more)?.list(more.py())?.iter().try_for_each(|it| list.append(it))?;
        Ok(Comments(Some(list.into_any().unbind())))
    }
}
