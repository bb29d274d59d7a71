//! The commands that programs embed in comments, such as `[%clk 0:05:00]` and `[%eval 0.17]`.

use std::{fmt, ops::Range, str::FromStr, time::Duration};

use nom::{
    IResult, Parser,
    bytes::complete::tag,
    character::complete::{digit1, u32 as number},
    combinator::{all_consuming, opt},
    multi::separated_list1,
    sequence::preceded,
};

use crate::ParseValueError;

/// An engine's verdict, from White's side. `Display` gives `0.17` or `#-3`, as `[%eval]` has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Eval {
    /// Hundredths of a pawn in White's favour.
    Centipawns(i32),
    /// Mate in so many moves: by White if positive, by Black if negative.
    Mate(i32),
}

/// Ignores the depth that may follow a comma.
impl FromStr for Eval {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Eval, ParseValueError> {
        let score = text.split_once(',').map_or(text, |(score, _)| score).trim();
        let eval = match score.strip_prefix('#') {
            Some(moves) => moves.parse().ok().map(Eval::Mate),
            None => {
                let pawns = score.parse::<f64>().ok().filter(|pawns| pawns.is_finite());
                pawns.map(|pawns| Eval::Centipawns((pawns * 100.0).round() as i32))
            }
        };
        eval.ok_or(ParseValueError::expected("pawns or a mate, such as 0.17 or #-3"))
    }
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Eval::Centipawns(score) => write!(f, "{:.2}", f64::from(score) / 100.0),
            Eval::Mate(moves) => write!(f, "#{moves}"),
        }
    }
}

/// Reads `1:02:03`, `2:03` or `0:02:03.4`.
pub(crate) fn read_clock(argument: &str) -> Option<Duration> {
    let parsed: IResult<_, _, ()> =
        all_consuming((separated_list1(tag(":"), number), opt(preceded(tag("."), digit1))))
            .parse(argument);
    let (_, (parts, fraction)) = parsed.ok().filter(|(_, (parts, _))| parts.len() <= 3)?;
    let seconds = parts.into_iter().fold(0, |sum, part| sum * 60 + u64::from(part));
    let nanoseconds = format!("{:0<9.9}", fraction.unwrap_or_default()).parse().ok()?;
    Some(Duration::new(seconds, nanoseconds))
}

/// `H:MM:SS`, with as many of the milliseconds as are not zero.
pub(crate) fn write_clock(time: Duration) -> String {
    let (seconds, fraction) = (time.as_secs(), format!(".{:03}", time.subsec_millis()));
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// Each command in a comment: where it stands, its name and its argument.
pub(crate) fn commands(comment: &str) -> impl Iterator<Item = (Range<usize>, &str, &str)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let first = from + comment[from..].find("[%")?;
        from = first + comment[first..].find(']')? + 1;
        let start = first + comment[first..from].rfind("[%")?;
        let inside = &comment[start + 2..from - 1];
        let (name, argument) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
        Some((start..from, name, argument.trim()))
    })
}

/// The comment without the commands whose names are `unwanted`.
pub(crate) fn without(comment: &str, unwanted: impl Fn(&str) -> bool) -> String {
    let (mut kept, mut from) = (String::new(), 0);
    for (place, _, _) in commands(comment).filter(|(_, name, _)| unwanted(name)) {
        kept.push_str(&comment[from..place.start]);
        kept.truncate(kept.trim_end().len());
        from = place.end;
        kept.push_str(if comment[from..].starts_with(' ') { "" } else { " " });
    }
    kept.push_str(&comment[from..]);
    kept.trim().to_owned()
}
