//! One typed column, in the layout that Arrow uses.

use std::{
    fmt::{self, Write},
    ops::Range,
    sync::Arc,
};

use super::{StringSlice, Value};
use crate::text::ShortText;

/// One column of a [`Batch`](super::Batch), which has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    name: Arc<str>,
    pub(super) kind: ColumnType,
    pub(super) values: Values,
    pub(super) known: Vec<bool>,
    /// In a table of moves a game's value is stored once, and this has the row after each game.
    /// Copies would take memory in the square of a game's length.
    pub(super) run_ends: Option<Vec<usize>>,
}

/// The type of a column, with what a writer needs to know of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ColumnType {
    Integer,
    /// The integer that [`Batch::number_game`](super::Batch::number_game) sets.
    GameNumber,
    /// A game's number in the input, which only a scan knows.
    InputNumber,
    /// Written with at least one and at most three decimals.
    Float,
    /// A float that is written with two decimals.
    Hundredths,
    Boolean,
    Date,
    /// Text of our own making, such as a move or a FEN.
    Text,
    /// Text that people wrote, which may have commas and quotes.
    FreeText,
    Bytes,
    List,
    Pairs,
}

/// An unknown value is zero, false or empty. Value `n` spans `offsets[n]..offsets[n + 1]`.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Values {
    Integer(Vec<i64>),
    Float(Vec<f64>),
    Boolean(Vec<bool>),
    Date(Vec<i32>),
    Text(Strings),
    Bytes { bytes: Vec<u8>, offsets: Vec<usize> },
    List { items: Strings, offsets: Vec<usize> },
    Pairs { names: Strings, values: Strings, offsets: Vec<usize> },
}

/// Many strings in one buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Strings {
    pub(super) text: String,
    pub(super) offsets: Vec<usize>,
}

impl Strings {
    fn new() -> Strings {
        Strings { text: String::new(), offsets: vec![0] }
    }

    fn clear(&mut self) {
        self.text.clear();
        self.offsets.truncate(1);
    }

    fn count(&self) -> usize {
        self.offsets.len() - 1
    }

    fn slice(&self, range: Range<usize>) -> StringSlice<'_> {
        StringSlice { text: &self.text, offsets: &self.offsets[range.start..=range.end] }
    }

    #[inline]
    pub(super) fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.offsets.push(self.text.len());
    }

    /// Adds words of up to eight characters. Checking all as one text is much quicker than checking each.
    #[inline(always)]
    pub(super) fn extend_words(&mut self, words: impl ExactSizeIterator<Item = ShortText>) {
        let (first, start) = (self.offsets.len(), self.text.len());
        let (mut bytes, mut length) = (vec![0; 8 * words.len()], 0);
        self.offsets.resize(first + words.len(), 0);
        for (end, word) in self.offsets[first..].iter_mut().zip(words) {
            bytes[length..length + 8].copy_from_slice(&word.padded()[..8]);
            length += word.len();
            *end = start + length;
        }
        self.text.push_str(str::from_utf8(&bytes[..length]).expect("words are ASCII"));
    }

    #[inline(never)]
    fn extend(&mut self, strings: StringSlice<'_>) {
        strings.iter().for_each(|text| self.push(text));
    }

    pub(super) fn push_display(&mut self, value: &dyn fmt::Display) {
        // A string takes any text.
        let _ = write!(self.text, "{value}");
        self.offsets.push(self.text.len());
    }
}

impl Column {
    pub(super) fn new(name: Arc<str>, kind: ColumnType) -> Column {
        let values = match kind {
            ColumnType::Integer | ColumnType::GameNumber | ColumnType::InputNumber => {
                Values::Integer(Vec::new())
            }
            ColumnType::Float | ColumnType::Hundredths => Values::Float(Vec::new()),
            ColumnType::Boolean => Values::Boolean(Vec::new()),
            ColumnType::Date => Values::Date(Vec::new()),
            ColumnType::Text | ColumnType::FreeText => Values::Text(Strings::new()),
            ColumnType::Bytes => Values::Bytes { bytes: Vec::new(), offsets: vec![0] },
            ColumnType::List => Values::List { items: Strings::new(), offsets: vec![0] },
            ColumnType::Pairs => {
                Values::Pairs { names: Strings::new(), values: Strings::new(), offsets: vec![0] }
            }
        };
        Column { name, kind, values, known: Vec::new(), run_ends: None }
    }

    pub(super) fn without_rows(&self) -> Column {
        let run_ends = self.run_ends.as_ref().map(|_| Vec::new());
        Column { run_ends, ..Column::new(self.name.clone(), self.kind) }
    }

    /// Removes the rows, but keeps their memory.
    pub(super) fn clear(&mut self) {
        self.known.clear();
        self.run_ends.iter_mut().for_each(Vec::clear);
        match &mut self.values {
            Values::Integer(values) => values.clear(),
            Values::Float(values) => values.clear(),
            Values::Boolean(values) => values.clear(),
            Values::Date(values) => values.clear(),
            Values::Text(strings) => strings.clear(),
            Values::Bytes { bytes, offsets } => {
                bytes.clear();
                offsets.truncate(1);
            }
            Values::List { items, offsets } => {
                items.clear();
                offsets.truncate(1);
            }
            Values::Pairs { names, values, offsets } => {
                names.clear();
                values.clear();
                offsets.truncate(1);
            }
        }
    }

    /// The name, as it was selected.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value in a row, which is [`Value::Null`] past the last.
    #[must_use]
    pub fn get(&self, row: usize) -> Value<'_> {
        self.stored(self.place_of(row))
    }

    /// Where the value of a row is stored.
    pub(super) fn place_of(&self, row: usize) -> usize {
        self.run_ends.as_ref().map_or(row, |ends| ends.partition_point(|&end| end <= row))
    }

    /// Where the values of some rows are stored.
    pub(super) fn places_of(&self, rows: Range<usize>) -> Range<usize> {
        if rows.is_empty() {
            return 0..0;
        }
        self.place_of(rows.start)..self.place_of(rows.end - 1) + 1
    }

    /// The value that was pushed at this place.
    #[inline(always)]
    pub(super) fn stored(&self, place: usize) -> Value<'_> {
        if self.known.get(place) != Some(&true) {
            return Value::Null;
        }
        let range = |offsets: &[usize]| offsets[place]..offsets[place + 1];
        match &self.values {
            Values::Integer(values) => Value::Integer(values[place]),
            Values::Float(values) => Value::Float(values[place]),
            Values::Boolean(values) => Value::Boolean(values[place]),
            Values::Date(values) => Value::Date(values[place]),
            Values::Text(Strings { text, offsets }) => Value::Text(&text[range(offsets)]),
            Values::Bytes { bytes, offsets } => Value::Bytes(&bytes[range(offsets)]),
            Values::List { items, offsets } => Value::List(items.slice(range(offsets))),
            Values::Pairs { names, values, offsets } => {
                Value::Pairs(names.slice(range(offsets)), values.slice(range(offsets)))
            }
        }
    }

    /// Adds a value of the column's own type, or [`Value::Null`].
    #[inline(always)]
    pub(super) fn push(&mut self, value: Value<'_>) {
        match (&mut self.values, value) {
            (Values::Integer(values), Value::Integer(value)) => values.push(value),
            (Values::Float(values), Value::Float(value)) => values.push(value),
            (Values::Boolean(values), Value::Boolean(value)) => values.push(value),
            (Values::Date(values), Value::Date(value)) => values.push(value),
            (Values::Text(strings), Value::Text(text)) => strings.push(text),
            (Values::Bytes { bytes, offsets }, Value::Bytes(value)) => {
                bytes.extend_from_slice(value);
                offsets.push(bytes.len());
            }
            (Values::List { items, offsets }, Value::List(list)) => {
                items.extend(list);
                offsets.push(items.count());
            }
            (Values::Pairs { names, values, offsets }, Value::Pairs(new_names, new_values)) => {
                names.extend(new_names);
                values.extend(new_values);
                offsets.push(names.count());
            }
            _ => {
                debug_assert_eq!(value, Value::Null, "in the column {}", self.name);
                return self.push_null();
            }
        }
        self.known.push(true);
    }

    /// Adds many numbers, as [`Column::push`] would, but with one look at the type.
    #[inline(always)]
    pub(super) fn extend(&mut self, numbers: impl Iterator<Item = Value<'static>> + Clone) {
        self.known.extend(numbers.clone().map(|number| !matches!(number, Value::Null)));
        match &mut self.values {
            Values::Integer(values) => {
                values.extend(numbers.map(|it| if let Value::Integer(it) = it { it } else { 0 }))
            }
            Values::Float(values) => {
                values.extend(numbers.map(|it| if let Value::Float(it) = it { it } else { 0.0 }))
            }
            _ => unreachable!("the column {} holds no numbers", self.name),
        }
    }

    /// Adds rows to a column of bytes.
    pub(super) fn extend_bytes<const SIZE: usize>(&mut self, rows: &[[u8; SIZE]]) {
        let Values::Bytes { bytes, offsets } = &mut self.values else {
            unreachable!("the column {} holds no bytes", self.name)
        };
        let start = bytes.len();
        bytes.extend_from_slice(rows.as_flattened());
        offsets.extend((1..rows.len() + 1).map(|row| start + row * SIZE));
        self.known.resize(offsets.len() - 1, true);
    }

    fn push_null(&mut self) {
        match &mut self.values {
            Values::Integer(values) => values.push(0),
            Values::Float(values) => values.push(0.0),
            Values::Boolean(values) => values.push(false),
            Values::Date(values) => values.push(0),
            Values::Text(Strings { offsets, .. })
            | Values::Bytes { offsets, .. }
            | Values::List { offsets, .. }
            | Values::Pairs { offsets, .. } => offsets.push(offsets[offsets.len() - 1]),
        }
        self.known.push(false);
    }

    /// Adds a row to a column of text.
    pub(super) fn push_display(&mut self, value: Option<impl fmt::Display>) {
        match value {
            Some(value) => self.extend_texts(|texts| texts.push_display(&value)),
            None => self.push_null(),
        }
    }

    /// Adds a row to a column of lists, whose items `fill` pushes.
    #[inline]
    pub(super) fn push_list(&mut self, fill: impl FnOnce(&mut Strings)) {
        let Values::List { items, offsets } = &mut self.values else {
            unreachable!("the column {} holds no lists", self.name)
        };
        fill(items);
        offsets.push(items.count());
        self.known.push(true);
    }

    /// Adds a row to a column of text for each string that `fill` pushes.
    pub(super) fn extend_texts(&mut self, fill: impl FnOnce(&mut Strings)) {
        let Values::Text(strings) = &mut self.values else {
            unreachable!("the column {} holds no text", self.name)
        };
        fill(strings);
        self.known.resize(strings.count(), true);
    }

    pub(super) fn push_pairs(&mut self, pairs: &[(impl AsRef<str>, impl AsRef<str>)]) {
        let Values::Pairs { names, values, offsets } = &mut self.values else {
            return self.push_null();
        };
        for (name, value) in pairs {
            names.push(name.as_ref());
            values.push(value.as_ref());
        }
        offsets.push(names.count());
        self.known.push(true);
    }
}
