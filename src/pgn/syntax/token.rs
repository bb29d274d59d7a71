//! The tokens of movetext, as nom parsers on bytes.

use nom::{
    Parser,
    branch::alt,
    bytes::complete::{tag, take_while1},
    character::complete::{char, one_of, u8 as small_number, u32 as number},
    combinator::{eof, not, opt, peek, value, verify},
    sequence::terminated,
};

use super::{
    characters::{blanks, character, is_line_end, line, starts_line},
    scan::byte,
    word,
};
use crate::{
    Color, Language, Piece, Role, San, SanMove, Square,
    notation::san::syntax::{self, san},
    pgn::{GameResult, NO_MATCH, Nag, Parsed},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    Move(San),
    /// Such as `N@f3`.
    Drop(Role, Square),
    Null,
    /// A move number, and how many dots follow it directly.
    Number(u32, usize),
    Nag(Nag),
    Comment(&'a [u8]),
    UnclosedComment,
    /// `(=)`
    DrawOffer,
    /// Such as `Black resigns`, outside a comment.
    ClosingWords,
    Open,
    Close,
    Result(GameResult),
    /// Says nothing: loose dots, commas, check marks and `e.p.`.
    Filler,
    Unknown,
}

impl Token<'_> {
    /// Whether this is a move on the board or a drop.
    pub(crate) fn is_move(self) -> bool {
        matches!(self, Token::Move(_) | Token::Drop(..))
    }

    /// Whether this stands for one side's turn, even if it cannot be read.
    pub(crate) fn is_ply(self) -> bool {
        self.is_move() || matches!(self, Token::Null | Token::Unknown)
    }
}

/// The token at the start of `input`, which is past any spacing. Takes a byte at least, if it can.
#[inline]
pub(crate) fn token(input: &[u8]) -> (&[u8], Token<'_>) {
    let tidy = match input {
        [] => return (input, Token::Unknown),
        [b'{', rest @ ..] => {
            return match comment_length(rest) {
                Some(end) => (&rest[end + 1..], Token::Comment(&rest[..end])),
                None => (&[], Token::UnclosedComment),
            };
        }
        [b';', rest @ ..] => {
            let (rest, text) = line(rest);
            return (rest, Token::Comment(text));
        }
        [b'(', b'1'..=b'9' | b'{', ..] | [b'(', b' ', b'1'..=b'9' | b'{', ..] => {
            return (&input[1..], Token::Open);
        }
        [b'(', rest @ ..] => return word::in_parentheses(input).unwrap_or((rest, Token::Open)),
        [b')', rest @ ..] => return (rest, Token::Close),
        [b'$', rest @ ..] => small_number.map(|number| Token::Nag(Nag(number))).parse(rest),
        // Reading a long run of zeros to its end at each token would take quadratic time.
        [b'0', b'0', ..] => Err(NO_MATCH),
        [b'0'..=b'9' | b'*', ..] => alt((tidy_number, tidy_result)).parse(input),
        [b'!' | b'?', b'!' | b'?' | b' ' | b'\n' | b')', ..] => tidy_symbol(input),
        [b'@', ..] | [_, b'@', ..] => terminated(piece_drop, peek(tidy_end)).parse(input),
        [0x80..=0xff, ..] => tidy_foreign_move(input, Language::English),
        _ => terminated(san, peek(tidy_end)).map(Token::Move).parse(input),
    };
    tidy.unwrap_or_else(|_| word::token(input, Language::English))
}

/// [`token`], with the piece letters of `language`.
#[inline]
pub(crate) fn token_in(input: &[u8], language: Language) -> (&[u8], Token<'_>) {
    match input {
        [b'A'..=b'Z' | b'a'..=b'z' | b'&' | 0x80.., ..] if language != Language::English => {
            tidy_foreign_move(input, language).unwrap_or_else(|_| word::token(input, language))
        }
        _ => token(input),
    }
}

/// A move that is tidy, except that its piece is a figurine or a letter of `language`.
///
/// It leaves to [`word::token`] what may have another reading: a promotion, and a letter before a
/// rank, such as the `D` of `D2-D4`.
fn tidy_foreign_move(input: &[u8], language: Language) -> Parsed<'_, Token<'_>> {
    let (rest, found) = match input {
        [b'a'..=b'h' | b'O', ..] => san(input)?,
        _ => {
            let piece = language.strip_letter(input).or_else(|| figurine(input).ok());
            let Some((rest @ [b'a'..=b'h' | b'x', ..], role)) = piece else { return Err(NO_MATCH) };
            let body = |rest| syntax::after_letter(rest, Some(role));
            (body, syntax::suffix).map(|(body, suffix)| San { body, suffix }).parse(rest)?
        }
    };
    if matches!(found.body, SanMove::Normal { promotion: Some(_), .. }) {
        return Err(NO_MATCH);
    }
    value(Token::Move(found), peek(tidy_end)).parse(rest)
}

fn figurine(input: &[u8]) -> Parsed<'_, Role> {
    character.map_opt(Piece::from_symbol).map(|piece| piece.role).parse(input)
}

/// The length of the comment that follows a `{`.
///
/// The standard ends it at the first `}`. It only goes on, past braces that are nested or escaped,
/// to a `}` that would otherwise close nothing.
fn comment_length(inside: &[u8]) -> Option<usize> {
    /// Keeps the search linear in a game full of comments that only seem to be nested.
    const MOST_BRACES: usize = 64;
    let first = memchr::memchr(b'}', inside)?;
    let braces = |from| {
        let places = memchr::memchr2_iter(b'{', b'}', &inside[from..]).take(MOST_BRACES);
        places.map(move |at| from + at)
    };
    let is_escaped = |at: usize| inside[..at].ends_with(b"\\");
    let escaped = is_escaped(first).then(|| braces(first).find(|&at| !is_escaped(at))).flatten();
    let mut depth = 1;
    let nested = || {
        braces(0).find(|&at| {
            depth += if inside[at] == b'{' { 1 } else { -1 };
            depth == 0
        })
    };
    Some(escaped.filter(|&at| inside[at] == b'}').or_else(nested).unwrap_or(first))
}

pub(super) fn piece_drop(input: &[u8]) -> Parsed<'_, Token<'static>> {
    let (rest, (role, to)) = terminated(syntax::drop, syntax::suffix).parse(input)?;
    Ok((rest, Token::Drop(role.unwrap_or(Role::Pawn), to)))
}

fn tidy_number(input: &[u8]) -> Parsed<'_, Token<'_>> {
    // Spanish sources write `1.- e4`.
    let dash = opt((char('-'), not(one_of("-+/"))));
    (verify(number, |&number| number > 0), take_while1(|byte| byte == b'.'), dash)
        .map(|(number, dots, _): (u32, &[u8], _)| Token::Number(number, dots.len()))
        .parse(input)
}

fn tidy_result(input: &[u8]) -> Parsed<'_, Token<'_>> {
    let result = alt((
        value(GameResult::Win(Color::White), tag("1-0")),
        value(GameResult::Win(Color::Black), tag("0-1")),
        value(GameResult::Draw, tag("1/2-1/2")),
        value(GameResult::Unknown, tag("*")),
    ));
    let end = alt((eof, tag("\n"), tag("\r")));
    terminated(result, peek(end)).map(Token::Result).parse(input)
}

fn tidy_symbol(input: &[u8]) -> Parsed<'_, Token<'_>> {
    let (nag, length) = Nag::from_prefix(input).ok_or(NO_MATCH)?;
    Ok((&input[length..], Token::Nag(nag)))
}

fn tidy_end(input: &[u8]) -> Parsed<'_, ()> {
    let starts_move =
        |&it: &char| it == '@' || Piece::from_symbol(it).is_some() || it.is_uppercase();
    let before_move = value((), (one_of(" \n"), verify(character, starts_move)));
    match input.len() - input.trim_ascii_start().len() {
        0 => value((), one_of("!?){")).parse(input),
        spaces => alt((tidy_gap, before_move)).parse(&input[spaces - 1..]),
    }
}

/// Spacing after which a move cannot go on, as it does in `e2 - e4` or `e8 =Q`.
#[inline(always)]
pub(crate) fn tidy_gap(input: &[u8]) -> Parsed<'_, ()> {
    let (rest, ()) = byte(input, |byte| byte == b' ' || is_line_end(byte))?;
    byte(rest, |byte| {
        byte.is_ascii_alphanumeric() && byte != b'x' || matches!(byte, b'{' | b'(' | b'$' | b'\n')
    })
}

/// Each token in `rest`, which is the tail of `text`, and the tail that starts with that token.
pub(crate) fn tokens<'a>(
    text: &'a [u8],
    mut rest: &'a [u8],
    language: Language,
) -> impl Iterator<Item = (&'a [u8], Token<'a>)> {
    std::iter::from_fn(move || {
        let next = blanks(rest, starts_line(text, rest)).0;
        let found;
        (rest, found) = token_in(next, language);
        (!next.is_empty()).then_some((next, found))
    })
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

    use super::*;

    #[test]
    fn a_tidy_foreign_move_is_read_as_the_slow_path_reads_it() {
        let parts = [
            "||K|R|N|B|D|T|S|C|A|F|P|Ş|К|Кр|Kp|Ф|С|♘|♜|♙|&#9816;|s",
            "f3|f3|e8|b1|xe8|bd2|1a2|2-d4|2d4|e2-e4|bxa8|b:c3|O-O|O-O-O|@f3|е4",
            "|||||+|#|++|=D|=Q|R|q|+=Q|(D)|ch|+-",
            "|!|)|{| | | | |\n|\r\n| \n",
            "|e5|2.|Sf6|♞f6|Кf6|@e4|D|♕|=D|x e5|× e5|х e5|Х e5|– e4|Ｘ|＝Q|О-О|mate|E4|1-0",
        ]
        .map(|choices| choices.split('|').collect::<Vec<_>>());
        let (mut rng, mut read) = (StdRng::seed_from_u64(1), 0);
        for language in Language::all() {
            for _ in 0..4_000 {
                let text = parts.each_ref().map(|it| *it.choose(&mut rng).unwrap()).concat();
                if let Ok(found) = tidy_foreign_move(text.as_bytes(), language) {
                    assert_eq!(found, word::token(text.as_bytes(), language), "{text} {language}");
                    read += 1;
                }
            }
        }
        assert!(read > 4_000, "{read}");
    }
}
