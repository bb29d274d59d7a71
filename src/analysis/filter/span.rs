//! Ranges as people type them, of numbers, dates and ECO codes.

use std::{
    fmt,
    ops::{RangeFrom, RangeInclusive, RangeToInclusive},
    str::FromStr,
};

use crate::analysis::{Date, ValueError};

/// A range of numbers, [`Date`]s or [`Eco`] codes that includes both ends.
///
/// It is read from `A..B`, `A..`, `..B` or a single `A`, or made from Rust's inclusive ranges.
///
/// ```
/// use tabiya::analysis::{Date, Span};
///
/// assert!(Span::from(2000..).contains(2000));
/// let spring: Span<Date> = "2024.03..2024.05".parse()?;
/// assert!(spring.contains("2024.05.31".parse()?));
/// assert!(!spring.contains("2024".parse()?)); // which may be in the autumn
/// # Ok::<(), tabiya::analysis::ValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span<T> {
    first: Option<T>,
    last: Option<T>,
}

/// A value that may stand for many, as a year does for its days. Only this crate can name it.
pub trait Extent: Copy + FromStr<Err: fmt::Display> {
    /// The least and the greatest of them, as numbers in the same order.
    fn extent(self) -> (u32, u32);
}

impl Extent for u32 {
    fn extent(self) -> (u32, u32) {
        (self, self)
    }
}

impl Extent for Date {
    fn extent(self) -> (u32, u32) {
        self.bounds()
    }
}

impl<T: Extent> Span<T> {
    /// Whether all that `value` may stand for lies in the range.
    #[must_use]
    pub fn contains(&self, value: T) -> bool {
        let (least, greatest) = value.extent();
        self.first.is_none_or(|first| first.extent().0 <= least)
            && self.last.is_none_or(|last| greatest <= last.extent().1)
    }
}

impl<T: Extent> From<T> for Span<T> {
    fn from(value: T) -> Span<T> {
        Span { first: Some(value), last: Some(value) }
    }
}

impl<T: Extent> From<RangeInclusive<T>> for Span<T> {
    fn from(range: RangeInclusive<T>) -> Span<T> {
        Span { first: Some(*range.start()), last: Some(*range.end()) }
    }
}

impl<T: Extent> From<RangeFrom<T>> for Span<T> {
    fn from(range: RangeFrom<T>) -> Span<T> {
        Span { first: Some(range.start), last: None }
    }
}

impl<T: Extent> From<RangeToInclusive<T>> for Span<T> {
    fn from(range: RangeToInclusive<T>) -> Span<T> {
        Span { first: None, last: Some(range.end) }
    }
}

impl<T: Copy> Span<T> {
    /// The lower end, if there is one.
    #[must_use]
    pub const fn first(&self) -> Option<T> {
        self.first
    }

    /// The upper end, if there is one.
    #[must_use]
    pub const fn last(&self) -> Option<T> {
        self.last
    }
}

impl<T: Extent> FromStr for Span<T> {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Span<T>, ValueError> {
        let read = |end: &str| {
            let value = Some(end.trim()).filter(|end| !end.is_empty()).map(str::parse::<T>);
            value.transpose().map_err(|cause| ValueError::RangeEnd(cause.to_string()))
        };
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        match (read(first)?, read(last.strip_prefix('=').unwrap_or(last))?) {
            (None, None) => Err(ValueError::EndlessRange),
            (Some(first), Some(last)) if first.extent().0 > last.extent().1 => {
                Err(ValueError::BackwardRange)
            }
            (first, last) => Ok(Span { first, last }),
        }
    }
}

/// An ECO code such as `B90`, or the start of some, such as `B9` or `B`.
///
/// ```
/// use tabiya::analysis::{Eco, Span};
///
/// assert!("B9".parse::<Span<Eco>>()?.contains("B97".parse()?));
/// # Ok::<(), tabiya::analysis::ValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Eco(u32, u32);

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
            _ => return Err(ValueError::Malformed("an ECO code runs from A00 to E99")),
        };
        let first = start.into_iter().fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'));
        Ok(Eco(first, first + count - 1))
    }
}
