//! The commands that programs embed in comments, such as `[%clk 0:05:00]` and `[%eval 0.17]`.
//!
//! Programs wrap lines anywhere in a comment, so a space may stand anywhere in a command.

use std::{ops::Range, time::Duration};

use crate::notation::score::is_digits;

/// What stands between `[%` and `]`.
#[derive(Clone, Copy)]
pub(crate) struct Command<'a>(&'a str);

impl<'a> Command<'a> {
    /// The argument, if the command has this name.
    pub(crate) fn argument(self, name: &str) -> Option<&'a str> {
        let after = |rest: &'a str, letter| rest.trim_start().strip_prefix(|it| it == letter);
        let rest = name.chars().try_fold(self.0, after)?;
        let name_goes_on = rest.starts_with(|next: char| next.is_alphabetic() || next == '_');
        (!name_goes_on).then(|| rest.trim())
    }

    /// The name and the argument, however they are spaced.
    #[cfg(feature = "scan")]
    pub(crate) fn words(self) -> impl Iterator<Item = &'a str> {
        self.0.split_whitespace()
    }
}

/// Each command in a comment, and where it stands.
fn placed(comment: &str) -> impl Iterator<Item = (Range<usize>, Command<'_>)> {
    let mut from = 0;
    let bracketed = memchr::memchr_iter(b']', comment.as_bytes());
    bracketed.filter_map(move |end| {
        let first = std::mem::replace(&mut from, end + 1);
        let starts = (first..end).rev().filter(|&at| comment.as_bytes()[at] == b'[');
        let command = |start: usize| comment[start + 1..end].trim_start().strip_prefix('%');
        { starts }.find_map(|start| Some((start..end + 1, Command(command(start)?))))
    })
}

/// Each command in a comment.
pub(crate) fn all(comment: &str) -> impl Iterator<Item = Command<'_>> {
    placed(comment).map(|(_, command)| command)
}

/// The argument of each command of this name.
pub(crate) fn arguments<'a>(comment: &'a str, name: &str) -> impl Iterator<Item = &'a str> {
    all(comment).filter_map(move |command| command.argument(name))
}

/// The comment's commands alone.
pub(crate) fn only(comment: &str) -> String {
    placed(comment).map(|(place, _)| &comment[place]).collect::<Vec<_>>().join(" ")
}

/// The comment without the commands that are `unwanted`.
pub(crate) fn without(comment: &str, unwanted: impl Fn(Command<'_>) -> bool) -> String {
    let (mut kept, mut from) = (String::new(), 0);
    for (place, _) in placed(comment).filter(|&(_, command)| unwanted(command)) {
        kept.push_str(&comment[from..place.start]);
        kept.truncate(kept.trim_end().len());
        from = place.end;
        kept.push_str(if comment[from..].starts_with(' ') { "" } else { " " });
    }
    kept.push_str(&comment[from..]);
    kept.trim().to_owned()
}

/// Postal players save up months. A time beyond this has overflowed, or stands for none.
pub(super) const LONGEST_CLOCK: Duration = Duration::from_hours(366 * 24);

/// Reads `1:02:03`, `2:03`, `0:02:03.4` or `0:02:03,4`.
pub(crate) fn read_clock(argument: &str) -> Option<Duration> {
    let text: String = argument.split_whitespace().collect();
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((&text, "0"));
    let mut seconds = 0;
    for (index, part) in whole.split(':').enumerate() {
        let fits = is_digits(part)
            && index < 3
            && (index == 0 || part.len() == 1 || part.len() == 2 && part < "60");
        seconds = seconds * 60 + u64::from(part.parse::<u32>().ok().filter(|_| fits)?);
    }
    let nanoseconds = is_digits(fraction).then(|| format!("{fraction:0<9.9}"))?.parse().ok()?;
    Some(Duration::new(seconds, nanoseconds)).filter(|&time| time <= LONGEST_CLOCK)
}

/// `H:MM:SS`, with as many of the milliseconds as are not zero.
pub(crate) fn write_clock(time: Duration) -> String {
    let (seconds, fraction) = (time.as_secs(), format!(".{:03}", time.subsec_millis()));
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
