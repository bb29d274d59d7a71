//! A game's tags, which are a dict.

use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};
use tabiya::pgn::Tags;

use super::{
    classes::{classes, is_exactly},
    lexer::tag_name_length,
    text,
};
use crate::{
    chess::{BoardClass, Line},
    errors,
};

const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

/// The place in the roster, which all other tags follow.
fn rank(name: &[u8]) -> usize {
    ROSTER.iter().position(|it| it.as_bytes() == name).unwrap_or(ROSTER.len())
}

/// `Headers.__setitem__`, which keeps the roster first and in its order.
#[pyfunction]
pub fn set_header(
    headers: &Bound<'_, PyDict>,
    name: &Bound<'_, PyAny>,
    value: &Bound<'_, PyAny>,
) -> PyResult<()> {
    let spelling = text::bytes(name)?;
    let place = rank(&spelling);
    if place == ROSTER.len() {
        if spelling.is_empty() || tag_name_length(&spelling) < spelling.len() {
            return Err(PyValueError::new_err(format!("invalid pgn header tag: {}", name.repr()?)));
        }
        if text::bytes(value)?.iter().any(|byte| matches!(byte, b'\n' | b'\r')) {
            let message = format!("line break in pgn header {name}: {}", value.repr()?);
            return Err(PyValueError::new_err(message));
        }
    }
    if place == ROSTER.len() || headers.contains(name)? {
        return headers.set_item(name, value);
    }
    let is_later = |other: &Bound<'_, PyAny>| text::bytes(other).is_ok_and(|it| rank(&it) > place);
    let later: Vec<_> = headers.iter().filter(|(other, _)| is_later(other)).collect();
    headers.set_item(name, value)?;
    later.iter().try_for_each(|(name, value)| {
        headers.del_item(name)?;
        headers.set_item(name, value)
    })
}

/// `headers[name] = value`, for headers of any class.
pub fn assign(
    headers: &Bound<'_, PyAny>,
    name: &Bound<'_, PyAny>,
    value: &Bound<'_, PyAny>,
) -> PyResult<()> {
    if is_exactly(headers, &classes(headers.py())?.headers) {
        set_header(headers.cast()?, name, value)
    } else {
        headers.set_item(name, value)
    }
}

/// The board that the library reads from these values of `Variant` and `FEN`.
#[pyfunction]
pub fn start_of<'py>(
    py: Python<'py>,
    variant: Option<&str>,
    fen: Option<&str>,
) -> PyResult<Bound<'py, PyAny>> {
    let given = [("Variant", variant), ("FEN", fen)];
    let tags: Tags = given.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
    let start = tags.start().map_err(|cause| errors::FenError::new_err(cause.to_string()))?;
    let class = match start.to_standard() {
        Some(_) => BoardClass::checked(py),
        None => BoardClass::of_rules(py, start.rules)?,
    };
    class.make(py, Line::new(start))
}
