//! One comment, and the values that programs put into it.

use std::{borrow::Cow, fmt, time::Duration};

use super::{commands, eval};
use crate::{
    Color, Score,
    pgn::syntax::characters::{Markup, comment_text},
};

/// What stands between a comment's braces. Nothing is decoded until it is asked for.
///
/// ```
/// use std::time::Duration;
/// use tabiya::{Color, Score, pgn::Comment};
///
/// let comment = Comment::new("Too slow. [%clk 0:04:59] [%eval -0.8]");
/// assert_eq!(comment.prose(), "Too slow.");
/// assert_eq!(comment.clock(), Some(Duration::from_secs(299)));
/// assert_eq!(comment.eval(Color::White), Some(Score::Centipawns(-80)));
/// // Cute Chess writes the mover's side.
/// assert_eq!(Comment::new("+0.80/18 1.2s").eval(Color::Black), Some(Score::Centipawns(-80)));
/// ```
#[derive(Clone, Copy)]
pub struct Comment<'a> {
    bytes: &'a [u8],
    markup: Markup,
}

impl<'a> Comment<'a> {
    /// The comment with this text, which is without the braces.
    #[must_use]
    pub fn new(text: &'a str) -> Comment<'a> {
        Comment::as_written(text.as_bytes(), Markup::default())
    }

    #[inline(always)]
    pub(crate) fn as_written(bytes: &'a [u8], markup: Markup) -> Comment<'a> {
        Comment { bytes, markup }
    }

    /// The words and commands, one space apart.
    #[must_use]
    pub fn text(self) -> Cow<'a, str> {
        comment_text(self.bytes, self.markup)
    }

    /// The words, without commands such as `[%clk]`.
    #[must_use]
    pub fn prose(self) -> String {
        commands::without(&self.text(), |_| true)
    }

    /// The time that the player had left, from `[%clk]` or from the `tl` of TCEC and Fastchess.
    #[inline]
    #[must_use]
    pub fn clock(self) -> Option<Duration> {
        self.as_lichess().map_or_else(|| clock_in(&self.text()), |(clock, _)| Some(clock))
    }

    /// The time that the move took, from `[%emt]`, TCEC's `mt` or Cute Chess's `+0.31/18 1.2s`.
    #[must_use]
    pub fn elapsed(self) -> Option<Duration> {
        let text = self.text();
        if let Some(argument) = commands::arguments(&text, "emt").next() {
            return commands::read_clock(argument);
        }
        match eval::field(&text, "mt") {
            Some(time) => engine_time(time),
            None => commands::read_clock(eval::search_seconds(&text)?),
        }
    }

    /// The evaluation after a move by `mover`, from White's side.
    ///
    /// This reads `[%eval]` and the comments of Cute Chess, Fastchess, TCEC, Scid, Arena and
    /// Lichess. Where the text does not show whose side a score is from, there is none.
    #[inline]
    #[must_use]
    pub fn eval(self, mover: Color) -> Option<Score> {
        self.as_lichess().map_or_else(|| eval_in(&self.text(), mover), |(_, eval)| eval)
    }

    /// Whether it has a command such as `[%clk]`, given the name.
    #[cfg(feature = "scan")]
    pub(crate) fn has_command(self, name: &str) -> bool {
        commands::arguments(&self.text(), name).next().is_some()
    }

    /// The fast path: `[%clk H:MM:SS]`, alone or after `[%eval]`, as the large databases have it.
    #[inline(always)]
    pub(crate) fn as_lichess(self) -> Option<(Duration, Option<Score>)> {
        let text = self.bytes.strip_prefix(b" ").unwrap_or(self.bytes);
        let (before, command) = text.strip_suffix(b" ").unwrap_or(text).split_last_chunk::<14>()?;
        let &[hours, b':', m1, m2, b':', s1, s2, b']'] = command.strip_prefix(b"[%clk ")? else {
            return None;
        };
        let digits = [hours, m1, m2, s1, s2].map(|digit| u64::from(digit.wrapping_sub(b'0')));
        if digits.iter().any(|&digit| digit > 9) || m1 > b'5' || s1 > b'5' {
            return None;
        }
        let [hours, m1, m2, s1, s2] = digits;
        let seconds = 3600 * hours + 600 * m1 + 60 * m2 + 10 * s1 + s2;
        let eval = if before.is_empty() { None } else { eval::within_range(plain_eval(before)?) };
        Some((Duration::from_secs(seconds), eval))
    }

    /// The arguments of `[%clk]` and of any `[%eval]`, where [`Comment::as_lichess`] reads them.
    #[cfg(feature = "scan")]
    #[inline(always)]
    pub(crate) fn lichess_arguments(self) -> Option<(&'a [u8], Option<&'a [u8]>)> {
        self.as_lichess()?;
        let (before, clock) = self.bytes.trim_ascii().split_last_chunk::<14>()?;
        let eval = before.strip_prefix(b"[%eval ").and_then(|it| it.strip_suffix(b"] "));
        Some((&clock[6..13], eval))
    }
}

/// `[%eval -0.17] ` or `[%eval #3] `.
fn plain_eval(command: &[u8]) -> Option<Score> {
    let argument = command.strip_prefix(b"[%eval ")?.strip_suffix(b"] ")?;
    let moves = argument.strip_prefix(b"#");
    let (sign, number) = match moves.unwrap_or(argument) {
        [b'-', number @ ..] => (-1, number),
        number => (1, number),
    };
    let whole = |digits: &[u8]| {
        let add = |sum, it: &u8| it.is_ascii_digit().then(|| sum * 10 + i32::from(it - b'0'));
        digits.iter().try_fold(0, add).filter(|_| !digits.is_empty())
    };
    match (moves, number) {
        _ if number.len() > 6 => None,
        (Some(_), _) => Some(Score::Mate(sign * whole(number)?)),
        (None, [pawns @ .., b'.', tenths]) => {
            Some(Score::Centipawns(sign * (whole(pawns)? * 100 + whole(&[*tenths])? * 10)))
        }
        (None, [pawns @ .., b'.', tenths, hundredths]) => {
            Some(Score::Centipawns(sign * (whole(pawns)? * 100 + whole(&[*tenths, *hundredths])?)))
        }
        _ => None,
    }
}

fn clock_in(text: &str) -> Option<Duration> {
    if let Some(argument) = commands::arguments(text, "clk").next() {
        return commands::read_clock(argument);
    }
    engine_time(eval::field(text, "tl")?)
}

/// `12.5s`, `00:00:12` or milliseconds, as TCEC and Fastchess write times.
fn engine_time(text: &str) -> Option<Duration> {
    match text.strip_suffix('s') {
        Some(seconds) => commands::read_clock(seconds),
        None if text.contains(':') => commands::read_clock(text),
        None => {
            text.parse().ok().map(Duration::from_millis).filter(|&it| it <= commands::LONGEST_CLOCK)
        }
    }
}

fn eval_in(text: &str, mover: Color) -> Option<Score> {
    match commands::arguments(text, "eval").next() {
        Some(argument) => eval::from_command(argument),
        None => eval::from_program(&commands::without(text, |_| true), mover),
    }
}

impl fmt::Debug for Comment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Comment").field(&self.text()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_path_agrees_with_the_general_reader() {
        let evals =
            "0.17 -0.17 -0.0 12.3 152.07 1234.56 0.175 .5 1. 31 #3 #-12 #0 #-0 # -#3 1,5 x.10";
        let evals = evals.split(' ').map(|it| format!("[%eval {it}] ")).chain([String::new()]);
        let mut fast = 0;
        for eval in evals {
            for clock in ["0:00:00", "9:59:59", "1:99:07", "10:00:00", "0:0a:00", "0:01:02.5"] {
                let text = format!(" {eval}[%clk {clock}] ");
                let Some((clock, eval)) = Comment::new(&text).as_lichess() else { continue };
                assert_eq!((Some(clock), eval), (clock_in(&text), eval_in(&text, Color::Black)));
                fast += 1;
            }
        }
        assert_eq!(fast, 20);
    }
}
