//! Ranges as people type them, of numbers, dates and ECO codes.

use std::{fmt, str::FromStr};

use crate::analysis::ValueError;

/// A range that includes both ends, read from `A..B`, `A..`, `..B` or a single `A`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span<T> {
    first: Option<T>,
    last: Option<T>,
}

/// A value that may stand for many, as a year does for its days.
pub(crate) trait Extent: Copy + FromStr<Err: fmt::Display> {
    /// The least and the greatest of them, as numbers in the same order.
    fn extent(self) -> (u32, u32);
}

impl Extent for u32 {
    fn extent(self) -> (u32, u32) {
        (self, self)
    }
}

impl<T: Extent> Span<T> {
    /// Whether all that `value` may stand for lies in the range.
    pub(crate) fn contains(&self, value: T) -> bool {
        let (least, greatest) = value.extent();
        self.first.is_none_or(|first| first.extent().0 <= least)
            && self.last.is_none_or(|last| greatest <= last.extent().1)
    }
}

impl<T: Extent> FromStr for Span<T> {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Span<T>, ValueError> {
        let read = |end: &str| {
            let value = Some(end.trim()).filter(|end| !end.is_empty()).map(str::parse::<T>);
            let explain = |cause| ValueError(format!("{cause}; a range is A..B, A.. or ..B"));
            value.transpose().map_err(explain)
        };
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        match (read(first)?, read(last.strip_prefix('=').unwrap_or(last))?) {
            (None, None) => Err(ValueError::new("the range needs at least one end")),
            (Some(first), Some(last)) if first.extent().0 > last.extent().1 => {
                Err(ValueError::new("the range ends before it starts"))
            }
            (first, last) => Ok(Span { first, last }),
        }
    }
}

/// A year, a month or a day, read from such text as `2024`, `2024.03.??` or `2024-03-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Date {
    pub(crate) year: u32,
    pub(crate) month: Option<u32>,
    day: Option<u32>,
}

impl Date {
    /// As much of a tag's date as is certain. With the year last, day and month could be swapped.
    pub(crate) fn of_tag(text: &str) -> Option<Date> {
        let year = || text.split(|it: char| !it.is_ascii_digit()).find(|part| part.len() == 4);
        Date::read(text).or_else(|| Date::read(year()?))
    }

    fn read(text: &str) -> Option<Date> {
        let mut parts = text.trim().splitn(3, ['.', '-', '/']);
        let year = parts.next().filter(|year| year.len() == 4)?.parse().ok()?;
        let mut next = |most| match parts.next() {
            None | Some("??" | "?" | "00") => Some(None),
            Some(part) => part.parse().ok().filter(|it| (1..=most).contains(it)).map(Some),
        };
        let (month, day) = (next(12)?, next(31)?);
        (year > 0).then_some(Date { year, month, day: month.and(day) })
    }
}

impl Extent for Date {
    fn extent(self) -> (u32, u32) {
        let or = |month, day| {
            self.year * 10_000 + self.month.unwrap_or(month) * 100 + self.day.unwrap_or(day)
        };
        (or(1, 1), or(12, 31))
    }
}

impl FromStr for Date {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Date, ValueError> {
        Date::read(text).ok_or_else(|| ValueError::new("a date is 2024, 2024.03 or 2024.03.31"))
    }
}

/// An ECO code such as `B90`, or the start of some, such as `B9` or `B`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Eco(u32, u32);

impl Extent for Eco {
    fn extent(self) -> (u32, u32) {
        (self.0, self.1)
    }
}

impl FromStr for Eco {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Eco, ValueError> {
        let (start, count) = match *text.to_ascii_uppercase().as_bytes() {
            [volume @ b'A'..=b'E'] => ([volume, b'0', b'0'], 100),
            [volume @ b'A'..=b'E', tens @ b'0'..=b'9'] => ([volume, tens, b'0'], 10),
            [volume @ b'A'..=b'E', tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
                ([volume, tens, ones], 1)
            }
            _ => return Err(ValueError::new("an ECO code runs from A00 to E99")),
        };
        let first = start.into_iter().fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'));
        Ok(Eco(first, first + count - 1))
    }
}
