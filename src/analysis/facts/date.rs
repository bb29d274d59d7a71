//! When a game was played.

use std::{fmt, str::FromStr};

use arrayvec::ArrayVec;

use super::names::words;
use crate::{analysis::ValueError, pgn::RawGame};

/// Each month in English, German, French, Spanish, Italian, Portuguese, Dutch and Russian, as
/// [`words`] gives it. Three or more of a name's first letters stand for it.
const MONTHS: [&str; 12] = [
    "january januar janner janvier enero gennaio janeiro januari январь января",
    "february februar fevrier febrero febbraio fevereiro februari февраль февраля",
    "march marz maerz mrz mars marzo marco maart mrt марта",
    "april avril abril aprile апрель апреля",
    "may mai mayo maggio maio mei маи мая",
    "june juni juin junio giugno junho июнь июня",
    "july juli juillet julio luglio julho июль июля",
    "augustus aout agosto августа",
    "september septembre septiembre settembre setembro сентябрь сентября",
    "october oktober octobre octubre ottobre outubro октябрь октября",
    "november novembre noviembre novembro ноябрь ноября",
    "december dezember decembre diciembre dicembre dezembro декабрь декабря",
];

/// As in `27.III.2024`.
const ROMAN_MONTHS: [&str; 12] =
    ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"];

/// A year, a month or a day: as much of a date as is known.
///
/// A tag such as `03.04.2024` has two readings. Then neither the month nor the day is known, and a
/// range holds the date only if it holds both. `FromStr` takes the year first, as in `2024`,
/// `2024.03.??` or `2024-03-31`, and `Display` gives what is certain in the last of these forms.
///
/// ```
/// use tabiya::analysis::Date;
///
/// assert_eq!(Date::from_tag("27 March 2024"), Some("2024-03-27".parse()?));
/// let unclear = Date::from_tag("03/04/2024").unwrap();
/// assert_eq!((unclear.year(), unclear.month()), (2024, None));
/// assert_eq!(unclear.readings(), Some(["2024-03-04".parse()?, "2024-04-03".parse()?]));
/// # Ok::<(), tabiya::analysis::ValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Date {
    year: u16,
    month: Option<u8>,
    day: Option<u8>,
    /// Whether month and day may be the other way round. The earlier reading is the one stored.
    is_ambiguous: bool,
}

impl Date {
    /// The tags that may date a game, the best first.
    pub(crate) const TAGS: [&str; 3] = ["Date", "UTCDate", "EventDate"];

    /// The first known of a game's `Date`, `UTCDate` and `EventDate`.
    #[must_use]
    pub fn of(game: &RawGame<'_>) -> Option<Date> {
        Date::with_tag(game).map(|(date, _)| date)
    }

    /// [`Date::of`], and the name of the tag that gave it.
    pub(crate) fn with_tag(game: &RawGame<'_>) -> Option<(Date, &'static str)> {
        Date::TAGS.into_iter().find_map(|name| Some((Date::from_tag(&game.tag(name)?)?, name)))
    }

    /// Reads a date in any order, with the month as a number or a name. The year is from 1400 to 2099.
    #[must_use]
    pub fn from_tag(text: &str) -> Option<Date> {
        let date = Date::year_first(text).or_else(|| Date::in_any_order(text))?;
        // Programs write such years as 0001, 1111 or 9999 for want of one.
        let date = Some(date).filter(|date| (1400..2100).contains(&date.year))?;
        Some(if date.day() > Some(28) && date.to_calendar().is_none() {
            Date { day: None, ..date }
        } else {
            date
        })
    }

    /// The year.
    #[must_use]
    pub const fn year(self) -> u16 {
        self.year
    }

    /// The month, from 1, if it is certain.
    #[must_use]
    pub const fn month(self) -> Option<u8> {
        if self.is_ambiguous { None } else { self.month }
    }

    /// The day of the month, from 1, if it is certain.
    #[must_use]
    pub const fn day(self) -> Option<u8> {
        if self.is_ambiguous { None } else { self.day }
    }

    /// The earlier and the later reading, if the date has two.
    #[must_use]
    pub fn readings(self) -> Option<[Date; 2]> {
        let Date { year, month, day, is_ambiguous } = self;
        is_ambiguous.then(|| [Date::new(year, month, day), Date::new(year, day, month)])
    }

    /// The day, if it is certain and exists.
    pub(crate) fn to_calendar(self) -> Option<jiff::civil::Date> {
        let (month, day) = (self.month()?.try_into().ok()?, self.day()?.try_into().ok()?);
        jiff::civil::Date::new(self.year.try_into().ok()?, month, day).ok()
    }

    /// The first and the last day that this may be, as numbers such as 20240327.
    pub(crate) fn bounds(self) -> (u32, u32) {
        let number = |date: Date, month, day| {
            let [month, day] = [date.month.unwrap_or(month), date.day.unwrap_or(day)];
            u32::from(date.year) * 10_000 + u32::from(month) * 100 + u32::from(day)
        };
        let [earlier, later] = self.readings().unwrap_or([self; 2]);
        (number(earlier, 1, 1), number(later, 12, 31))
    }

    fn new(year: u16, month: Option<u8>, day: Option<u8>) -> Date {
        Date { year, month, day: month.and(day), is_ambiguous: false }
    }

    fn year_first(text: &str) -> Option<Date> {
        // The standard's form needs no search for its parts.
        if let [_, _, _, _, b'.', _, _, b'.', _, _] = text.as_bytes()
            && let Some(date) = Date::of_parts([&text[..4], &text[5..7], &text[8..]].into_iter())
        {
            return Some(date);
        }
        Date::of_parts(text.trim().splitn(3, ['.', '-', '/']))
    }

    #[inline(always)]
    fn of_parts<'a>(mut parts: impl Iterator<Item = &'a str>) -> Option<Date> {
        let year = parts.next().filter(|year| year.len() == 4)?.parse().ok()?;
        let mut next = |most| match parts.next() {
            None | Some("??" | "?" | "00") => Some(None),
            Some(part) => part.parse().ok().filter(|it| (1..=most).contains(it)).map(Some),
        };
        let (month, day) = (next(12)?, next(31)?);
        (year > 0).then(|| Date::new(year, month, day))
    }

    fn in_any_order(text: &str) -> Option<Date> {
        let text = with_zeros_for_gaps(&without_time_of_day(text));
        let numbers = text.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
        let numbers: ArrayVec<&str, 8> = numbers.take(8).collect();
        if let [digits] = numbers[..]
            && digits.len() == 8
        {
            // Only a year that comes first starts with 17 to 20 and has a month after it.
            let dotted = format!("{}.{}.{}", &digits[..4], &digits[4..6], &digits[6..]);
            return Date::year_first(&dotted).filter(|date| (1700..2100).contains(&date.year));
        }
        let place = numbers.iter().position(|number| number.len() == 4)?;
        let year = numbers[place].parse().ok().filter(|&year| year > 0)?;
        let others = numbers[..place].iter().chain(&numbers[place + 1..]);
        let others: Option<ArrayVec<u8, 8>> = others.map(|number| number.parse().ok()).collect();
        let Some(others) = others else { return Some(Date::new(year, None, None)) };
        let day = |number| Some(number).filter(|day| (1..=31).contains(day));
        let starts_with_year = text.trim_start().starts_with(numbers[place]);
        // As in `Round 3 2024`, `Q1 2024` or `2024-W13-3`.
        let has_words = text.contains(|it: char| it.is_ascii_alphabetic() || it == '(');
        Some(match (&named_months(&text)[..], &others[..]) {
            (&[month], &[number]) if place > 0 || starts_with_year => {
                Date::new(year, Some(month), day(number))
            }
            (&[month], _) => Date::new(year, Some(month), None),
            ([], [_]) if has_words => Date::new(year, None, None),
            ([], _) if text.contains("-W") => Date::new(year, None, None),
            ([], &[month @ 1..=12]) => Date::new(year, Some(month), None),
            ([], &[month @ 1..=12, number]) if place == 0 => {
                Date::new(year, Some(month), day(number))
            }
            ([], &[first @ 1..=12, second @ 1..=12]) => Date {
                is_ambiguous: first != second,
                ..Date::new(year, Some(first.min(second)), Some(first.max(second)))
            },
            ([], &[month @ 1..=12, number @ 0..=31] | &[number @ 0..=31, month @ 1..=12])
                if number > 0 || place > 0 =>
            {
                Date::new(year, Some(month), day(number))
            }
            _ => Date::new(year, None, None),
        })
    }
}

/// The text without such a part as `18:30`, or `T18:30:00+01:00` with its zone.
fn without_time_of_day(text: &str) -> String {
    let Some((before, after)) = text.split_once(':') else { return text.to_owned() };
    let is_in_time = |word: &&str| word.contains(':') || word.starts_with(['+', '-']);
    let later = after.split_whitespace().skip(1).filter(|word| !is_in_time(word));
    let earlier = before.trim_end_matches(|it: char| it.is_ascii_digit());
    [earlier].into_iter().chain(later).collect::<Vec<_>>().join(" ")
}

/// A number with unknown digits, such as `??`, `2?` or `19??`, becomes zero. `1620?` stays 1620.
fn with_zeros_for_gaps(text: &str) -> String {
    let is_in_number = |it: char| it.is_ascii_digit() || it == '?';
    let mend = |piece: &str| {
        let (number, rest) = piece.split_at(piece.trim_end_matches(|it| !is_in_number(it)).len());
        let has_gap = number.contains('?') && matches!(number.len(), 2 | 4);
        if has_gap { "0".repeat(number.len()) + rest } else { piece.to_owned() }
    };
    text.split_inclusive(|it| !is_in_number(it)).map(mend).collect()
}

fn named_months(text: &str) -> Vec<u8> {
    let mut words = words(&text.replace(|it: char| it.is_ascii_digit(), " "));
    if let [word] = &words[..]
        && let Some(month) = (1..).zip(ROMAN_MONTHS).find(|(_, numeral)| numeral == word)
        && text.contains(&format!("{}.", word.to_uppercase()))
    {
        return vec![month.0];
    }
    words.retain(|word| word.chars().count() >= 3);
    let is_named =
        |names: &str| names.split(' ').any(|it| words.iter().any(|word| it.starts_with(word)));
    (1..).zip(MONTHS).filter(|(_, names)| is_named(names)).map(|(month, _)| month).collect()
}

impl FromStr for Date {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Date, ValueError> {
        Date::year_first(text).ok_or(ValueError::Malformed("a date is 2024, 2024.03 or 2024.03.31"))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [self.month(), self.day()].into_iter().flatten();
        f.pad(&parts.fold(format!("{:04}", self.year), |text, part| format!("{text}-{part:02}")))
    }
}
