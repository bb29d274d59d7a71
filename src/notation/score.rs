//! An engine's score, and the ways in which it is written.

use std::{cmp::Ordering, fmt, ops::Neg, str::FromStr};

use crate::{Color, ParseValueError, text::is_dash};

/// ChessBase and others mark mates and won endings by centipawns from here up, with no distance.
pub(crate) const MATE_MARKS: u32 = 29_000;

/// How good a position is. A better score is the greater.
///
/// An engine scores for the side to move, and PGN for White: [`Score::for_side`] turns one into the other.
///
/// ```
/// use tabiya::{Color, Score};
///
/// assert_eq!("31,18".parse(), Ok(Score::Centipawns(31))); // at depth 18
/// assert_eq!("-M2".parse(), Ok(Score::Mate(-2)));
/// assert_eq!(Score::Centipawns(31).for_side(Color::Black).to_string(), "-0.31");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An advantage in hundredths of a pawn.
    Centipawns(i32),
    /// Mates in this many moves; if negative, is mated in that many; if 0, is checkmated.
    Mate(i32),
}

impl Score {
    /// White's score as `color` sees it or, which is the same, the score of `color` as White sees it.
    #[must_use]
    pub fn for_side(self, color: Color) -> Score {
        if color == Color::White { self } else { -self }
    }

    /// The share of the points that a human player can expect, from 0 to 100.
    #[must_use]
    pub fn winning_chances(self) -> f64 {
        match self {
            Score::Mate(1..) => 100.0,
            Score::Mate(_) => 0.0,
            // Lichess's published fit to rated human games, which turn more often than engines' do.
            Score::Centipawns(lead) => 100.0 / (1.0 + (-0.003_682_08 * f64::from(lead)).exp()),
        }
    }

    fn rank(self) -> (i8, i64) {
        match self {
            Score::Centipawns(advantage) => (0, advantage.into()),
            Score::Mate(moves) => (if moves > 0 { 1 } else { -1 }, -i64::from(moves)),
        }
    }
}

/// The same score from the other side. Being checkmated has no opposite, and stays as it is.
impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        match self {
            Score::Centipawns(advantage) => Score::Centipawns(advantage.saturating_neg()),
            Score::Mate(moves) => Score::Mate(moves.saturating_neg()),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// In pawns, such as `+0.35`, or as a mate, such as `#-2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match *self {
            Score::Centipawns(lead) => format!("{:+.2}", f64::from(lead) / 100.0),
            Score::Mate(moves) => format!("#{moves}"),
        };
        // `pad` would take a precision for the most characters to write.
        if f.precision().is_some() { f.write_str(&text) } else { f.pad(&text) }
    }
}

/// Pawns (`0.17`) or a mate (`#-3`, `-M3`), with or without a depth after a comma. A whole number
/// before a depth is in centipawns, as ChessBase writes it.
impl FromStr for Score {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Score, ParseValueError> {
        read(&squeezed(text))
            .ok_or(ParseValueError::expected("pawns or a mate, such as 0.17 or #-3"))
    }
}

pub(crate) fn squeezed(text: &str) -> String {
    let plain = |character| if is_dash(character) { '-' } else { character };
    text.chars().filter(|character| !character.is_whitespace()).map(plain).collect()
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) fn unsigned(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

fn read(text: &str) -> Option<Score> {
    if let Some(lead) = text.strip_prefix("cp").or_else(|| text.strip_suffix("cp")) {
        return lead.parse().ok().map(Score::Centipawns);
    }
    let Some(at) = text.find([',', '/']) else { return mate(text).or_else(|| pawns(text)) };
    let (score, after) = (&text[..at], &text[at + 1..]);
    if !is_digits(unsigned(score)) {
        return mate(score).or_else(|| pawns(score));
    }
    // A comma is the decimal one where no depth could stand after it, or no centipawns before it.
    let (fraction, depth) =
        after.split_once([',', '/']).map_or((after, None), |(a, b)| (a, Some(b)));
    let is_decimal = text[at..].starts_with(',')
        && (depth.is_some()
            || matches!(score, "-0" | "+0")
            || matches!(after.as_bytes(), [b'0', _]));
    if is_decimal {
        return pawns(&format!("{score}.{fraction}"));
    }
    score.parse().ok().filter(|lead: &i32| lead.unsigned_abs() < MATE_MARKS).map(Score::Centipawns)
}

/// `#-3`, `-#3`, `M-3`, `-M3` or `mate-3`.
pub(crate) fn mate(text: &str) -> Option<Score> {
    let marked = unsigned(text);
    let moves = ["#", "mate", "M", "m"].iter().find_map(|mark| marked.strip_prefix(mark))?;
    format!("{}{moves}", &text[..text.len() - marked.len()]).parse().ok().map(Score::Mate)
}

pub(crate) fn pawns(text: &str) -> Option<Score> {
    let lead = (text.parse::<f64>().ok()? * 100.0).round();
    (f64::from(lead as i32) == lead).then_some(Score::Centipawns(lead as i32))
}
