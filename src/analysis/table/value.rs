//! The cells of a table.

/// One cell of a [`Column`](super::Column).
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

/// The strings of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StringSlice<'a> {
    pub(super) text: &'a str,
    pub(super) offsets: &'a [usize],
}

impl<'a> StringSlice<'a> {
    /// The strings.
    pub fn iter(self) -> impl ExactSizeIterator<Item = &'a str> {
        self.offsets.windows(2).map(move |ends| &self.text[ends[0]..ends[1]])
    }
}

/// The day from which [`Value::Date`] counts.
pub(super) const EPOCH: jiff::civil::Date = jiff::civil::date(1970, 1, 1);

impl Value<'_> {
    /// About how many bytes it takes in a column.
    pub(super) fn size(self) -> usize {
        let of_strings = |strings: StringSlice<'_>| strings.iter().map(|it| it.len() + 8).sum();
        8 + match self {
            Value::Text(text) => text.len(),
            Value::Bytes(bytes) => bytes.len(),
            Value::List(items) => of_strings(items),
            Value::Pairs(names, values) => of_strings(names) + of_strings(values),
            _ => 0_usize,
        }
    }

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
