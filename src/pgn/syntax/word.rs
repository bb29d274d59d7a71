//! The slow path of the tokenizer: a word as it was typed or typeset, respelled and then parsed.

use nom::{
    Parser,
    branch::alt,
    bytes::complete::{tag, tag_no_case, take_while, take_while1},
    character::complete::{one_of, u32 as number},
    combinator::{not, opt, peek, value, verify},
    number::complete::u8 as byte,
    sequence::{delimited, preceded, terminated},
};

use super::{
    characters::{character, is_invisible, is_space},
    token::{Token, piece_drop},
};
use crate::{
    Color, Language,
    notation::san::{
        loose::{self, Word},
        syntax::san,
    },
    pgn::{GameResult, NO_MATCH, Nag, Parsed},
};

fn respelled(input: &[u8]) -> Word {
    let mut rest = input;
    let characters = std::iter::from_fn(|| {
        let next;
        (rest, next) = character(rest).ok()?;
        Some((if is_space(next) { ' ' } else { next }, input.len() - rest.len()))
    });
    Word::new(characters.filter(|&(next, _)| !is_invisible(next)))
}

/// The move or result at the start of the word, with or without the spaces inside it.
fn read_move(word: &mut Word) -> Option<(usize, Token<'static>)> {
    word.uncapitalise();
    word.without_inner_spaces().read(result_or_move).or_else(|| word.read(result_or_move))
}

/// The glyph, or the offer of a draw, that stands alone in the parentheses at the start.
#[cold]
pub(super) fn in_parentheses(input: &[u8]) -> Option<(&[u8], Token<'static>)> {
    fn alone(input: &[u8]) -> Parsed<'_, Token<'static>> {
        let close = || (opt(tag(" ")), tag(")"));
        let inside = alt((
            value(Token::DrawOffer, (tag("="), peek(close()))),
            preceded(tag("$"), nom::character::complete::u8).map(Nag).map(Token::Nag),
            glyph,
        ));
        delimited((tag("("), opt(tag(" "))), inside, close()).parse(input)
    }
    respelled(input).read(alone).map(|(length, token)| (&input[length..], token))
}

#[cold]
pub(super) fn token(input: &[u8], language: Language) -> (&[u8], Token<'static>) {
    let mut word = respelled(input);
    let translated = word.translated(language).and_then(|mut word| read_move(&mut word));
    let found =
        translated.filter(|(_, token)| token.is_move()).or_else(|| match read_move(&mut word) {
            Some((_, Token::Move(san))) if word.is_foreign(san, language) => None,
            found => found.or_else(|| word.read(mark)),
        });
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
    /// Letters and digits to Unicode, but glyphs here.
    const GLYPH_LETTERS: &str = "Δ¹²³µƒ";
    let is_letter = |rest: &[u8]| {
        character(rest).is_ok_and(|(_, next)| {
            next.is_alphanumeric() && !GLYPH_LETTERS.contains(next) || next == '@'
        })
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
    let null = alt((
        tag("--"),
        tag_no_case("Z0"),
        tag("0000"),
        tag("@@@@"),
        tag("<>"),
        tag_no_case("null"),
        tag("pass"),
    ));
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
    let (rest, written) =
        preceded(not(one_of("12345678")), alt((san.map(Token::Move), piece_drop))).parse(input)?;
    let before = &input[..input.len() - rest.len()];
    // In `Nf3+-` the plus belongs to the evaluation.
    if before.ends_with(b"+") && matches!(rest, [b'-' | b'/' | b'=', ..]) {
        return Ok((&input[before.len() - 1..], written));
    }
    value(written, opt(remark)).parse(rest)
}

fn remark(input: &[u8]) -> Parsed<'_, ()> {
    terminated(loose::remark, boundary).parse(input)
}

/// How a score sheet or a book says that the game is over.
fn closing_words(input: &[u8]) -> Parsed<'_, ()> {
    let word = tag_no_case;
    let side = || alt((word("white "), word("black ")));
    let draw = alt((word("draw agreed"), word("drawn"), word("draw"), word("stalemate")));
    let resigns = alt((word("resigns"), word("resigned"), word("resign")));
    let words = alt((draw, preceded(opt(side()), resigns), preceded(side(), word("wins"))));
    preceded(words, boundary).parse(input)
}

fn glyph(input: &[u8]) -> Parsed<'_, Token<'static>> {
    let (nag, length) = Nag::from_prefix(input).ok_or(NO_MATCH)?;
    let rest = &input[length..];
    // A lone `N` marks a novelty, but `N f3` must not become a pawn's move.
    let hides_piece = matches!(input, [_, b' ', b'a'..=b'h' | b'x', ..]);
    let stands_alone = !input[0].is_ascii_alphabetic() || !hides_piece && boundary(rest).is_ok();
    stands_alone.then_some((rest, Token::Nag(nag))).ok_or(NO_MATCH)
}

fn mark(input: &[u8]) -> Parsed<'_, Token<'static>> {
    let ends_number = not(verify(byte, |byte| b"-/:".contains(byte)));
    alt((
        glyph,
        value(Token::ClosingWords, closing_words),
        (number, ends_number, take_while(|byte| byte == b'.'))
            .map(|(number, (), dots): (u32, (), &[u8])| Token::Number(number, dots.len())),
        value(Token::Filler, remark),
        value(Token::Filler, take_while1(|byte| b".,+#".contains(&byte))),
    ))
    .parse(input)
}
