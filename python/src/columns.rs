//! Record batches of values that are no columns of the library's tables.

use std::sync::Arc;

use arrow_array::{
    ArrayRef, Float64Array, Int64Array, RecordBatch, StringArray,
    builder::{ListBuilder, StringBuilder},
};
use pyo3::PyResult;
use tabiya::Score;

use crate::{arrow::Rows, errors};

/// Makes a row of each item, one column at a time. The types are those of the library's tables.
pub struct Columns<'a, T> {
    items: &'a [T],
    columns: Vec<(&'static str, ArrayRef, bool)>,
}

impl<'a, T> Columns<'a, T> {
    pub fn of(items: &'a [T]) -> Self {
        Columns { items, columns: Vec::new() }
    }

    fn with(mut self, name: &'static str, array: ArrayRef) -> Self {
        self.columns.push((name, array, true));
        self
    }

    pub fn integers(self, name: &'static str, value: impl Fn(&T) -> Option<i64>) -> Self {
        let array: Int64Array = self.items.iter().map(value).collect();
        self.with(name, Arc::new(array))
    }

    pub fn floats(self, name: &'static str, value: impl Fn(&T) -> Option<f64>) -> Self {
        let array: Float64Array = self.items.iter().map(value).collect();
        self.with(name, Arc::new(array))
    }

    pub fn texts(self, name: &'static str, value: impl Fn(&T) -> Option<String>) -> Self {
        let array: StringArray = self.items.iter().map(value).collect();
        self.with(name, Arc::new(array))
    }

    pub fn lists(self, name: &'static str, value: impl Fn(&T) -> Option<Vec<String>>) -> Self {
        let mut lists = ListBuilder::new(StringBuilder::new());
        lists.extend(self.items.iter().map(|it| value(it).map(|list| list.into_iter().map(Some))));
        self.with(name, Arc::new(lists.finish()))
    }

    /// Two columns: a lead in pawns, or else the moves to mate.
    pub fn score(self, names: [&'static str; 2], value: impl Fn(&T) -> Option<Score>) -> Self {
        let pawns = |item: &T| match value(item)? {
            Score::Centipawns(lead) => Some(f64::from(lead) / 100.0),
            Score::Mate(_) => None,
        };
        let mate = |item: &T| match value(item)? {
            Score::Centipawns(_) => None,
            Score::Mate(moves) => Some(moves.into()),
        };
        self.floats(names[0], pawns).integers(names[1], mate)
    }

    pub fn finish(self) -> PyResult<Rows> {
        RecordBatch::try_from_iter_with_nullable(self.columns).map(Rows).map_err(errors::input)
    }
}
