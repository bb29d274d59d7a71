//! `[%clk]`, `[%eval]` and the other commands, as python-chess finds and replaces them.
//!
//! It takes only the usual spelling of each, and leaves the rest of a comment as it stands. The
//! library's [`tabiya::pgn::Annotations`], which `tabiya.Node` uses, reads far more.

use std::ops::Range;

use pyo3::prelude::*;

use super::text::{self, leading_space, trailing_space};
use crate::errors;

/// Each command with one of the `names` whose argument `read` accepts, and where it stands.
pub fn find<'a, T>(
    comment: &'a [u8],
    names: &'a [&str],
    read: impl Fn(&'a str) -> Option<T>,
) -> impl Iterator<Item = (Range<usize>, T)> {
    (0..comment.len()).filter_map(move |start| {
        let rest = comment[start..].strip_prefix(b"[%")?;
        let rest = names.iter().find_map(|name| rest.strip_prefix(name.as_bytes()))?;
        let rest = &rest[Some(leading_space(rest)).filter(|&length| length > 0)?..];
        let length = rest.iter().position(|byte| matches!(byte, b'[' | b']'))?;
        let argument = str::from_utf8(&rest[..length]).ok().filter(|_| rest[length] == b']')?;
        Some((start..comment.len() - rest.len() + length + 1, read(argument)?))
    })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `1:02:03` or `1:02:03.4`, in seconds.
pub fn time(argument: &str) -> Option<f64> {
    let (hours, rest) = argument.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':')?;
    let (whole, fraction) = seconds.split_once('.').unwrap_or((seconds, ""));
    let is_valid = [hours, minutes, whole].into_iter().all(is_number)
        && (fraction.is_empty() || is_number(fraction));
    let [hours, minutes, seconds] = [hours, minutes, seconds].map(|it| it.parse::<f64>().ok());
    is_valid.then_some(hours? * 3600.0 + minutes? * 60.0 + seconds?)
}

#[pyfunction]
pub fn time_command(name: &str, seconds: f64) -> PyResult<String> {
    if seconds == f64::INFINITY {
        return Err(errors::argument("seconds", "a time must be finite"));
    }
    let seconds = if seconds > 0.0 { seconds } else { 0.0 };
    let (hours, minutes) = ((seconds / 3600.0).floor(), (seconds % 3600.0 / 60.0).floor());
    let rest = format!("{:06.3}", seconds % 60.0);
    let rest = rest.trim_end_matches('0').trim_end_matches('.');
    Ok(format!("[%{name} {hours}:{minutes:02}:{rest}]"))
}

/// Whether it is a mate, the moves or centipawns for White, and the depth.
pub type Eval = (bool, i64, Option<u64>);

/// `#-3`, `0.17` or either with a depth, as in `0.17,20`.
pub fn eval(argument: &str) -> Option<Eval> {
    let (score, depth) = match argument.split_once(',') {
        Some((score, depth)) => (score, Some(depth.parse().ok().filter(|_| is_number(depth))?)),
        None => (argument, None),
    };
    if let Some(moves) = score.strip_prefix('#') {
        return Some((true, moves.parse().ok()?, depth));
    }
    let digits = score.strip_prefix(['+', '-']).unwrap_or(score);
    let (pawns, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fits = |part: &str, most| part.is_empty() || is_number(part) && part.len() <= most;
    let lead = score.parse::<f64>().ok().filter(|_| fits(pawns, 10) && fits(fraction, 2))?;
    Some((false, (lead * 100.0).round() as i64, depth))
}

pub const ARROWS: [&str; 2] = ["csl", "cal"];

/// `Ge2e4,Rd5`
pub fn arrows(argument: &str) -> Option<&str> {
    let is_square = |name: &str| matches!(name.as_bytes(), [b'a'..=b'h', b'1'..=b'8']);
    let is_arrow = |arrow: &str| {
        let squares =
            arrow.strip_prefix(['R', 'G', 'Y', 'B']).and_then(|it| it.split_at_checked(2));
        squares.is_some_and(|(tail, head)| is_square(tail) && (head.is_empty() || is_square(head)))
    };
    argument.split(',').all(is_arrow).then_some(argument)
}

/// The comment without these commands. Of the spaces around one, only one between words stays.
pub fn without(comment: &[u8], commands: impl IntoIterator<Item = Range<usize>>) -> Vec<u8> {
    let (mut kept, mut from) = (Vec::new(), 0);
    for Range { start, end } in commands {
        let before = trailing_space(&comment[from..start]);
        kept.extend_from_slice(&comment[from..start - before]);
        from = end + leading_space(&comment[end..]);
        if before > 0 {
            kept.extend_from_slice(&comment[end..from]);
        }
    }
    kept.extend_from_slice(&comment[from..]);
    kept
}

/// The words, the arrows, the last evaluation, the last clock and the last time taken.
type Parts<'py> = (Bound<'py, PyAny>, Vec<String>, Option<Eval>, Option<f64>, Option<f64>);

#[pyfunction]
pub fn split_comment<'py>(comment: &Bound<'py, PyAny>) -> PyResult<Parts<'py>> {
    fn noted<T>(places: &mut Vec<Range<usize>>) -> impl FnMut((Range<usize>, T)) -> T {
        |(place, value)| {
            places.push(place);
            value
        }
    }
    let (bytes, mut places) = (text::bytes(comment)?, Vec::new());
    let lists = find(&bytes, &ARROWS, arrows).map(noted(&mut places));
    let marks = lists.flat_map(|list| list.split(',')).map(str::to_owned).collect();
    let score = find(&bytes, &["eval"], eval).map(noted(&mut places)).last();
    let clock = find(&bytes, &["clk"], time).map(noted(&mut places)).last();
    let taken = find(&bytes, &["emt"], time).map(noted(&mut places)).last();
    places.sort_by_key(|place| place.start);
    let mut words = Vec::new();
    let starts = places.iter().map(|place| place.start).chain([bytes.len()]);
    let (mut from, mut has_break) = (0, false);
    // Where commands stood, one line break or else one space stays.
    for (start, end) in starts.zip(places.iter().map(|place| place.end).chain([0])) {
        let rest = text::trim_start(&bytes[from..start]);
        let kept = text::trim_end(rest);
        has_break |= bytes[from..start - rest.len()].contains(&b'\n');
        if !kept.is_empty() {
            words.extend((!words.is_empty()).then_some(if has_break { b'\n' } else { b' ' }));
            words.extend_from_slice(kept);
            has_break = rest[kept.len()..].contains(&b'\n');
        }
        from = end;
    }
    let words = text::string(comment.py(), &words)?;
    Ok((words, marks, score, clock, taken))
}

/// The comment with the `new` command in place of the `old` one, or else at its end.
pub fn replaced(comment: &[u8], old: Option<Range<usize>>, new: Option<&str>) -> Vec<u8> {
    let is_apart = |new: &[u8]| match comment {
        [.., b'\n'] => !new.starts_with(b"[%eval"),
        _ => matches!(comment, [] | [.., b' ']),
    };
    match (old, new.map(str::as_bytes)) {
        (old, None) => without(comment, old),
        (Some(old), Some(new)) => [&comment[..old.start], new, &comment[old.end..]].concat(),
        (None, Some(new)) if is_apart(new) => [comment, new].concat(),
        (None, Some(new)) => [comment, b" ", new].concat(),
    }
}
