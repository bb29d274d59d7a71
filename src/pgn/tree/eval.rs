//! An engine's evaluation, as sites and programs write it.

use std::{fmt, str::FromStr};

use crate::{Color, ParseValueError, text::is_dash};

/// An engine's verdict, from White's side.
///
/// `Display` gives `0.17` or `#-3`, as `[%eval]` has it, and with `{:+}` it gives `+0.17`.
///
/// ```
/// use tabiya::pgn::Eval;
///
/// assert_eq!("31,18".parse(), Ok(Eval::Centipawns(31))); // at depth 18
/// assert_eq!("-M2".parse(), Ok(Eval::Mate(-2)));
/// assert_eq!(format!("{0} {0:+}", Eval::Centipawns(31)), "0.31 +0.31");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Eval {
    /// Hundredths of a pawn in White's favour.
    Centipawns(i32),
    /// Mate in so many moves: by White if positive, by Black if negative.
    Mate(i32),
}

impl Eval {
    /// The verdict from the side of `color`. It also turns one from that side into White's.
    fn for_side(self, color: Color) -> Eval {
        match (color, self) {
            (Color::White, _) => self,
            (Color::Black, Eval::Centipawns(lead)) => Eval::Centipawns(lead.saturating_neg()),
            (Color::Black, Eval::Mate(moves)) => Eval::Mate(moves.saturating_neg()),
        }
    }

    /// The argument of `[%eval]`, in which a line may have been broken anywhere.
    pub(super) fn from_command(argument: &str) -> Option<Eval> {
        if let Some(score) = before_depth(argument) {
            // Only a score with both its decimals is surely whole: `#3 18` may be a broken `#318`.
            return decimal(score);
        }
        let text = squeezed(argument);
        // The command is in pawns, but whoever writes `31` may well mean centipawns.
        let is_doubtful = text.parse::<i64>().is_ok_and(|whole| whole.unsigned_abs() >= 10);
        read(&text).filter(|_| !is_doubtful)
    }

    /// The evaluation in a comment that a program has written after a move by `mover`.
    pub(super) fn from_program(comment: &str, mover: Color) -> Option<Eval> {
        tcec(comment, mover)
            .or_else(|| with_depth(comment, mover))
            .or_else(|| scid(comment))
            .or_else(|| lichess(comment))
    }
}

fn squeezed(text: &str) -> String {
    let plain = |character| if is_dash(character) { '-' } else { character };
    text.chars().filter(|character| !character.is_whitespace()).map(plain).collect()
}

/// The first of two numbers, if the second could be a depth that only a space sets off.
fn before_depth(argument: &str) -> Option<&str> {
    let (score, depth) = argument.split_once(char::is_whitespace)?;
    let is_depth = matches!(depth.trim_start().as_bytes(), [b'1'..=b'9', b'0'..=b'9']);
    let is_score =
        score.ends_with(|last: char| last.is_ascii_digit()) && !score.contains([',', '/']);
    (is_depth && is_score).then_some(score)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

fn read(text: &str) -> Option<Eval> {
    if let Some(lead) = text.strip_prefix("cp").or_else(|| text.strip_suffix("cp")) {
        return lead.parse().ok().map(Eval::Centipawns);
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
    // ChessBase marks mates and won endings by scores near 30,000, whose distance is not stated.
    score.parse().ok().filter(|lead: &i32| lead.unsigned_abs() < 29_000).map(Eval::Centipawns)
}

/// `#-3`, `-#3`, `M-3`, `-M3` or `mate-3`.
fn mate(text: &str) -> Option<Eval> {
    let marked = unsigned(text);
    let moves = ["#", "mate", "M", "m"].iter().find_map(|mark| marked.strip_prefix(mark))?;
    format!("{}{moves}", &text[..text.len() - marked.len()]).parse().ok().map(Eval::Mate)
}

fn pawns(text: &str) -> Option<Eval> {
    let pawns = text.parse::<f64>().ok().filter(|pawns| pawns.is_finite())?;
    Some(Eval::Centipawns((pawns * 100.0).round() as i32))
}

/// Pawns with a point and two decimals, as programs write them in running text.
fn decimal(text: &str) -> Option<Eval> {
    let (whole, fraction) = unsigned(text).split_once('.')?;
    pawns(text).filter(|_| is_digits(whole) && is_digits(fraction) && fraction.len() == 2)
}

/// Cute Chess counts the plies to mate from before the move, so `M1` is the mating move itself.
fn mate_in_plies(text: &str) -> Option<Eval> {
    let Eval::Mate(plies) = mate(text)? else { return None };
    Some(Eval::Mate(plies / 2)).filter(|&eval| eval != Eval::Mate(0))
}

/// `d=30, mt=1234, wv=0.31,`: `wv` is from White's side, and the older `ev` from the mover's.
fn tcec(comment: &str, mover: Color) -> Option<Eval> {
    let score =
        |name| field(comment, name).and_then(|it| decimal(it).or_else(|| mate_in_plies(it)));
    score("wv").or_else(|| Some(score("ev")?.for_side(mover)))
}

/// The value of one of TCEC's fields.
pub(super) fn field<'a>(comment: &'a str, name: &str) -> Option<&'a str> {
    let value = |field: &'a str| field.trim().strip_prefix(name)?.strip_prefix('=');
    comment.split(',').find_map(value).map(str::trim)
}

/// `+0.31/18 1.2s` from Cute Chess and Fastchess, or `(e2-e4 e7-e5) +0.31/18 5` from Arena.
fn with_depth(comment: &str, mover: Color) -> Option<Eval> {
    let line = comment.strip_prefix('(').and_then(|line| line.split_once(')'));
    let mut words =
        line.map_or(comment, |(_, after)| after).split([' ', ',']).filter(|it| !it.is_empty());
    let (score, _) = words.next()?.split_once('/').filter(|(_, depth)| is_digits(depth))?;
    let seconds = words.next().and_then(|time| time.strip_suffix('s'));
    let is_cute_chess = seconds.is_some_and(|it| it.parse::<f64>().is_ok())
        && (score.starts_with(['+', '-']) || score == "0.00");
    if is_cute_chess {
        return Some(decimal(score).or_else(|| mate_in_plies(score))?.for_side(mover));
    }
    // Arena, Fritz and WinBoard write the mover's side or White's, as they are set up.
    decimal(score).filter(|&eval| eval == eval.for_side(mover))
}

/// The `1.2` of `+0.31/18 1.2s`, from Cute Chess and Fastchess.
pub(super) fn search_seconds(comment: &str) -> Option<&str> {
    let mut words = comment.split([' ', ',']);
    let (score, _) = words.next()?.split_once('/').filter(|(_, depth)| is_digits(depth))?;
    decimal(score).or_else(|| mate(score))?;
    words.next()?.strip_suffix('s')
}

/// `+0.31`, `18:+0.31` or `Stockfish: 18:M-3`, from White's side.
fn scid(comment: &str) -> Option<Eval> {
    let (before, score) = comment.rsplit_once(':').unwrap_or(("", comment));
    let has_depth = before.rsplit([' ', ':']).next().is_some_and(is_digits);
    // Without its sign, `1:20.35` would be a time.
    let is_signed = score.starts_with(['+', '-']) || score == "0.00" && before.is_empty();
    match decimal(score) {
        Some(eval) if is_signed && (has_depth || before.is_empty()) => Some(eval),
        _ => mate(score).filter(|_| has_depth),
    }
}

/// `(0.31 → -1.20) Mistake.`, from White's side, before and after the move.
fn lichess(comment: &str) -> Option<Eval> {
    let (change, _) = comment.strip_prefix('(')?.split_once(')')?;
    decimal(change.split_once('→')?.1.trim())
}

/// Pawns (`0.17`) or a mate (`#-3`, `-M3`), with or without a depth after a comma. A whole number
/// before a depth is in centipawns, as ChessBase writes it.
impl FromStr for Eval {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Eval, ParseValueError> {
        read(&squeezed(text))
            .ok_or(ParseValueError::expected("pawns or a mate, such as 0.17 or #-3"))
    }
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match *self {
            Eval::Centipawns(lead) => {
                let sign = if lead < 0 {
                    "-"
                } else if f.sign_plus() {
                    "+"
                } else {
                    ""
                };
                format!("{sign}{}.{:02}", lead.unsigned_abs() / 100, lead.unsigned_abs() % 100)
            }
            Eval::Mate(moves) => format!("#{moves}"),
        };
        // `pad` would take a precision for the most characters to write.
        if f.precision().is_some() { f.write_str(&text) } else { f.pad(&text) }
    }
}
