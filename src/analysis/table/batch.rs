//! Rows held as typed columns, in the layout that Arrow uses.

use std::{
    fmt::{self, Write},
    ops::Range,
    sync::Arc,
};

/// Rows of a table, held column by column. A [`Table`](super::Table) makes and fills it.
///
/// ```
/// use tabiya::{analysis::{Per, Table, Value, Values}, pgn::Reader};
///
/// let table = Table::new(Per::Move, ["ply", "clock"])?;
/// let mut batch = table.batch();
/// let mut games = Reader::new(&b"1. e4 { [%clk 0:01:00] } e5 *"[..]);
/// table.append(&mut batch, &games.next_game()?.unwrap())?;
///
/// let [ply, clock] = batch.columns() else { unreachable!() };
/// assert_eq!(ply.values(), &Values::Integer(vec![1, 2]));
/// assert_eq!((clock.get(0), clock.get(1)), (Value::Float(60.0), Value::Null));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Batch {
    pub(super) columns: Vec<Column>,
    pub(super) rows: usize,
    /// How many games have been appended.
    pub(super) games: i64,
}

/// One column of a [`Batch`]: a value for each row, and whether that value is known.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    name: Arc<str>,
    pub(super) kind: Kind,
    values: Values,
    known: Vec<bool>,
}

/// The type of a column, with what a writer needs to know of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Integer,
    /// The integer that [`Batch::number_game`] sets.
    GameNumber,
    /// Written with at least one and at most three decimals.
    Float,
    /// A float that is written with two decimals.
    Hundredths,
    Boolean,
    Date,
    Text,
    Bytes,
    List,
    Pairs,
}

/// The values of a [`Column`]. An unknown one is zero, false or empty.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Values {
    /// Whole numbers.
    Integer(Vec<i64>),
    /// Finite numbers.
    Float(Vec<f64>),
    /// Truth values.
    Boolean(Vec<bool>),
    /// Days since 1 January 1970.
    Date(Vec<i32>),
    /// Strings.
    Text(Strings),
    /// Byte strings: row `n` is `bytes[offsets[n]..offsets[n + 1]]`.
    Bytes {
        /// Those of all the rows.
        bytes: Vec<u8>,
        /// One more than there are rows.
        offsets: Vec<usize>,
    },
    /// Lists of strings: row `n` has the items `offsets[n]..offsets[n + 1]`.
    List {
        /// Those of all the rows.
        items: Strings,
        /// One more than there are rows.
        offsets: Vec<usize>,
    },
    /// Maps of strings: row `n` has the entries `offsets[n]..offsets[n + 1]`.
    Pairs {
        /// The keys of all the rows.
        names: Strings,
        /// The value of each key.
        values: Strings,
        /// One more than there are rows.
        offsets: Vec<usize>,
    },
}

/// One cell of a [`Column`]. The variants are those of [`Values`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// Not known.
    Null,
    /// A whole number.
    Integer(i64),
    /// A finite number.
    Float(f64),
    /// A truth value.
    Boolean(bool),
    /// Days since 1 January 1970.
    Date(i32),
    /// A string.
    Text(&'a str),
    /// A byte string.
    Bytes(&'a [u8]),
    /// A list of strings.
    List(StringSlice<'a>),
    /// Keys, and the value of each.
    Pairs(StringSlice<'a>, StringSlice<'a>),
}

/// Many strings in one buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strings {
    text: String,
    offsets: Vec<usize>,
}

/// Some neighbours among [`Strings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StringSlice<'a> {
    text: &'a str,
    offsets: &'a [usize],
}

impl<'a> StringSlice<'a> {
    /// The strings.
    pub fn iter(self) -> impl ExactSizeIterator<Item = &'a str> {
        self.offsets.windows(2).map(move |ends| &self.text[ends[0]..ends[1]])
    }
}

impl Strings {
    fn new() -> Strings {
        Strings { text: String::new(), offsets: vec![0] }
    }

    /// All the strings.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.slice(0..self.count()).iter()
    }

    /// The text of all, and offsets such that string `n` is `text[offsets[n]..offsets[n + 1]]`.
    #[must_use]
    pub fn into_parts(self) -> (String, Vec<usize>) {
        (self.text, self.offsets)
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

    pub(super) fn push_display(&mut self, value: &dyn fmt::Display) {
        // A string takes any text.
        let _ = write!(self.text, "{value}");
        self.offsets.push(self.text.len());
    }
}

impl Column {
    pub(super) fn new(name: Arc<str>, kind: Kind) -> Column {
        let values = match kind {
            Kind::Integer | Kind::GameNumber => Values::Integer(Vec::new()),
            Kind::Float | Kind::Hundredths => Values::Float(Vec::new()),
            Kind::Boolean => Values::Boolean(Vec::new()),
            Kind::Date => Values::Date(Vec::new()),
            Kind::Text => Values::Text(Strings::new()),
            Kind::Bytes => Values::Bytes { bytes: Vec::new(), offsets: vec![0] },
            Kind::List => Values::List { items: Strings::new(), offsets: vec![0] },
            Kind::Pairs => {
                Values::Pairs { names: Strings::new(), values: Strings::new(), offsets: vec![0] }
            }
        };
        Column { name, kind, values, known: Vec::new() }
    }

    /// The name, as it was selected.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The values. Their variant is the column's type, also when there is no row.
    #[must_use]
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// For each row, whether its value is known.
    #[must_use]
    pub fn known(&self) -> &[bool] {
        &self.known
    }

    /// [`Column::values`] and [`Column::known`], without a copy.
    #[must_use]
    pub fn into_parts(self) -> (Values, Vec<bool>) {
        (self.values, self.known)
    }

    /// The value in a row, which is [`Value::Null`] past the last.
    #[inline(always)]
    #[must_use]
    pub fn get(&self, row: usize) -> Value<'_> {
        if self.known.get(row) != Some(&true) {
            return Value::Null;
        }
        let range = |offsets: &[usize]| offsets[row]..offsets[row + 1];
        match &self.values {
            Values::Integer(values) => Value::Integer(values[row]),
            Values::Float(values) => Value::Float(values[row]),
            Values::Boolean(values) => Value::Boolean(values[row]),
            Values::Date(values) => Value::Date(values[row]),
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
            _ => {
                debug_assert_eq!(value, Value::Null, "in the column {}", self.name);
                return self.push_null();
            }
        }
        self.known.push(true);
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

    /// Adds a row to a column of text or lists, whose string or items `fill` pushes.
    #[inline]
    pub(super) fn push_strings(&mut self, fill: impl FnOnce(&mut Strings)) {
        match &mut self.values {
            Values::Text(strings) => fill(strings),
            Values::List { items, offsets } => {
                fill(items);
                offsets.push(items.count());
            }
            _ => return self.push_null(),
        }
        self.known.push(true);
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

    /// Adds the only row of `source`, which has the same type, so many times.
    pub(super) fn push_copies(&mut self, source: &Column, count: usize) {
        match source.get(0) {
            Value::List(items) => (0..count)
                .for_each(|_| self.push_strings(|list| items.iter().for_each(|it| list.push(it)))),
            Value::Pairs(names, values) => {
                let pairs: Vec<_> = names.iter().zip(values.iter()).collect();
                (0..count).for_each(|_| self.push_pairs(&pairs));
            }
            value => (0..count).for_each(|_| self.push(value)),
        }
    }

    pub(super) fn without_rows(&self) -> Column {
        Column::new(self.name.clone(), self.kind)
    }
}

impl Batch {
    /// The number of rows.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.rows
    }

    /// Whether there is no row.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.rows == 0
    }

    /// The columns, in the order in which they were selected.
    #[must_use]
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The columns, without a copy.
    #[must_use]
    pub fn into_columns(self) -> Vec<Column> {
        self.columns
    }

    /// Sets the `game` column of some rows, which otherwise counts the games of this batch from 1.
    ///
    /// Batches that are filled side by side need this once they are in order.
    ///
    /// # Panics
    /// The rows go past the last.
    pub fn number_game(&mut self, rows: Range<usize>, number: u64) {
        for column in self.columns.iter_mut().filter(|column| column.kind == Kind::GameNumber) {
            if let Values::Integer(numbers) = &mut column.values {
                numbers[rows.clone()].fill(number as i64);
            }
        }
    }
}

/// The day from which [`Values::Date`] counts.
pub(super) const EPOCH: jiff::civil::Date = jiff::civil::date(1970, 1, 1);

impl Value<'_> {
    #[inline(always)]
    pub(super) fn integer(number: Option<impl TryInto<i64>>) -> Value<'static> {
        number.and_then(|number| number.try_into().ok()).map_or(Value::Null, Value::Integer)
    }

    #[inline(always)]
    pub(super) fn float(number: Option<f64>) -> Value<'static> {
        number.map_or(Value::Null, Value::Float)
    }

    pub(super) fn text(text: Option<&str>) -> Value<'_> {
        text.map_or(Value::Null, Value::Text)
    }
}
