//! One comment, and the values that programs put into it.

use std::{borrow::Cow, fmt, time::Duration};

use super::{commands, eval};
use crate::{
    Color,
    pgn::{
        Eval,
        syntax::characters::{Markup, comment_text},
    },
};

/// What stands between a comment's braces. Nothing is decoded until it is asked for.
///
/// ```
/// use std::time::Duration;
/// use tabiya::{Color, pgn::{Comment, Eval}};
///
/// let comment = Comment::new("Too slow. [%clk 0:04:59] [%eval -0.8]");
/// assert_eq!(comment.prose(), "Too slow.");
/// assert_eq!(comment.clock(), Some(Duration::from_secs(299)));
/// assert_eq!(comment.eval(Color::White), Some(Eval::Centipawns(-80)));
/// // Cute Chess writes the mover's side.
/// assert_eq!(Comment::new("+0.80/18 1.2s").eval(Color::Black), Some(Eval::Centipawns(-80)));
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
        self.lone_clock().or_else(|| clock_in(&self.text()))
    }

    /// The evaluation after a move by `mover`, from White's side.
    ///
    /// This reads `[%eval]` and the comments of Cute Chess, Fastchess, TCEC, Scid, Arena and
    /// Lichess. Where the text does not show whose side a score is from, there is none.
    #[inline]
    #[must_use]
    pub fn eval(self, mover: Color) -> Option<Eval> {
        self.lone_clock().map_or_else(|| eval_in(&self.text(), mover), |_| None)
    }

    /// `[%clk H:MM:SS]` and nothing else, as most comments in the large databases are.
    #[inline]
    fn lone_clock(self) -> Option<Duration> {
        let &[hours, b':', m1, m2, b':', s1, s2, b']'] =
            self.bytes.trim_ascii().strip_prefix(b"[%clk ")?
        else {
            return None;
        };
        let digits = [(hours, 3600), (m1, 600), (m2, 60), (s1, 10), (s2, 1)];
        let add = |sum, (digit, unit): (u8, u64)| {
            digit.is_ascii_digit().then(|| sum + u64::from(digit - b'0') * unit)
        };
        digits.into_iter().try_fold(0, add).map(Duration::from_secs)
    }
}

fn clock_in(text: &str) -> Option<Duration> {
    if let Some(argument) = commands::arguments(text, "clk").next() {
        return commands::read_clock(argument);
    }
    let left = eval::field(text, "tl")?;
    match left.strip_suffix('s') {
        Some(seconds) => commands::read_clock(seconds),
        None if left.contains(':') => commands::read_clock(left),
        None => left.parse().ok().map(Duration::from_millis),
    }
}

fn eval_in(text: &str, mover: Color) -> Option<Eval> {
    match commands::arguments(text, "eval").next() {
        Some(argument) => Eval::from_command(argument),
        None => Eval::from_program(&commands::without(text, |_| true), mover),
    }
}

impl fmt::Debug for Comment<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Comment").field(&self.text()).finish()
    }
}
