//! The grammar of EPD's operations, after section 16.2 of the PGN standard.
//!
//! ```text
//! operations = *(operation | ";") [comment]
//! operation  = opcode *operand (";" | end)
//! opcode     = letter *(letter | digit | "_")
//! operand    = string | 1*(any but a space, a quote or ";")
//! string     = '"' *(any but '"' | '\"' | '\\') '"'
//! ```
//!
//! Beyond the standard are the escapes, curly quotes, comments, and the last `;` being optional.

use nom::{
    Parser,
    branch::alt,
    bytes::complete::{is_not, take_till1, take_while},
    character::complete::{char, one_of, satisfy},
    combinator::{eof, opt, recognize, value},
    multi::{fold_many0, many0},
    sequence::{delimited, preceded, terminated},
};

use super::Operation;
use crate::notation::fen::grammar::{Parsed, comment};

/// The operations, or else the text from the first that is malformed.
pub(in crate::notation) fn read_operations(text: &str) -> Result<Vec<Operation>, &str> {
    match operations(text) {
        Ok(("", operations)) => Ok(operations),
        Ok((malformed, _)) => Err(malformed),
        Err(_) => Err(text),
    }
}

fn operations(text: &str) -> Parsed<'_, Vec<Operation>> {
    let gap = || take_while(|character: char| character.is_whitespace() || character == ';');
    delimited(gap(), many0(terminated(operation, gap())), opt(comment)).parse(text)
}

fn operation(text: &str) -> Parsed<'_, Operation> {
    let spaces = || take_while(char::is_whitespace);
    let end = preceded(spaces(), alt((value((), char(';')), value((), eof))));
    terminated((opcode, many0(preceded(spaces(), operand))), end)
        .map(|(opcode, operands)| Operation { opcode: opcode.to_owned(), operands })
        .parse(text)
}

fn opcode(text: &str) -> Parsed<'_, &str> {
    recognize((satisfy(|first| first.is_ascii_alphabetic()), take_while(is_in_opcode))).parse(text)
}

fn operand(text: &str) -> Parsed<'_, String> {
    alt((string, curly_string, take_till1(ends_bare_operand).map(str::to_owned))).parse(text)
}

fn string(text: &str) -> Parsed<'_, String> {
    let escape = preceded(char('\\'), recognize(one_of("\"\\")));
    let piece = alt((is_not("\"\\"), escape, recognize(char('\\'))));
    let content = fold_many0(piece, String::new, |text, piece| text + piece);
    delimited(char('"'), content, char('"')).parse(text)
}

fn curly_string(text: &str) -> Parsed<'_, String> {
    let content = take_while(|character| character != '”');
    delimited(char('“'), content, char('”')).map(str::to_owned).parse(text)
}

pub(super) fn is_in_opcode(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

pub(super) fn ends_bare_operand(character: char) -> bool {
    character.is_whitespace() || character.is_control() || matches!(character, ';' | '"' | '“')
}
