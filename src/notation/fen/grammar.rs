//! The grammar of FEN, after section 16.1 of the PGN standard.
//!
//! ```text
//! fields     = "startpos" | placement color [castling [en-passant [counter [counter]]]]
//! placement  = rank 7("/" rank) ["/"]                 (in board.rs)
//! color      = "w" | "b"
//! castling   = 1*("K" | "Q" | "k" | "q" | file | "-")  (in castling.rs)
//! en-passant = square | "-"
//! counter    = 1*digit | "-"
//! ```
//!
//! Beyond the standard, the last four fields may be missing, and spaces and dashes may be of any
//! kind.

use nom::{
    Err, IResult, Parser,
    branch::alt,
    bytes::complete::{tag, take_till1, take_while, take_while1},
    character::complete::{self as character, anychar, char, satisfy},
    combinator::{map_opt, opt, peek, value},
    error::{ErrorKind, ParseError},
    sequence::{preceded, terminated},
};

use super::{CastlingStyle, FenError, Parsed, board, castling};
use crate::{
    Color, File, Position, Rank, Setup, Square,
    text::{excerpt, is_dash},
};

type Field<'a, T> = IResult<&'a str, T, Fault<'a>>;

/// A field that cannot be read. The message is only made if it is wanted.
#[derive(Clone, Copy)]
struct Fault<'a> {
    /// The field, and what follows it.
    text: &'a str,
    /// Makes the error from the field alone.
    error: fn(&str) -> FenError,
}

impl<'a> ParseError<&'a str> for Fault<'a> {
    fn from_error_kind(text: &'a str, _: ErrorKind) -> Self {
        Fault { text, error: |word| FenError::TrailingText(excerpt(word)) }
    }

    fn append(_: &'a str, _: ErrorKind, fault: Self) -> Self {
        fault
    }
}

/// Reads up to six fields, and returns what follows them.
pub(in crate::notation) fn read_fields(
    text: &str,
    style: Option<CastlingStyle>,
) -> Result<(Setup, &str), FenError> {
    match fields(unquoted(text), style) {
        Ok((rest, setup)) => Ok((setup, rest)),
        Err(Err::Error(fault) | Err::Failure(fault)) => {
            Err((fault.error)(word(fault.text).map_or("", |(_, word)| word)))
        }
        Err(Err::Incomplete(_)) => Err(FenError::Empty),
    }
}

fn fields(text: &str, style: Option<CastlingStyle>) -> Field<'_, Setup> {
    if let Ok((rest, _)) = terminated(tag("startpos"), end_of_field).parse(text) {
        return Ok((rest, Position::default().into()));
    }
    let (text, board) = field(board::placement, board_error).parse(text)?;
    let (text, turn) = field(color, color_error).parse(text)?;
    let (text, rights) = opt(field(castling::rights, castling::error)).parse(text)?;
    let (text, en_passant) = opt(field(en_passant, en_passant_error)).parse(text)?;
    let (text, halfmove_clock) = counter_field(text)?;
    let (text, fullmove_number) = counter_field(text)?;
    let setup = Setup {
        board,
        turn,
        castling_rooks: rights.unwrap_or_default().rooks(&board, style),
        en_passant: en_passant.flatten(),
        halfmove_clock: halfmove_clock.unwrap_or(0),
        fullmove_number: fullmove_number.unwrap_or(1),
    };
    Ok((text, setup))
}

/// A whole field and the spaces after it. A wrong one is a `Failure`, which `opt` passes on.
#[inline(always)]
fn field<'a, T>(
    content: impl Fn(&'a str) -> Parsed<'a, T>,
    error: fn(&str) -> FenError,
) -> impl Fn(&'a str) -> Field<'a, T> {
    #[inline(always)]
    move |text| {
        let fault = Fault { text, error };
        if text.is_empty() {
            return Err(Err::Error(fault));
        }
        let (text, value) = content(text).map_err(|_| Err::Failure(fault))?;
        let (text, ()) = end_of_field(text).map_err(|_| Err::Failure(fault))?;
        Ok((text, value))
    }
}

#[inline(always)]
fn color(text: &str) -> Parsed<'_, Color> {
    let color = |letter| match letter {
        'w' | 'W' => Some(Color::White),
        'b' | 'B' => Some(Color::Black),
        _ => None,
    };
    map_opt(anychar, color).parse(text)
}

#[inline(always)]
fn en_passant(text: &str) -> Parsed<'_, Option<Square>> {
    terminated(alt((value(None, blank()), square.map(Some))), semicolons()).parse(text)
}

fn square(text: &str) -> Parsed<'_, Square> {
    let file = map_opt(anychar, |letter: char| File::from_char(letter.to_ascii_lowercase()));
    let rank = map_opt(anychar, Rank::from_char);
    (file, rank).map(|(file, rank)| Square::new(file, rank)).parse(text)
}

/// A counter, unless the EPD operations start here.
#[inline(always)]
fn counter_field(text: &str) -> Field<'_, Option<u32>> {
    let starts_operation = |first: char| first.is_alphabetic() || first == ';';
    if text.starts_with(starts_operation) || comment(text).is_ok() {
        return Ok((text, None));
    }
    opt(field(counter, counter_error)).map(Option::flatten).parse(text)
}

#[inline(always)]
fn counter(text: &str) -> Parsed<'_, Option<u32>> {
    terminated(alt((number().map(Some), value(None, blank()))), semicolons()).parse(text)
}

#[inline(always)]
pub(in crate::notation) fn number<'a>() -> impl Parser<&'a str, Output = u32, Error = ()> {
    preceded(opt(char('+')), character::u32)
}

/// A field without a value: a dash, or nothing before the semicolon that ends the position.
#[inline(always)]
fn blank<'a>() -> impl Parser<&'a str, Output = (), Error = ()> {
    alt((value((), take_while1(is_dash)), value((), peek(char(';')))))
}

/// Some programs end the position with a semicolon, as if it were an operation.
#[inline(always)]
fn semicolons<'a>() -> impl Parser<&'a str, Output = (), Error = ()> {
    value((), take_while(|character| character == ';'))
}

/// A remark to the end of the line. The space tells it from a mate, as in `#3`.
#[inline(always)]
pub(in crate::notation) fn comment(text: &str) -> Parsed<'_, &str> {
    preceded((char('#'), satisfy(char::is_whitespace)), nom::combinator::rest).parse(text)
}

/// The usual single space is told by its bytes, which is quicker.
#[inline(always)]
fn end_of_field(text: &str) -> Parsed<'_, ()> {
    match text.as_bytes() {
        [] => Ok((text, ())),
        [b' ', b'-'..=b'9' | b'A'..=b'Z' | b'a'..=b'z', ..] => Ok((&text[1..], ())),
        _ => separators(text),
    }
}

#[cold]
fn separators(text: &str) -> Parsed<'_, ()> {
    value((), take_while1(is_separator)).parse(text)
}

/// Underscores stand for spaces in URLs, and copied text carries invisible marks.
#[inline(always)]
pub(crate) fn is_separator(character: char) -> bool {
    if character.is_ascii_graphic() {
        return character == '_';
    }
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn word(text: &str) -> Parsed<'_, &str> {
    take_till1(is_separator).parse(text)
}

/// A FEN out of a PGN tag, a spreadsheet cell or a word processor may still have its quotes.
#[inline(always)]
pub(crate) fn unquoted(text: &str) -> &str {
    let text = text.trim_matches(is_separator);
    if text.starts_with(char::is_alphanumeric) { text } else { within_quotes(text).unwrap_or(text) }
}

#[cold]
fn within_quotes(text: &str) -> Option<&str> {
    const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
    let tag_value = text.strip_prefix("[FEN ").and_then(|rest| rest.strip_suffix(']'));
    let inner = tag_value.unwrap_or(text).strip_prefix(QUOTES)?.strip_suffix(QUOTES)?;
    Some(inner.trim_matches(is_separator))
}

fn board_error(word: &str) -> FenError {
    if word.is_empty() { FenError::Empty } else { board::error(word) }
}

fn color_error(word: &str) -> FenError {
    if word.is_empty() { FenError::MissingTurn } else { FenError::Turn(excerpt(word)) }
}

fn en_passant_error(word: &str) -> FenError {
    FenError::EnPassant(excerpt(word.trim_end_matches(';')))
}

pub(in crate::notation) fn counter_error(word: &str) -> FenError {
    FenError::Counter(excerpt(word.trim_end_matches(';')))
}
