//! The slow path of the tokenizer: a word as it was typed or typeset, respelled and then parsed.

use arrayvec::ArrayVec;
use nom::{
    Parser,
    branch::alt,
    bytes::complete::{tag, tag_no_case, take_while, take_while1},
    character::complete::{one_of, u32 as number},
    combinator::{not, opt, peek, value, verify},
    number::complete::u8 as byte,
    sequence::{preceded, terminated},
};

use super::{
    characters::{character, is_invisible, is_space},
    token::Token,
};
use crate::{
    Color, Piece,
    notation::san::syntax::san,
    pgn::{GameResult, NO_MATCH, Nag, Parsed},
    text::is_dash,
};

/// Longer than any token.
const WINDOW: usize = 24;

/// The next few characters in plain spelling, each with the length of the input up to its end.
#[derive(Default)]
struct Respelled {
    text: ArrayVec<u8, { WINDOW + 4 }>,
    ends: ArrayVec<usize, { WINDOW + 4 }>,
}

impl Respelled {
    fn new(input: &[u8]) -> Respelled {
        let (mut word, mut rest) = (Respelled::default(), input);
        while let (..WINDOW, Ok((after, next))) = (word.text.len(), character(rest)) {
            rest = after;
            if is_invisible(next) || is_space(next) && word.text.last() == Some(&b' ') {
                continue;
            }
            let mut buffer = [0; 4];
            let spelling = match next {
                '…' => "...",
                '½' => "1/2",
                _ => plain(next).encode_utf8(&mut buffer),
            };
            for byte in spelling.bytes() {
                word.text.push(byte);
                word.ends.push(input.len() - rest.len());
            }
        }
        word
    }

    /// Closes up `O - O`, `N x e5`, `e8 = Q`, `♘ f3` and a line that was broken after a hyphen.
    fn closed_up(&self) -> Respelled {
        let mut word = Respelled::default();
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric();
        let is_promotion = |after: &[u8]| match after.trim_ascii_start() {
            [b'Q' | b'R' | b'B' | b'N', rest @ ..] => !rest.first().is_some_and(is_part),
            _ => false,
        };
        for (at, (&byte, &end)) in self.text.iter().zip(&self.ends).enumerate() {
            let is_inner = match self.text.split_at(at) {
                ([.., b'a'..=b'h', b'1' | b'8'], [b' ', b'=', after @ ..]) => is_promotion(after),
                ([_, .., b'1' | b'8', b' ', b'='], [b' ', after @ ..]) => is_promotion(after),
                ([.., left], [b' ', b'-' | b'x' | b':', b' ', right, ..])
                | ([.., left, b' ', b'-' | b'x' | b':'], [b' ', right, ..])
                | ([.., left, b'-'], [b' ', right, ..]) => is_part(left) && is_part(right),
                ([b'K' | b'Q' | b'R' | b'B'], [b' ', ..]) => true,
                // The letter may mark a novelty, but a figurine cannot.
                ([b'N'], [b' ', ..]) => self.ends[0] > 1,
                _ => false,
            };
            if !is_inner {
                word.text.push(byte);
                word.ends.push(end);
            }
        }
        word
    }

    /// Undoes capitals where they cannot be a piece letter of any language: `E4`, `Exd5`, `NF3`.
    fn uncapitalise(&mut self) {
        let length = self.text.iter().take_while(|&&byte| byte != b' ').count();
        let word = &mut self.text[..length];
        let has_capital_square = word.windows(2).any(|it| matches!(it, [b'A'..=b'H', b'1'..=b'8']));
        match word {
            [b'B', b'1'..=b'8', b'a'..=b'h' | b'x', ..] => {}
            [b'A'..=b'H', b'1'..=b'8', ..] | [b'E', b'x' | b'X', ..] => word.make_ascii_lowercase(),
            [b'K' | b'Q' | b'R' | b'N', rest @ ..] | [b'B', rest @ .., _]
                if has_capital_square && !matches!(rest, [b'X', b'A' | b'C', ..]) =>
            {
                rest.make_ascii_lowercase();
            }
            _ => {}
        }
    }

    /// The token that `parser` finds, and the length that it has in the input.
    fn read(
        &self,
        parser: fn(&[u8]) -> Parsed<'_, Token<'static>>,
    ) -> Option<(usize, Token<'static>)> {
        let (rest, token) = parser(&self.text).ok()?;
        Some((self.ends[self.text.len() - rest.len() - 1], token))
    }
}

fn plain(character: char) -> char {
    match character {
        _ if let Some(piece) = Piece::from_symbol(character) => piece.role.char(),
        '！'..='～' => char::from((character as u32 - 0xfee0) as u8),
        // Cyrillic and Greek twins of Latin letters. Capitals but `О` may be Russian piece letters.
        '×' | '✕' | 'х' => 'x',
        'О' | 'Ο' => 'O',
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        '†' => '+',
        '‡' | '≠' | '♯' => '#',
        '⁄' => '/',
        '∗' => '*',
        _ if is_dash(character) => '-',
        _ if is_space(character) => ' ',
        _ => character,
    }
}

#[cold]
pub(crate) fn token(input: &[u8]) -> (&[u8], Token<'static>) {
    let mut word = Respelled::new(input);
    word.uncapitalise();
    let found = word.closed_up().read(result_or_move);
    let found = found.or_else(|| word.read(result_or_move)).or_else(|| word.read(mark));
    if let Some((length, token)) = found {
        return (&input[length..], token);
    }
    let mut rest = character(input).map_or(input, |(rest, _)| rest);
    while let Ok((after, next)) = character(rest) {
        if is_space(next) || "{();[".contains(next) {
            break;
        }
        rest = after;
    }
    (rest, Token::Unknown)
}

/// Succeeds where a word cannot go on. A move number or result may be glued on: `e52.Nf3`.
fn boundary(input: &[u8]) -> Parsed<'_, ()> {
    let is_letter = |rest: &[u8]| {
        character(rest).is_ok_and(|(_, next)| next.is_alphanumeric() && next != 'Δ' || next == '@')
    };
    match input {
        [b'-' | b':', rest @ ..] if is_letter(rest) => Err(NO_MATCH),
        _ if is_letter(input) => {
            peek(alt((value((), (number, tag("."))), value((), result)))).parse(input)
        }
        _ => Ok((input, ())),
    }
}

fn result_or_move(input: &[u8]) -> Parsed<'_, Token<'static>> {
    let null = alt((tag("--"), tag_no_case("Z0"), tag("0000"), tag("@@@@"), tag_no_case("null")));
    alt((
        terminated(result, boundary).map(Token::Result),
        terminated(played, boundary),
        value(Token::Null, (null, not(alt((tag("-"), tag("+")))), boundary)),
    ))
    .parse(input)
}

fn result(input: &[u8]) -> Parsed<'_, GameResult> {
    let dash = || alt((tag("--"), tag("-"), tag(":")));
    let zero = || alt((tag("0"), tag_no_case("O")));
    let half = || alt((tag("1/2"), tag("0.5"), tag("0,5")));
    alt((
        value(GameResult::Win(Color::White), (tag("1"), dash(), zero())),
        value(GameResult::Win(Color::Black), (zero(), dash(), tag("1"))),
        value(GameResult::Draw, (half(), opt((dash(), half())))),
        value(GameResult::Draw, tag("=-=")),
        value(GameResult::Unknown, tag("*")),
    ))
    .parse(input)
}

fn played(input: &[u8]) -> Parsed<'_, Token<'static>> {
    // In `2Nf3` and `1e4` the digit is the move number.
    let (rest, written) = preceded(not(one_of("12345678")), san).parse(input)?;
    let before = &input[..input.len() - rest.len()];
    // In `Nf3+-` the plus belongs to the evaluation.
    if before.ends_with(b"+") && matches!(rest, [b'-' | b'/' | b'=', ..]) {
        return Ok((&input[before.len() - 1..], Token::Move(written)));
    }
    value(Token::Move(written), opt(remark)).parse(rest)
}

/// Words that only repeat what the move shows.
fn remark(input: &[u8]) -> Parsed<'_, ()> {
    let en_passant = (tag("e"), opt(tag(".")), opt(tag(" ")), tag("p"), opt(tag(".")));
    let check = alt((tag_no_case("checkmate"), tag_no_case("mate"), tag("check"), tag("ch")));
    terminated(alt((value((), en_passant), value((), check))), boundary).parse(input)
}

fn mark(input: &[u8]) -> Parsed<'_, Token<'static>> {
    if let Some((nag, length)) = Nag::from_prefix(input) {
        let rest = &input[length..];
        // A lone `N` marks a novelty, but `N f3` must not become a pawn's move.
        let hides_piece = matches!(input, [b'N', b' ', b'a'..=b'h' | b'x', ..]);
        if !input[0].is_ascii_alphabetic() || !hides_piece && boundary(rest).is_ok() {
            return Ok((rest, Token::Nag(nag)));
        }
    }
    let ends_number = not(verify(byte, |byte| b"-/:".contains(byte)));
    alt((
        (number, ends_number, take_while(|byte| byte == b'.'))
            .map(|(number, (), dots): (u32, (), &[u8])| Token::Number(number, dots.len())),
        value(Token::Filler, remark),
        value(Token::Filler, take_while1(|byte| b".,+#".contains(&byte))),
    ))
    .parse(input)
}
