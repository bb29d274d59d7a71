//! Time controls as people write them: `90 min + 30 sec`, `15'+10"`, `40/120, SD/30`, `G/60;d5`.

use nom::{
    IResult, Parser,
    branch::alt,
    bytes::complete::{tag, take_while1},
    character::complete::{anychar, char, digit1},
    combinator::{iterator, opt, recognize},
    multi::many1,
};

use crate::notation::time_control::{Period, seconds};

const MINUTE: f64 = 60.0;
const HOUR: f64 = 60.0 * MINUTE;
const DAY: f64 = 24.0 * HOUR;
/// Over the board, more time after a `+` is that of a later stage.
const LONGEST_INCREMENT: f64 = 3.0 * MINUTE;
/// The first stage is described well before this.
const MOST_TOKENS: usize = 100;

/// The first stage of a control.
pub(super) struct Reading {
    pub(super) period: Period,
    /// If not, the time is a bare number, here taken for seconds.
    pub(super) has_unit: bool,
    /// Whether the increment is a delay, which the clock does not gain.
    pub(super) has_delay: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    Moves(f64),
    /// A number, and the seconds in its unit.
    Time(f64, f64),
    Increment(f64),
    Bare(f64),
}

pub(super) fn read(text: &str) -> Option<Reading> {
    let lower = with_decimal_point(text.to_lowercase());
    let tokens = iterator(&*lower, token).filter(|it| !it.trim().is_empty());
    let tokens: Vec<&str> = tokens.take(MOST_TOKENS).collect();
    let quantities = quantities(&tokens);
    let is_time = |it: &Quantity| matches!(it, Quantity::Time(..) | Quantity::Bare(_));
    let is_long_time = |it: &Quantity| is_time(it) && !matches!(it, Quantity::Time(_, 1.0));
    let first = quantities.iter().position(is_long_time);
    let first = first.or_else(|| quantities.iter().position(is_time))?;
    let increment = quantities.iter().enumerate().find_map(|(place, quantity)| match *quantity {
        Quantity::Increment(count) | Quantity::Time(count, 1.0) if place != first => Some(count),
        _ => None,
    });
    let (time, has_unit) = match quantities[first..] {
        [Quantity::Time(hours, HOUR), Quantity::Time(minutes, MINUTE), ..]
            if is_one_time(&tokens) =>
        {
            (hours * HOUR + minutes * MINUTE, true)
        }
        [Quantity::Time(count, unit), ..] => (count * unit, true),
        [Quantity::Bare(count), _] if increment.is_some() => (count, false),
        _ => return None,
    };
    let moves = quantities.iter().take(first + 2).find_map(|quantity| match *quantity {
        Quantity::Moves(count) => Some(count as u32),
        _ => None,
    });
    let is_per_move = increment.is_none() && tokens.iter().any(|it| matches!(*it, "move" | "zug"));
    let moves = moves.or(is_per_move.then_some(1));
    let period =
        Period { moves, time: seconds(time)?, increment: seconds(increment.unwrap_or(0.0))? };
    let has_delay = tokens.iter().any(|it| matches!(*it, "d" | "delay" | "bronstein"));
    Some(Reading { period, has_unit, has_delay })
}

/// Whether the text has a unit of days or weeks.
pub(super) fn counts_days(text: &str) -> bool {
    let lower = text.to_lowercase();
    lower.split(|it: char| !it.is_alphabetic()).filter_map(unit).any(|seconds| seconds >= DAY)
}

/// A comma is a decimal one in `2,5 min`, but not in `40/120,20/60`.
fn with_decimal_point(text: String) -> String {
    let is_half =
        |(_, after): (&str, &str)| !after.starts_with(|it: char| it.is_ascii_digit() || it == '/');
    if text.split_once(",5").is_some_and(is_half) { text.replacen(",5", ".5", 1) } else { text }
}

/// A number, a time such as `1:30:00`, a word, a mark for seconds, or any other character.
fn token(input: &str) -> IResult<&str, &str, ()> {
    let clock = recognize((digit1, many1((char(':'), digit1))));
    let number = recognize((digit1, opt((char('.'), digit1))));
    alt((clock, number, take_while1(char::is_alphabetic), tag("''"), tag("’’"), recognize(anychar)))
        .parse(input)
}

/// The seconds in a unit of time.
fn unit(word: &str) -> Option<f64> {
    let starts = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
    match word {
        "s" | "с" | "''" | "’’" | "\"" | "”" | "″" => Some(1.0),
        "m" | "mn" | "м" | "'" | "’" | "′" => Some(MINUTE),
        "h" | "hr" | "hrs" | "std" | "ч" => Some(HOUR),
        _ if starts(&["sec", "sek", "seg", "сек"]) => Some(1.0),
        _ if starts(&["min", "мин"]) => Some(MINUTE),
        _ if starts(&["hour", "stunde", "heure", "hora", "час"]) => Some(HOUR),
        _ if starts(&["day", "tag", "jour", "día", "dia", "дн", "ден"]) => Some(DAY),
        _ if starts(&["week", "woche", "semaine", "semana"]) => Some(7.0 * DAY),
        _ => None,
    }
}

/// Each number, with the meaning that its neighbours give it.
fn quantities(tokens: &[&str]) -> Vec<Quantity> {
    let mut found = Vec::new();
    for (place, &token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..place], &tokens[place + 1..]);
        if let [Ok(hours), Ok(minutes), Ok(seconds)] =
            token.split(':').map(str::parse::<f64>).collect::<Vec<_>>()[..]
        {
            let time = hours * HOUR + minutes * MINUTE + seconds;
            found.push(match before {
                [.., "+"] if time <= LONGEST_INCREMENT => Quantity::Increment(time),
                _ => Quantity::Time(time / MINUTE, MINUTE),
            });
        }
        let is_number = token.starts_with(|it: char| it.is_ascii_digit());
        let Some(count) = token.parse().ok().filter(|_| is_number) else { continue };
        let is_unit = |word: &str| unit(word).is_some();
        found.push(match (before, after) {
            ([.., "+" | "plus"], [next, ..])
                if let Some(unit) = unit(next)
                    && (unit == DAY || count * unit <= LONGEST_INCREMENT) =>
            {
                Quantity::Increment(count * unit)
            }
            (_, [next, ..]) if let Some(unit) = unit(next) => Quantity::Time(count, unit),
            (_, ["moves" | "mv" | "züge" | "zuege" | "coups" | "jugadas" | "ходов", ..]) => {
                Quantity::Moves(count)
            }
            // US Chess writes `G/60`, `SD/30` and `40/120` in minutes, but `40/2` in hours.
            ([.., "g" | "sd" | "game", "/"], _) if count <= 2.0 => Quantity::Bare(count),
            ([.., "g" | "sd" | "game", "/" | "in"] | [.., "g" | "sd"], _) => {
                Quantity::Time(count, MINUTE)
            }
            ([.., earlier, "/"], _) if is_unit(earlier) => Quantity::Moves(count),
            ([.., "/"], _) if tokens.iter().any(|it| matches!(*it, "g" | "sd")) => {
                Quantity::Time(count, if count <= 3.0 { HOUR } else { MINUTE })
            }
            ([.., "+" | "|" | "d" | "i" | "inc" | "increment" | "delay"], _)
            | ([_, ..], ["inc" | "increment" | "delay", ..]) => Quantity::Increment(count),
            (_, ["/" | "in", ..]) => Quantity::Moves(count),
            ([.., earlier], _) if unit(earlier) == Some(HOUR) => Quantity::Time(count, MINUTE),
            _ => Quantity::Bare(count),
        });
    }
    found
}

/// Whether the minutes after the first hours belong to them, as in `1h30` but not in `2h + 30min`.
fn is_one_time(tokens: &[&str]) -> bool {
    let mut after = tokens.iter().skip_while(|it| unit(it) != Some(HOUR)).skip(1);
    after
        .find(|it| !matches!(**it, "and" | "und" | "."))
        .is_some_and(|it| it.parse::<u32>().is_ok())
}
