//! The scores that sites and programs write in comments, all turned to White's side.

use crate::{
    Color, Score,
    notation::score::{MATE_MARKS, is_digits, mate, pawns, squeezed, unsigned},
};

/// The argument of `[%eval]`, in which a line may have been broken anywhere.
pub(crate) fn from_command(argument: &str) -> Option<Score> {
    if let Some(score) = before_depth(argument) {
        // Only a score with both its decimals is surely whole: `#3 18` may be a broken `#318`.
        return decimal(score).and_then(within_range);
    }
    let text = squeezed(argument);
    // The command is in pawns, but whoever writes `31` may well mean centipawns.
    let is_doubtful = text.parse::<i64>().is_ok_and(|whole| whole.unsigned_abs() >= 10);
    text.parse().ok().filter(|_| !is_doubtful).and_then(within_range)
}

/// The evaluation in a comment that a program has written after a move by `mover`.
pub(super) fn from_program(comment: &str, mover: Color) -> Option<Score> {
    tcec(comment, mover)
        .or_else(|| with_depth(comment, mover))
        .or_else(|| scid(comment))
        .or_else(|| lichess(comment))
        .and_then(within_range)
}

/// Programs write such numbers as 327.67 or `#9999` for a mate of unknown length, or for no score.
#[inline]
pub(super) fn within_range(score: Score) -> Option<Score> {
    /// The longest mate that anybody has found takes under 600 moves.
    const LONGEST_MATE: u32 = 998;
    let is_within = match score {
        Score::Centipawns(lead) => lead.unsigned_abs() < MATE_MARKS,
        Score::Mate(moves) => moves.unsigned_abs() <= LONGEST_MATE,
    };
    is_within.then_some(score)
}

/// The first of two numbers, if the second could be a depth that only a space sets off.
fn before_depth(argument: &str) -> Option<&str> {
    let (score, depth) = argument.split_once(char::is_whitespace)?;
    let is_depth = matches!(depth.trim_start().as_bytes(), [b'1'..=b'9', b'0'..=b'9']);
    let is_score =
        score.ends_with(|last: char| last.is_ascii_digit()) && !score.contains([',', '/']);
    (is_depth && is_score).then_some(score)
}

/// Pawns with a point and two decimals, as programs write them in running text.
fn decimal(text: &str) -> Option<Score> {
    let (whole, fraction) = unsigned(text).split_once('.')?;
    pawns(text).filter(|_| is_digits(whole) && is_digits(fraction) && fraction.len() == 2)
}

/// Cute Chess counts the plies to mate from before the move, so `M1` is the mating move itself.
fn mate_in_plies(text: &str) -> Option<Score> {
    let Score::Mate(plies) = mate(text)? else { return None };
    Some(Score::Mate(plies / 2)).filter(|&eval| eval != Score::Mate(0))
}

/// `d=30, mt=1234, wv=0.31,`: `wv` is from White's side, and the older `ev` from the mover's.
fn tcec(comment: &str, mover: Color) -> Option<Score> {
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
fn with_depth(comment: &str, mover: Color) -> Option<Score> {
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
fn scid(comment: &str) -> Option<Score> {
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
fn lichess(comment: &str) -> Option<Score> {
    let (change, _) = comment.strip_prefix('(')?.split_once(')')?;
    decimal(change.split_once('→')?.1.trim())
}
