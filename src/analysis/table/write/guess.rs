//! The types that readers of CSV and JSON Lines will guess, to tell when they will be wrong.

use std::ops::Range;

use crate::analysis::table::{Batch, Value, column::Kind};

/// How many rows polars looks at, which takes no text for a date, and how many DuckDB does.
const POLARS_ROWS: usize = 100;
const DUCKDB_ROWS: usize = 20_479;
/// Within these rows, DuckDB lets `27.03.2024` set the format for an earlier `2024.03.27` too.
const DUCKDB_FORMAT_ROWS: usize = 2_048;

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Integer,
    Decimal,
    Date,
    DayFirst,
    Text,
}

impl Look {
    fn of(text: &str) -> Look {
        let digits = |part: &str| part.bytes().all(|it| it.is_ascii_digit()).then_some(part.len());
        let mut lengths = text.strip_prefix('-').unwrap_or(text).split('.').map(digits);
        match std::array::from_fn(|_| lengths.next()) {
            [Some(Some(1..)), None, None, None] => Look::Integer,
            [Some(Some(1..)), Some(Some(1..)), None, None] => Look::Decimal,
            [Some(Some(4)), Some(Some(2)), Some(Some(2)), None] => Look::Date,
            [Some(Some(1 | 2)), Some(Some(1 | 2)), Some(Some(4)), None] => Look::DayFirst,
            _ => Look::Text,
        }
    }

    /// The narrowest type that holds both.
    fn with(self, other: Look) -> Look {
        match (self, other) {
            _ if self == other => self,
            (Look::Integer, Look::Decimal) | (Look::Decimal, Look::Integer) => Look::Decimal,
            _ => Look::Text,
        }
    }
}

#[derive(Default)]
pub(super) struct Guesses {
    rows: usize,
    /// The places of the columns that are not yet plain text, and how they look so far.
    open: Vec<(usize, Option<Look>)>,
    /// The places of the fields of JSON that have only had nulls and empty lists.
    untyped: Vec<usize>,
    wrong: Vec<usize>,
}

impl Guesses {
    pub(super) fn of_csv(shape: &Batch) -> Guesses {
        let texts = (0..)
            .zip(&shape.columns)
            .filter(|(_, column)| matches!(column.kind, Kind::Text | Kind::FreeText));
        Guesses { open: texts.map(|(place, _)| (place, None)).collect(), ..Guesses::default() }
    }

    pub(super) fn of_json(shape: &Batch) -> Guesses {
        Guesses { untyped: (0..shape.columns.len()).collect(), ..Guesses::default() }
    }

    pub(super) fn note(&mut self, batch: &Batch, rows: Range<usize>) {
        let Guesses { rows: earlier, open, untyped, wrong } = self;
        untyped.retain(|&place| {
            let first = rows.clone().position(|row| match batch.columns[place].get(row) {
                Value::List(items) => items.iter().len() > 0,
                value => value != Value::Null,
            });
            wrong.extend(first.is_some_and(|row| *earlier + row >= POLARS_ROWS).then_some(place));
            first.is_none()
        });
        open.retain_mut(|(place, guess)| {
            let column = &batch.columns[*place];
            let mut last = None;
            for (number, row) in (*earlier..).zip(rows.clone()) {
                let Value::Text(text) = column.get(row) else { continue };
                if text.is_empty() || last.replace(text) == Some(text) {
                    continue;
                }
                // A column that is empty in all the rows that are looked at becomes text.
                let look = match *guess {
                    None if number >= DUCKDB_ROWS => return false,
                    None => Look::of(text),
                    Some(guess) => guess.with(Look::of(text)),
                };
                let is_settled = |earlier| match earlier {
                    Look::Date if number < DUCKDB_FORMAT_ROWS => Look::of(text) == Look::DayFirst,
                    Look::Date | Look::DayFirst => number >= DUCKDB_ROWS,
                    _ => number >= POLARS_ROWS,
                };
                let is_wrong = guess.replace(look).is_some_and(|it| it != look && is_settled(it));
                wrong.extend(is_wrong.then_some(*place));
                if is_wrong || look == Look::Text {
                    return false;
                }
            }
            true
        });
        *earlier += rows.len();
    }

    pub(super) fn wrong(&self) -> impl Iterator<Item = usize> {
        self.wrong.iter().copied()
    }
}
